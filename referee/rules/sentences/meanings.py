"""Finds the builder that gives each rule of the grammar its meaning, and what the rule costs."""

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
    effects,
    joining,
    phrases,
    runs,
    statements,
    tallies,
    triggers,
)

# What it costs to use a rule of the grammar, if anything. The cheapest reading wins.
_COSTS = {
    # Free text is dearest, so that "go again" is read as an effect wherever it can be.
    12: "noise",
    10: "naming one_word phrase say_the_words",
    9: "gesture gesture_first words_of_a_class",
    # Loose forms yield to any other reading: "6 8 or 9" is a list, but "two 8s" is a run.
    6: "and_also every_time for_these_only labelled three_deep",
    5: "may_follow must_not_follow next_plays",
    4: "customary_call holding_just priced_speech renamed renamed_in_full run_together",
    3: "either in_a_row ranks_with_no_comma so_many_as_a_penalty so_many_to_draw up_to",
    2: "always always_changes bare_run effects_around go_on_each_other kind_over_kind "
    "kind_to_kind listed_kinds nth_in_a_row nth_so_far rank_and_suit so_many_players "
    "spoken_number the_total",
    # Fewer and larger parts are better.
    1: "after_drawing allowed any_of at_a_cost banned between_two both_parts card_equals "
    "comes_on_top counts_as counts_as_suit done_with feature_of_the_card going_out_perhaps "
    "is_a_rank is_showing laid_on laid_on_a_run moved name_the_suit number_card on_anything "
    "one_left_perhaps only_if or_else_say pair pass_card unless unless_on your_card_is",
    # These are told by a word that a looser rule would pass over.
    -1: "addressed both_of demanding for_the_chosen_rank if_it_changes in_order_to must_call "
    "nicknamed not_calling one_who_is_picked only_when penalised penalised_so_often reaching "
    "say_with_more stacking two_pairs until_then whispered wild_except",
    -2: "drawing_next fined first_after_a_run no_win_on permitted win_only_on",
    -3: "announce_the_last_card",
    # A list of words costs little more than one.
    -9: "word_list",
}
COST_OF = {rule: cost for cost, rules in _COSTS.items() for rule in rules.split()}
_MODULES: tuple[Any, ...] = (
    bans, cards, comparisons, deal, duties, effects, joining, phrases, runs, statements, tallies,
    triggers,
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
