"""What is learned from play and from the table's decisions, and unlearned if one is undone."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from referee.domain import events
from referee.domain.events import Event
from referee.domain.observations import Sighting
from referee.engine.round import Round
from referee.interpreter.seating import Seating
from referee.interpreter.sensor_history import SensorHistory
from referee.interpreter.track_record import Outcome, Skill, TrackRecord

Outcomes = list[tuple[Skill, Outcome]]
# Each of these names a player whom the table may have meant, so a count cannot be moved past one.
_ON_A_COUNT = events.SetCount | events.DoubtCount | events.Leaves | events.IsOut


@dataclass
class _Decision:
    seating: Seating  # as it was before
    steps: int = 0  # by which it moved the names
    renamed: events.CardMove | None = None  # the one move whose player it changed, as it now is


class Learning:
    """Lasts for one round. What it has learned is in `history.record` and the beam's seats."""

    def __init__(self, history: SensorHistory) -> None:
        self.sightings: dict[float, Sighting] = {}  # by the time of each move, in the present view
        self._history = history
        self._waiting: Outcomes = []
        # Each batch that was weighed, with the record before it and the decision behind it, if any.
        self._weighed: list[tuple[TrackRecord, Outcomes, Event | None]] = []
        self._decisions: dict[Event, _Decision] = {}

    def note(self, outcomes: Iterable[tuple[Skill, Outcome]]) -> None:
        """They wait for the next `weigh`, or a move's own outcome would count against its call."""
        self._waiting += outcomes

    def weigh(self) -> None:
        self._add(self._waiting, None)
        self._waiting = []

    def decide(
        self,
        decision: Event,
        outcomes: Outcomes,
        seating: Seating,
        steps: int = 0,
        renamed: events.CardMove | None = None,
    ) -> None:
        """Weighs a decision's outcomes at once. `seating` is what was believed before it."""
        self.weigh()
        self._decisions[decision] = _Decision(seating, steps, renamed)
        self._add(outcomes, decision)

    def undo(self, decision: Event, seating: Seating) -> Seating | None:
        """Returns the seats as they would be without it, if it was about them."""
        self.weigh()
        if not (undone := self._decisions.pop(decision, None)):
            return None
        place = [cause for _, _, cause in self._weighed].index(decision)
        (self._history.record, _, _), *later = self._weighed[place:]
        del self._weighed[place:]
        for _, outcomes, cause in later:
            self._add(outcomes, cause)
        if not isinstance(decision, events.CorrectPlayer | events.CorrectSeats):
            return None
        seats = seating.renamed(-undone.steps % len(seating.players)).seats
        return replace(undone.seating, seats=seats)

    def _add(self, outcomes: Outcomes, cause: Event | None) -> None:
        self._weighed.append((self._history.record, outcomes, cause))
        self._history.record = self._history.record.after(outcomes)

    def move_named_in(
        self, correction: events.CorrectPlayer, record: Round
    ) -> events.CardMove | None:
        moves = (past for past in record.history[::-1] if isinstance(past, events.CardMove))
        return next((one for one in moves if correction.move_at in (None, one.at)), None)

    def reseating(self, steps: int, record: Round) -> list[Event]:
        """The events that move every name on, in the moves that were seen in the present view."""
        now, history = record.now, record.history
        is_mixed = any(
            isinstance(past, _ON_A_COUNT)
            or (isinstance(past, events.CardMove) and past.at not in self.sightings)
            for past in history
        )
        doubts = [events.DoubtCount(now, player) for player in record.still_in if is_mixed]
        # A move that the table has named already must keep that name.
        named = [one.renamed for one in self._decisions.values() if one.renamed]
        kept = [
            events.CorrectPlayer(now, move.player, move.at) for move in named if move in history
        ]
        return [events.CorrectSeats(now, steps, min(self.sightings)), *kept, *doubts]

    def unnaming(self, undone: Event, record: Round) -> list[Event]:
        """The counts that fall into doubt if a penalty loses its name after its card was taken."""
        if not isinstance(undone, events.Confirm):
            return []
        named = (one.since for one in record.penalties if one.id == undone.ruling)
        fouled_at = next(named, undone.at)
        takings = (one for one in record.history if isinstance(one, events.Draw | events.Collect))
        takers = {one.player for one in takings if fouled_at <= one.at < undone.at}
        doubted = takers and takers | {undone.player}
        return [events.DoubtCount(record.now, name) for name in record.still_in if name in doubted]
