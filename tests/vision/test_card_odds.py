"""How the witnesses of a card are weighed."""

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from referee.domain.cards import parse_card
from referee.vision.alphabets import meanings
from referee.vision.card_odds import CARDS, as_one_witness, conflict, of_both_corners, with_the_face
from referee.vision.faces import SURE

places = st.integers(0, len(CARDS) - 1)
chances = st.floats(0, 1)


def sure_of(place, confidence=1.0):
    return np.eye(len(CARDS))[place] * confidence


@given(places, places, st.floats(0.99, 1), st.floats(0.99, 1), st.floats(0, 0.5))
def test_sure_witnesses_give_a_card_only_if_they_agree(corner, face, first, second, covered):
    odds, _ = with_the_face(as_one_witness(sure_of(corner, first)), sure_of(face, second), covered)
    assert (odds.max() > SURE) == (corner == face)


@given(st.integers(0, 2**32), chances, chances, chances)
def test_the_odds_stay_odds_and_a_face_never_uncovers_a_card(seed, is_index, is_face, covered):
    corners, face = np.random.default_rng(seed).dirichlet(np.full(len(CARDS), 0.05), 2)
    odds, after = with_the_face(corners * is_index, face * is_face, covered)
    assert odds.min() >= 0 and odds.sum() < 1 + 1e-9 and covered <= after <= 1


@given(places, places)
def test_a_covered_card_is_read_by_its_indices_alone(corner, face):
    odds, _ = with_the_face(sure_of(corner, 0.98), sure_of(face), 1.0)
    assert np.array_equal(odds, sure_of(corner, 0.98))


def test_two_corners_with_the_same_doubt_keep_it():
    jack, queen = (CARDS.index(parse_card(name)) for name in ("JS", "QS"))
    corner = sure_of(jack, 0.85) + sure_of(queen, 0.15)
    assert 0.14 < of_both_corners(corner, corner)[queen] < 0.15
    assert of_both_corners(corner, sure_of(jack, 0.98))[jack] > 0.999


def test_the_letters_at_a_table_say_what_a_v_is_and_change_no_other():
    tables = [{"R": 15, "D": 15}, {"R": 2, "D": 3}, {}, {"R": 4, "H": 4}, {"H": 2, "B": 1}]
    long_french, french, unknown, mixed, dutch = (meanings(seen)["V"]["Q"] for seen in tables)
    assert long_french < 0.03 < 0.09 < french < unknown < 0.4 < mixed < 0.6 < dutch < 0.91
    assert all(meanings(seen)["B"]["J"] == meanings(seen)["D"]["Q"] == 1 for seen in tables)


def test_a_court_of_any_suit_conflicts_with_a_number_and_with_no_court():
    court = np.array([card.rank in ("J", "Q", "K") for card in CARDS]) / 12
    four, queen = (sure_of(CARDS.index(parse_card(name))) for name in ("4H", "QH"))
    assert conflict(four, court) > 0.99 and conflict(queen, court) == 0
