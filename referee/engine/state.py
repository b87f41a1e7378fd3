"""Everything that the engine knows about a round in progress."""

import math
from collections import Counter
from copy import copy
from dataclasses import dataclass, field
from typing import Any

from referee.domain.cards import Card
from referee.domain.words import Words
from referee.engine.accusation import LaidCard
from referee.engine.clock import Time, TurnClock
from referee.engine.copying import QuickCopy
from referee.engine.duties import Duty, Status, Utterance
from referee.engine.ledger import Ledger
from referee.engine.setup import Setup
from referee.rules.ruleset import ActiveClause, Ruleset
from referee.rules.situation import NO_CARD, CardView, Memory, MoveView, Situation

REMEMBERED = 120  # cards and moves that rules can look back on
# The attributes of State that a fork must copy.
_CHANGED_IN_PLACE = (
    "seats winners laid forced pending_play suit_call offers time clock calls fired"
).split()


@dataclass
class Hand(QuickCopy):
    count: int  # cards owed are included
    owed: int = 0
    doubtful: bool = False  # the count may be wrong
    counted: int | None = None  # the count that the rules last looked at
    may_win: bool = True
    let_off: int = 0  # cards of a gift that yielded. It is no foul to take them even so
    marks: set[str] = field(default_factory=set)  # flags that rules set with `mark`
    penalties: int = 0
    penalties_this_turn: int = 0
    offences: Counter[str] = field(default_factory=Counter)  # by rule, to count off its `free` ones

    def copy(self) -> "Hand":
        twin = copy(self)
        twin.marks, twin.offences = set(self.marks), self.offences.copy()
        return twin


@dataclass
class ForcedDraw:
    cards: int
    stack: int = 0  # how many cards built it up, if it can be passed on
    paid: int = 0


@dataclass
class PendingPlay:
    """The player on turn has drawn, and may still play."""

    clause: ActiveClause
    since: float
    until: float  # in playing time
    sequence: int


@dataclass
class SuitCall:
    """The window in which a new suit may be named."""

    player: str
    opens: float
    closes: float  # in playing time
    anyone_from: float | None
    sequence: int


@dataclass
class Offer:
    """A forced draw that happens only if its words are said before the next move."""

    player: str
    forms: tuple[Words, ...]
    opens: float
    cards: int


@dataclass(frozen=True)
class Refusal:
    """Cards that lie on the pile and must be taken back."""

    player: str
    cards: tuple[CardView, ...]
    printed: Card | None


@dataclass(frozen=True)
class Handover:
    """Cards that change hands at the same moment."""

    at: float
    pairs: tuple[tuple[str, str], ...]  # each giver and receiver
    whole_hands: bool = False  # or else one card for each pair


