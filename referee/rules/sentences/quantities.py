"""The meanings of the rules in quantities.grammar: numbers to work out, and tests on them."""

from collections.abc import Sequence

from referee.rules.sentences import phrases
from referee.rules.sentences.cards import FIBONACCI, POWER_OF_TWO, SQUARE, Kind
from referee.rules.sentences.conditions import about, card_at, deeper
from referee.rules.sentences.triggers import LONGEST_SEQUENCE, Trigger, when
from referee.rules.sentences.words import COMMA, NUMBERS, Token, Word

Size = int | Kind  # a number, or limits on one
Operation = tuple[str, int | str]  # a sign and its second operand
_SUM = "card.value + beneath.value"
# Sums and products go past the highest card.
_PAST_A_KING = {
    SQUARE.test: f"card.value in {[n * n for n in range(1, 14)]}",
    POWER_OF_TWO.test: f"card.value in {[2**n for n in range(8)]}",
    FIBONACCI.test: "card.value in [1, 2, 3, 5, 8, 13, 21, 34, 55, 89, 144]",
}

CONSTANTS = {
    "card_is_the_hand": when("card.value == hand"),
    "card_value": "card.value",
    "hand_size": "hand",
    "player_count": "players",
    "letters_in_name": "letters(player)",
    "total": _SUM,
    "total_beneath": "beneath.value + pile[2].value",
    "difference_beneath": "abs(beneath.value - pile[2].value)",
    "total_of_three": f"{_SUM} + pile[2].value",
    "penalty_count": "penalties",
    "difference": "abs(card.value - beneath.value)",
    "by_two": ("*", 2),
    "by_a_half": ("//", 2),
    "by_itself": ("*", ""),
    "product": "card.value * beneath.value",
}


def equals(quantity: str, other: str | int) -> Trigger | None:
    fits = quantity != other and "//" not in f"{quantity}{other}"  # half of 7 is not 3
    return when(f"{quantity} == {other}") if fits else None


def comes_to(quantity: str, other: str | int, *, tokens: Sequence[Token]) -> Trigger | None:
    """In "double the last card, 4 on 2", the four begins an example."""
    return None if any(one.plain == COMMA for one in tokens[1:]) else equals(quantity, other)


def card_equals(quantity: str) -> Trigger | None:
    """In "your card is the sum of the last two", it is not one of the two."""
    is_of_two_cards = "card." in quantity and "beneath." in quantity
    return equals("card.value", deeper(quantity) if is_of_two_cards else quantity)


def card_exceeds(quantity: str) -> Trigger | None:
    return exceeds("card.value", quantity)


def card_falls_short(quantity: str) -> Trigger | None:
    return falls_short("card.value", quantity)


def exceeds(quantity: str, other: str) -> Trigger | None:
    return when(f"{quantity} > {other}") if quantity != other else None


def falls_short(quantity: str, other: str) -> Trigger | None:
    return when(f"{quantity} < {other}") if quantity != other else None


def measures(quantity: str, size: Size) -> Trigger:
    if isinstance(size, int):
        return when(f"{quantity} == {size}")
    test = _PAST_A_KING.get(size.test, size.test)
    return when(about(_bracketed(quantity) if "%" in test else quantity, test))


def cards_make(size: Size) -> Trigger:
    return measures(_SUM, size)


def making(total: Word) -> Trigger | None:
    """In "make it five reds", the five is no total."""
    return None if total.tokens[-1].is_a_count else cards_make(NUMBERS[total.text])


def several_make(cards: int, size: Size) -> Trigger | None:
    total = total_of_several(cards)
    return measures(total, size) if total else None


def three_make(size: Size) -> Trigger | None:
    return several_make(3, size)


def more_cards_than(who: str) -> Trigger | None:
    return _hand_against(who, ">", "most_cards()")


def fewer_cards_than(who: str) -> Trigger | None:
    return _hand_against(who, "<", "fewest_cards()")


def as_many_cards_as(who: str) -> Trigger | None:
    return _hand_against(who, "==", "")


def _hand_against(who: str, comparison: str, of_all: str) -> Trigger | None:
    if who in ("everyone", "others") and of_all:
        return when(f"hand == {of_all}")
    other = hand_size_of(who)
    return when(f"hand {comparison} {other}") if other else None


def another_holds(who: str, cards: Size) -> Trigger | None:
    hand = hand_size_of(who)
    return measures(hand, cards) if hand else None


def hand_size_of(who: str) -> str | None:
    name = phrases.expression_for(who)
    return f"hand_of({name})" if name and who != "player" else None


def streak_of(kind: Kind) -> str | None:
    return f"streak({kind.test})" if kind.tests else None


def total_of_several(cards: int) -> str | None:
    values = (f"{card_at(depth)}.value" for depth in range(cards))
    return " + ".join(values) if 2 <= cards <= LONGEST_SEQUENCE else None


def value_of(card: str) -> str:
    return f"{card}.value"


def multiplied(first: int | str, second: int | str) -> str:
    return f"{_bracketed(str(first))} * {_bracketed(str(second))}"


def doubled(quantity: str) -> str:
    return multiplied(2, quantity)


def halved(quantity: str) -> str:
    return f"{_bracketed(quantity)} // 2"


def plus(operand: int | str) -> Operation:
    return "+", operand


def minus(operand: int | str) -> Operation:
    return "-", operand


def by_a_factor(operand: int | str) -> Operation:
    return "*", operand


def worked_on(quantity: str, operation: Operation) -> str | None:
    sign, operand = operation
    if sign in "+-":
        return f"{quantity} {sign} {operand}" if operand != quantity else None
    return f"{_bracketed(quantity)} {sign} {_bracketed(quantity) if operand == '' else operand}"


def added(quantity: str, number: int) -> str:
    return f"{quantity} + {number}"


def subtracted(quantity: str, number: int) -> str:
    return f"{quantity} - {number}"


def _bracketed(quantity: str) -> str:
    return f"({quantity})" if " " in quantity else quantity
