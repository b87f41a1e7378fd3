"""When a card came and whether it stayed, by what showed in its place."""

from types import SimpleNamespace

import numpy as np
import pytest

from referee.vision.arrival_times import ArrivalTimes
from referee.vision.pile import PileCard

OLD, FIRST, SECOND, HAND = np.random.default_rng(0).normal(0, 0.2, (4, 60, 60))
OUT_OF_FOCUS = 0.7 * OLD + 0.6 * HAND


def card(detail, arrived, last_seen):
    landmark = SimpleNamespace(since=arrived, seen_at=last_seen, detail=detail)
    return PileCard(None, [landmark], 30 + 30j, 60, detail, arrived)


def times_of(*details):
    return ArrivalTimes(list(enumerate(details)), OLD, unchanged_at=0)


@pytest.mark.parametrize(("between", "has_left"), [(OUT_OF_FOCUS, True), (HAND, False)])
def test_a_card_was_taken_away_only_if_the_old_pile_showed_again(between, has_left):
    times = times_of(OLD, FIRST, between, SECOND)
    assert times.was_taken_away(card(FIRST, 1, 1), until=3) is has_left


def test_a_card_that_is_only_like_the_old_top_has_not_left():
    alike = 0.8 * OLD + 0.6 * FIRST
    assert not times_of(OLD, alike, alike, SECOND).was_taken_away(card(alike, 1, 1), until=3)


def test_a_card_whose_index_passed_for_the_one_beneath_is_dated_by_its_middle():
    times = times_of(OLD, HAND, FIRST, FIRST, SECOND)
    assert times.came_on_top(card(SECOND, 1, 4), of=[FIRST]) == 3


def test_a_card_is_never_dated_before_the_old_top_last_showed_in_its_place():
    assert times_of(OLD, OLD, OLD, FIRST).came_on_top(card(FIRST, 0, 3)) == 2


def test_a_card_that_was_there_first_keeps_its_time():
    times = times_of(OLD, FIRST + HAND, SECOND, FIRST)
    assert times.came_on_top(card(FIRST, 1, 3), of=[SECOND]) == 1


def test_an_old_index_that_was_read_beside_a_card_under_a_hand_does_not_date_it():
    held = 0.3 * FIRST + HAND
    top, peeping = card(FIRST, 1, 3), card(held, 1, 3)
    peeping.face = SimpleNamespace(is_confirmed=False)
    times_of(OLD, held, held, FIRST).correct(top, [peeping])
    assert top.arrived == 1
