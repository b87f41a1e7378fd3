"""The meanings of the rules in triggers.grammar that join parts, or name cards on the pile."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from referee.rules.sentences.cards import Kind, filled_in, narrowed, negated, parity
from referee.rules.sentences.conditions import (
    about,
    all_of,
    breach_of,
    card_at,
    deeper,
    is_mutual,
    negation,
    one_of,
    swapped,
)
from referee.rules.sentences.readings import Reading
from referee.rules.sentences.words import COMMA, Token, Word, plain_words

LONGEST_SEQUENCE = 6
GOING_OUT = "hand == 0"
HAND_BEFORE_A_DRAW = "hand - 1"


@dataclass(frozen=True)
class Trigger:
    tests: tuple[str, ...] = ()  # all must hold
    on: str = "play"
    card: Kind | None = None  # what the card was said to be. A second noun cannot be it too
    has_beneath: bool = False
    has_a_subject: bool = False  # as in "you play", after which "draw two" is meant for that player
    refers_back: bool = False  # it begins with "it"
    is_yet_to_draw: bool = False  # as in "if you cannot play", so "draw two" is two in all
    is_a_stretch: bool = False  # "on your last card" may mean with one left, if no more is said
    stands_alone: bool = False  # it takes no other part. Beside one, "last card" is beneath

    @property
    def test(self) -> str:
        return all_of(self.tests)


def when(*tests: str, on: str = "play") -> Trigger:
    return Trigger(tests, on)


_HAS_DRAWN = "last_move.kind == 'draw'"
CONSTANTS = {
    "first_play": Trigger(("plays == 1",), stands_alone=True),
    "played": Trigger(),
    "somebody_plays": Trigger(has_a_subject=True),
    "at_any_time": when(on="table"),
    "not_out": when("hand > 0"),
    "after_anothers_draw": when(_HAS_DRAWN, "last_move.player != player"),
    "on_the_dealers_card": when("beneath.player == dealer"),
    "no_stock": when(on="no-cards"),
    "one_left": when("hand == 1"),
    "two_left": when("hand == 2"),
    "near_the_end": Trigger(("hand == 1",), is_a_stretch=True, stands_alone=True),
    "last_card": Trigger((GOING_OUT,), stands_alone=True),
    "everyone_draws": when("move_streak(move.kind == 'draw') >= players - 1", on="draw"),
    "going_out": when(GOING_OUT),
    "fewest_cards": when("hand == fewest_cards()"),
    "most_cards": when("hand == most_cards()"),
    "drawing": when(on="draw"),
    "unable_to_play": Trigger(on="draw", is_yet_to_draw=True),
    "drawing_next": when(_HAS_DRAWN, "last_move.player != player", on="draw"),
    "after_drawing": when(_HAS_DRAWN, "last_move.player == player"),
    "penalised": when(on="penalty"),
    "on_their_own_card": when("beneath.player == player"),
    "jumping_in": when("jumped"),
    "any_move": when(on="move"),
    "none": 0,
}


def both(first: Trigger, second: Trigger) -> Trigger | None:
    if first.stands_alone or second.stands_alone:
        return None
    moments = {first.on, second.on} - {"play"}
    card = first.card or second.card
    if len(moments) > 1 or (moments and card) or (first.has_beneath and second.has_beneath):
        return None
    if first.card and second.card:
        is_another_card = second.card.is_noun and first.card.tests
        if is_another_card or not narrowed(first.card, second.card):
            return None
        card = second.card if second.card.tests else first.card
    if _contradict(first.tests, second.tests):
        return None
    if "beneath" in second.test and re.search(r"\b(count\(.*\)|plays) == 1$", first.test):
        return None  # "the first red after a king" need not be the round's first
    tests = (
        _before_the_draw(test) if "draw" in moments and part.on == "play" else test
        for part in (first, second)
        for test in part.tests
    )
    return Trigger(
        tuple(tests),
        moments.pop() if moments else "play",
        card,
        first.has_beneath or second.has_beneath,
        first.has_a_subject or second.has_a_subject,
        first.refers_back,
        first.is_yet_to_draw or second.is_yet_to_draw,
    )


def _before_the_draw(test: str) -> str:
    """ "Drawing with one card left" leaves two."""
    return re.sub(r"\bhand\b(?! - 1)", HAND_BEFORE_A_DRAW, test)


def both_parts(first: Trigger, second: Trigger, *, tokens: Sequence[Token]) -> Reading | None:
    """ "2 hearts" is more likely a run than a card. "Higher by two" names no rank."""
    is_a_step = "beneath.value" in first.test and any(token.plain == "by" for token in tokens)
    if is_a_step and second.card:
        return None
    if first.test.startswith("streak(") and "beneath" in second.test and not second.has_beneath:
        return None  # in "three going up in one suit", all three are of the suit
    if second.tests == (GOING_OUT,) and "== beneath" in first.test and "as" in plain_words(tokens):
        return None  # "the same suit as your last card" is the one that you played before
    if second.on != "play" and not first.tests and any("play" in one.forms for one in tokens[:2]):
        return None  # a play is no draw
    is_bare = second.card and second.card.tests and not (second.refers_back or second.has_a_subject)
    has_paused = any(token.plain == COMMA for token in tokens[1:])
    if is_bare and has_paused and "beneath.value" in first.test and "card.rank" in second.test:
        return None  # in "cards that make ten (6 and 4)", they are an example
    if is_bare and first.card and first.has_beneath:
        return None  # in "an eight on a card that is odd", it is the other card that is
    may_count = bool(first.card and first.card.is_one_rank and second.card and second.card.tests)
    return Reading(both(first, second), 2 * may_count)


def _contradict(first: tuple[str, ...], second: tuple[str, ...]) -> bool:
    """As "a king" and "a queen" would, if both were said of one card."""
    fixed = [re.fullmatch(r"([\w.]+) == ('\w+'|\d+)", test) for test in {*first, *second}]
    subjects = [found[1] for found in fixed if found]
    return len(set(subjects)) < len(subjects) or any(negation(test) in first for test in second)


def by_somebody(trigger: Trigger) -> Trigger:
    return replace(trigger, has_a_subject=True)


def by_the_dealer(trigger: Trigger) -> Trigger | None:
    return both(when("player == dealer"), by_somebody(trigger))


def either(first: Trigger, second: Trigger) -> Trigger | None:
    if {first.on, second.on} == {"play", "draw"} and not (first.tests or second.tests):
        return when(on="move")
    if first.on != second.on or first.stands_alone or not (first.tests and second.tests):
        return None
    return replace(first, tests=(one_of([first.test, second.test]),))


def either_plural(first: Trigger, second: Trigger, *, tokens: Sequence[Token]) -> Trigger | None:
    """ "Kings and pairs" is either, but "a king and the same suit" is both."""
    words = plain_words(tokens)
    last_words = (words[words.index("and") - 1], words[-1]) if "and" in words[1:] else ("",)
    are_plural = all(word.endswith("s") for word in last_words)
    is_either = are_plural or re.search(r" and (every|each|any) ", " ".join(words))
    return either(first, second) if is_either and not (first.card and second.card) else None


def spelled_out(trigger: Trigger, gloss: Trigger) -> Trigger | None:
    """As in "a pair, meaning the same number"."""
    return trigger if trigger.tests and set(trigger.tests) == set(gloss.tests) else None


def both_ways(trigger: Trigger) -> Trigger | None:
    if re.search(r"streak|pile", trigger.test):
        return None
    if is_mutual(trigger.test):
        return trigger
    return either(trigger, when(swapped(trigger.test))) if "beneath" in trigger.test else None


def the_card(kind: Kind) -> Trigger:
    return Trigger(kind.tests, card=kind)


def after(earlier: Kind | None, trigger: Trigger) -> Trigger:
    """The trigger, with any "one" in it standing for the earlier kind of card."""
    if not (trigger.card and trigger.card.is_like_the_last and earlier):
        return trigger
    card = filled_in(trigger.card, earlier)
    return replace(trigger, tests=tuple(dict.fromkeys((*trigger.tests, *card.tests))), card=card)


def on_top_of(kind: Kind) -> Trigger:
    return Trigger(tuple(map(deeper, kind.tests)), has_beneath=True)


def covers(kind: Kind) -> Trigger | None:
    return on_top_of(kind) if kind.tests else None


def comes_on_top(kind: Kind) -> Trigger | None:
    """ "When a king is on top" may also mean as it lands."""
    return the_card(kind) if kind.tests else None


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


def played_by_somebody(kind: Kind) -> Trigger | None:
    return by_somebody(the_card(kind)) if kind.tests else None


def so_many_players(players: int) -> Trigger:
    return when(f"players == {players}")


def laid_on_its_like(trigger: Trigger) -> Trigger | None:
    return laid_on(trigger, trigger.card) if trigger.card and trigger.card.tests else None


def other_card_is(card: str, kind: Kind) -> Trigger | None:
    return when(*(about(card, test) for test in kind.tests)) if kind.tests else None


def other_card_is_not(card: str, kind: Kind) -> Trigger | None:
    return when(about(card, negation(kind.test))) if kind.tests else None


def only_the_other_is(card: str, kind: Kind) -> Trigger | None:
    return when(about(card, kind.test), negation(kind.test)) if kind.tests else None


def it_is_not(kind: Kind) -> Trigger | None:
    return it_is(replace(kind, tests=(negation(kind.test),))) if kind.tests else None


def anything_else(kind: Kind) -> Trigger | None:
    other = negated(kind)
    return the_card(other) if other else None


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


def it_is(what: Kind | Trigger) -> Trigger:
    card = replace(what, is_noun=False) if isinstance(what, Kind) else None
    return Trigger(what.tests, card=card, refers_back=True)


def going_out_on(kind: Kind) -> Trigger:
    return Trigger((GOING_OUT, *kind.tests), card=kind)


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


def going(direction: Word) -> Trigger:
    test = "direction == 'clockwise'"
    return when(test if direction.text == "clockwise" else negation(test))


def cards_ago(count: int) -> str | None:
    return card_at(count) if 0 < count <= LONGEST_SEQUENCE else None
