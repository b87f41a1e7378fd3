"""Each entry of a session as one JSON object. docs/transcripts.md gives the format."""

import re
from dataclasses import fields, is_dataclass
from typing import Any

from referee.announcements import Announcement, Notice
from referee.cards import Card
from referee.events import Event
from referee.notation import describe_event
from referee.observations import Observation, Reading
from referee.rulings import Ruling
from referee.session import Entry, EveningChanged, Note, RoundBegan

FORMAT = 1
Record = dict[str, Any]


def to_record(entry: Entry) -> Record:
    match entry:
        case Event():
            return {"type": "event", "at": entry.at, "line": describe_event(entry)}
        case Ruling() | Observation():
            family = "ruling" if isinstance(entry, Ruling) else "observation"
            kind = re.sub("(?<=.)([A-Z])", r"-\1", type(entry).__name__).lower()
            return {"type": family, "what": kind, **_plain(entry)}
        case Announcement():
            return {
                "type": "announcement",
                "at": entry.at,
                "text": entry.text,
                "rulings": entry.rulings,
            }
        case Notice():
            return {"type": "notice", "at": entry.at, "text": entry.text}
        case RoundBegan(at, number, setup, ruleset, hidden, added):
            details = {
                "number": number,
                "setup": _plain(setup),
                "hidden": sorted(hidden),
                "added": added,
            }
            return {"type": "round", "at": at, **details, "ruleset": ruleset.as_data()}
        case EveningChanged(at, evening):
            details = {
                "players": evening.players,
                "added": list(evening.added),
                "changes": evening.changes,
            }
            return {"type": "evening", "at": at, **details, "ruleset": evening.ruleset.as_data()}
        case Note(at, kind, more):
            return {"type": kind, "at": at, **more}


def _plain(value: Any) -> Any:
    if isinstance(value, Card):
        return str(value)
    if isinstance(value, Reading):
        return [" ".join(value.words), value.behind]
    if is_dataclass(value):
        return {field.name: _plain(getattr(value, field.name)) for field in fields(value)}
    if isinstance(value, tuple):
        return [_plain(item) for item in value]
    return value
