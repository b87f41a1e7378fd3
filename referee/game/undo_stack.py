"""The table's decisions, kept so that each can be taken back, the latest first."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from copy import copy
from dataclasses import dataclass
from typing import Any

from referee.domain import events
from referee.domain.events import Event
from referee.engine.evening import Evening
from referee.engine.round import Round
from referee.errors import RefereeError
from referee.game.session import Entry, Session

APART = 0.001  # seconds between decisions, since a retraction names an event by its time
_OVERHEARD = events.Say | events.Knock | events.Slap | events.RefereeSpeaks


@dataclass(frozen=True)
class Decision:
    label: str
    round: Round  # that was in play afterwards
    events: list[Event]  # its own, and then the interpreter's answers to them
    changes: dict[str, tuple[Any, Any]]  # the evening's fields, before and after


class UndoStack:
    def __init__(self, session: Session, round_changed: Callable[[], None]) -> None:
        self._session, self._round_changed = session, round_changed
        self._decisions: list[Decision] = []

    @property
    def of_this_round(self) -> list[Decision]:
        return [one for one in self._decisions if one.round is self._session.round]

    @property
    def latest(self) -> Decision | None:
        """What `undo` would take back. Once a round is under way, its start is final."""
        game, decisions = self._session.round, self.of_this_round
        is_under_way = game.started or game.charged or game.suspicions
        if not decisions or ("round" in decisions[-1].changes and is_under_way):
            return None
        return decisions[-1]

    @contextmanager
    def deciding(self, label: str) -> Iterator[None]:
        """All that happens within is one decision. If nothing does, there is none."""
        session, game = self._session, self._session.round
        session.advance(session.now + APART)
        before, applied = _fields(session.evening), list[Event]()

        def note(entry: Entry) -> None:
            is_an_event = isinstance(entry, Event) and not isinstance(entry, _OVERHEARD)
            if is_an_event and session.round is game:
                applied.append(entry)  # type: ignore[arg-type]

        session.subscribers.append(note)
        try:
            yield
        finally:
            session.subscribers.remove(note)
        after = _fields(session.evening)
        changes = {name: (old, after[name]) for name, old in before.items() if old != after[name]}
        if applied or changes:
            self._decisions = [one for one in self._decisions if one.round is game]
            self._decisions.append(Decision(label, session.round, applied, changes))

    def undo(self) -> str:
        """Returns the label of what was undone."""
        session, decision = self._session, self.latest
        if not decision:
            raise RefereeError("There is nothing to undo in this round.")
        self._decisions.pop()
        now, fields = session.now, _fields(session.evening)
        if any(fields[name] != after for name, (_, after) in decision.changes.items()):
            raise RefereeError("That has been changed again since, so it cannot be undone.")
        vars(session.evening).update({name: old for name, (old, _) in decision.changes.items()})
        if "round" in decision.changes:
            session.round_cancelled(now)
            self._round_changed()
        elif decision.changes:
            session.evening_changed()
        for event in decision.events:
            session.instruct(events.Retract(session.now, event))
        return decision.label


def _fields(evening: Evening) -> dict[str, Any]:
    return vars(evening) | {"added": copy(evening.added), "credits": copy(evening.credits)}
