"""What the page is told of the builder: each kind's menu, and how each choice is laid out."""

from collections.abc import Iterator
from dataclasses import asdict
from functools import cache
from typing import Any

from referee.rules.builder import syntax
from referee.rules.builder.choices import (
    TYPED,
    Choice,
    Slot,
    as_code,
    choice_named,
    choices_of,
    is_a_fragment,
    table,
)
from referee.rules.builder.forms import WRITTEN, Part, Parts
from referee.rules.builder.matching import part_for
from referee.rules.builder.to_form import parts_for
from referee.rules.builder.to_rule import fitting_moments
from referee.rules.builder.wording import in_words

Data = dict[str, Any]


@cache
def menus() -> Data:
    kinds = [*table("choices"), *table("fragments")]
    return {
        "prompts": table("prompts"),
        "typed": TYPED,
        "menus": {kind: list(_entries(kind)) for kind in kinds},
        "layouts": {
            choice.words: {"texts": choice.texts, "slots": list(map(asdict, choice.slots))}
            for choice in (choice_named("test", WRITTEN), *_every_choice(kinds))
        },
    }


def _every_choice(kinds: list[str]) -> Iterator[Choice]:
    return (choice for kind in kinds for choice in choices_of(kind).values())


def _entries(kind: str) -> Iterator[Data]:
    """A shortcut stands in for a choice that is just the same."""
    shortcuts = [
        (group, label, _shortcut(kind, code))
        for group, lines in table("shortcuts").get(kind, {}).items()
        for label, code in lines.items()
    ]
    for group, label, part in shortcuts:
        yield _entry(kind, group, label, part)
    for choice in choices_of(kind).values():
        part = Part(choice=choice.words, slots=list(map(_at_first, choice.slots)))
        if not any((choice.group, part) == (group, other) for group, _, other in shortcuts):
            label = in_words(kind, part)
            is_worked_out = choice.words[0] + choice.words[-1] == "‹›"  # here, those mark a gap
            yield _entry(kind, choice.group, label[1:-1] if is_worked_out else label, part)


def _entry(kind: str, group: str, label: str, part: Part) -> Data:
    entry: Data = {"group": group, "label": label, "part": part.model_dump()}
    code = choice_named(kind, part.choice).code
    if kind == "effect":
        entry["moments"] = fitting_moments(list(code))
    if kind == "moment":
        entry |= {"on": code["on"].strip("'"), "needs_a_test": code == {"on": "'play'"}}
    return entry


def _shortcut(kind: str, written: str | dict[str, str]) -> Part:
    trees = {setting: syntax.parsed(code) for setting, code in as_code(written).items()}
    [part] = part_for(kind, trees[""]) if "" in trees else parts_for(kind, trees)
    assert part
    return part


def _at_first(slot: Slot) -> Parts:
    if slot.is_optional:
        return []
    if is_a_fragment(slot.kind):
        options = choices_of(slot.kind).values()
        wanted = (one for one in options if not slot.default or one.code[""] == slot.default)
        return [Part(choice=next(wanted).words)]
    if slot.default:
        return part_for(slot.kind, syntax.parsed(slot.default))
    return [None, None] if slot.kind == "test" and slot.is_a_list else [None]
