"""Learning a table, and an unusual deck."""

import cv2
import numpy as np
import pytest

from referee.devices.recorder import Recorder
from referee.domain.cards import DECK, parse_card
from referee.domain.observations import SURE_OF_A_CARD
from referee.runtime.live_game import card_reader
from referee.storage.table_profile import default_profile_file, load_profile
from referee.vision import picture_check, stock
from referee.vision.calibration import HANDS_AWAY, NO_STOCK, Calibration
from referee.vision.card_odds import CARDS
from referee.vision.geometry import Box, apart
from referee.vision.learned_deck import Example, LearnedDeck
from referee.vision.reader import CardReader
from referee.vision.taught_deck import TaughtDeck
from simulator import fidgets
from simulator.deck import DUTCH, FRENCH, Deck
from simulator.lens import Lens
from simulator.motion import Grip
from simulator.renderer import Renderer
from simulator.scene import Scene
from simulator.stage import STOCK, Appearance
from tests.support.helpers import referee, refusal
from tests.support.pictures import PLAYERS, calibration_scene, photograph


def calibrated(scene, reader, seconds=11):
    said = []
    steps = Calibration(PLAYERS, reader, said.append)
    for frame in Renderer(scene).frames(seconds):
        steps.see(frame.picture, frame.at)
    return steps.profile, said


def record_video(scene, seconds, file):
    recorder = Recorder(file)
    for frame in Renderer(scene, grain=1).frames(seconds):
        recorder.capture(frame)
    recorder.close()


def assert_fits(profile, scene):
    picture, camera = Renderer(scene).picture(0), scene.cameras.latest
    assert all(apart(profile.seats[name], seat) < 30 for name, seat in scene.seats.items())
    for zone, place in ((profile.zones.pile, 0), (profile.zones.stock, STOCK)):
        assert Box(*zone).grown(-0.25).holds(camera.pixel(place), picture)
    assert profile.mirrored == scene.appearance.mirrored


@pytest.mark.parametrize(
    "appearance", [{"table": "felt", "tilt": 40}, {"table": "linen", "mirrored": True}]
)
def test_it_finds_the_pile_the_stock_the_seats_and_a_mirror(reader, appearance):
    profile, said = calibrated(scene := calibration_scene(**appearance), reader)
    assert_fits(profile, scene)
    complaints = {NO_STOCK, picture_check.TOO_SMALL, picture_check.TOO_DARK, picture_check.BLURRED}
    assert not complaints & set(said)


def test_a_short_touch_counts_though_the_picture_is_slow(reader):
    profile, _ = calibrated(scene := calibration_scene(lens=Lens(rate=2.5)), reader, seconds=12)
    assert_fits(profile, scene)


def test_fingers_that_wait_on_the_card_are_answered_and_seat_only_one_player(reader):
    scene = calibration_scene(every=5, touch=4)
    _, said = calibrated(scene, reader, seconds=6.9)
    assert said[-2:] == ["Ann, touch the face-up card.", "Ben, touch the face-up card."]


def test_the_next_player_is_seated_though_the_last_has_yet_to_let_go(reader):
    profile, _ = calibrated(scene := calibration_scene(every=1.5, touch=1.2), reader)
    assert_fits(profile, scene)


@pytest.mark.parametrize("finger", [0, 2.5])
def test_nobody_is_seated_by_the_king_itself_or_by_the_hand_that_laid_it(reader, finger):
    scene = Scene(PLAYERS, Appearance(size=(960, 540), card_width=90))
    scene.play(
        0.6, "Ann", parse_card("KH"), grip=Grip.CORNER if finger else Grip.FLAT, finger=finger
    )
    steps = Calibration(PLAYERS, reader, lambda _: None)
    for frame in Renderer(scene).frames(2.5 + finger):
        steps.see(frame.picture, 4 * frame.at)  # as from a camera that stalls
    assert steps.asked == "Ann, touch the face-up card."


def test_a_stock_that_it_cannot_make_out_is_left_for_the_first_draw(reader, monkeypatch):
    monkeypatch.setattr(stock, "stacks_beside", lambda *_: [])
    profile, said = calibrated(calibration_scene(), reader)
    assert NO_STOCK in said and profile.zones.stock is None and len(profile.seats) == 4


