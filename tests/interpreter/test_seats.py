"""Who sits where: learned from the bearings of moves, and never guessed for a penalty."""

import random
from dataclasses import replace

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from referee.domain.observations import Cleared, Reached, ViewChanged
from referee.game.commands import Command
from referee.runtime.pipeline import Pipeline
from referee.storage.table_profile import TableProfile
from referee.vision.geometry import apart
from tests.support.seats import (
    ARMS,
    NAMES,
    ONE_CHAIR_OUT,
    SQUARE,
    UPSIDE_DOWN,
    blamed,
    movers,
    next_round,
    play,
)


@settings(max_examples=20, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.integers(2, 9), st.integers(0, 10**6))
def test_two_laps_seat_any_table_and_settle_the_names(seated, count, seed):
    rng, players = random.Random(seed), NAMES[:count]
    start, arc = rng.uniform(0, 360), rng.choice([360, 300])
    seats = {
        name: (start + arc * (place + rng.uniform(-0.1, 0.1)) / count) % 360
        for place, name in enumerate(players)
    }
    game = seated(players=players, flipped_from=seats[players[-1]])
    for name in players * 2:
        play(game, [name], {name: (seats[name] + rng.gauss(0, 3)) % 360})
    learned = game.pipeline.interpreter.beam.best.seating.bearings
    assert movers(game) == " ".join(players * 2) and game.said == []
    assert "I take that to be Ann." in [getattr(entry, "text", "") for entry in game.entries]
    assert all(apart(learned[name], seat) < 10 for name, seat in seats.items())
    assert blamed(game, seats["Ann"]) == {"Ann"}


def test_a_penalty_card_in_the_first_lap_puts_nobody_a_chair_out(seated):
    game = play(seated(), "Ann").say("that is a card for being smug")
    game.sense(Reached(0, bearing=SQUARE["Dee"], is_handed_over=True))
    play(game, "Ben Cy Dee Ann")
    assert movers(game) == "Ann Ben Cy Dee Ann"
    assert game.penalties == [("?", "called")]  # Dee's seat was still a guess
    assert blamed(game, SQUARE["Ben"]) == {"?", "Ben"}


@pytest.mark.parametrize("saved", [None, ONE_CHAIR_OUT])
def test_a_penalty_card_before_the_first_turn_is_not_the_first_players(seated, saved):
    game = seated(saved, options=["no-talking"]).say("i never get anything good", 2).wait(3)
    play(game.sense(Reached(0, bearing=SQUARE["Cy"])), "Ann Ben Cy Dee")
    assert game.penalties == [("?", "no-talking")]


@pytest.mark.parametrize("saved", [ONE_CHAIR_OUT, UPSIDE_DOWN], ids=["chairs", "picture"])
@pytest.mark.parametrize("first", ["Ann", None])
@pytest.mark.parametrize("flipped_from", [90, None])
def test_saved_seats_that_are_wrong_never_blame_a_neighbour(seated, saved, first, flipped_from):
    game = play(seated(saved, first=first, flipped_from=flipped_from), "Ann Ben Cy Dee Ann")
    # It takes two signs to name anybody: who was to begin, and where the dealer sits.
    assert blamed(game, SQUARE["Ben"]) == ({"Ben"} if first and flipped_from else {"?"})


def test_a_dealer_who_leans_towards_a_neighbours_saved_seat_does_not_become_them(seated):
    saved = dict(zip(NAMES, [250, 268, 283, 310, 12, 60, 78, 105], strict=False))
    seats = saved | {"Hal": 88}
    game = seated(saved, players=NAMES[:8], flipped_from=seats["Hal"])
    game = play(game, "Ann Ben Cy Dee", seats)
    blamed(game, seats["Hal"])
    game.sense(Reached(0, heading=105, is_handed_over=True)).lay(46, "7H")
    assert game.penalties == [("?", "match"), ("?", "turn-order")]
    assert movers(game).split()[4] == "Hal"


def test_saved_seats_alone_name_nobody_and_with_the_first_player_they_do(seated):
    assert blamed(play(seated(SQUARE, first=None), "Ann Ben"), SQUARE["Cy"]) == {"?"}
    assert blamed(play(seated(SQUARE), "Ann Ben"), SQUARE["Cy"]) == {"Cy"}


@pytest.mark.parametrize("saved", [None, SQUARE])
def test_the_wrong_player_starting_never_blames_a_neighbour(seated, saved):
    game = play(seated(saved), "Ben Cy Dee Ann Ben")
    assert game.penalties == [] and "who sits where" in game.said[0]
    assert blamed(game, SQUARE["Cy"]) == {"?"}
    assert game.say("referee that was cy").penalties == [("Cy", "match")]


def test_one_move_is_not_enough_to_name_anybody(seated):
    game = play(seated(flipped_from=None), "Ann Ben Cy Dee Ann")
    assert blamed(game, SQUARE["Ben"]) == {"?"}


def test_a_start_that_went_unseen_says_nothing_of_the_names(seated):
    game = seated(before_the_flip=Cleared(0), flipped_from=None)
    game.pipeline.next_round()
    game.pile = [None]
    play(game.lay(SQUARE["Ben"], "5H", covers_unseen=True), "Cy Dee Ann Ben Cy")
    assert blamed(game, SQUARE["Dee"]) == {"?"}


