"""Puts conditions together, as text in the rule language."""

import ast
import re
from collections.abc import Iterable
from functools import lru_cache

_A_CARD = re.compile(r"\b(?:card|beneath)\b|pile\[([0-9]+)\]")
_LOOKS_BACK = re.compile(r"\b(?:streak|count|hand|plays|last_move|memory)\b")
_PAIRS = ((ast.Eq, ast.NotEq), (ast.Lt, ast.GtE), (ast.Gt, ast.LtE), (ast.In, ast.NotIn))
_OPPOSITES: dict[type, type[ast.cmpop]] = dict((*_PAIRS, *(pair[::-1] for pair in _PAIRS)))


def all_of(tests: Iterable[str]) -> str:
    distinct = [test for test in dict.fromkeys(tests) if test]
    if len(distinct) == 1:
        return distinct[0]
    return " and ".join(f"({test})" if _is_a_choice(test) else test for test in distinct)


def one_of(tests: Iterable[str]) -> str:
    return " or ".join(dict.fromkeys(tests))


@lru_cache(maxsize=1024)
def negation(test: str) -> str:
    match ast.parse(test or "true", mode="eval").body:
        case ast.UnaryOp(ast.Not(), denied):
            return ast.unparse(denied)
    return f"not ({test})"


def card_at(depth: int) -> str:
    return ("card", "beneath")[depth] if depth < 2 else f"pile[{depth}]"


def deeper(test: str, cards: int = 1) -> str:
    """The same test, made so many cards further down the pile."""
    return _A_CARD.sub(lambda card: card_at(_depth(card) + cards), test)


def a_card_earlier(tests: Iterable[str]) -> str | None:
    """That the tests held for the card beneath. None if that can no longer be told."""
    earlier = []
    for test in tests:
        if run := re.fullmatch(r"streak\((.*)\) >= ([0-9]+)", test):
            earlier += [deeper(run[1], depth + 1) for depth in range(int(run[2]))]
        elif _LOOKS_BACK.search(test):
            return None
        else:
            earlier.append(deeper(test))
    return all_of(earlier)


def is_about_the_card(test: str) -> bool:
    return bool(re.search(r"\bcard\b", test))


def of_the_top_card(test: str) -> str:
    """Where no card is being laid, the one on top is `card` and not `beneath`."""
    return test if is_about_the_card(test) else deeper(test, -1)


def breach_of(demand: str) -> str:
    """The opposite of a demand. A card that cannot be compared, as a joker, does not breach it."""
    tree = ast.parse(demand, mode="eval").body
    parts = tree.values if isinstance(tree, ast.BoolOp) else [tree]
    breaches = []
    for part in parts:
        if not (isinstance(part, ast.Compare) and len(part.ops) == 1):
            return negation(demand)
        part.ops = [_OPPOSITES[type(part.ops[0])]()]
        breaches.append(ast.unparse(part))
    return all_of(breaches) if _is_a_choice(demand) else one_of(breaches)


def about(subject: str, test: str) -> str:
    """A test on `card` or its value, made on another card or number."""
    is_a_card = subject in ("beneath", "flip") or subject.startswith(("pile", "memory"))
    return re.sub(r"\bcard\b" if is_a_card else r"\bcard\.value\b", subject, test)


def swapped(test: str) -> str:
    """The test with the card and the one beneath in each other's places."""
    return re.sub(r"\b(card|beneath)\b", lambda card: card_at(card[0] == "card"), test)


def is_mutual(test: str) -> bool:
    """Whether it plainly holds whichever of the two cards is on top."""
    first, _, second = test.partition(" or ")
    is_alike = re.fullmatch(r"abs\([^()]+\) \S+ \d+|card(\.\w+) [=!]= beneath\1", test)
    return bool(is_alike) or second == swapped(first) or test.startswith("even(card.value) !=")


def _depth(card: re.Match[str]) -> int:
    return int(card[1] or card[0] == "beneath")


@lru_cache(maxsize=1024)
def _is_a_choice(test: str) -> bool:
    tree = ast.parse(test, mode="eval").body
    return isinstance(tree, ast.BoolOp) and isinstance(tree.op, ast.Or)
