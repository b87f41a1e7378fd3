"""Decks of other countries and colours, cards that mislead, and things that are no cards."""

import random
from dataclasses import replace

import cv2
import numpy as np
import pytest

from benchmarks.piles import PILES, film
from referee.domain.cards import DECK, JOKER, Card, parse_card
from referee.domain.observations import SURE_OF_A_CARD, Landed
from referee.storage.table_profile import TableProfile
from referee.vision import card_odds, picture_check
from referee.vision.patches import RANK_CLASSES, SUIT_CLASSES
from simulator.deck import BLACK, BLACK_DECK, DUTCH, FOUR_COLOUR, FRENCH, GERMAN, Deck
from simulator.lens import Lens
from tests.support.pictures import photograph
from tests.support.scenes import PLAYERS, table

C = parse_card
SWEDISH, POLISH = Deck(letters=(*"E23456789T", "Kn", *"DK")), Deck(letters="A23456789TWDK")
CORNERS = np.s_[:92, :43], np.s_[-92:, -43:]


def with_the_indices_of(other, card):
    face = Deck().face(C(card)).copy()
    for corner in CORNERS:
        face[corner] = Deck().face(C(other))[corner]
    return face


def smeared(face):
    face = face.copy()
    for corner in CORNERS:
        face[corner] = cv2.GaussianBlur(face[corner], (0, 0), 8)
    return face


@pytest.mark.parametrize(
    "deck",
    [GERMAN, FRENCH, DUTCH, FOUR_COLOUR, BLACK_DECK, replace(GERMAN, jumbo=True), SWEDISH, POLISH],
    ids="German French Dutch four-colour black German-jumbo Swedish Polish".split(),
)
def test_the_usual_decks_need_no_teaching(reader, deck):
    cards = [card for card in DECK if deck.letters[card.order] != "V"] + [Card(JOKER)]
    tops = [reader.read(photograph(deck.face(card), turn=n)).top for n, card in enumerate(cards)]
    assert all(top is None or top.card == card for top, card in zip(tops, cards, strict=True))
    assert tops.count(None) <= 1


@pytest.mark.parametrize(("deck", "clue", "card"), [(FRENCH, "KH", "JH"), (DUTCH, "KH", "QH")])
def test_a_v_is_named_by_the_other_letters_but_is_not_soon_sure(watch, deck, clue, card):
    scene = table(deck=deck, card_width=95)
    for place, name in enumerate([card, clue, clue[0] + "S", card[0] + "S"]):
        scene.play(3 + 1.4 * place, PLAYERS[place], C(name))
    first, _, _, last = watch(scene, 8.8).of_kind(Landed)[2:]
    assert not first.sure and {C("JH"), C("QH")} <= set(first.odds[0])
    assert last.cards == (C(card[0] + "S"),) and not last.sure


@pytest.mark.parametrize("letters", ["FPM", "LNX", "UYG"])
def test_a_court_card_with_an_unknown_letter_is_never_sure(reader, letters):
    deck = Deck(letters="A23456789T" + letters)
    for turn, card in enumerate(card for card in DECK if card.rank in "JQK"):
        faces = reader.read(photograph(deck.face(card), turn=turn)).faces
        assert all(face.confidence < SURE_OF_A_CARD for face in faces), card


def test_a_picture_does_not_make_the_nearest_known_letter_sure():
    ranks, clubs = np.zeros((1, len(RANK_CLASSES))), np.eye(4)[[SUIT_CLASSES.index("C")]]
    ranks[0, [RANK_CLASSES.index("Q"), RANK_CLASSES.index("10")]] = 0.75, 0.25
    [index] = card_odds.of_indices(ranks, clubs)
    picture = np.array([card in map(C, ("JC", "QC", "KC")) for card in card_odds.CARDS]) / 3
    odds, _ = card_odds.with_the_face(card_odds.of_both_corners(index, index), picture, covered=0)
    assert card_odds.CARDS[odds.argmax()] == C("QC") and odds.max() < SURE_OF_A_CARD


@pytest.mark.parametrize(
    ("indices", "card"), [("8H", "10H"), ("6S", "6C"), ("QD", "10D"), ("AC", "2C")]
)
def test_a_card_whose_indices_and_face_disagree_is_unsure(reader, indices, card):
    view = reader.read(photograph(with_the_indices_of(indices, card)))
    assert view.top is None and any(face.whole for face in view.faces)


