"""What each way of changing the past does to a round's steps. `round.py` then plays them again."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

from referee.domain import events
from referee.domain.events import NOBODY, Event
from referee.domain.rulings import Penalty
from referee.engine import turns
from referee.engine.clock import GRACE, round_time
from referee.engine.ledger import Given
from referee.engine.state import State

RULED_WITHIN = 12.0  # seconds by which the interpreter's ruling may follow the engine's finding
SAME_TIME = 1.0  # seconds by which the interpreter's clock may differ from the round's
TURNS = events.Play | events.Draw | events.CannotDraw
UNDOABLE = TURNS | events.Flip | events.Collect | events.End
_BY_SEAT = TURNS | events.Collect | events.SetTurn | events.Charge
# These describe the table as the move left it.
_AFTERMATH = events.TakeBack | events.Stands | events.SetTop | events.SetTurn | events.SetDirection
# The right card would have excused these.
_SAID_WITH_A_CARD = ("wrong-phrase", "wrong-action", "name-of-game", "talking")

Edit = Callable[[Sequence[Event]], Sequence[Event]]
Edits = dict[int, Edit]  # by the place of the step that each changes


@dataclass(frozen=True)
class Step:
    """One event of a round. Its place among the steps never changes.

    Ann owes a card, and the `event` is that she draws two. It is `settled` as one collected and one
    drawn. Once "that was Ben" has edited it, both are `corrected` and `applied` as his.
    """

    event: Event  # as it came
    settled: Sequence[Event] = ()  # as it is to be applied again: see `dispatch.apply`
    edits: tuple[tuple[int, Edit], ...] = ()  # each with the place of the step that made it
    applied: Sequence[Event] = ()  # as it now stands in the round
    removed: frozenset[Given] = frozenset()  # the rulings that it did away with
    is_retracted: bool = False
    before: State | None = None  # kept every few steps, so that a replay can start nearby

    @property
    def move(self) -> Event | None:
        """What an `Undo` of this step would take back."""
        return next((past for past in reversed(self.applied) if isinstance(past, UNDOABLE)), None)

    @property
    def corrected(self) -> Sequence[Event]:
        corrected = () if self.is_retracted else self.settled
        for _, edit in self.edits:
            corrected = edit(corrected) if corrected else ()
        return corrected


@dataclass(frozen=True)
class Gap(Event):
    """Stands in the history for a move that was undone at `until`. No script holds it."""

    until: float


def latest_first(steps: Sequence[Step], at: float | None = None) -> Iterator[tuple[int, Event]]:
    """The history backwards, with each event's place. With `at`, only the events of that time."""
    for place in reversed(range(len(steps))):
        for past in reversed(steps[place].applied):
            if at in (past.at, None):
                yield place, past


def latest_move(steps: Sequence[Step], at: float | None = None) -> tuple[int, Event] | None:
    moves = ((place, steps[place].move) for place in reversed(range(len(steps))))
    return next(((place, move) for place, move in moves if move and at in (move.at, None)), None)


def of_a_move(steps: Sequence[Step], event: Event) -> Edits:
    """Empty if the event corrects no move."""
    if isinstance(event, events.CorrectCard | events.CorrectPlayer | events.TakeBack):
        for place, past in latest_first(steps, getattr(event, "move_at", None)):
            match event, past:
                case events.CorrectCard(_, card), events.Play(_, _, cards):
                    return {place: _setting(cards=(*cards[:-1], card))}
                case events.CorrectCard(_, card), events.Flip() | events.SetTop():
                    return {place: _setting(card=card)}
                case events.CorrectPlayer(), events.Play() | events.Draw() | events.Collect():
                    return {place: partial(_made_by, event.player)}
                case events.TakeBack(), events.Play(unsure=True):
                    return {place: _strike}
                case events.TakeBack(), events.Play() | events.TakeBack() | events.Stands():
                    break
    return {}


