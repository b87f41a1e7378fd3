"""Finds the builder that gives each rule of the grammar its meaning."""

import inspect
from collections.abc import Callable
from functools import cache
from typing import Any

from referee.rules.sentences import (
    bans,
    cards,
    comparisons,
    deal,
    duties,
    effect_lists,
    effects,
    finishing,
    joining,
    phrases,
    piles,
    provisos,
    quantities,
    runs,
    statements,
    tallies,
    triggers,
)

_MODULES: tuple[Any, ...] = (
    bans, cards, comparisons, deal, duties, effect_lists, effects, finishing, joining, phrases,
    piles, provisos, quantities, runs, statements, tallies, triggers,
)  # fmt: skip


@cache
def builder_for(rule: str) -> Callable[..., Any]:
    """The constant or function with this rule's name. A function returns None for nonsense."""
    tables = (getattr(module, "CONSTANTS", {}) for module in _MODULES)
    if constants := next((table for table in tables if rule in table), None):
        return lambda: constants[rule]
    functions = (getattr(module, rule, None) for module in _MODULES)
    builder: Callable[..., Any] = next(one for one in functions if callable(one))
    return builder


@cache
def wants_tokens(rule: str) -> bool:
    """Such a builder is also given the tokens that its rule covers."""
    return "tokens" in inspect.signature(builder_for(rule)).parameters
