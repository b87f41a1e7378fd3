"""The table's decisions, kept so that each can be taken back, the latest first."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from referee.domain import events
from referee.domain.events import Event
from referee.engine.round import Round
from referee.errors import RefereeError
from referee.game.announcements import Announcement
from referee.game.session import UNDONE, Entry, Note, Session

APART = 0.001  # seconds between decisions, since a retraction names an event by its time
_CAN_LAPSE = events.Flip | events.Pause | events.Resume
_ANSWERS = (
    events.Stands
    | events.SetTop
    | events.SetTurn
    | events.SetDirection
    | events.SetCount
    | events.DoubtCount
)
_OVERHEARD = events.Say | events.Knock | events.Slap | events.RefereeSpeaks


@dataclass(frozen=True)
class Decision:
    label: str
    round: Round  # that was in play afterwards
    events: list[Event]  # its own, and then the interpreter's answers to them
    changes: dict[str, tuple[Any, Any]]  # the evening's fields, before and after

    @property
    def has_lapsed(self) -> bool:
        """Play that has gone on from a round's start, its first card or a pause stands."""
        game = self.round
        if "round" in self.changes:
            return bool(game.started or game.charged or game.suspicions)
        can_lapse = self.events and isinstance(self.events[0], _CAN_LAPSE)
        return bool(can_lapse) and any(
            isinstance(past, events.Play | events.Draw) and past.at >= self.events[0].at
            for past in game.history
        )


class UndoStack:
    def __init__(self, session: Session, round_changed: Callable[[], None]) -> None:
        self._session, self._round_changed = session, round_changed
        self._decisions: list[Decision] = []
        self._noting: list[Event] | None = None  # the latest decision's events, while more may come
        self._deciding_in: Round | None = None
        session.subscribers.append(self._note)

    @property
    def of_this_round(self) -> list[Decision]:
        return [one for one in self._decisions if one.round is self._session.round]

    @property
    def latest(self) -> Decision | None:
        """What `undo` would take back."""
        return next((one for one in reversed(self.of_this_round) if not one.has_lapsed), None)

    @contextmanager
    def deciding(self, label: str) -> Iterator[None]:
        """All that happens within is one decision. If nothing does, there is none."""
        session, game = self._session, self._session.round
        session.advance(session.now + APART)
        before, applied = session.evening.snapshot(), list[Event]()
        self._noting, self._deciding_in = applied, game
        try:
            yield
        finally:
            self._deciding_in = None
        after = session.evening.snapshot()
        changes = {name: (old, after[name]) for name, old in before.items() if old != after[name]}
        if applied or changes:
            self._decisions = [one for one in self._decisions if one.round is game]
            if "round" in changes:  # only the latest round can be cancelled
                self._decisions = [one for one in self._decisions if "round" not in one.changes]
            self._decisions.append(Decision(label, session.round, applied, changes))

    def undo(self) -> str:
        """Returns the label of what was undone."""
        session, decision = self._session, self.latest
        if not decision:
            raise RefereeError("There is nothing to undo in this round.")
        self._decisions = [one for one in self._decisions if one is not decision]
        self._noting = None
        now, fields = session.now, session.evening.snapshot()
        if any(fields[name] != after for name, (_, after) in decision.changes.items()):
            raise RefereeError("That has been changed again since, so it cannot be undone.")
        vars(session.evening).update({name: old for name, (old, _) in decision.changes.items()})
        if "round" in decision.changes:
            session.round_cancelled(now)
            self._round_changed()
        session.publish(Note(now, UNDONE, {"text": decision.label}))
        if decision.changes:
            session.evening_changed()
        for event in decision.events:
            session.instruct(events.Retract(session.now, event))
        return decision.label

    def _note(self, entry: Entry) -> None:
        """The interpreter may answer a decision some frames later, as by letting a card stand."""
        if self._noting is None or isinstance(entry, _OVERHEARD):
            return
        if self._deciding_in:
            if isinstance(entry, Event) and self._session.round is self._deciding_in:
                self._noting.append(entry)
        elif isinstance(entry, _ANSWERS):
            self._noting.append(entry)
        elif isinstance(entry, Event | Announcement):  # a move, or a spoken command
            self._noting = None
