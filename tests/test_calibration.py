"""Learning a table, and an odd deck."""

import pytest

from referee.cards import DECK, parse_card
from referee.devices.recorder import Recorder
from referee.refereeing import card_reader
from referee.simulator.deck import Deck
from referee.simulator.film import Film
from referee.simulator.stage import Gesture, Look, Stage
from referee.table import default_profile_file, load_profile
from referee.vision import survey
from referee.vision.calibration import TOUCH_THE_STOCK, Calibration
from referee.vision.geometry import Box, apart
from tests.helpers import referee, refusal
from tests.test_reader import photograph

PLAYERS = ("Ann", "Ben", "Cy", "Dee")


def routine(touch_the_stock=False, **look):
    stage = Stage(PLAYERS, Look(**{"size": (960, 540), "card_width": 105} | look))
    stage.play(0.6, "Ann", parse_card("KH"))
    if touch_the_stock:
        stage.hover(3, "Ann", 0.4, over_stock=True)
    for place, player in enumerate(PLAYERS):
        stage.hover(5 + 2 * place, player, 0.4)
    return stage


def calibrated(stage, reader):
    said = []
    calibration = Calibration(PLAYERS, reader, said.append)
    for frame in Film(stage).frames(13):
        calibration.see(frame.picture, frame.at)
    return calibration.profile, said


def filmed(stage, seconds, file):
    recorder = Recorder(file)
    for frame in Film(stage, grain=1).frames(seconds):
        recorder.capture(frame)
    recorder.close()


def assert_fits(profile, stage):
    picture = Film(stage).picture(0)
    assert all(apart(profile.seats[name], seat) < 12 for name, seat in stage.seats.items())
    for zone, centre in (
        (profile.zones.pile, stage.pile_centre),
        (profile.zones.stock, stage.stock.centre),
    ):
        assert Box(*zone).grown(-0.25).holds((centre.real, centre.imag), picture)
    assert profile.mirrored == stage.look.mirrored


@pytest.mark.parametrize("look", [{"table": "felt"}, {"table": "linen", "mirrored": True}])
def test_it_finds_the_pile_the_stock_the_seats_and_a_mirror(reader, look):
    profile, said = calibrated(stage := routine(**look), reader)
    assert_fits(profile, stage)
    assert not {TOUCH_THE_STOCK, survey.TOO_SMALL, survey.TOO_DARK, survey.BLURRED} & set(said)


def test_a_hand_that_fidgets_at_the_edge_does_not_hold_it_up(reader):
    stage = routine()
    stage.gestures.append(Gesture("Ben", 0, 20, 90 + 430j, -500 + 600j, tremor=0.2))
    assert_fits(calibrated(stage, reader)[0], stage)


def test_a_stock_that_it_cannot_find_is_pointed_out(reader, monkeypatch):
    monkeypatch.setattr(survey, "find_stock", lambda *_: None)
    profile, said = calibrated(stage := routine(touch_the_stock=True), reader)
    assert TOUCH_THE_STOCK in said
    assert_fits(profile, stage)


@pytest.mark.parametrize(
    ("look", "advice"),
    [
        ({"card_width": 62}, survey.TOO_SMALL),
        ({"light": 0.25}, survey.TOO_DARK),
        ({"blur": 1.7}, survey.BLURRED),
    ],
)
def test_it_says_what_is_wrong_with_the_picture(reader, look, advice):
    assert advice in calibrated(routine(**look), reader)[1]


def test_a_profile_from_a_video_is_found_by_play(tmp_path):
    filmed(stage := routine(), 13, tmp_path / "table.mp4")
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
        stage.play(1.5 + 1.8 * place, "Ann", card)
    stage.profile.save(default_profile_file())
    filmed(stage, 2 + 1.8 * len(DECK), tmp_path / "deck.mp4")
    assert "I know this deck now." in referee("teach", "--video", tmp_path / "deck.mp4").stdout

    def verdicts(by):
        cards = [card for card in DECK if card.rank in "AJQK"]
        tops = [by.look(photograph(dutch.face(card), turn=2)).top for card in cards]
        return [top and top.card == card for top, card in zip(tops, cards, strict=True)]

    assert verdicts(reader).count(True) <= 8
    taught = verdicts(card_reader(load_profile(None)))
    assert False not in taught and taught.count(True) >= 14