class State(QuickCopy):
    def __init__(self, ruleset: Ruleset, setup: Setup, ledger: Ledger) -> None:
        self.ruleset, self.setup, self.ledger = ruleset, setup, ledger
        customs = ruleset.customs
        self.seats = list(setup.players)  # those still in the round
        self.hands = {name: Hand(setup.cards_each(customs)) for name in setup.players}
        self.dealer = setup.dealer or setup.players[-1]
        self.clockwise = setup.starts_clockwise(customs)
        self.turn = setup.first or self.after(self.dealer)
        self.started = self.over = self.anyone_may_start = False
        self.winners: list[str] = []

        self.pile: tuple[CardView, ...] = ()  # the top card first; it outlasts a reshuffle
        self.pile_size = 0
        self.face_up: Card | None = None  # the top card as printed, whatever it counts as
        self.flip = self.in_force = NO_CARD
        self.uncertain_plays = 0  # plays for which the pile's history is still in doubt
        self.moves: tuple[MoveView, ...] = ()
        self.flipped_at = self.moved_at = 0.0
        self.plays = self.move_count = 0
        self.laid: list[tuple[float, CardView]] = []
        self.latest_cards: tuple[LaidCard, ...] = ()  # refused or not, as evidence for calls
        self.refused: Refusal | None = None
        self.skips = 0  # of the latest play
        self.forced: ForcedDraw | None = None
        self.pending_play: PendingPlay | None = None
        self.suit_call: SuitCall | None = None
        self.offers: list[Offer] = []
        self.unclear_card_at = -math.inf  # when a card was last refused, unread or put right
        self.turn_in_doubt = 0  # moves that are on turn whoever makes them
        self.may_take_back: str | None = None  # who has been carded for a good play
        self.awaits_a_call_until: float | None = None  # before a player with a foul may win
        self.to_miss: tuple[str, ...] = ()  # a name for each turn that is yet to be missed
        self.handovers: tuple[Handover, ...] = ()

        self.memory: Memory = {}  # replaced and never changed, since situations share it
        self.doubted: frozenset[str] = frozenset()  # the names in it whose values may be wrong
        self.holds_choices = False  # they wait in `undecided`, for the interpreter to weigh
        self.undecided: tuple[Duty, ...] = ()

        self.time = Time()
        self.clock: TurnClock | None = None
        self.grace_until = 0.0
        self.duties: list[Duty] = []
        self.heard: list[Utterance] = []
        self.calls: list[tuple[float, str]] = []
        self.fired: Counter[str] = Counter()  # plays on which each rule has applied

    def fork(self) -> "State":
        """An independent copy. It shares only the values that can no longer change."""
        twin = copy(self)
        for name in _CHANGED_IN_PLACE:
            setattr(twin, name, copy(getattr(self, name)))
        twin.ledger = self.ledger.fork()
        twin.hands = {name: hand.copy() for name, hand in self.hands.items()}
        twin.duties = [copy(duty) if duty.is_open else duty for duty in self.duties]
        twin.heard = [utterance.fork() for utterance in self.heard]
        return twin

    def neighbour(self, player: str, clockwise: bool, steps: int = 1) -> str:
        """The seat so many places on, counting only those still in the round."""
        order = self.setup.players if clockwise else self.setup.players[::-1]
        start = order.index(player) + 1
        ahead = [name for name in order[start:] + order[:start] if name in self.seats]
        return ahead[(steps - 1) % len(ahead)] if ahead else player

    def after(self, player: str, steps: int = 1) -> str:
        return self.neighbour(player, self.clockwise, steps)

    def turn_after(self, player: str, steps: int = 1) -> tuple[str, tuple[str, ...]]:
        """Who moves when the turn goes so many seats on, and the turns then still to be missed."""
        mover, to_miss = self.after(player, steps), list(self.to_miss)
        while mover in to_miss:
            to_miss.remove(mover)
            mover = self.after(mover)
        return mover, tuple(to_miss)

    @property
    def following(self) -> str:
        """Who moves once the player on turn has finished."""
        return self.turn_after(self.turn)[0]

    def next_other_than(self, player: str) -> str:
        """The player on turn, or the next seat if that is this player."""
        return self.after(player) if player == self.turn else self.turn

    def leeway(self, player: str) -> float:
        return self.setup.leeway.get(player, 0.0)

    @property
    def next_to_move(self) -> str:
        """The player on turn, or the one after if they have already drawn and may pass."""
        return self.following if self.pending_play else self.turn

    @property
    def latest_mover(self) -> str | None:
        """Whether or not their card was refused."""
        if self.refused:
            return self.refused.player
        return self.moves[0].player if self.moves else None

    def lapse_duties(self) -> None:
        for duty in self.open_duties():
            duty.status = Status.LAPSED

    def doubt_counts(self, keeps_debts: bool = False) -> None:
        """Marks every hand size as uncertain. Owed cards are dropped, as they may not be taken."""
        for hand in self.hands.values():
            held, hand.owed = max(1, hand.count - hand.owed), hand.owed * keeps_debts
            hand.count, hand.doubtful = held + hand.owed, True

    def hold_clock(self, until: float) -> None:
        self.grace_until = max(self.grace_until, until)

    def open_duties(self) -> list[Duty]:
        return [duty for duty in self.duties if duty.is_open]

    def situation(self, player: str, **more: Any) -> Situation:
        """How things stand, as the rules see it for this player (who may be nobody)."""
        facts: dict[str, Any] = {
            "pile": self.pile,
            "moves": self.moves,
            "flip": self.flip,
            "in_force": self.in_force,
            "stack": self.forced.stack if self.forced else 0,
            "plays": self.plays,
            "seconds": self.time.now - self.moved_at,
            "direction": "clockwise" if self.clockwise else "counterclockwise",
            "paused": self.time.paused,
            "player": player,
            "next": self.next_other_than(player),
            "dealer": self.dealer,
            "seats": tuple(self.seats),
            "in_turn": player == self.turn,
            "active": self.ruleset.ids,
            "hands": {name: self.hands[name].count for name in self.seats},
            "lists": self.ruleset.word_lists,
            "remembered": self.memory,
        }
        if hand := self.hands.get(player):
            facts |= {
                "left": self.neighbour(player, True),
                "right": self.neighbour(player, False),
                "hand": hand.count,
                "owed": hand.owed,
                "penalties": hand.penalties,
                "penalties_this_turn": hand.penalties_this_turn,
                "marks": frozenset(hand.marks),
            }
        return Situation(**facts | more)
