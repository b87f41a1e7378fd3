"""The card model, on the simulator's decks."""

import cv2
import numpy as np
import pytest

from referee.domain.cards import DECK, JOKER, Card, parse_card
from referee.errors import RefereeError
from referee.vision import indices
from referee.vision.faces import SURE
from referee.vision.indices import Detection
from referee.vision.landmarks import Landmark, LandmarkFinder
from referee.vision.networks import Network
from referee.vision.patches import WIDENED
from simulator.deck import Deck
from simulator.painting import card_corners, paint_card, table_top
from tests.support.helpers import json_lines, referee
from tests.support.pictures import photograph


@pytest.mark.parametrize(
    "deck",
    [Deck(), Deck(four_corners=True), Deck(jumbo=True)],
    ids=["plain", "four-corner", "jumbo"],
)
def test_a_whole_deck_is_read_at_any_turn_with_no_card_wrong(reader, deck):
    cards = [*DECK, Card(JOKER)]
    tops = [
        reader.read(photograph(deck.face(card), turn=place)).top for place, card in enumerate(cards)
    ]
    assert all(top is None or top.card == card for top, card in zip(tops, cards, strict=True))
    assert sum(top is not None for top in tops) >= 51
    assert tops[-1]


def test_the_top_of_a_pile_is_told_from_the_cards_beneath(reader):
    cards = [parse_card(text) for text in ("2C", "KD", "7H")]
    view = reader.read(photograph(*map(Deck().face, cards)))
    assert view.top.card == cards[-1]
    assert len(view.cards) > 1 and set(view.cards) <= set(cards)


@pytest.mark.parametrize("turn", [0.7, 1.55])
def test_the_two_ends_of_a_court_card_s_picture_are_no_joker(reader, turn):
    queen, picture = parse_card("QD"), table_top("slate", (400, 400), np.random.default_rng(0))
    paint_card(picture, Deck().face(queen), card_corners(200 + 200j, turn, 130))
    assert reader.read(picture).cards == [queen]


def test_a_back_or_a_bare_table_is_no_card(reader):
    assert reader.read(photograph(Deck().back())).cards == []
    assert reader.read(photograph(table="linen")).cards == []


def test_two_indices_that_disagree_give_no_top_card(reader):
    face = Deck().face(parse_card("6H")).copy()
    face[175:] = Deck().face(parse_card("8H"))[175:]
    assert reader.read(photograph(face)).top is None


@pytest.mark.parametrize("suit", "HD")
def test_a_red_suit_in_black_ink_is_never_taken_for_a_black_suit(reader, suit):
    for turn, card in enumerate(card for card in DECK if card.suit == suit):
        in_black_ink = cv2.cvtColor(Deck().face(card)[..., 1], cv2.COLOR_GRAY2BGR)
        top = reader.read(photograph(in_black_ink, turn=turn)).top
        assert top is None or top.card == card


def test_a_damaged_model_names_its_remedy(tmp_path):
    (tmp_path / "reader.onnx").write_bytes(b"not a model")
    with pytest.raises(RefereeError, match="Install referee again"):
        Network("reader", tmp_path)


def test_see_prints_each_picture_in_order_and_draws_on_a_copy(tmp_path):
    files = [tmp_path / "é.png", tmp_path / "bare.png"]
    for file, faces in zip(files, ([Deck().face(parse_card("10H"))], []), strict=True):
        file.write_bytes(cv2.imencode(".png", photograph(*faces))[1].tobytes())
    lines = json_lines(referee("see", *files, "--json", "--overlay", tmp_path / "drawn"))
    assert [(line["top"], line["cards"]) for line in lines] == [("10H", ["10H"]), (None, [])]
    drawn = cv2.imdecode(np.fromfile(tmp_path / "drawn/é.read.jpg", np.uint8), cv2.IMREAD_COLOR)
    assert cv2.inRange(drawn, (20, 170, 0), (110, 230, 90)).sum() > 255 * 200


def test_a_second_reading_widens_an_index():
    ink = np.full((100, 100, 3), 255, np.uint8)
    ink[40:60, 45:55] = 0
    detection = Detection((49.5, 49.5), (0, -1), 36)
    shapes = [
        np.divide(*cv2.boundingRect(np.uint8(patch[..., 0] < 128))[2:])
        for patch in (detection.patch(ink), detection.widened_patch(ink))
    ]
    assert shapes == pytest.approx([0.5, 0.5 * WIDENED], abs=0.05)


def test_a_second_reading_casts_doubt_on_a_first_that_was_sure_and_wrong(reader):
    first, second = (photograph(Deck().face(parse_card(name))) for name in ("10H", "6H"))
    landmarks = [Landmark(index, first, first, 0, 0, 0) for index in reader.read(first).top.indices]
    assert all(one.index.confidence > SURE for one in landmarks)
    LandmarkFinder(reader.index_reader).read_again(second, landmarks)
    assert not any(one.index.confidence > SURE for one in landmarks)


def test_a_large_picture_is_searched_in_bands_with_the_same_result(reader, monkeypatch):
    picture = np.tile(photograph(Deck().face(parse_card("4H")), turn=20), (2, 2, 1))
    in_bands = reader.index_reader.detect(picture, height=indices.BEST_HEIGHT)
    assert len(in_bands) >= 8 and picture[..., 0].size > 2 * indices.MOST_PIXELS
    monkeypatch.setattr(indices, "MOST_PIXELS", picture.size)
    whole = reader.index_reader.detect(picture, height=indices.BEST_HEIGHT)
    assert sorted(one.centre for one in in_bands) == sorted(one.centre for one in whole)