def test_a_card_with_no_face_to_read_is_named_but_never_sure(reader):
    face = Deck().face(C("8S")).copy()
    face[30:-30, 44:-44] = face[0, 0]
    top = reader.read(photograph(face)).top
    assert top.card == C("8S") and top.confidence < SURE_OF_A_CARD


def test_modern_courts_with_no_suit_sign_in_their_pictures_are_mostly_sure(reader):
    courts, sure = [card for card in DECK if card.rank in "JQK"], 0
    for card in courts:
        face = Deck().face(card).copy()
        face[38:96, 46:99] = face[-96:-38, -99:-46] = face[0, 0]
        faces = reader.read(photograph(face, turn=DECK.index(card))).faces
        top = max(faces, key=lambda one: one.top_weight)
        assert top.card == card and top.pips.sum() > 0.3
        sure += top.confidence > SURE_OF_A_CARD
    assert sure > len(courts) / 2


def test_an_ace_of_spades_in_a_wreath_is_sure(reader):
    face = Deck().face(C("AS")).copy()
    face[95:255, 55:195] = cv2.resize(face[143:207, 97:153], (140, 160))
    for leaf in np.exp(1j * np.linspace(-1, 4.2, 17)) * 78 + (125 + 180j):
        cv2.circle(face, (round(leaf.real), round(leaf.imag)), 11, BLACK, 3)
    top = reader.read(photograph(face)).top
    assert top.card == C("AS") and top.is_confirmed and top.confidence > SURE_OF_A_CARD


def test_the_pips_carry_a_card_whose_indices_are_smeared(reader):
    cards = [card for card in DECK if card.rank not in "AJQK"]
    views = [reader.read(photograph(smeared(Deck().face(c)), turn=n)) for n, c in enumerate(cards)]
    read = [(view.top, card) for view, card in zip(views, cards, strict=True) if view.top]
    assert all(top.card == card for top, card in read)
    assert sum(top.corners.max() < 0.8 for top, _ in read) > len(cards) / 2


@pytest.mark.parametrize("text", ["HOW MANY ARE DEALT", "POKER 2 JQK", "10:48 AM", "JOKER"])
def test_lettering_is_no_card(reader, text):
    for place, (paper, ink) in enumerate([(250, 20), (10, 250)]):
        picture = np.full((300, 640, 3), paper, np.uint8)
        for row in (100, 140, 180):
            cv2.putText(picture, text, (30, row), 2 * place, 1.2, (ink,) * 3, 2 + place)
        assert reader.read(picture).cards == []


@pytest.mark.parametrize("number", "2789")
def test_another_game_s_card_is_no_card(reader, number):
    face = np.full_like(Deck().back(), 245)
    face[14:-14, 14:-14] = 40, 50, 215
    cv2.ellipse(face, (125, 175), (75, 125), 25, 0, 360, (245, 245, 245), -1)
    cv2.putText(face, number, (85, 215), 0, 4, (40, 50, 215), 12)
    for _ in range(2):
        cv2.putText(face, number, (24, 66), 0, 1.6, (245, 245, 245), 5)
        face = face[::-1, ::-1].copy()
    assert reader.read(photograph(face)).cards == []


def test_a_black_deck_is_found_and_followed_and_is_not_called_dark(watch, reader):
    scene = table(deck=BLACK_DECK, table="felt")
    scene.play(3.4, "Ben", C("KH"))
    scene.draw(5, "Cy")
    scene.play(6.6, "Dee", C("KS"))
    assert watch(scene, 8.2, profile=TableProfile()).moves == ["Ben KH", "Cy draws", "Dee KS"]
    picture = photograph(BLACK_DECK.face(C("4H")))
    assert picture_check.complaints_about(picture, picture_check.find_card(reader, picture)) == []


class Mixed(Deck):
    def face(self, card):
        return [GERMAN, FOUR_COLOUR, BLACK_DECK, Deck(jumbo=True)][card.order % 4].face(card)


def test_mixed_decks_on_one_pile(watch):
    scene, cards = table(deck=Mixed()), ["KH", "4D", "JD", "2C", "QC", "7S"]
    for place, card in enumerate(cards):
        scene.play(3 + 1.3 * place, PLAYERS[place % 4], C(card))
    assert [move.split()[1] for move in watch(scene, 11).moves] == cards


