"""A record as one line of a journal, and back. docs/transcripts.md gives the format.

Each line has a checksum, and names that of the line before. So a changed line fails its own check,
and a lost one breaks the chain. Lines of formats 1 and 2 have neither, and are taken as they come.
"""

import hashlib
import json
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any, get_args

from pydantic import TypeAdapter

from referee.domain.events import Event
from referee.domain.observations import Landed, Observation, Reached
from referee.domain.rulings import Ruling
from referee.errors import RefereeError
from referee.game.records import FORMAT, Entry
from referee.script.notation import LATEST, describe_event, parse_event
from referee.storage.toml_files import LENIENT

Data = dict[str, Any]
# What reading a line may raise, whatever has happened to it.
UNREADABLE = (ValueError, LookupError, TypeError, AttributeError, OverflowError, RecursionError)
_CHECK = re.compile(rb', "check": "([0-9a-f]{16})"\}$')


def _name_of(kind: type) -> str:
    return getattr(kind, "TYPE", re.sub("(?<!^)(?=[A-Z])", "-", kind.__name__).lower())


def _kinds_of(family: type) -> Iterator[type]:
    kind: type
    for kind in family.__subclasses__():
        yield from (kind, *_kinds_of(kind))


_KINDS: dict[tuple[str, str | None], type] = {
    (_name_of(kind), None): kind for kind in get_args(Entry) if kind not in (Ruling, Observation)
} | {
    (_name_of(family), _name_of(kind)): kind
    for family in (Ruling, Observation)
    for kind in _kinds_of(family)
}
_NAMES = {kind: names for names, kind in _KINDS.items()}
_layout: Callable[[type], TypeAdapter[Any]] = cache(TypeAdapter)


def as_data(entry: Entry) -> Data:
    if isinstance(entry, Event):
        return {"type": "event", "at": entry.at, "line": describe_event(entry)}
    name, what = _NAMES[type(entry)]
    fields: Data = _layout(type(entry)).dump_python(entry, mode="json")
    if not what:
        return {"type": name} | {key: one for key, one in fields.items() if one is not None}
    if isinstance(entry, Landed):  # these properties save the journal's readers some sums
        fields["cards"] = [str(card) for card in entry.cards]
    if isinstance(entry, Landed | Reached):
        fields["sure"] = entry.sure
    return {"type": name, "what": what} | fields


def as_entry(data: Data, players: Sequence[str] = ()) -> Entry | None:
    """None for a type that this version does not know. Fields that it does not know are left."""
    if data["type"] == "event":
        return parse_event(float(data["at"]), data["line"], players)
    kind = _KINDS.get((data["type"], None)) or _KINDS.get((data["type"], data.get("what")))
    return _layout(kind).validate_python(data, context=LENIENT) if kind else None


def signed(data: Data, previous: str) -> tuple[bytes, str]:
    """The whole line, and its checksum."""
    text = json.dumps(data | {"previous": previous}, ensure_ascii=False)
    check = _checksum(content := text[:-1].encode(errors="replace"))
    return content + f', "check": "{check}"}}\n'.encode(), check


@dataclass
class JournalLine:
    number: int  # in the file
    data: Data
    seq: int
    previous: str
    check: str
    follows_a_gap: bool = False  # whatever came just before it is lost


@dataclass
class Lines:
    """What can be trusted of a journal."""

    sound: list[JournalLine] = field(default_factory=list)  # in their true order, in whole steps
    damaged: list[int] = field(default_factory=list)  # where each fault shows, by line number
    ends_in_a_gap: bool = False
    is_cut_off: bool = False  # by a crash, in the middle of a step
    seq: int = 0  # this and the next are those of the last line, to which the next is chained
    check: str = ""


def read_lines(content: bytes) -> Lines:
    lines, step = Lines(), list[JournalLine]()
    for line in sorted(_checked(content, lines), key=lambda one: one.seq):
        if line.seq <= lines.seq:  # it is doubled
            continue
        if line.previous != lines.check and not line.follows_a_gap:
            line.follows_a_gap = True
            lines.damaged.append(line.number)
        lines.seq, lines.check = line.seq, line.check
        is_a_restart = line.data["type"] == "crashed" and not line.follows_a_gap
        step = [] if is_a_restart else [*step, line]
        if not line.data.get("more") or line.follows_a_gap:
            lines.sound += step
            step = []
    if lines.ends_in_a_gap:
        lines.sound += step
    lines.is_cut_off |= bool(step) and not lines.ends_in_a_gap
    return lines


def _checked(content: bytes, lines: Lines) -> Iterator[JournalLine]:
    """The lines that pass their own check, in the file's order. The others are noted in `lines`."""
    last, unreadable = JournalLine(0, {}, 0, "", ""), 0
    for number, text in enumerate(content.removeprefix(b"\xef\xbb\xbf").splitlines(), 1):
        if not (text := text.strip()):
            continue
        try:
            line = _parsed(number, text, last)
        except UNREADABLE:
            lines.damaged.append(number)
            unreadable += 1
            continue
        # Half a line is what a crash leaves. Nothing came of it, so nothing is lost.
        if unreadable and line.data["type"] == "crashed":
            lines.damaged.pop()
            unreadable -= 1
        if line.seq <= last.seq:
            lines.damaged.append(number)
        line.follows_a_gap = unreadable > 0
        last, unreadable = line, 0
        yield line
    lines.is_cut_off = unreadable == 1 and not content.endswith(b"\n")
    lines.ends_in_a_gap = unreadable > 0 and not lines.is_cut_off


def _parsed(number: int, text: bytes, last: JournalLine) -> JournalLine:
    data = json.loads(text)
    if not (isinstance(data["type"], str) and 0 <= data["at"] <= 10 * LATEST):
        raise ValueError
    if is_signed := bool(data.keys() & {"seq", "previous", "check"} or "seq" in last.data):
        match = _CHECK.search(text)
        if not match or match[1].decode() != _checksum(text[: match.start()]):
            raise ValueError
    if data["type"] == "session" and data.get("format", 1) > FORMAT:
        raise RefereeError(f"It is in format {data['format']}, not {FORMAT}. Update referee.")
    if is_signed:
        return JournalLine(number, data, data["seq"], data["previous"], data["check"])
    seq, check = last.seq + 1, _checksum(last.check.encode() + text)
    # Older formats do not say who made a correction, so each moment counts as one of the table's.
    is_the_same = data["at"] == last.data.get("at") and data["type"] != "undone"
    decision = last.data["decision"] if is_the_same else seq
    return JournalLine(number, data | {"decision": decision}, seq, last.check, check)


def _checksum(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]
