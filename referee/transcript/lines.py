"""One line of a journal as a record that can be relied on, less what this version does not know."""

import json
from typing import Any

from referee.errors import RefereeError
from referee.game.session import DISPUTED, HAND, ROUND_CANCELLED, SYLLABUS, UNDONE, UPHELD
from referee.transcript.records import CRASHED, Record

DAMAGED = "damaged"  # the type of the record that stands for a line which cannot be read
DAMAGED_LINE_ERRORS = (
    ValueError,
    LookupError,
    TypeError,
    AttributeError,
    OverflowError,
    RecursionError,
    RefereeError,
)
_ANY: Any = object  # a field that may be absent
# The fields that are read from each type of record, and what they must hold.
_FIELDS: dict[str, dict[str, type]] = {
    "session": dict.fromkeys(
        "format started source learners syllabus all_rules group evening".split(), _ANY
    ),
    "round": {"number": int, "setup": dict, "ruleset": dict, "hidden": list, "added": list},
    "evening": {"players": list, "ruleset": dict, "added": list, "changes": int},
    "event": {"line": str, "round": _ANY},
    "ruling": {"what": str}
    | dict.fromkeys(
        "round penalty id player offence cards rule reason since refused probability rival".split(),
        _ANY,
    ),
    "announcement": {"text": str, "rulings": list, "round": _ANY},
    "notice": {"text": str},
    "observation": {"what": str} | dict.fromkeys(("open", "until", "text"), _ANY),
    "evidence": {"ruling": int} | dict.fromkeys("picture pile sound heard doubt".split(), _ANY),
    "credit": {"rule": str, "credit": dict},
    "closed": {},
    CRASHED: {},
    DISPUTED: {"ruling": int, "player": str},
    HAND: {"cards": list},
    ROUND_CANCELLED: {},
    SYLLABUS: {"syllabus": dict},
    UNDONE: {"text": str},
    UPHELD: {"ruling": int},
}


def read_line(line: bytes) -> Record | None:
    """None for a type that is not known. Raises one of `DAMAGED_LINE_ERRORS` if it is damaged."""
    stored = json.loads(line)
    if (fields := _FIELDS.get(stored["type"])) is None:
        return None
    is_whole = all(isinstance(stored.get(name), type_) for name, type_ in fields.items())
    if not (is_whole and 0 <= stored["at"] < 1e7):
        raise ValueError
    record = {name: stored[name] for name in ("type", "at", *fields) if name in stored}
    _check_details(record)
    return record


def _check_details(record: Record) -> None:
    """Raises if a part that the exports or a replay rely on is not as it should be."""
    match record:
        case {"what": "heard", "open": [] | [[str(), *_], *_]}:
            pass
        case {"what": "spoke", "until": int() | float(), "text": str()}:
            pass
        case {"what": "suspicion", "penalty": {"id": int()}}:
            pass
        case {"what": "heard" | "spoke" | "suspicion"}:
            raise ValueError
    if not all(isinstance(number, int) for number in record.get("rulings", [])):
        raise ValueError
