"""The meanings of the rules in triggers.lark that join parts, or name a card or a moment."""

from dataclasses import dataclass, replace

from referee.rules.sentences.cards import Kind
from referee.rules.sentences.conditions import (
    about,
    all_of,
    card_at,
    deeper,
    negation,
    one_of,
    swapped,
)
from referee.rules.sentences.words import Word

LONGEST_SEQUENCE = 6
GOING_OUT = "hand == 0"


@dataclass(frozen=True)
class Trigger:
    tests: tuple[str, ...] = ()  # all must hold
    on: str = "play"
    card: Kind | None = None  # what the card was said to be. A second noun cannot be it too
    has_beneath: bool = False
    has_a_subject: bool = False  # as in "you play", after which "draw two" is meant for that player
    refers_back: bool = False  # it begins with "it"

    @property
    def test(self) -> str:
        return all_of(self.tests)


def when(*tests: str, on: str = "play") -> Trigger:
    return Trigger(tests, on)


_HAS_DRAWN = "last_move.kind == 'draw'"
CONSTANTS = {
    "played": Trigger(),
    "somebody_plays": Trigger(has_a_subject=True),
    "dealer_plays": when("player == dealer"),
    "one_left": when("hand == 1"),
    "going_out": when(GOING_OUT),
    "fewest_cards": when("hand == fewest_cards()"),
    "most_cards": when("hand == most_cards()"),
    "drawing": when(on="draw"),
    "drawing_next": when(_HAS_DRAWN, "last_move.player != player", on="draw"),
    "after_drawing": when(_HAS_DRAWN, "last_move.player == player"),
    "penalised": when(on="penalty"),
    "on_their_own_card": when("beneath.player == player"),
    "jumping_in": when("jumped"),
    "any_move": when(on="move"),
    "none": 0,
}


def both(first: Trigger, second: Trigger) -> Trigger | None:
    moments = {first.on, second.on} - {"play"}
    card = first.card or second.card
    if len(moments) > 1 or (moments and card) or (first.has_beneath and second.has_beneath):
        return None
    if first.card and second.card:
        is_another_card = second.card.is_noun and first.card.tests
        if is_another_card or first.card.facets & second.card.facets:
            return None
        card = second.card if second.card.tests else first.card
    return Trigger(
        (*first.tests, *second.tests),
        moments.pop() if moments else "play",
        card,
        first.has_beneath or second.has_beneath,
        first.has_a_subject or second.has_a_subject,
        first.refers_back,
    )


in_order_to = both


def either(first: Trigger, second: Trigger) -> Trigger | None:
    if {first.on, second.on} == {"play", "draw"} and not (first.tests or second.tests):
        return when(on="move")
    if first.on != second.on or not (first.tests and second.tests):
        return None
    return replace(first, tests=(one_of([first.test, second.test]),))


def both_ways(trigger: Trigger) -> Trigger | None:
    return either(trigger, when(swapped(trigger.test))) if "beneath" in trigger.test else None


def the_card(kind: Kind) -> Trigger:
    return Trigger(kind.tests, card=kind)


def on_top_of(kind: Kind) -> Trigger:
    return Trigger(tuple(map(deeper, kind.tests)), has_beneath=True)


def laid_on(trigger: Trigger, kind: Kind) -> Trigger | None:
    """A draw lays nothing, so the card that it is made on is still the top one."""
    return both(trigger, on_top_of(kind) if trigger.on == "play" else when(*kind.tests))


def kind_on_kind(kind: Kind, beneath: Kind) -> Trigger | None:
    return laid_on(the_card(kind), beneath)


def covered_by(beneath: Kind, kind: Kind) -> Trigger | None:
    return kind_on_kind(kind, beneath)


def both_are(kind: Kind) -> Trigger | None:
    return kind_on_kind(kind, kind) if kind.tests else None


def laid_on_its_like(trigger: Trigger) -> Trigger | None:
    return laid_on(trigger, trigger.card) if trigger.card and trigger.card.tests else None


def other_card_is(card: str, kind: Kind) -> Trigger:
    return when(*(about(card, test) for test in kind.tests))


def it_is(what: Kind | Trigger) -> Trigger:
    card = replace(what, is_noun=False) if isinstance(what, Kind) else None
    return Trigger(what.tests, card=card, refers_back=True)


def going_out_on(kind: Kind) -> Trigger:
    return Trigger((GOING_OUT, *kind.tests), card=kind)


def every_nth(nth: int, kind: Kind) -> Trigger:
    return when(*kind.tests, f"{_so_far(kind)} % {nth} == 0")


def nth_of_the_round(nth: int, kind: Kind) -> Trigger:
    return when(*kind.tests, f"{_so_far(kind)} == {nth}")


def first_of_the_round(kind: Kind) -> Trigger:
    return nth_of_the_round(1, kind)


def _so_far(kind: Kind) -> str:
    return f"count({kind.test})" if kind.tests else "plays"


def sequence(*kinds: Kind) -> tuple[Kind, ...] | None:
    return kinds if len(kinds) <= LONGEST_SEQUENCE and all(kind.tests for kind in kinds) else None


def colours(*words: Word) -> tuple[Kind, ...] | None:
    return sequence(*(Kind((f"card.colour == '{word.text}'",)) for word in words))


def in_sequence(*parts: Word | tuple[Kind, ...]) -> Trigger:
    """The last kind is the card that has just been played."""
    kinds = parts[-1]
    assert isinstance(kinds, tuple)
    tests = (deeper(kind.test, depth) for depth, kind in enumerate(reversed(kinds)))
    return Trigger(tuple(tests), card=kinds[-1], has_beneath=True)


in_a_row = in_sequence


def going(direction: Word) -> Trigger:
    test = "direction == 'clockwise'"
    return when(test if direction.text == "clockwise" else negation(test))


def holding(cards: int | Kind) -> Trigger:
    return when(f"hand == {cards}" if isinstance(cards, int) else about("hand", cards.test))


def draws_in_a_row(count: int) -> Trigger:
    return when(f"move_streak(move.kind == 'draw') >= {count - 1}", on="draw")


def penalised_again(times: int) -> Trigger:
    return when(f"penalties_this_turn == {times}", on="penalty")


def cards_ago(count: int) -> str | None:
    return card_at(count) if 0 < count <= LONGEST_SEQUENCE else None
