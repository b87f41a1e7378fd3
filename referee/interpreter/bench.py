"""What the parts of the interpreter share: the round in play, and what is in doubt about it."""

from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Protocol

from referee import events
from referee.engine.round import Round
from referee.engine.state import State
from referee.events import Event
from referee.observations import Sense
from referee.rulings import Penalty, Ruling, Suspicion

MOVES_TO_WAIT = 6  # for a penalty to be answered, before penalties are given again regardless


class Game(Protocol):
    """Where events go. The session journals them and announces the rulings."""

    @property
    def round(self) -> Round: ...

    def apply(self, event: Event) -> list[Ruling]: ...

    def advance(self, moment: float) -> list[Ruling]: ...

    def next_round(self) -> None: ...


@dataclass
class Doubts:
    """All but the direction end with the next move that is seen plainly."""

    turn: bool = False  # anyone may be on turn
    direction: bool = False
    top: bool = False  # any card may match
    forced: bool = False  # a forced draw may or may not be due
    clock: bool = False  # the table may have good reason to wait
    pause: bool = False  # the game may or may not be paused
    may_have_drawn: str | None = None
    may_not_have_moved: str | None = None

    def lose_track(self) -> None:
        self.turn = self.direction = self.top = self.forced = self.clock = True

    @property
    def stop_the_clock(self) -> bool:
        vague = self.may_have_drawn or self.may_not_have_moved
        return self.turn or self.direction or self.forced or self.clock or self.pause or bool(vague)


@dataclass
class Bench:
    game: Game
    sees_seats: bool
    sees_stock: bool
    quiet: bool = False  # players card each other, and every foul is only a suspicion
    guesses_stock: bool = False  # what it watches may not be the stock
    doubts: Doubts = field(default_factory=Doubts)
    lost: set[Sense] = field(default_factory=set)
    unanswered: int = 0  # moves for which to wait for the latest penalty to be accepted
    # The times of moves whose duties may not really be due.
    shaky_moves: deque[float] = field(default_factory=lambda: deque(maxlen=12))
    # Suspicions that taking a card would confirm.
    suspected: deque[Penalty] = field(default_factory=lambda: deque(maxlen=5))
    let_off_at: dict[str, float] = field(default_factory=dict)
    blurred_until: int = -1  # the count of plays up to which the pile's history is in doubt
    chatter_at: float = -1000.0  # when words were last heard that are no phrase of the game
    thanked_at: float = -1000.0
    handled_at: float = 0.0  # when a hand was last seen at the pile or the stock
    accepted: set[int] = field(default_factory=set)  # penalties that the table has acted on
    fresh: list[Ruling] = field(default_factory=list)  # not yet reacted to

    @property
    def state(self) -> State:
        return self.game.round.state

    @property
    def now(self) -> float:
        return self.state.time.now

    @property
    def follows_turns(self) -> bool:
        return self.sees_seats and self.sees_stock and not self.guesses_stock

    @property
    def draw_ends_turn(self) -> bool:
        clause = self.state.ruleset.setting("turn_draw")
        return clause is None or clause.does.turn_draw == "ends-turn"

    def emit(self, event: Event) -> list[Ruling]:
        return self.noted(self.game.apply(event))

    def noted(self, rulings: list[Ruling]) -> list[Ruling]:
        self.fresh += rulings
        return rulings

    @contextmanager
    def holding(self, kind: str) -> Iterator[None]:
        """Inside it, this kind of penalty is only a suspicion."""
        held_already = kind in self.state.ledger.suspended
        if not held_already:
            self.emit(events.Suspend(self.now, kind))
        yield
        if not held_already:
            self.emit(events.Restore(self.now, kind))

    def doubt_counts(self, *players: str) -> None:
        for player in players or tuple(self.state.seats):
            if not self.state.hands[player].doubtful:
                self.emit(events.DoubtCount(self.now, player))

    def accept(self, player: str | None = None) -> None:
        """The table has acted on the penalties given, so they were no mistake of ours."""
        standing = self.state.ledger.standing.values()
        self.accepted |= {penalty.id for penalty in standing if player in (penalty.player, None)}
        self.unanswered = 0

    def settle_debt(self, player: str, more: int = 0) -> None:
        """Supposes that they have taken all that they should, though nobody saw it."""
        self.emit(events.SetCount(self.now, player, self.state.hands[player].count + more))
        self.doubt_counts(player)


def suspicions_in(rulings: list[Ruling]) -> list[Penalty]:
    return [ruling.penalty for ruling in rulings if isinstance(ruling, Suspicion)]
