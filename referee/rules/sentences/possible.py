"""Tells a condition that no cards can meet, such as "the same card in another suit".

A reading with one is a mistake of the parser's, since nobody makes a rule that never applies.
"""

import ast
import re
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import product

from referee.rules.expression import compile_expression
from referee.rules.situation import RANK_NAMES, SUIT_NAMES, CardView, Situation

_BY_RANK, _BY_SUIT = r"(card|beneath)\.(rank|value|court)", r"(card|beneath)\.(suit|colour)"
_OTHER_WORDS = re.compile(r"\b(?!(and|or|not|in|if|else|abs|even|odd|prime)\b)[a-z]")


@lru_cache(maxsize=256)
def can_hold(condition: str) -> bool:
    """It looks only at the ranks, and then the suits, of the top two cards."""
    parts = list(_parts(ast.parse(condition or "True", mode="eval").body))
    for facet, pairs in _pairs().items():
        own = (one for one in parts if not _OTHER_WORDS.search(re.sub(rf"{facet}|'\w+'", "", one)))
        tests = [compile_expression(one) for one in own]
        if not any(all(test(pair) for test in tests) for pair in pairs):
            return False
    return True


def _parts(node: ast.expr) -> Iterator[str]:
    """Tests that must all hold. A run includes the card that was just played."""
    match node:
        case ast.BoolOp(ast.And(), values):
            for value in values:
                yield from _parts(value)
        case ast.Compare(ast.Call(ast.Name("streak"), [test]), [ast.GtE()]):
            yield from _parts(test)
        case _:
            yield ast.unparse(node)


@cache
def _pairs() -> dict[str, list[Situation]]:
    by_rank = [CardView(rank=rank) for rank in RANK_NAMES]
    by_suit = [CardView(suit=suit) for suit in SUIT_NAMES]
    return {
        facet: [Situation(pile=pair) for pair in product(cards, repeat=2)]
        for facet, cards in ((_BY_RANK, by_rank), (_BY_SUIT, by_suit))
    }
