"""Learning a table, and an odd deck."""

import pytest

from referee.cards import DECK, parse_card
from referee.devices.recorder import Recorder
from referee.refereeing import card_reader
from referee.simulator.deck import Deck
from referee.simulator.film import Film
from referee.simulator.stage import STOCK, Look, Stage
from referee.table import default_profile_file, load_profile
from referee.vision import calibration, survey
from referee.vision.calibration import NO_STOCK, Calibration
from referee.vision.geometry import Box, apart
from tests.helpers import referee, refusal
from tests.test_reader import photograph

PLAYERS = ("Ann", "Ben", "Cy", "Dee")


def routine(**look):
    stage = Stage(PLAYERS, Look(**{"size": (960, 540), "card_width": 90} | look))
    stage.play(0.6, "Ann", parse_card("KH"))
    for place, player in enumerate(PLAYERS):
        stage.touch(3 + 2 * place, player, 0.4)
    return stage


def calibrated(stage, reader, seconds=11):
    said = []
    steps = Calibration(PLAYERS, reader, said.append)
    for frame in Film(stage).frames(seconds):
        steps.see(frame.picture, frame.at)
    return steps.profile, said


def filmed(stage, seconds, file):
    recorder = Recorder(file)
    for frame in Film(stage, grain=1).frames(seconds):
        recorder.capture(frame)
    recorder.close()


def assert_fits(profile, stage):
    picture, camera = Film(stage).picture(0), stage.cameras[0][1]
    assert all(apart(profile.seats[name], seat) < 30 for name, seat in stage.seats.items())
    for zone, place in ((profile.zones.pile, 0), (profile.zones.stock, STOCK)):
        assert Box(*zone).grown(-0.25).holds(camera.pixel(place), picture)
    assert profile.mirrored == stage.look.mirrored


@pytest.mark.parametrize(
    "look", [{"table": "felt", "tilt": 40}, {"table": "linen", "mirrored": True}]
)
def test_it_finds_the_pile_the_stock_the_seats_and_a_mirror(reader, look):
    profile, said = calibrated(stage := routine(**look), reader)
    assert_fits(profile, stage)
    assert not {NO_STOCK, survey.TOO_SMALL, survey.TOO_DARK, survey.BLURRED} & set(said)


def test_a_stock_that_it_cannot_make_out_is_left_for_the_first_draw(reader, monkeypatch):
    monkeypatch.setattr(calibration, "backs_beside", lambda *_: [])
    profile, said = calibrated(routine(), reader)
    assert NO_STOCK in said and profile.zones.stock is None and len(profile.seats) == 4


@pytest.mark.parametrize(
    ("look", "advice"),
    [
        ({"card_width": 58}, survey.TOO_SMALL),
        ({"light": 0.25}, survey.TOO_DARK),
        ({"blur": 1.7}, survey.BLURRED),
    ],
)
def test_it_says_what_is_wrong_with_the_picture(reader, look, advice):
    assert advice in calibrated(routine(**look), reader, seconds=3)[1]


def test_a_profile_from_a_video_is_found_by_play(tmp_path):
    filmed(stage := routine(), 11, tmp_path / "table.mp4")
    video = ["--video", tmp_path / "table.mp4"]
    assert (
        "Dee, touch the face-up card."
        in referee("calibrate", "--players", ",".join(PLAYERS), *video).stdout
    )
    assert_fits(load_profile(None), stage)
    done = referee("play", *video, "--mute")
    assert "The first card is K♥" in done.stdout and "calibrate" not in done.stderr
    assert "Eve, touch" in refusal("calibrate", "--players", "Ann,Ben,Cy,Dee,Eve", *video)
    assert_fits(load_profile(None), stage)


def test_an_odd_deck_is_read_once_it_is_taught(reader, tmp_path):
    dutch = Deck(letters="123456789TBVH")
    stage = Stage(PLAYERS, Look(size=(800, 450), card_width=115, deck=dutch))
    for place, card in enumerate(DECK):
        stage.play(1 + 1.6 * place, "Ann", card)
    stage.profile.save(default_profile_file())
    filmed(stage, 1.5 + 1.6 * len(DECK), tmp_path / "deck.mp4")
    assert "I know this deck now." in referee("teach", "--video", tmp_path / "deck.mp4").stdout

    def verdicts(by):
        cards = [card for card in DECK if card.rank in "AJQK"]
        tops = [by.look(photograph(dutch.face(card), turn=2)).top for card in cards]
        return [top and top.card == card for top, card in zip(tops, cards, strict=True)]

    assert verdicts(reader).count(True) <= 8
    taught = verdicts(card_reader(load_profile(None)))
    assert False not in taught and taught.count(True) >= 14
