"""Puts conditions together, as text in the rule language."""

import ast
import re
from collections.abc import Iterable

_A_CARD = re.compile(r"\b(?:card|beneath)\b|pile\[([0-9]+)\]")
_LOOKS_BACK = re.compile(r"\b(?:streak|count|hand|plays|last_move|memory)\b")


def all_of(tests: Iterable[str]) -> str:
    distinct = [test for test in dict.fromkeys(tests) if test]
    if len(distinct) == 1:
        return distinct[0]
    return " and ".join(f"({test})" if _is_a_choice(test) else test for test in distinct)


def one_of(tests: Iterable[str]) -> str:
    return " or ".join(dict.fromkeys(tests))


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


def can_go_deeper(test: str) -> bool:
    return not _LOOKS_BACK.search(test)


def about(subject: str, test: str) -> str:
    """A test on `card` or its value, made on another card or number."""
    is_a_card = subject in ("beneath", "flip") or subject.startswith(("pile", "memory"))
    return re.sub(r"\bcard\b" if is_a_card else r"\bcard\.value\b", subject, test)


def swapped(test: str) -> str:
    """The test with the card and the one beneath in each other's places."""
    return re.sub(r"\b(card|beneath)\b", lambda card: card_at(card[0] == "card"), test)


def _depth(card: re.Match[str]) -> int:
    return int(card[1] or card[0] == "beneath")


def _is_a_choice(test: str) -> bool:
    tree = ast.parse(test, mode="eval").body
    return isinstance(tree, ast.BoolOp) and isinstance(tree.op, ast.Or)
