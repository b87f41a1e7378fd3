"""The meanings of the rules in comparisons.grammar that compare one card with another."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations

from referee.rules.sentences import remembering
from referee.rules.sentences.cards import Kind, at_most
from referee.rules.sentences.conditions import about, card_at, deeper, negation, one_of
from referee.rules.sentences.piles import laid_on
from referee.rules.sentences.quantities import Size, measures
from referee.rules.sentences.readings import Reading
from referee.rules.sentences.triggers import LONGEST_SEQUENCE, Trigger, both, when
from referee.rules.sentences.words import NUMBERS, Token, Word, plain_words, typed

# Each is a pattern in a test, and what it becomes.
_WRAPPED = (
    (r"card.value == beneath.value \+ (\d+)", r"(card.value - beneath.value) % 13 == \1"),
    (r"card.value == beneath.value - (\d+)", r"(beneath.value - card.value) % 13 == \1"),
    (r"(abs\(card.value - beneath.value\)) == 1\b", r"\1 in [1, 12]"),
)
_ACES_HIGH = ((r"((?:card|beneath|pile\[\d+\])\.value)", r"(14 if \1 == 1 else \1)"),)

CONSTANTS = {
    "the_flip": "flip",
    "the_card_before_last": "pile[2]",
    "pair": when("card.rank == beneath.rank"),
    "next_in_suit": when("card.suit == beneath.suit", "card.value == beneath.value + 1"),
    "same_suit": when("card.suit == beneath.suit"),
    "same_rank_only": when("card.rank == beneath.rank", "card.suit != beneath.suit"),
    "sandwich": when("card.rank == pile[2].rank"),
    "two_pairs": when(
        "card.rank == beneath.rank", "pile[2].rank == pile[3].rank", "card.rank != pile[2].rank"
    ),
    "colour_alternates": when("card.colour != beneath.colour"),
    "parity_alternates": when("even(card.value) != even(beneath.value)"),
    "goes_up": when("card.value > beneath.value"),
    "goes_down": when("card.value < beneath.value"),
    "all_four_suits": when(
        *map(" != ".join, combinations([deeper("card.suit", depth) for depth in range(4)], 2))
    ),
    "as_usual": (),
    "between_the_last_two": when(
        "beneath.value < card.value < pile[2].value or pile[2].value < card.value < beneath.value"
    ),
    "wrapping_round": _WRAPPED,
    "aces_high": _ACES_HIGH,
}


def qualified(trigger: Trigger, changes: tuple[tuple[str, str], ...]) -> Trigger | None:
    tests = trigger.tests
    for pattern, replacement in changes:
        tests = tuple(re.sub(pattern, replacement, test) for test in tests)
    return replace(trigger, tests=tests) if tests != trigger.tests or not changes else None


def the_card_beneath(*, tokens: Sequence[Token]) -> str | None:
    """ "Your last card" is one that you played, or your final one."""
    is_own = re.search(r"\b(your|ur) (last|previous)\b", " ".join(plain_words(tokens)))
    return None if is_own else "beneath"


def the_last_of_a_kind(kind: Kind, *, tokens: Sequence[Token]) -> Reading | None:
    doubt = f"I cannot tell if '{typed(tokens)}' is one card or several."
    may_be_a_count = tokens[-1].plain in ("two", "three")
    last = remembering.value_for("last", kind.test)
    return Reading(last, 2 * may_be_a_count, doubt * may_be_a_count) if kind.tests else None


def aspects(*words: Word) -> tuple[str, ...]:
    """Each as an expression on `card`."""
    named = {"suit": "card.suit", "colour": "card.colour", "parity": "even(card.value)"}
    return tuple(named.get(word.text, "card.rank") for word in words)


def same(aspects: tuple[str, ...], other: str | None = None) -> Trigger:
    return when(*(f"{one} == {about(other or 'beneath', one)}" for one in aspects))


def different(aspects: tuple[str, ...], other: str | None = None) -> Trigger:
    return when(*(f"{one} != {about(other or 'beneath', one)}" for one in aspects))


def laid_on_another(trigger: Trigger, aspects: tuple[str, ...]) -> Trigger | None:
    return both(trigger, different(aspects))


def same_in_either(first: tuple[str, ...], second: tuple[str, ...], other: str | None) -> Trigger:
    return when(one_of([same(first, other).test, same(second, other).test]))


def same_but_not(alike: tuple[str, ...], unlike: tuple[str, ...]) -> Trigger:
    return when(*same(alike).tests, *different(unlike).tests)


def same_as_only(aspects: tuple[str, ...], alike: str, unlike: str) -> Trigger | None:
    tests = (*same(aspects, alike).tests, *different(aspects, unlike).tests)
    return when(*tests) if alike != unlike else None


def as_the_flip(aspects: tuple[str, ...]) -> Trigger:
    return same(aspects, "flip")


def same_as_several(aspects: tuple[str, ...], cards: int) -> Trigger:
    return when(f"streak({same(aspects).test}) >= {cards}")


def back_to(aspects: tuple[str, ...], other: str) -> Trigger | None:
    tests = (*same(aspects, other).tests, *different(aspects).tests)
    return when(*tests) if other != "beneath" else None


def sandwich_by(aspects: tuple[str, ...]) -> Trigger:
    """Three of a kind is a sandwich too, but three of a suit is only the usual way to play."""
    filling = () if aspects == ("card.rank",) else different(aspects).tests
    return when(*same(aspects, "pile[2]").tests, *filling)


def pairs_with(other: str) -> Trigger:
    return same(("card.rank",), other)


def identical(other: str | None) -> Trigger:
    return same(("card.rank", "card.suit"), other)


def changed(aspects: tuple[str, ...], origin: Kind | None, target: Kind | None) -> Trigger:
    ends = (*(target.tests if target else ()), *map(deeper, origin.tests if origin else ()))
    return when(*different(aspects).tests, *ends)


def moved(origin: Kind | None, target: Kind) -> Trigger | None:
    if not target.tests:
        return None
    before = origin.test if origin else negation(target.test)
    return Trigger((*target.tests, deeper(before)), card=target, has_beneath=True)


def leaving(origin: Kind) -> Trigger:
    return Trigger((deeper(origin.test), negation(origin.test)), has_beneath=True)


def taking_over(target: Kind) -> Trigger | None:
    return moved(None, target)


def kind_to_kind(origin: Kind, target: Kind) -> Trigger | None:
    return moved(origin, target) if origin.facets & target.facets else None


def step_size(word: Word) -> int | None:
    """ "Down four" is a step, but "put down a four" and "the one below" name cards."""
    names_a_card = any(one.plain in ("a", "an", "the") for one in word.tokens)
    return None if names_a_card else NUMBERS[word.text]


def either_amount(*sizes: Size) -> Kind:
    tests = (f"card.value == {size}" if isinstance(size, int) else size.test for size in sizes)
    return Kind((one_of(tests),))


def higher(size: Size | None, other: str | None = None) -> Trigger:
    return _step(size, other or "beneath", "+", ">")


def lower(size: Size | None, other: str | None = None) -> Trigger:
    return _step(size, other or "beneath", "-", "<")


def undercutting(beneath: Kind, kind: Kind | None) -> Trigger | None:
    return laid_on(when(*lower(None).tests, *(kind.tests if kind else ())), beneath)


def outranking(beneath: Kind, kind: Kind | None) -> Trigger | None:
    return laid_on(when(*higher(None).tests, *(kind.tests if kind else ())), beneath)


def one_higher(other: str | None) -> Trigger:
    return higher(1, other)


def one_lower(other: str | None) -> Trigger:
    return lower(1, other)


def above(other: str) -> Trigger:
    return higher(None, other)


def below(other: str) -> Trigger:
    return lower(None, other)


def above_several(cards: int) -> Trigger | None:
    return _against_several(cards, ">")


def below_several(cards: int) -> Trigger | None:
    return _against_several(cards, "<")


def _against_several(cards: int, comparison: str) -> Trigger | None:
    tests = (f"card.value {comparison} {card_at(depth + 1)}.value" for depth in range(cards))
    return when(*tests) if 2 <= cards < LONGEST_SEQUENCE else None


def no_lower(other: str | None) -> Trigger:
    return _step(None, other or "beneath", "+", ">=")


def no_higher(other: str | None) -> Trigger:
    return _step(None, other or "beneath", "-", "<=")


def _step(size: Size | None, other: str, sign: str, comparison: str) -> Trigger:
    if isinstance(size, int):
        return when(f"card.value == {other}.value {sign} {size}")
    test = f"card.value {comparison} {other}.value"
    return when(test, *(apart(size, other).tests if size else ()))


def apart(size: Size, other: str | None) -> Trigger:
    return measures(f"abs(card.value - {other or 'beneath'}.value)", size)


def off_by(size: Size, other: str | None, *, tokens: Sequence[Token]) -> Trigger | None:
    """In "three of a number", the "of" is no slip for "off"."""
    return apart(size, other) if any(token.plain == "off" for token in tokens) else None


def either_way(size: Size, *rest: Word | str | None) -> Trigger:
    other = rest[-1]
    return apart(size, other if isinstance(other, str) else None)


def skipping_ranks(ranks: int, way: Word | None) -> Trigger:
    step = apart if not way else higher if "up" in way.text else lower
    return step(ranks + 1, None)


def close_to(most: int, other: str | None) -> Trigger:
    return apart(at_most(most), other)


def adjacent(other: str | None) -> Trigger:
    return apart(1, other)


def so_many_times(factor: int, other: str) -> Trigger:
    return when(f"card.value == {factor} * {other}.value")


def square_of(other: str) -> Trigger:
    return when(f"card.value == {other}.value * {other}.value")


def doubling() -> Trigger:
    return so_many_times(2, "beneath")


def half(other: str | None = None) -> Trigger:
    return when(f"2 * card.value == {other or 'beneath'}.value")


def double_or_half(other: str) -> Trigger:
    return when(one_of([so_many_times(2, other).test, half(other).test]))


def over_a_multiple(factor: int, other: str) -> Trigger:
    return when(f"card.value > {factor} * {other}.value")


def at_least_a_multiple(factor: int, other: str) -> Trigger:
    return when(f"card.value >= {factor} * {other}.value")


def under_half(other: str) -> Trigger:
    return when(f"2 * card.value < {other}.value")


def multiple_of(other: str) -> Trigger:
    return when(f"card.value % {other}.value == 0")


def factor_of(other: str | None) -> Trigger:
    return when(f"{other or 'beneath'}.value % card.value == 0")
