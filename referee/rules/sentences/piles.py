"""The meanings of the rules in triggers.grammar that name cards on the pile, or count them."""

from collections.abc import Sequence
from dataclasses import replace

from referee.rules.sentences.cards import Kind, filled_in, negated, parity
from referee.rules.sentences.conditions import (
    about,
    breach_of,
    card_at,
    deeper,
    is_mutual,
    negation,
    swapped,
)
from referee.rules.sentences.readings import Reading
from referee.rules.sentences.triggers import (
    LONGEST_SEQUENCE,
    Trigger,
    both,
    both_ways,
    the_card,
    when,
)
from referee.rules.sentences.words import Token, Word


def on_top_of(kind: Kind) -> Trigger:
    return Trigger(tuple(map(deeper, kind.tests)), has_beneath=True)


def covers(kind: Kind) -> Trigger | None:
    return on_top_of(kind) if kind.tests else None


def laid_on_one_that_is(trigger: Trigger, relation: Trigger) -> Trigger | None:
    """In "a seven on a higher card", it is the card beneath that is higher."""
    tests = (one if is_mutual(one) else swapped(one) for one in relation.tests)
    return None if relation.card else both(trigger, when(*tests))


def laid_on_any(trigger: Trigger, kind: Kind) -> Reading:
    """ "Jacks go on anything" is more likely a rule than a trigger."""
    return Reading(laid_on(trigger, kind), 0 if kind.tests or kind.is_another else 8)


def laid_on(trigger: Trigger, kind: Kind) -> Trigger | None:
    """A draw lays nothing, so the card that it is made on is still the top one."""
    kind = filled_in(kind, trigger.card)
    if kind.is_another and not kind.tests and trigger.card and trigger.card.tests:
        kind = Kind((negation(trigger.card.test),))  # as in "a heart on any other card"
    return both(trigger, on_top_of(kind) if trigger.on == "play" else when(*kind.tests))


def kind_on_kind(kind: Kind, beneath: Kind) -> Trigger | None:
    return laid_on(the_card(kind), beneath)


def three_deep(*kinds: Kind) -> Trigger | None:
    """As in "a six on a six on a six"."""
    return in_sequence(kinds[::-1]) if sequence(*kinds) else None


def just_under(beneath: Kind, kind: Kind) -> Trigger | None:
    """As in "a seven under a king". "A red under a five" is more likely a small card."""
    return kind_on_kind(kind, beneath) if kind.facets & beneath.facets else None


def cards_after(count: int, kind: Kind) -> Trigger | None:
    card = cards_ago(count)
    return other_card_is(card, kind) if card else None


def kind_over_kind(kind: Kind, beneath: Kind) -> Trigger | None:
    return kind_on_kind(kind, beneath) if kind.facets & beneath.facets else None


def side_by_side(first: Kind, second: Kind) -> Trigger | None:
    one_way = kind_on_kind(first, second) if first.tests and second.tests else None
    return one_way and both_ways(one_way)


def either_pair(*ranks: Kind) -> Trigger | None:
    """As in "jack king or king jack"."""
    return side_by_side(*ranks[:2]) if ranks[:2] == ranks[:1:-1] else None


def covered_by(beneath: Kind, kind: Kind) -> Trigger | None:
    return kind_on_kind(filled_in(kind, beneath), beneath)


def covered_so(beneath: Kind, relation: Trigger) -> Trigger | None:
    """As in "a seven is covered by a different suit"."""
    return laid_on(relation, beneath)


def covered_by_another(beneath: Kind) -> Trigger | None:
    other = negated(beneath)
    return kind_on_kind(other, beneath) if other else None


def covered_by_its_like(kind: Kind, relation: Trigger) -> Trigger | None:
    """As in "top a face card with a bigger one"."""
    alike = both_are(kind)
    return alike and both(alike, relation)


def both_are(kind: Kind) -> Trigger | None:
    return kind_on_kind(kind, kind) if kind.tests else None


def neither_is(kind: Kind) -> Trigger | None:
    return both_are(replace(kind, tests=(negation(kind.test),))) if kind.tests else None


def two_beneath_are(kind: Kind) -> Trigger | None:
    tests = (deeper(kind.test), deeper(kind.test, 2))
    return Trigger(tests, has_beneath=True) if kind.tests else None


