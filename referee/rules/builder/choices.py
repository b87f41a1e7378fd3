"""Reads the builder's choices from the .toml files. kinds.toml says how they are written."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import tomli

from referee.errors import RefereeError
from referee.rules.builder.forms import WRITTEN

TYPED = ("text", "name", "count", "written")  # these kinds have a text box, and no menu
EXPRESSIONS = ("test", "number", "piece", "value", "cards", "times", "players", "seconds")
_SLOT = re.compile(r"\{(\w+)(?:([+*])(\w*))?(?::([^}]*))?\}")

Code = Mapping[str, str]  # by setting. An expression has the one key ""


@dataclass(frozen=True)
class Slot:
    kind: str
    is_a_list: bool
    is_optional: bool  # its parts are details of an effect, and bring settings of their own
    joiner: str
    default: str


@dataclass(frozen=True)
class Choice:
    words: str  # with its slots. This is its id among its kind
    group: str
    spellings: tuple[Code, ...]  # the first is the one that is written
    texts: tuple[str, ...]  # before, between and after the slots
    slots: tuple[Slot, ...]

    @property
    def code(self) -> Code:
        return self.spellings[0]


@cache
def table(name: str) -> dict[str, Any]:
    """The top-level table with this name, from all the files."""
    return {key: value for file in _files() for key, value in file.get(name, {}).items()}


@cache
def choices_of(kind: str) -> dict[str, Choice]:
    groups = table("choices").get(kind) or {"": table("fragments")[kind]}
    own = {
        words: _choice(words, group, code)
        for group, lines in groups.items()
        for words, code in lines.items()
    }
    return own | (choices_of(other) if (other := table("includes").get(kind)) else {})


def choice_named(kind: str, words: str) -> Choice:
    if words == WRITTEN and kind in EXPRESSIONS:
        return _choice(WRITTEN, "", "{0}")
    if words not in choices_of(kind):
        raise RefereeError("The builder has no such choice. Reload the page, and make it again.")
    return choices_of(kind)[words]


def is_a_fragment(kind: str) -> bool:
    return kind in table("fragments")


def detail_settings(choice: Choice) -> Iterator[str]:
    """The settings that an effect's details could give."""
    for slot in (slot for slot in choice.slots if slot.is_optional):
        yield from (name for detail in choices_of(slot.kind).values() for name in detail.code)


def as_code(written: str | Code) -> Code:
    return {"": written} if isinstance(written, str) else written


@cache
def _files() -> list[dict[str, Any]]:
    files = sorted(Path(__file__).parent.glob("*.toml"))
    return [tomli.loads(file.read_text("utf-8")) for file in files]


def _choice(words: str, group: str, code: str | list[str] | Code) -> Choice:
    slots = (
        Slot(kind, bool(sign), sign == "*", joiner, default)
        for kind, sign, joiner, default in _SLOT.findall(words)
    )
    spellings = tuple(map(as_code, code if isinstance(code, list) else [code]))
    texts = _SLOT.split(words)[:: _SLOT.groups + 1]
    return Choice(words, group, spellings, tuple(texts), tuple(slots))
