"""One account of the round, and the explanations by which it branches."""

import math
from collections.abc import Callable, Iterable, Mapping
from copy import copy
from dataclasses import dataclass, field, replace
from functools import cached_property

from referee.domain import events
from referee.domain.cards import Card
from referee.domain.events import NOBODY, Event
from referee.domain.observations import Observation
from referee.domain.rulings import Eliminated, Penalty
from referee.engine import deadlines, dispatch, memory, plays, turns
from referee.engine.copying import QuickCopy
from referee.engine.duties import Duty, Status
from referee.engine.state import State
from referee.engine.view import RoundView
from referee.interpreter import priors
from referee.interpreter.seating import Seating
from referee.interpreter.track_record import Call, call_for

Step = Event | Callable[["Hypothesis"], None]
BY_THE_TABLE = "called"  # the offence of a foul that the referee cannot name
DREW_UNSEEN = "drew unseen"  # the end of that assumption
RECENT = 6  # moves that may yet be corrected, and assumptions that may be named as a rival


@dataclass(frozen=True)
class Foul:
    penalty: Penalty  # what the foul deserves
    is_known: bool = False  # it was announced, or the players have acted on it
    is_charged: bool = False  # its cards are in the count
    charged_to: str = ""  # whose count, if that is known


@dataclass(frozen=True)
class Explanation:
    probability: float
    steps: tuple[Step, ...] = ()
    assumption: str = ""  # in plain words, if it is out of the ordinary
    move: tuple[Observation, Event] | None = None  # the sighting, and what the record should say
    fouls: tuple[Penalty, ...] | None = None  # which of the engine's findings really happened
    seating: Seating | None = None  # once it has learned from the sighting


AS_SEEN = Explanation(1)


