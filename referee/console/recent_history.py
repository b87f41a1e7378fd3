"""What the console remembers of a session: its latest calls, moves and evidence."""

from collections import deque

from referee.domain import events
from referee.game.announcements import Announcement, Notice
from referee.game.session import Entry, Note, RoundBegan
from referee.transcript.archive import read_archive
from referee.transcript.records import Record, to_record
from referee.transcript.stored_session import StoredSession
from referee.transcript.wording import describe_move


class RecentHistory:
    def __init__(self, stored_session: StoredSession) -> None:
        """Starts from the journal, so that a resumed round shows its earlier rulings."""
        self.calls: deque[Record] = deque(maxlen=12)
        self.notices: deque[str] = deque(maxlen=4)
        self.story: deque[str] = deque(maxlen=8)
        self.evidence: dict[int, Record] = {}
        past = read_archive(stored_session.folder).rounds[-1]
        past_events = iter(past.events)
        for record in past.records:
            if record["type"] == "event":
                self(next(past_events))
            else:
                self._note(record)
        stored_session.session.subscribers.append(self)

    def __call__(self, entry: Entry) -> None:
        if isinstance(entry, RoundBegan):
            for memory in (self.calls, self.story, self.evidence):
                memory.clear()
        elif isinstance(entry, events.Event) and (text := describe_move(entry)):
            self.story.append(text)
        elif isinstance(entry, Announcement | Notice | Note):
            self._note(to_record(entry))

    def _note(self, record: Record) -> None:
        if record["type"] == "announcement":
            self.calls.append(record)
            self.story.append(record["text"])
        elif record["type"] == "notice" and record["text"] not in self.notices:
            self.notices.append(record["text"])
        elif record["type"] == "evidence":
            self.evidence[record["ruling"]] = record
