"""Taking a move out of a round's history, which is then replayed without it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from referee.domain import events
from referee.domain.events import NOBODY, Event
from referee.engine import turns
from referee.engine.clock import GRACE, round_time
from referee.engine.ledger import Ledger
from referee.engine.state import State

UNDOABLE = events.Flip | events.Play | events.Draw | events.Collect | events.CannotDraw | events.End
# These describe the table as the move left it.
_AFTERMATH = events.TakeBack | events.Stands | events.SetTop | events.SetTurn | events.SetDirection
# The right card would have excused these.
_SAID_WITH_A_CARD = ("wrong-phrase", "wrong-action", "name-of-game", "talking")


@dataclass(frozen=True)
class Gap(Event):
    """Stands in the history for a move that was undone at `until`. No script holds it."""

    until: float


def latest_move(history: Sequence[Event], at: float | None = None) -> Event | None:
    moves = (past for past in reversed(history) if isinstance(past, UNDOABLE))
    return next((move for move in moves if at in (move.at, None)), None)


def without(history: Sequence[Event], move: Event, undo: events.Undo) -> list[Event]:
    """Speech stays in the history, since it may have paused the game or met an earlier duty."""
    place = next(n for n in reversed(range(len(history))) if history[n] is move)
    earlier, mover = list(history[:place]), getattr(move, "player", NOBODY)
    if isinstance(move, events.Draw) and earlier and _is_part_of(earlier[-1], move):
        earlier.pop()

    def rests_on_the_move(past: Event) -> bool:
        recounts = isinstance(past, events.SetCount) and past.player == mover
        return recounts or isinstance(past, _AFTERMATH)

    moves = (n for n in range(place + 1, len(history)) if isinstance(history[n], UNDOABLE))
    following = next(moves, len(history))
    between = (past for past in history[place + 1 : following] if not rests_on_the_move(past))
    later = history[following:] or [undo]
    return [*earlier, Gap(move.at, later[0].at), *between, *later]


def pardon(ledger: Ledger, history: Sequence[Event], move: Event) -> None:
    """Keeps a replay from giving the mover's suspicions, or penalties for the move's words."""
    suspects = (getattr(move, "player", NOBODY), NOBODY)
    later = (past.at for past in history if isinstance(past, UNDOABLE) and past.at > move.at)
    until = next(later, math.inf)
    for penalty in [*ledger.standing.values(), *ledger.suspicions.values()]:
        if penalty.player in suspects and move.at <= penalty.since < until:
            ledger.suspicions.pop(penalty.id, None)
            if penalty.offence in _SAID_WITH_A_CARD:
                ledger.charged.discard(penalty.id)


def wait(state: State, gap: Gap) -> None:
    """Gives back the time that the undone move took from the player on turn."""
    state.hold_clock(round_time(gap.until + GRACE))
    if state.pending_play:
        state.pending_play.until = round_time(state.pending_play.until + gap.until - gap.at)


def start_afresh(state: State) -> None:
    """Words said with the undone move neither meet the next move's duties nor break a ban."""
    state.heard = []
    if state.clock:
        turns.restart_clock(state, state.clock)


def _is_part_of(past: Event, draw: events.Draw) -> bool:
    """One reach to the stock is recorded in two parts: the cards owed, and the rest."""
    return isinstance(past, events.Collect) and (past.at, past.player) == (draw.at, draw.player)
