"""Each entry of a session as one JSON object. docs/transcripts.md gives the format."""

from collections.abc import Iterable, Mapping
from typing import Any

from referee.domain import observations, rulings
from referee.domain.cards import Card
from referee.domain.events import Event
from referee.domain.observations import Observation, Reading
from referee.domain.rulings import Ruling
from referee.engine.setup import Setup
from referee.game.announcements import Announcement, Notice
from referee.game.session import Entry, EveningChanged, Note, RoundBegan
from referee.script.notation import describe_event

FORMAT = 2
KNOWN_FORMATS = (1, FORMAT)  # docs/transcripts.md says how they differ
CRASHED = "crashed"  # the type of the record that follows a half-written line
Record = dict[str, Any]

_WEIGHTS = "bearing arm another_arm heading seats no_move hidden"
_PENALTY = "at id player offence cards rule reason since refused probability rival"
# The stored name and fields of each kind of value. They are part of the format: a class may be
# renamed, but these may only be added to.
LAYOUTS: dict[type, tuple[str, str]] = {
    observations.Landed: ("landed", f"at cards odds sure beneath let_go covers_unseen {_WEIGHTS}"),
    observations.Lifted: ("lifted", f"at {_WEIGHTS}"),
    observations.Rearranged: ("rearranged", f"at top {_WEIGHTS}"),
    observations.Hovered: ("hovered", f"at {_WEIGHTS}"),
    observations.Cleared: ("cleared", f"at {_WEIGHTS}"),
    observations.Reached: ("reached", f"at sure is_handed_over {_WEIGHTS}"),
    observations.ViewChanged: ("view-changed", "at why turn"),
    observations.Heard: ("heard", "at until decoyed open margin voice reliable interrupts"),
    observations.Spoke: ("spoke", "at until text"),
    observations.Thumped: ("thumped", "at kind"),
    observations.Background: ("background", "at hides_soft_voices"),
    observations.Lost: ("lost", "at sense why is_sure"),
    observations.Regained: ("regained", "at sense"),
    rulings.Penalty: ("penalty", _PENALTY),
    rulings.Suspicion: ("suspicion", "at penalty"),
    rulings.Withdrawn: ("withdrawn", "at penalty"),
    rulings.Assigned: ("assigned", "at penalty"),
    rulings.Refused: ("refused", "at player"),
    rulings.Paused: ("paused", "at"),
    rulings.Resumed: ("resumed", "at"),
    rulings.Eliminated: ("eliminated", "at player"),
    rulings.Won: ("won", "at player"),
    Setup: ("setup", "players dealer first clockwise hand leeway stated_decks"),
}


def to_record(entry: Entry) -> Record:
    match entry:
        case Event():
            return {"type": "event", "at": entry.at, "line": describe_event(entry)}
        case Ruling() | Observation():
            family = "ruling" if isinstance(entry, Ruling) else "observation"
            fields = _as_json(entry)
            if isinstance(entry, observations.Heard):  # these two are for readers of format 1
                fields["strict"] = fields["decoyed"]
            elif isinstance(entry, observations.Spoke):
                fields["over"] = None
            return {"type": family, "what": LAYOUTS[type(entry)][0], **fields}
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
                "setup": _as_json(setup),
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


def latest_calls(records: Iterable[Record]) -> dict[int, Record]:
    """Each penalty's announcement, by id. It has a second if its withdrawal was undone."""
    calls = (record for record in records if record["type"] == "announcement")
    return {number: call for call in calls for number in call["rulings"]}


def _as_json(value: Any) -> Any:
    if isinstance(value, Card):
        return str(value)
    if isinstance(value, Reading):
        return [" ".join(value.words), value.behind]
    if type(value) in LAYOUTS:
        return {name: _as_json(getattr(value, name)) for name in LAYOUTS[type(value)][1].split()}
    if isinstance(value, Mapping):
        return {str(key): item for key, item in value.items()}
    if isinstance(value, tuple):
        return [_as_json(item) for item in value]
    return value
