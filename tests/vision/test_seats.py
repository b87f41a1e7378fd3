"""Learning the seats from the bearings of moves."""

import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from referee.vision.geometry import apart
from referee.vision.seats import Seating

PLAYERS = ("Ann", "Ben", "Cy", "Dee", "Eve", "Finn", "Gus", "Hal")
SQUARE = {"Ann": 180, "Ben": 270, "Cy": 0, "Dee": 90}


def play_laps(seating, seats, laps, rng, direction=1):
    first, *others = seats
    for name in [first, *others[::direction]] * laps:
        seating.learn((seats[name] + rng.gauss(0, 5)) % 360, [name])


def likeliest(seating, bearing):
    weights = seating.weigh(bearing)
    return max(weights, key=weights.get)


def fits(seating, seats):
    return all(apart(seating.bearings[name], seat) < 15 for name, seat in seats.items())


@given(st.integers(2, 8), st.integers(0, 10**6), st.sampled_from([1, -1]))
def test_two_laps_seat_any_table_either_way_round(count, seed, direction):
    rng = random.Random(seed)
    start, arc = rng.uniform(0, 360), rng.choice([360, 300])
    seats = {
        name: (start + arc * (place + rng.uniform(-0.1, 0.1)) / count) % 360
        for place, name in enumerate(PLAYERS[:count])
    }
    seating = Seating(list(seats), {})
    assert not seating.can_name_players
    play_laps(seating, seats, 2, rng, direction)
    assert seating.can_name_players and fits(seating, seats)
    assert all(likeliest(seating, seat) == name for name, seat in seats.items())


def test_a_move_out_of_turn_in_the_first_lap_is_put_right_by_the_clockwise_order():
    seating = Seating(PLAYERS[:3], {})
    for bearing, due in ((275, "Ann"), (85, "Ben"), (345, "Ben"), (85, "Cy"), (275, "Ann")):
        seating.learn(bearing, [due])
    assert fits(seating, {"Ann": 275, "Ben": 345, "Cy": 85})


def test_a_hand_to_one_side_of_its_seat_is_learned():
    seats = {"Ann": 180, "Ben": 230, "Cy": 0}
    seating = Seating(list(seats), seats)
    assert seating.weigh(203)["Ann"] < 0.7
    play_laps(seating, {"Ann": 203, "Ben": 250, "Cy": 20}, 3, random.Random(0))
    assert seating.weigh(203)["Ann"] > 0.95


def test_a_newcomer_is_placed_by_their_first_move_and_disturbs_nobody():
    seating = Seating(list(SQUARE), SQUARE)
    play_laps(seating, SQUARE, 2, random.Random(0))
    before = seating.bearings
    seating.set_players(["Ann", "Eve", "Ben", "Cy", "Dee"])
    assert seating.can_name_players and seating.weigh(181)["Ann"] > 0.9
    seating.learn(226, ["Eve"])
    assert seating.bearings == before | {"Eve": 226}


def test_fouls_do_not_move_a_known_seat():
    seating = Seating(list(SQUARE), SQUARE)
    play_laps(seating, SQUARE, 2, random.Random(0))
    for _ in range(3):
        seating.learn(0, ["Ann"])
    assert fits(seating, SQUARE) and seating.can_name_players


def test_people_who_have_changed_places_are_learned_again():
    tonight = {"Ann": 225, "Ben": 310, "Cy": 45, "Dee": 140}
    seating = Seating(list(SQUARE), SQUARE)
    play_laps(seating, tonight, 2, random.Random(0))
    assert fits(seating, tonight)


def test_a_first_move_from_the_wrong_chair_names_nobody_until_the_table_says_whose_it_was():
    seating = Seating(list(SQUARE), SQUARE)
    seating.learn(270, ["Ann"])
    assert not seating.can_name_players
    seating.correct("Ann")
    assert seating.bearings["Ann"] == pytest.approx(270, abs=10)


def test_a_saved_seat_names_nobody_out_of_turn_until_its_player_has_moved():
    seating = Seating(list(SQUARE), {"Ann": 180, "Ben": 240, "Cy": 300, "Dee": 0})
    for name in ("Ann", "Ben", "Cy"):
        seating.learn(SQUARE[name], [name])
    assert not seating.can_name_players or likeliest(seating, SQUARE["Cy"]) == "Cy"
    seating.learn(SQUARE["Dee"], ["Dee"])
    play_laps(seating, SQUARE, 1, random.Random(0))
    assert fits(seating, SQUARE)


def test_a_correction_of_a_move_not_learned_from_moves_no_seat():
    seating = Seating(list(SQUARE), {})
    seating.learn(180, ["Ann"])
    seating.learn(270, ["Ben"])
    seating.skip_move()
    seating.correct("Cy")
    assert seating.bearings == {"Ann": 180, "Ben": 270}


def test_a_correction_does_not_undo_a_camera_shift():
    seating = Seating(list(SQUARE), SQUARE)
    seating.learn(180, ["Ann"])
    seating.rotate(90)
    seating.correct("Ann")
    assert seating.bearings["Ann"] == 270
