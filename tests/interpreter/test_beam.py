"""Which hypotheses are kept."""

from dataclasses import replace
from itertools import combinations

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from referee.domain.cards import DECK
from referee.domain.events import SetDirection, SetTop, SetTurn
from referee.domain.observations import Reached
from referee.interpreter.beam import MOST_HYPOTHESES, MOST_RIVALS, merged
from referee.interpreter.hypothesis import Explanation
from tests.support.table import PLAYERS


def variant(hypothesis, count, weight, owing=(), **changes):
    """With another count for Ben, and its one open duty given to those who are `owing` it."""
    state = hypothesis.state.fork()
    state.hands["Ben"].count = count
    state.duties[:] = [replace(duty, player=name) for duty in state.duties for name in owing]
    return replace(hypothesis, state=state, weight=weight, **changes)


@settings(max_examples=20, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.floats(1e-5, 1e-3), min_size=1, max_size=40))
def test_many_slight_doubts_of_a_foul_keep_their_weight(table, doubts):
    guilty = table().play("Ann", "9C").pipeline.interpreter.beam.best
    assert guilty.fouls

    heavy = [variant(guilty, count, 0.02) for count in range(1, 51)]
    light = [variant(guilty, n + 1, weight, fouls=()) for n, weight in enumerate(doubts)]
    kept = merged([*heavy, *light])
    innocent = sum(one.weight for one in kept if not one.fouls)
    assert innocent == pytest.approx(sum(doubts) / (1 + sum(doubts)))
    assert len(kept) <= MOST_HYPOTHESES + MOST_RIVALS


def test_slight_doubts_that_a_phrase_is_due_keep_their_weight(table):
    best = table(hand=2).play("Ann", "9H").pipeline.interpreter.beam.best
    heavy = [variant(best, count, 0.019, owing=["Ann"]) for count in range(50)]
    kept = merged([*heavy, *(variant(best, count, 0.001) for count in range(50))])
    assert sum(one.weight for one in kept if not one.state.duties) == pytest.approx(0.05)


@pytest.mark.parametrize("doubt", [SetTurn(9, "Dee"), SetDirection(9, False), SetTop(9, DECK[0])])
def test_slight_doubts_of_what_the_next_move_is_judged_by_keep_their_weight(table, doubt):
    best = table().play("Ann", "9H").pipeline.interpreter.beam.best
    other = best.after(Explanation(1, (doubt,)))
    heavy = [variant(best, count, 0.019) for count in range(50)]
    kept = merged([*heavy, *(variant(other, count, 0.001) for count in range(50))])
    assert sum(one.weight for one in kept if one.now == doubt.at) == pytest.approx(0.05)


def test_a_doubt_of_a_foul_keeps_its_weight_though_most_of_its_outlooks_are_dropped(table):
    foul = table().play("Ann", "9C").pipeline.interpreter.beam.best.fouls
    best = table(hand=2).play("Ann", "9H").pipeline.interpreter.beam.best
    heavy = [variant(best, count, 0.0198, fouls=foul) for count in range(50)]
    owing = [*combinations(PLAYERS, 1), *combinations(PLAYERS, 2)]
    kept = merged([*heavy, *(variant(best, 1, 0.001, names) for names in owing)])
    innocent = [one.weight for one in kept if not one.fouls]
    assert len(innocent) < len(owing) and sum(innocent) == pytest.approx(0.01)
    assert len(kept) <= MOST_HYPOTHESES + 2 * MOST_RIVALS


@pytest.mark.parametrize("room", [1, 2, 4, MOST_HYPOTHESES])
def test_a_doubt_that_a_phrase_is_due_outlasts_the_next_moves(table, monkeypatch, room):
    monkeypatch.setattr("referee.interpreter.beam.MOST_HYPOTHESES", room)
    game = table(hand=2)
    game.sense(Reached(0, seats={"Cy": 1}, no_move=0.99, is_handed_over=True))  # perhaps to Ann
    game.play("Ann", "9H")
    for player, card in {"Ben": "2H", "Cy": "3H", "Dee": "6H"}.items():
        game.play(player, card, sure=False, after=0.8)
    [claim] = [one for one in game.wait(6).round.suspicions if one.player == "Ann"]
    assert game.penalties == []
    assert (claim.rule, claim.probability) == ("last-card", pytest.approx(0.85, abs=0.1))
