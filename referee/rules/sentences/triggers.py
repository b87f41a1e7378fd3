"""What a trigger is, and the meanings of the rules in triggers.grammar that make and join them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from referee.rules.sentences.cards import Kind, filled_in, narrowed, negated
from referee.rules.sentences.conditions import (
    all_of,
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


def comes_on_top(kind: Kind) -> Trigger | None:
    """ "When a king is on top" may also mean as it lands."""
    return the_card(kind) if kind.tests else None


def played_by_somebody(kind: Kind) -> Trigger | None:
    return by_somebody(the_card(kind)) if kind.tests else None


def so_many_players(players: int) -> Trigger:
    return when(f"players == {players}")


def it_is_not(kind: Kind) -> Trigger | None:
    return it_is(replace(kind, tests=(negation(kind.test),))) if kind.tests else None


def anything_else(kind: Kind) -> Trigger | None:
    other = negated(kind)
    return the_card(other) if other else None


def it_is(what: Kind | Trigger) -> Trigger:
    card = replace(what, is_noun=False) if isinstance(what, Kind) else None
    return Trigger(what.tests, card=card, refers_back=True)


def going_out_on(kind: Kind) -> Trigger:
    return Trigger((GOING_OUT, *kind.tests), card=kind)


def going(direction: Word) -> Trigger:
    test = "direction == 'clockwise'"
    return when(test if direction.text == "clockwise" else negation(test))