def two_beneath_are_so(relation: Trigger) -> Trigger | None:
    fits = "pile" not in relation.test
    return Trigger(tuple(map(deeper, relation.tests)), has_beneath=True) if fits else None


def laid_on_its_like(trigger: Trigger) -> Trigger | None:
    return laid_on(trigger, trigger.card) if trigger.card and trigger.card.tests else None


def other_card_is(card: str, kind: Kind) -> Trigger | None:
    return when(*(about(card, test) for test in kind.tests)) if kind.tests else None


def other_card_is_not(card: str, kind: Kind) -> Trigger | None:
    return when(about(card, negation(kind.test))) if kind.tests else None


def only_the_other_is(card: str, kind: Kind) -> Trigger | None:
    return when(about(card, kind.test), negation(kind.test)) if kind.tests else None


def copies(kind: Kind) -> Trigger:
    return Trigger(
        ("card.rank == beneath.rank", "card.suit == beneath.suit", *kind.tests), card=kind
    )


def between_two(middle: Kind, outer: Kind) -> Trigger | None:
    outer = filled_in(outer, middle)
    # "Not a jack" would be true of a card that is not there.
    first = breach_of(negation(outer.test)) if outer.test.startswith("not ") else outer.test
    tests = (deeper(middle.test), first, deeper(first, 2))
    return Trigger(tests, card=outer, has_beneath=True) if outer.tests else None


def sandwiches(middle: Kind) -> Trigger | None:
    """Cards that are alike, with this between them."""
    return both(on_top_of(middle), when("card.rank == pile[2].rank")) if middle.tests else None


def sandwich_of(outer: Kind) -> Trigger | None:
    return between_two(replace(outer, tests=(negation(outer.test),)), outer)


def every_nth(nth: int, kind: Kind) -> Trigger | None:
    is_a_count = nth > 1
    return when(*kind.tests, f"{count_of(kind)} % {nth} == 0") if is_a_count else None


def nth_of_the_round(nth: int, kind: Kind) -> Trigger:
    return when(*kind.tests, f"{count_of(kind)} == {nth}")


def nth_so_far(nth: int, kind: Kind, *, tokens: Sequence[Token]) -> Trigger | None:
    """ "A third king" is the third in a row, but "the third king" may be the round's."""
    return the_rounds_nth(nth, kind, tokens=tokens) if tokens[0].plain != "a" and nth > 2 else None


def the_rounds_nth(nth: int, kind: Kind, *, tokens: Sequence[Token]) -> Trigger | None:
    """ "Your second king" is not the round's."""
    is_own = any(token.forms.keys() & {"your", "their"} for token in tokens)
    return None if is_own else nth_of_the_round(nth, kind)


def first_of_the_round(kind: Kind, *, tokens: Sequence[Token]) -> Trigger | None:
    return the_rounds_nth(1, kind, tokens=tokens)


def opening_with(kind: Kind) -> Trigger:
    return Trigger((*kind.tests, "plays == 1"), card=kind)


def last_of_four(rank: Kind) -> Trigger:
    return nth_of_the_round(4, rank)


def count_of(kind: Kind) -> str:
    return f"count({kind.test})" if kind.tests else "plays"


def sequence(*kinds: Kind) -> tuple[Kind, ...] | None:
    return kinds if len(kinds) <= LONGEST_SEQUENCE and all(kind.tests for kind in kinds) else None


def three_alike(*ranks: Kind) -> tuple[Kind, ...] | None:
    """ "6 6 6" is a sequence, but "6 7 8" may be a list."""
    return ranks if len(set(ranks)) == 1 else None


def colours(*words: Word) -> tuple[Kind, ...] | None:
    return sequence(*(Kind((f"card.colour == '{word.text}'",)) for word in words))


def parities(*words: Word) -> tuple[Kind, ...] | None:
    return sequence(*map(parity, words))


def in_sequence(kinds: tuple[Kind, ...]) -> Trigger:
    """The last kind is the card that has just been played."""
    tests = (deeper(kind.test, depth) for depth, kind in enumerate(reversed(kinds)))
    return Trigger(tuple(tests), card=kinds[-1], has_beneath=True)


def cards_ago(count: int) -> str | None:
    return card_at(count) if 0 < count <= LONGEST_SEQUENCE else None
