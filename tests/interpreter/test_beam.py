"""Which hypotheses are kept."""

from dataclasses import replace

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from referee.domain.observations import Reached
from referee.interpreter.beam import MOST_HYPOTHESES, MOST_RIVALS, merged


@settings(max_examples=20, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.floats(1e-5, 1e-3), min_size=1, max_size=40))
def test_many_slight_doubts_of_a_foul_keep_their_weight(table, doubts):
    guilty = table().play("Ann", "9C").pipeline.interpreter.beam.best
    assert guilty.fouls

    def with_count(count, weight, fouls):
        state = guilty.state.fork()
        state.hands["Ben"].count = count
        return replace(guilty, state=state, weight=weight, fouls=fouls)

    heavy = [with_count(count, 0.02, guilty.fouls) for count in range(1, 51)]
    kept = merged([*heavy, *(with_count(n + 1, weight, ()) for n, weight in enumerate(doubts))])
    innocent = sum(one.weight for one in kept if not one.fouls)
    assert innocent == pytest.approx(sum(doubts) / (1 + sum(doubts)))
    assert len(kept) <= MOST_HYPOTHESES + MOST_RIVALS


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
