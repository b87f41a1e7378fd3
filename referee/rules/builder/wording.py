"""A form, or a part of one, in English."""

from collections.abc import Sequence

from referee.rules.builder.choices import TYPED, Slot, choice_named, table
from referee.rules.builder.forms import Part, Parts, Statement

ALWAYS = "always"


def form_in_words(form: Sequence[Statement]) -> str:
    return " ".join(map(_statement_in_words, form))


def in_words(kind: str, part: Part | None) -> str:
    if part is None:
        return f"‹{table('prompts')[kind]}›"
    if kind in TYPED:
        return part.text
    choice = choice_named(kind, part.choice)
    fills = [_slot_in_words(kind, *pair) for pair in zip(choice.slots, part.slots, strict=True)]
    return "".join(text + fill for text, fill in zip(choice.texts, [*fills, ""], strict=True))


def _statement_in_words(statement: Statement) -> str:
    tests = [test for test in statement.tests if not test or test.choice != ALWAYS]
    words = [_grouped("test", one) if len(tests) > 1 else in_words("test", one) for one in tests]
    condition = f" and {' and '.join(words)}" if words else ""
    effects = "; ".join(in_words("effect", effect) for effect in statement.effects)
    return f"When {in_words('moment', statement.moment[0])}{condition}: {effects}."


def _slot_in_words(outer: str, slot: Slot, parts: Parts) -> str:
    if slot.is_optional:
        return "".join(f", {in_words(slot.kind, part)}" for part in parts)
    words_for = _grouped if slot.kind in (outer, "test") else in_words
    return f" {slot.joiner} ".replace("  ", " ").join(words_for(slot.kind, one) for one in parts)


def _grouped(kind: str, part: Part | None) -> str:
    """In brackets if it joins several of its own kind, as a sum does."""
    if part is None or kind == "piece":
        return in_words(kind, part)
    slots = zip(choice_named(kind, part.choice).slots, part.slots, strict=True)
    joined = sum(len(parts) for slot, parts in slots if slot.kind == kind)
    return f"({in_words(kind, part)})" if joined > 1 else in_words(kind, part)