@pytest.mark.parametrize("seed", range(3))
def test_one_card_is_one_play_on_a_squared_pile_in_poor_video(watch, seed):
    poor = {"card_width": 64, "blur": 0.7, "lens": Lens(quality=20)}
    scene = table(seed=seed, is_squared=True, untidiness=0.04, **poor)
    numbers = [card for card in DECK if card.rank not in "AJQK59"]
    cards = random.Random(seed).sample(numbers, 7)
    for place, card in enumerate(cards):
        scene.play(3 + 1.2 * place, PLAYERS[place % 4], card)
    assert [one.cards for one in watch(scene, 12).of_kind(Landed)[2:]] == [(c,) for c in cards]


class Misprinted(Deck):
    """Its ten of hearts has the indices of the eight."""

    def face(self, card):
        return with_the_indices_of("8H", "10H") if card == C("10H") else super().face(card)


@pytest.mark.parametrize("untidiness", [0, 0.04, 0.2])
def test_a_misread_card_does_not_hide_the_card_that_it_was_taken_for(watch, untidiness):
    scene = table(deck=Misprinted(), is_squared=untidiness < 0.1, untidiness=untidiness)
    scene.play(3, "Ben", C("10H"))
    scene.play(6, "Cy", C("8H"))
    misread, next_card = watch(scene, 8).of_kind(Landed)[2:]
    assert not misread.sure and next_card.cards == (C("8H"),)


@pytest.mark.parametrize("after", [0.3, 0.6])
def test_a_misprinted_card_that_is_covered_at_once_is_not_sure(watch, after):
    scene = table(deck=Misprinted())
    scene.play(3, "Ben", C("10H"))
    scene.play(3 + after, "Dee", C("2C"))
    landed = watch(scene, 5.5).of_kind(Landed)[2:]
    assert C("2C") in landed[-1].cards
    assert not any(one.sure and C("8H") in one.cards for one in landed)


@pytest.mark.parametrize("seed", range(2))
def test_a_v_that_is_taken_for_a_jack_does_not_hide_the_real_jack(watch, seed):
    scene = table(deck=DUTCH, seed=seed, is_squared=True, untidiness=0.04)
    scene.play(3, "Ben", C("QH"))
    scene.play(5, "Cy", C("JH"))
    assert watch(scene, 7).moves[1:] == ["Cy JH"]


@pytest.mark.parametrize("seed", range(2))
def test_nor_does_it_when_a_third_card_covers_both_at_once(watch, seed):
    scene = table(deck=DUTCH, seed=seed)
    for place, (player, card) in enumerate([("Ben", "QH"), ("Dee", "JH"), ("Cy", "2C")]):
        scene.play(3 + 0.35 * place, player, C(card), finger=0.3)
    landed = watch(scene, 5.3).of_kind(Landed)[2:]
    assert [one.at for one in landed] == pytest.approx([3, 3.35, 3.7], abs=0.15)


def test_a_card_is_still_itself_once_it_is_read_by_another_name(reader):
    picture, dutch = photograph(DUTCH.face(C("QH"))), reader.fork()
    dutch.index_reader.note_letter("H")
    before, after = (
        max(r.read(picture).faces, key=lambda f: f.top_weight) for r in (reader, dutch)
    )
    assert (before.card, after.card) == (C("JH"), C("QH")) and after.is_like(before)


@pytest.mark.parametrize("blur", [0, 1.2])
def test_a_take_back_from_a_squared_pile_is_no_play(watch, blur):
    scene = table(deck=Deck(four_corners=True), is_squared=True, untidiness=0.03, blur=blur)
    scene.play(3, "Ben", C("4H"))
    scene.play(4.2, "Cy", C("JC"))
    scene.take_back(6, "Cy")
    assert watch(scene, 8.5).moves == ["Ben 4H", "Cy JC", "Cy lifts"]


def test_a_part_of_a_card_that_shows_between_fingers_is_no_card_beneath_it(reader):
    look = replace(PILES["a squared pile"], deck=FRENCH, seed=6)
    assert film(reader, look) == {"cards": 12, "right": 12}