@dataclass
class Hypothesis(QuickCopy):
    """One account of the round. Beams share these, so `after` changes only a copy."""

    state: State
    seating: Seating
    several_decks: float  # its probability
    weight: float = 1.0
    fouls: tuple[Foul, ...] = ()  # the recent ones
    moves: tuple[tuple[Observation, Event], ...] = ()
    assumptions: tuple[tuple[float, str], ...] = ()
    found: tuple[Penalty, ...] = ()  # by the engine, and not yet weighed
    met: tuple[Duty, ...] = ()  # duties that were met, and not yet weighed
    before_play: State | None = None  # while the latest play could be taken back
    held: Mapping[Card, str] = field(default_factory=dict)  # cards that were taken back
    drift: Mapping[str, float] = field(default_factory=dict)  # the odds that each count is out
    guessed: frozenset[str] = frozenset()  # players whose guessed counts no phrase has borne out
    misses_draws: float = 0.0  # 1 after an unseen draw, and less with each that is seen
    believed_calls: tuple[float, ...] = ()  # the times of the players' latest sure calls
    calls_weighed: int = 0  # the latest play whose suit call or offer is decided
    disputed_at: float = -1000.0
    paused_at: float = -1000.0  # the latest time at which play was paused
    odd_move_at: float = -1000.0  # the latest that needed an assumption
    is_lost: bool = False  # no move has been made since it lost track

    def after(self, explanation: Explanation) -> "Hypothesis":
        child: Hypothesis = copy(self)
        child.weight *= explanation.probability
        child.seating = explanation.seating or self.seating
        if explanation.steps:
            child.state = self.state.fork()
            child._take(explanation.steps)
            for cached in ("deadline", "winners", "_state_key"):
                vars(child).pop(cached, None)
            if any(isinstance(step, events.Play) for step in explanation.steps):
                child.before_play = self.state
        if explanation.fouls is not None:
            recent = (f for f in child.fouls if child.now - f.penalty.at < priors.FOUL_STAYS_OPEN)
            child.fouls, child.found, child.met = (*recent, *map(Foul, explanation.fouls)), (), ()
        if explanation.move:
            child.moves = (*self.moves[-RECENT:], explanation.move)
        if explanation.assumption and (explanation.move or explanation.steps):
            child.add_drift(priors.MISCOUNTED_IN_DOUBT, child.state.seats)
            child.odd_move_at = child.now
        if explanation.assumption:
            assumption = child.now, explanation.assumption
            child.assumptions = (*self.assumptions[-RECENT:], assumption)
        return child

    def _take(self, steps: Iterable[Step]) -> None:
        state = self.state
        met_before = {duty.sequence for duty in state.duties if duty.status is Status.MET}
        for step in steps:
            if isinstance(step, Event):
                self.apply(step)
            else:
                step(self)
        findings, state.ledger.findings, state.ledger.new_rulings = state.ledger.findings, [], []
        for finding in findings:
            if isinstance(finding, Eliminated):
                self.apply(events.IsOut(self.now, finding.player))
            else:
                self.found += (finding,)
        met = (duty for duty in state.duties if duty.status is Status.MET)
        self.met += tuple(duty for duty in met if duty.sequence not in met_before)
        # Once somebody else has played, the words may be theirs.
        speakers = {duty.player for duty in self.met if duty.clause.depends_on_count}
        self.guessed -= speakers & {card.player for card in state.pile[:1]}

    @property
    def view(self) -> RoundView:
        return RoundView(self.state)

    @property
    def now(self) -> float:
        return self.state.time.now

    @cached_property
    def deadline(self) -> float:
        due = deadlines.next_deadline(self.state)
        return math.inf if due is None else due

    @cached_property
    def winners(self) -> list[str]:
        state = self.state
        counted = (name for name in state.seats if not state.hands[name].doubtful)
        return [*state.winners, *(name for name in counted if deadlines.has_won(state, name))]

    @property
    def new_winners(self) -> list[str]:
        """Those who have gone out, and still have their seats."""
        return self.winners[len(self.state.winners) :]

    @property
    def going_out(self) -> list[str]:
        """Those whose empty hands will end the round, once their last words are said."""
        state = self.state
        empty = (n for n in state.seats if state.hands[n].may_win and not state.hands[n].count)
        return [name for name in empty if not turns.goes_on_without(state, name)]

    @property
    def is_won(self) -> bool:
        return self.state.over or bool(self.new_winners)

    @property
    def wins_stand_at(self) -> float:
        """Until then, the table may yet card a winner for a foul that was not called."""
        unpaid = (foul.penalty for foul in self.fouls if not foul.is_charged)
        times = [foul.at for foul in unpaid if foul.cards and foul.player in self.new_winners]
        if not times:
            return -math.inf
        waits_from = math.inf if self.state.time.paused else max(self.paused_at, *times)
        return waits_from + priors.CARDS_A_WINNER_WITHIN

    @property
    def showing(self) -> Card | None:
        """The card that lies on top, whether or not it was refused."""
        return self.state.refused.printed if self.state.refused else self.state.face_up

    @property
    def is_in_play(self) -> bool:
        view = self.view
        return view.started and not (view.paused or self.is_won)

    @property
    def knows_turn(self) -> bool:
        """False after an unread card, and before the first move if no first player was named."""
        state = self.state
        has_begun = state.pile and state.pile[0] and (state.moves or state.setup.first)
        return bool(has_begun) and not memory.leaves_the_turn_in_doubt(state)

    @property
    def is_unsettled(self) -> bool:
        """Whether the latest move was out of the ordinary, and the table has not dealt with it."""
        on_the_turn = (f for f in self.fouls if call_for(f.penalty.offence) is Call.TURNS)
        times = [self.odd_move_at, *(foul.penalty.at for foul in on_the_turn if not foul.is_known)]
        return max(times) >= self.state.moved_at

    @property
    def follows_a_draw(self) -> bool:
        """A draw that was seen shows the turn and the direction, though the top card is unread."""
        moves = self.state.moves
        return bool(moves) and moves[0].kind == "draw" and not self.is_lost

    @property
    def key(self) -> object:
        """Hypotheses with the same key have the same future, near enough."""
        fouls = [
            (f.penalty.player, f.penalty.foul_key, f.is_known, f.is_charged) for f in self.fouls
        ]
        guessed = self.guessed & set(self.winners)
        return self._state_key, tuple(fouls), self.seating.key, self.is_lost, guessed

    @property
    def verdict(self) -> object:
        """What it would have announced."""
        fouls = frozenset((foul.penalty.player, foul.penalty.foul_key) for foul in self.fouls)
        return fouls, tuple(self.winners), self.guessed & set(self.winners)

    @property
    def outlook(self) -> object:
        """Its verdict, and what the next move or deadline will be judged by."""
        state = self.state
        due = frozenset((duty.player, duty.clause.rule) for duty in state.open_duties())
        turn = state.turn, state.clockwise, bool(state.forced), state.time.paused
        return self.verdict, turn, state.in_force.face, due

    @cached_property
    def _state_key(self) -> object:
        state = self.state
        order = state.turn, state.clockwise, state.to_miss, *state.seats
        remembered = frozenset(state.memory.items()), state.doubted
        phase = state.time.paused, bool(state.pending_play)
        pile = *(card.face for card in state.pile[:3]), state.in_force.face, state.refused
        forced = state.forced and (state.forced.cards, state.forced.paid)
        # Guesses at a doubtful count would fill the beam, and crowd out the accounts that excuse.
        hands = [(None if one.doubtful else one.count, one.owed) for one in state.hands.values()]
        duties = [(duty.player, duty.forms, duty.forgiven) for duty in state.open_duties()]
        return order, remembered, phase, pile, forced, tuple(hands), tuple(duties)

    def known_count(self, player: str) -> int | None:
        hand = self.state.hands[player]
        return None if hand.doubtful or player in self.guessed else hand.count

    def holds(self, penalty: Penalty) -> bool:
        return any(penalty.is_for(foul.penalty) for foul in self.fouls)

    def holds_by_name(self, penalty: Penalty) -> float:
        """The probability of that foul in this hypothesis, whose names may be a chair out."""
        is_named = penalty.player != NOBODY
        return self.holds(penalty) * (self.seating.sureness(penalty.player) if is_named else 1)

    def is_disputed(self, at: float, has_thanks: bool = False) -> bool:
        """Whether the players are dealing with a foul that was not called, or a wrong call."""
        return at - self.disputed_at < priors.FOUL_STAYS_OPEN or (has_thanks and not self.fouls)

    @property
    def has_unclaimed_penalty(self) -> bool:
        return any(foul.is_known and not foul.is_charged for foul in self.fouls)

    def move_for(self, seen: Observation) -> Event | None:
        return next((move for sighting, move in self.moves if sighting is seen), None)

    # The steps that an explanation can take, beside events

    def apply(self, event: Event) -> None:
        if isinstance(event, events.Draw):
            self.before_play = None
            self.misses_draws *= priors.MISSED_DRAW_FADES
        if self.state.time.paused:
            self.paused_at = event.at
        self.is_lost &= not isinstance(event, events.Draw | events.Play)
        dispatch.apply(self.state, event)

    def trust_count(self, player: str) -> None:
        self.drift = {**self.drift, player: 0}

    def take_as_counted(self, player: str) -> None:
        self.trust_count(player)
        self.guessed -= {player}

    def accept_the_win(self, player: str) -> None:
        """The table has let any foul of theirs pass. Whether it skips them will test the count."""
        self.apply(events.Wins(self.now, player))
        self.fouls = tuple(foul for foul in self.fouls if foul.penalty.player != player)
        self.guessed -= {player}

    def doubt_the_win(self) -> None:
        self.guessed |= {*self.new_winners, *self.going_out}

    def note_a_guess(self, player: str) -> None:
        self.guessed |= {player}

    def add_drift(self, odds: float, players: Iterable[str]) -> None:
        self.drift = {**self.drift, **{name: self.drift.get(name, 0) + odds for name in players}}

    def note_a_missed_draw(self) -> None:
        self.misses_draws = 1.0

    def note_decks(self, several: float) -> None:
        self.several_decks = several

    def allow_for_a_hold(self, seconds: float) -> None:
        """A card is played when it is let go, so the time for what it brings runs from then."""
        for duty in self.state.open_duties():
            duty.forgiven |= duty.set_at == self.now and seconds > priors.LONG_HOLD
        deadlines.extend(self.state, seconds)
        self.state.hold_clock(self.now + seconds)

    def lose_track(self, keeps_debts: bool) -> None:
        """Forgets the top card, the turn, the direction, the counts and all that is due."""
        self.apply(events.SetTop(self.now, None))
        self.before_play, self.held, self.is_lost = None, {}, True
        self.state.doubt_counts(keeps_debts)
        self.state.lapse_duties()

    def hold_the_clock(self) -> None:
        """Allows for a hearing that begins with the sound of a card, before its words."""
        self.state.hold_clock(self.now + priors.WORDS_BEGIN_WITHIN)

    def trust_the_call(self) -> None:
        """A suit or an offer that the table has typed is not weighed against the microphone."""
        if not (self.state.suit_call or self.state.offers):
            self.calls_weighed = self.state.plays

    def drop_forced_draw(self) -> None:
        self.state.forced = None

    def doubt_counts(self) -> None:
        self.state.doubt_counts()

    def take_back(self) -> None:
        """Undoes the latest play. If it was legal, the players saw a fault that we did not."""
        state = self.state
        if (refusal := state.refused) and refusal.printed:
            self.held = {**self.held, refusal.printed: refusal.player}
        if not refusal and self.before_play and (player := state.pile[0].player):
            plays.undo(state, self.before_play)
            fault = Penalty(self.now, 0, player, BY_THE_TABLE, 1, BY_THE_TABLE, "", self.now, True)
            self.fouls += (Foul(fault),)
        self.fouls = tuple(replace(f, is_known=f.is_known or f.penalty.refused) for f in self.fouls)
        state.refused = self.before_play = None

    def learn_of(self, penalty: Penalty, asks_thanks: bool = False) -> None:
        """Marks a penalty as known to the players. If it names one, they owe its cards.

        A foul with no name keeps none, since whoever takes its card may be fetching it for another.
        """
        is_named = penalty.player != NOBODY
        own = [f for f in self.fouls if penalty.is_for(f.penalty) or f.penalty.is_for(penalty)]
        if is_named and not any(foul.is_charged for foul in own):
            known = {duty.sequence for duty in self.state.duties}
            self.apply(charge_for(replace(penalty, at=self.now)))
            for duty in self.state.open_duties():
                duty.forgiven |= duty.sequence not in known and not (own and asks_thanks)
        for foul in own:
            known_foul = replace(foul, is_known=True)
            if is_named and not foul.is_charged:
                known_foul = Foul(foul.penalty, True, is_charged=True, charged_to=penalty.player)
            self.fouls = tuple(known_foul if other is foul else other for other in self.fouls)

    def assign(self, penalty: Penalty) -> None:
        """The table says whose penalty it was. If another fetched its cards, they were for them."""
        own = (foul for foul in self.fouls if foul.penalty.is_for(penalty) and foul.is_charged)
        for foul in [one for one in own if one.charged_to != penalty.player]:
            for name, more in ((foul.charged_to, -penalty.cards), (penalty.player, penalty.cards)):
                if hand := self.state.hands.get(name):
                    hand.count = max(0, hand.count + more)
        self.learn_of(penalty)

    def charge_anybody(self, paid: Foul | None = None) -> None:
        """A penalty card was taken, and it is not known for whom."""
        self.add_drift(1 / len(self.state.seats), self.state.seats)
        self.fouls = tuple(replace(f, is_charged=True) if f == paid else f for f in self.fouls)

    def withdraw(self, penalty: Penalty) -> None:
        """Removes an overruled penalty. A refused card then stays on the pile."""
        for own in list(self.state.ledger.standing.values()):
            if own.foul_key == penalty.foul_key and own.player == penalty.player:
                hand = self.state.hands.get(own.player)
                if hand and hand.count and not hand.owed:
                    hand.doubtful = True  # a card that was taken may or may not be put back
                self.apply(events.Withdraw(self.now, own.id))
        self.fouls = tuple(foul for foul in self.fouls if not penalty.is_for(foul.penalty))
        self.disputed_at = self.now
        if penalty.refused and not any(foul.penalty.refused for foul in self.fouls):
            self.apply(events.Stands(self.now))


def charge_for(penalty: Penalty, kind: type[events.Charge] = events.Charge) -> events.Charge:
    details = dict(vars(penalty))
    del details["id"], details["caller"]
    return kind(cost=details.pop("cards"), **details)
