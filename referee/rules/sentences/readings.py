"""Finds every meaning that some words may have, and what each costs."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import accumulate, product
from typing import Any

from lark import ParseTree, Token

from referee.rules.sentences import (
    cards,
    comparisons,
    effects,
    grammar,
    phrases,
    runs,
    statements,
    triggers,
)
from referee.rules.sentences.words import Word

MOST_READINGS = 12  # that are kept of any stretch of words
# What it costs to use a rule of the grammar, if anything. The cheapest reading wins.
_COSTS = {
    # Free text is dearest, so that "go again" is read as an effect wherever it can be.
    15: "two_words",
    10: "phrase naming",
    9: "gesture",
    # Loose forms yield to any other reading: "6 8 or 9" is a list, but "two 8s" is a run.
    3: "either ranks_with_no_comma in_a_row",
    2: "bare_run nth_in_a_row rank_and_suit listed_kinds kind_to_kind spoken_number",
    # Fewer and larger parts are better.
    1: "both laid_on laid_on_a_run any_of only_if unless banned after_drawing manner counts_as "
    "counts_as_suit run_together feature_of_the_card pass_card",
    # These are told by a word that a looser rule would pass over.
    -1: "for_the_chosen_rank addressed in_order_to if_it_changes must_call",
    -10: "word_list",
}
COST_OF = {rule: cost for cost, rules in _COSTS.items() for rule in rules.split()}
_MODULES: tuple[Any, ...] = (cards, comparisons, effects, phrases, runs, statements, triggers)


@dataclass(frozen=True)
class Reading:
    meaning: Any
    cost: int


def best_meanings(words: Sequence[Word], start: str = "sentence") -> list[Any]:
    """The cheapest ways to read all the words as this rule of the grammar."""
    tree = grammar.parse("".join(f"{word.text} " for word in words), start)
    readings = _Reader(words).read(tree) if tree else []
    return [reading.meaning for reading in readings if reading.cost == readings[0].cost]


@cache
def builder_for(rule: str) -> Callable[..., Any]:
    """The constant or function with this rule's name. A function returns None for nonsense."""
    constants = {name: value for one in _MODULES for name, value in one.CONSTANTS.items()}
    if rule in constants:
        return lambda: constants[rule]
    functions = (getattr(module, rule, None) for module in _MODULES)
    builder: Callable[..., Any] = next(one for one in functions if callable(one))
    return builder


class _Reader:
    """Works up an ambiguous tree, whose branches share their subtrees."""

    def __init__(self, words: Sequence[Word]) -> None:
        offsets = accumulate((len(word.text) + 1 for word in words), initial=0)
        self._words = dict(zip(offsets, words, strict=False))
        self._known: dict[int, list[Reading]] = {}

    def read(self, node: ParseTree | Token | None) -> list[Reading]:
        if node is None or isinstance(node, Token):
            return [Reading(node and self._word(node), 0)]
        if id(node) not in self._known:
            cheapest: dict[str, Reading] = {}
            for reading in sorted(self._all_readings(node), key=lambda one: one.cost):
                cheapest.setdefault(repr(reading.meaning), reading)
            self._known[id(node)] = list(cheapest.values())[:MOST_READINGS]
        return self._known[id(node)]

    def _all_readings(self, tree: ParseTree) -> list[Reading]:
        children = [self.read(child) for child in tree.children]
        if tree.data == "_ambig":
            return [reading for child in children for reading in child]
        build, found = builder_for(str(tree.data)), []
        for parts in product(*children):
            if (meaning := build(*(part.meaning for part in parts))) is not None:
                cost = COST_OF.get(tree.data, 0) + sum(part.cost for part in parts)
                found.append(Reading(meaning, cost))
        return found

    def _word(self, token: Token) -> Word:
        start = token.start_pos or 0
        covered = (word for at, word in self._words.items() if start <= at < start + len(token))
        return Word(token.strip(), "".join(word.typed for word in covered))