@pytest.mark.parametrize(
    ("appearance", "advice"),
    [
        ({"card_width": 58}, picture_check.TOO_SMALL),
        ({"light": 0.25}, picture_check.TOO_DARK),
        ({"blur": 1.7}, picture_check.BLURRED),
    ],
)
def test_it_says_what_is_wrong_with_the_picture(reader, appearance, advice):
    assert advice in calibrated(calibration_scene(**appearance), reader, seconds=3)[1]


def test_a_profile_from_a_video_is_found_by_play(tmp_path):
    record_video(scene := calibration_scene(), 11, tmp_path / "table.mp4")
    video = ["--video", tmp_path / "table.mp4"]
    asked = referee("calibrate", "--players", ",".join(PLAYERS), *video).stdout
    assert "Dee, touch the face-up card." in asked
    assert_fits(load_profile(None), scene)
    done = referee("play", *video, "--mute")
    assert "The first card is K♥" in done.stdout and "calibrate" not in done.stderr
    assert "Eve, touch" in refusal("calibrate", "--players", "Ann,Ben,Cy,Dee,Eve", *video)
    assert_fits(load_profile(None), scene)


def test_an_unusual_deck_is_read_once_it_is_taught(reader, tmp_path):
    odd = Deck(letters="N23456789TFPM")
    scene = Scene(PLAYERS, Appearance(size=(800, 450), card_width=115, deck=odd))
    for place, card in enumerate(DECK):
        scene.play(1 + 1.6 * place, "Ann", card)
    scene.profile.save(default_profile_file())
    record_video(scene, 1.5 + 1.6 * len(DECK), tmp_path / "deck.mp4")
    assert "I know this deck now." in referee("teach", "--video", tmp_path / "deck.mp4").stdout

    def verdicts(card_model, deck):
        """Whether each lettered card that was read is right, and how many were sure."""
        cards = [card for card in DECK if card.rank in "AJQK"]
        tops = [card_model.read(photograph(deck.face(card), turn=2)).top for card in cards]
        read = [(top, card) for top, card in zip(tops, cards, strict=True) if top]
        sure = [top.confidence > SURE_OF_A_CARD for top, _ in read]
        return [top.card == card for top, card in read], sum(sure)

    assert verdicts(reader, odd)[0].count(True) <= 8
    taught, sure = verdicts(card_reader(load_profile(None)), odd)
    assert all(taught) and sure >= 14
    assert all(verdicts(card_reader(load_profile(None)), FRENCH)[0])  # whose R is like that P
    ordinary = card_reader(load_profile(None)).read(photograph(Deck().face(parse_card("7S"))))
    assert ordinary.top.card == parse_card("7S")
    pictures = {"odd.png": odd.face(parse_card("QH")), "v.png": DUTCH.face(parse_card("QH"))}
    for name, face in pictures.items():
        cv2.imwrite(str(tmp_path / name), photograph(face))
    seen = referee("see", *(tmp_path / name for name in pictures)).stdout
    assert "odd.png: QH" in seen and "v.png: unsure" in seen


def test_a_correction_casts_doubt_on_another_deck_s_match_with_a_taught_card(reader):
    def indices(picture):
        return [one.detection.patch(picture) for one in reader.read(picture).faces[0].indices]

    queen, jack = parse_card("QH"), photograph(FRENCH.face(parse_card("JH")))
    patches = indices(photograph(DUTCH.face(queen)))
    taught = CardReader(TaughtDeck(np.array(patches), np.full(2, CARDS.index(queen))))
    assert taught.read(jack).faces[0].confidence > SURE_OF_A_CARD
    taught.learned = LearnedDeck(tuple(Example(patch, "J") for patch in indices(jack)))
    assert taught.read(jack).faces[0].confidence < SURE_OF_A_CARD


def test_a_hand_that_stays_on_the_king_is_asked_to_leave(reader):
    scene, said = Scene(PLAYERS, Appearance(size=(960, 540), card_width=90)), []
    scene.play(0.6, "Ann", parse_card("KH"), grip=Grip.FLAT)
    fidgets.touch(scene, 1.7, "Ben", 12, 0j)
    steps = Calibration(PLAYERS, reader, said.append)
    for frame in Renderer(scene).frames(11):
        steps.see(frame.picture, frame.at)
    assert said[-1] == HANDS_AWAY
