"""The operators and functions that an expression may use. Each has a bounded cost.

Anything asked of a missing value (the rank of a joker, the card under the flip) is missing too,
and any comparison with a missing value is false, so that no rule fires on what is not there.
"""

import ast
import math
import operator
from collections.abc import Callable
from typing import Any

from referee.domain.words import to_words
from referee.rules.situation import RANK_NAMES, Situation

LARGEST_NUMBER = 1_000_000
MOST_REPEATS = 20
LONGEST_TEXT = 4000


def is_number(value: object) -> bool:
    return isinstance(value, int | float)


def _bounded(operation: Callable[[Any, Any], Any]) -> Callable[[Any, Any], Any]:
    def apply(left: Any, right: Any) -> Any:
        try:
            return max(-LARGEST_NUMBER, min(LARGEST_NUMBER, operation(left, right)))
        except (ArithmeticError, TypeError):
            return None

    return lambda left, right: apply(left, right) if is_number(left) and is_number(right) else None


ARITHMETIC = {
    ast.Add: _bounded(operator.add),
    ast.Sub: _bounded(operator.sub),
    ast.Mult: _bounded(operator.mul),
    ast.Div: _bounded(operator.truediv),
    ast.FloorDiv: _bounded(operator.floordiv),
    ast.Mod: _bounded(operator.mod),
    ast.Pow: _bounded(lambda base, power: base ** min(power, 40)),
}
COMPARISONS: dict[type[ast.cmpop], Callable[[Any, Any], bool]] = {
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
    ast.In: lambda item, items: item in items,
    ast.NotIn: lambda item, items: item not in items,
}


def _prime(number: int) -> bool:
    return number > 1 and all(number % d for d in range(2, math.isqrt(number) + 1))


def _repeat(text: str, times: int) -> str:
    return " ".join([text] * min(times, MOST_REPEATS))[:LONGEST_TEXT]


def _names(situation: Situation) -> str:
    return "/".join("-".join(to_words(name)) for name in situation.seats)


# name: (number of arguments, function of the situation and those arguments)
FUNCTIONS: dict[str, tuple[int, Callable[..., Any]]] = {
    "abs": (1, lambda _, number: abs(number)),
    "min": (2, lambda _, first, second: min(first, second)),
    "max": (2, lambda _, first, second: max(first, second)),
    "even": (1, lambda _, number: number + 0 == number // 2 * 2),
    "odd": (1, lambda _, number: number - 1 == number // 2 * 2),
    "prime": (1, lambda _, number: _prime(number)),
    "letters": (1, lambda _, text: sum(map(str.isalpha, text))),
    "rank_of": (1, lambda _, value: RANK_NAMES[(value - 1) % 13]),
    "repeat": (2, lambda _, text, times: _repeat(text, times)),
    "hand_of": (1, lambda situation, name: situation.hands.get(name)),
    "fewest_cards": (0, lambda situation: min(situation.hands.values(), default=None)),
    "most_cards": (0, lambda situation: max(situation.hands.values(), default=None)),
    "words": (1, lambda situation, name: situation.lists.get(name, "")),
    "names": (0, _names),
}