def of_the_seats(steps: Sequence[Step], players: Sequence[str], by: events.CorrectSeats) -> Edits:
    """Moves the names along in the moves. Counts and wins stay as they were."""
    names = {name: players[(seat + by.steps) % len(players)] for seat, name in enumerate(players)}

    def rename(is_the_first_turn: bool, parts: Sequence[Event]) -> Sequence[Event]:
        by_seat = (one for one in parts if isinstance(one, _BY_SEAT))
        renamed = [replace(one, player=names.get(one.player, NOBODY)) for one in by_seat]
        first = [events.SetTurn(one.at, one.player) for one in renamed[-1:] if is_the_first_turn]
        return [*first, *renamed] or parts

    since = [one for one in latest_first(steps) if one[1].at >= by.since]
    first = min((place for place, past in since if isinstance(past, TURNS)), default=None)
    return {
        place: partial(rename, place == first)
        for place, past in since
        if isinstance(past, _BY_SEAT)
    }


def of_an_undo(steps: Sequence[Step], place: int, move: Event, undo: events.Undo) -> Edits:
    """Speech stays in the history, since it may have paused the game or met an earlier duty."""
    following, mover = _next_move(steps, place), getattr(move, "player", NOBODY)
    gap = Gap(move.at, steps[following].event.at if following else undo.at)
    edits: Edits = {place: lambda _: [gap]}
    for later in range(place + 1, following or len(steps)):
        for past in steps[later].applied:
            recounts = isinstance(past, events.SetCount) and past.player == mover
            if recounts or isinstance(past, _AFTERMATH):
                edits[later] = _strike
    return edits


def of_invalid_rulings(steps: Sequence[Step], start: int, before: State, after: State) -> Edits:
    """Strikes out the rulings that the engine found before a correction, but not after."""
    later = range(start, len(steps))
    return {n: _strike for n in later for e in steps[n].corrected if _is_invalid(e, before, after)}


def of_accepted_cards(steps: Sequence[Step], start: int) -> Edits:
    """A refused card that a correction has let stand stays, whatever comes later."""
    edits = {}
    for place in range(start, len(steps)):
        match steps[place].corrected, steps[place].applied:
            case [*_, events.Play(unsure=False)], [*_, events.Play(unsure=True)]:
                edits[place] = _setting(unsure=True)
    return edits


def pardoned(steps: Sequence[Step], place: int, move: Event, state: State) -> set[Given]:
    """What an undone move takes with it: the mover's suspicions, and penalties for its words."""
    following, suspects = _next_move(steps, place), (getattr(move, "player", NOBODY), NOBODY)

    def is_theirs(foul: Penalty) -> bool:
        is_in_time = not following or foul.since < steps[following].event.at
        return foul.player in suspects and move.at <= foul.since and is_in_time

    spoken = (one for one in state.ledger.standing.values() if one.offence in _SAID_WITH_A_CARD)
    return {("penalty", one.id) for one in filter(is_theirs, spoken)} | {
        ("suspicion", one.id) for one in filter(is_theirs, state.ledger.suspicions.values())
    }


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


def _setting(**fields: object) -> Edit:
    return lambda parts: [*parts[:-1], replace(parts[-1], **fields)]  # type: ignore[arg-type]


def _strike(_: Sequence[Event]) -> Sequence[Event]:
    return ()


def _is_invalid(past: Event, before: State, after: State) -> bool:
    if isinstance(past, events.Wins):
        return past.player in before.winners and after.hands[past.player].count > 0
    if not isinstance(past, events.Charge | events.IsOut):
        return False
    was, is_now = _finding_times(past, before), _finding_times(past, after)
    latest = max((at for at in was if -RULED_WITHIN < at - past.at < SAME_TIME), default=None)
    return latest is not None and not any(abs(at - latest) < SAME_TIME for at in is_now)


def _made_by(player: str, parts: Sequence[Event]) -> Sequence[Event]:
    """One reach to the stock may be in two parts: the cards owed, and the rest."""
    return [replace(p, player=player) if isinstance(p, events.CardMove) else p for p in parts]


def _next_move(steps: Sequence[Step], place: int) -> int | None:
    return next((n for n in range(place + 1, len(steps)) if steps[n].move), None)


def _finding_times(ruling: events.Charge | events.IsOut, state: State) -> list[float]:
    """When the engine found a foul or an elimination with this ruling's player and rule."""
    rule = getattr(ruling, "rule", None)
    return [
        found.at
        for found in state.ledger.findings
        if ruling.player in (found.player, NOBODY) and getattr(found, "rule", None) == rule
    ]