def test_after_a_restart_in_mid_round_the_first_move_seen_is_not_the_start(seated):
    game = play(seated(), "Ann Ben Cy Dee")
    old, profile = game.pipeline, TableProfile(seats=ONE_CHAIR_OUT)
    game.pipeline = Pipeline(game.session, profile, old.watcher, old.listener)
    game.pipeline.interpreter.history.record = old.interpreter.history.record
    assert blamed(play(game, "Ben Cy Dee Ann"), SQUARE["Ben"]) == {"?"}
    assert game.pipeline.table.profile.seats == ONE_CHAIR_OUT


def test_a_round_that_was_won_by_nobody_known_still_ends(seated):
    game = play(seated(first=None, hand=1), "Ann").wait(9).sense(Cleared(0))
    game.pile.append(None)
    assert game.lay(180, "KC").session.evening.number == 2


def test_a_bumped_camera_keeps_the_names_and_a_new_picture_does_not(seated):
    turned = {name: (bearing + 90) % 360 for name, bearing in SQUARE.items()}
    for change, names in (
        (ViewChanged(0, "knocked", 90), {"Cy"}),
        (ViewChanged(0, "moved"), {"?"}),
    ):
        game = play(seated(), "Ann Ben Cy Dee").sense(change)
        assert blamed(play(game, "Ann Ben Cy Dee Ann Ben", turned), turned["Cy"]) == names


def test_a_newcomer_is_placed_by_their_first_move_and_disturbs_nobody(seated):
    game, seats = play(seated(), "Ann Ben Cy Dee", arms=ARMS), SQUARE | {"Eve": 226}
    game.pipeline.commands.run(Command("join", "Ann", text="Eve"))
    play(next_round(game, 180), "Eve Ben Cy Dee Ann", seats, ARMS | {"Eve": (2, 2, 2)})
    assert game.pipeline.interpreter.beam.best.seating.bearings == seats
    assert blamed(game, seats["Eve"]) == {"Eve"}


def test_names_are_doubted_if_the_seats_slip_from_the_moves_that_gave_them(seated):
    game = play(seated(hand=12), "Ann Ben Cy Dee Ann")
    seating = game.pipeline.interpreter.beam.best.seating
    slipped = replace(seating, seats=seating.renamed(1).seats)
    assert seating.sureness("Ben") > 0.99 and slipped.sureness("Ben") <= 0.5


def test_a_wave_over_the_stock_and_back_is_no_draw_and_its_penalty(seated):
    seats = SQUARE | {"Cy": 345}
    game = play(seated(), "Ann Ben Cy Dee", seats)
    for no_move, after in ((0.7, 2), (0.25, 0.9)):
        game.sense(Reached(0, bearing=20, heading=10, arm=ARMS["Cy"], no_move=no_move), after)
    assert game.penalties == []


def test_two_draws_by_an_arm_between_two_neighbours_are_not_a_foul_and_its_penalty(seated):
    seats = SQUARE | {"Ben": 205}
    game = play(seated(rules="mau-mau", hand=9), "Ann Ben Cy Dee", seats).lay(180, "7H")
    for after in (2.5, 1.5):
        game.sense(Reached(0, bearing=183), after)
    assert game.penalties == []


def test_a_foul_that_was_called_on_whoever_is_not_penalised_again_by_good_call(seated):
    game = play(seated(flipped_from=None), "Ann Ben Cy Dee Ann").lay(SQUARE["Ben"], "AC")
    assert game.suspicions == [("Ben", "match", "I misread a card")]
    assert game.penalties == [("?", "match")]
    assert game.say("referee good call").penalties == [("?", "match")]


def test_the_last_players_arm_is_not_blamed_for_a_card_that_follows_at_once(seated):
    game = play(seated(), "Ann Ben Cy Dee Ann")
    assert game.lay(SQUARE["Ann"], "7H", after=0.9).penalties == []
    assert play(game, "Cy Dee").lay(SQUARE["Dee"], "JH").take_back().penalties == [
        ("Dee", "turn-order")
    ]


def test_a_draw_that_only_looked_handed_over_puts_nobody_out_of_turn(seated):
    game = play(seated(), "Ann Ben Cy Dee")
    game.sense(Reached(0, heading=SQUARE["Ben"] + 15, is_handed_over=True))
    assert play(game, "Ben Cy").penalties == []


def test_a_card_that_is_read_twice_as_it_falls_is_one_play(seated):
    game = play(seated(decks=2), "Ann Ben Cy Dee Ann").lay(SQUARE["Ben"], "7H")
    game.lay(SQUARE["Ben"], "7H", after=0.4)
    assert movers(game) == "Ann Ben Cy Dee Ann Ben" and game.penalties == []


def test_an_arm_that_has_just_been_handed_a_card_is_not_blamed_for_the_next(seated):
    game = play(seated(), "Ann Ben Cy Dee Ann")
    game.sense(Reached(0, heading=SQUARE["Ann"] + 15, is_handed_over=True))
    game.lay(SQUARE["Ann"], "7H", after=1.5)
    assert (game.penalties, game.suspicions) == ([], [("Ann", "turn-order", "that was Ben")])
    assert game.round.suspicions[0].probability < 0.5


def test_three_seats_in_one_place_are_learned_afresh_and_name_nobody(seated):
    crowded = SQUARE | {"Ben": 186, "Cy": 192}
    game = play(seated(hand=12), "Ann Ben Cy Dee", crowded)
    play(game, "Ann Ben Cy Dee Ann Ben Cy Dee")
    assert not game.pipeline.interpreter.beam.best.seating.is_crowded
    assert blamed(game, SQUARE["Ann"]) == {"?"} and "who sits where" in game.said[0]
    assert game.say("referee that was ann").penalties == [("Ann", "match")]
