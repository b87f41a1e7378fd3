"""What the console remembers of a round, beyond the engine's own history."""

from collections import deque
from dataclasses import dataclass, field

from referee.domain import events
from referee.domain.observations import Lost, Regained, Sense
from referee.game.announcements import Announcement, Notice
from referee.game.session import DISPUTED, ROUND_CANCELLED, UNDONE, UPHELD, Entry, Note, RoundBegan
from referee.transcript.records import Record, to_record
from referee.transcript.stored_session import StoredSession


@dataclass
class Remarks:
    """Of one round. The keys are the ids of rulings."""

    calls: list[Record] = field(default_factory=list)  # all that was announced
    notices: deque[Record] = field(default_factory=lambda: deque(maxlen=50))
    evidence: dict[int, Record] = field(default_factory=dict)
    disputes: dict[int, list[str]] = field(default_factory=dict)
    undone: list[Record] = field(default_factory=list)
    upheld: set[int] = field(default_factory=set)
    answer: Record | None = None  # the latest announcement, if it was no ruling


class RoundLog:
    def __init__(self, stored_session: StoredSession) -> None:
        """Starts from the journal, so that a resumed round shows its earlier rulings."""
        self.current, self._previous = Remarks(), Remarks()
        self._failed: set[Sense] = set()
        past = stored_session.read().rounds[-1]
        past_events = iter(past.events)
        for record in past.records:
            if record["type"] == "event":
                self(next(past_events))
            elif record["type"] != ROUND_CANCELLED:
                self._note(record)
        stored_session.session.subscribers.append(self)

    def __call__(self, entry: Entry) -> None:
        if isinstance(entry, RoundBegan):
            self.current, self._previous = Remarks(), self.current
        elif isinstance(entry, Lost) and entry.is_sure:
            self._failed.add(entry.sense)
        elif isinstance(entry, Regained) and entry.sense in self._failed:
            self._failed.remove(entry.sense)
            self.current.answer = None  # it may be "I cannot see"
        elif isinstance(entry, events.Undo | events.Retract | events.PlayOn):
            self.current.answer = None  # it may be "Ben wins"
        elif isinstance(entry, Announcement | Notice | Note):
            self._note(to_record(entry))

    def _note(self, record: Record) -> None:
        remarks, kind = self.current, record["type"]
        if kind == "announcement":
            remarks.calls.append(record)
            remarks.answer = None if record["rulings"] else record
        elif kind == "notice":
            remarks.notices.append(record)
        elif kind == "evidence":
            remarks.evidence[record["ruling"]] = record
        elif kind == DISPUTED:
            remarks.disputes.setdefault(record["ruling"], []).append(record["player"])
        elif kind == UNDONE:
            remarks.undone.append(record)
        elif kind == UPHELD:
            remarks.upheld.add(record["ruling"])
        elif kind == ROUND_CANCELLED:
            self.current = self._previous
