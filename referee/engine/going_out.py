"""Keeps a win possible. If the rules would let no card bring a hand down, the newest yields.

One rule may deny a win on red cards, and another on black ones. Or a rule may give its player a
card back for every card, or for the last. Only rules that could never let up are counted.

A rule that gives cards to others never yields. They would take them on their own turn, so a table
that went on obeying it would be penalised for drawing.
"""

from dataclasses import replace
from functools import lru_cache
from itertools import product

from referee.domain.cards import DECK
from referee.engine.state import State
from referee.rules.ruleset import ActiveClause, Ruleset
from referee.rules.situation import Situation, shares_rank_or_suit, view_of

_MOMENTS_OF_A_PLAY = ("play", "play-done", "move", "count")
# A condition that needs no more than these is the same all round.
_LASTING = set("card beneath hand players number true abs min max even odd prime".split())


def yields(state: State, clause: ActiveClause, situation: Situation) -> bool:
    """Whether the clause must leave the hand of the card's player as it is."""
    if not _keeps_a_player_in(clause) or situation.hand is None:
        return False
    is_on_the_way_out = situation.hand < state.setup.cards_each(state.ruleset.customs)
    seats = tuple(state.seats)
    return is_on_the_way_out and clause.rule in _yielding(state.ruleset, situation.hand, seats)


def _keeps_a_player_in(clause: ActiveClause) -> bool:
    does = clause.does
    if not (does.no_win or does.gift or does.penalise) or does.on not in _MOMENTS_OF_A_PLAY:
        return False
    is_for_the_player = does.who in ("player", "self", "everyone", "fewest-cards")
    is_for_the_next = does.on == "play" and does.who == "player"  # where a gift then goes
    gives_back = is_for_the_player and (does.penalise or not is_for_the_next)
    return (does.no_win or gives_back) and not does.refuse and clause.facts <= _LASTING


@lru_cache(maxsize=64)
def _yielding(rules: Ruleset, cards_left: int, seats: tuple[str, ...]) -> frozenset[str]:
    keeping = [clause for clause in rules.clauses if _keeps_a_player_in(clause)]
    refusing = [one for one in rules.on("play") if one.does.refuse and one.facts <= _LASTING]
    choices: set[frozenset[str]] = set()
    last_resorts: set[frozenset[str]] = set()  # if every card is refused, some refusal yields
    for beneath, card in product(map(view_of, DECK), repeat=2):
        if shares_rank_or_suit(card, beneath):
            after = Situation((card, beneath), hand=cards_left, seats=seats)
            before = replace(after, hand=cards_left + 1)
            in_the_way = frozenset(clause.rule for clause in keeping if _stops(clause, after))
            is_refused = any(clause.holds(before) for clause in refusing)
            if not (in_the_way or is_refused):
                return in_the_way
            (last_resorts if is_refused else choices).add(in_the_way)
    return min(choices, key=rules.cost_of_yielding, default=frozenset().union(*last_resorts))


def _stops(clause: ActiveClause, situation: Situation) -> bool:
    does = clause.does
    fine = clause.amount(does.cards, situation) if does.penalise else 0
    gives_back = fine + clause.amount(does.gift, situation) >= 1
    return (gives_back or (does.no_win and not situation.hand)) and clause.holds(situation)
