"""Players who change chairs, in a round or between two."""

import random

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from referee.domain import events
from referee.domain.observations import Cleared
from referee.game.commands import Command
from referee.interpreter.priors import CERTAIN
from tests.support.seats import (
    ARMS,
    NAMES,
    SQUARE,
    blamed,
    next_round,
    play,
)
from tests.support.table import RUN


def test_two_who_change_chairs_are_not_blamed_for_each_other(seated):
    game = play(seated(), "Ann Ben Cy Dee Ann Ben Cy Dee", arms=ARMS)
    swapped = SQUARE | {"Ben": SQUARE["Dee"], "Dee": SQUARE["Ben"]}
    play(game, "Ann Dee Cy Ben Ann", swapped, ARMS)
    assert blamed(game, swapped["Dee"], ARMS["Dee"]) == {"?"}
    question = game.pipeline.seat_questions.on_the_board
    assert "new order" in question.hint
    game.pipeline.commands.run(Command("correct", "Dee", move=question.move))
    assert game.pipeline.interpreter.beam.best.seating.bearings == SQUARE


ALIKE = ARMS | {"Dee": (-0.48, -0.39, 0.0)}  # nearly Ben's


@pytest.mark.parametrize("arms", [None, ALIKE], ids=["unseen", "alike"])
def test_after_a_break_two_whose_arms_do_not_tell_them_apart_are_asked_about(seated, arms):
    game = play(seated(), "Ann Ben Cy Dee Ann Ben Cy Dee", arms=arms)
    play(next_round(game, SQUARE["Ann"]), "Ben Cy Dee Ann Ben Cy Dee Ann", arms=arms)
    assert blamed(game, SQUARE["Ben"], ALIKE["Ben"] if arms else ()) == {"?"}
    play(game, "Ben", arms=arms)
    assert game.said[-1].endswith("If nobody has changed places, say: referee, same seats.")
    assert game.pipeline.seat_questions.on_the_board.offers_same_seats
    game.say("referee same seats")
    assert game.pipeline.seat_questions.on_the_board is None
    assert game.pipeline.interpreter.beam.best.seating.sureness("Ben") > CERTAIN
    answer = next(one for one in game.entries if isinstance(one, events.CorrectSeats))
    game.pipeline.instruct(events.Retract(game.round.now, answer))
    assert game.pipeline.seat_questions.on_the_board.offers_same_seats


def test_after_a_break_arms_that_look_as_before_need_no_answer(seated):
    game = play(seated(), "Ann Ben Cy Dee Ann Ben Cy Dee", arms=ARMS)
    play(next_round(game, SQUARE["Ann"]), "Ben Cy Dee Ann", arms=ARMS)
    assert game.pipeline.seat_questions.on_the_board is None
    assert blamed(game, SQUARE["Ben"], ARMS["Ben"]) == {"Ben"}


@settings(max_examples=15, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.integers(2, 8), st.integers(0, 10**6))
def test_a_swap_between_rounds_never_blames_the_other_whatever_their_arms(seated, count, seed):
    rng, players = random.Random(seed), list(NAMES[:count])
    seats = {name: 360 * place / count for place, name in enumerate(players)}
    shades = {name: rng.choice([0, 0.05, 0.2, 0.6]) for name in players}
    arms = {name: (shade, shade + 0.1, shade + 0.4) for name, shade in shades.items()}
    game = seated(players=tuple(players), flipped_from=seats[players[-1]])
    next_round(play(game, players * 2, seats, arms), seats["Ann"])
    one, other = rng.sample(players, 2)
    arms[one], arms[other] = arms[other], arms[one]
    chairs = (players * 3)[1 : count + players.index(one) + (count if one == "Ann" else 0)]
    assert blamed(play(game, chairs, seats, arms), seats[one], arms[one]) in ({"?"}, {other})


def test_a_swap_that_the_table_has_owned_to_is_not_asked_about_again(seated):
    game = play(seated(hand=4), "Ann Ben Cy Dee Ann Ben Cy Dee", arms=ARMS)
    swapped = ARMS | {"Ben": ARMS["Dee"], "Dee": ARMS["Ben"]}
    play(next_round(game, SQUARE["Ann"]), "Ben Cy Dee Ann Ben", arms=swapped)
    game.say("referee that was dee")
    assert play(game, "Cy Dee Ann", arms=swapped).pipeline.seat_questions.on_the_board is None
    assert game.say("referee dee has no cards").wait(9).round.winners == ["Dee"]


def test_a_strangers_arm_is_not_learned_as_the_chairs_own(seated):
    game = play(seated(hand=12), "Ann Ben Cy Dee Ann Ben Cy Dee Ann", arms=ARMS)
    play(game, "Ben", arms={"Ben": ARMS["Dee"]})
    assert ARMS["Dee"] not in game.pipeline.interpreter.beam.best.seating.seats["Ben"].arms


def test_one_odd_arm_in_the_middle_of_a_round_casts_no_doubt_on_a_name(seated):
    game = play(seated(), "Ann Ben Cy Dee Ann Ben Cy Dee", arms=ARMS)
    play(game, "Ann", arms={"Ann": ARMS["Cy"]})
    assert game.pipeline.seat_questions.on_the_board is None


def test_the_same_seats_may_be_promised_while_the_cards_are_dealt(seated):
    game = play(seated(hand=3), "Ann Ben Cy Dee Ann Ben Cy Dee Ann").wait(10).sense(Cleared(0))
    game.say("referee same seats", 10).pile = [None]
    play(game.lay(180, "5H", after=5), "Ben Cy")
    assert game.pipeline.seat_questions.on_the_board is None
    assert play(next_round(game, 270), "Cy Dee").pipeline.seat_questions.on_the_board


@pytest.mark.parametrize(("card", "is_asked"), [("KS", True), (RUN[7], False)])
def test_people_may_have_moved_if_another_card_is_turned_up_on_a_bare_table(seated, card, is_asked):
    game = play(seated(), "Ann Ben Cy Dee Ann Ben Cy Dee").sense(Cleared(0))
    game.pile = [None]
    game.lay(90, card, after=9).lay(180, "KH")
    assert bool(game.pipeline.seat_questions.on_the_board) == is_asked
