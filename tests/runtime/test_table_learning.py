"""A game at a table that was never calibrated, and `referee see` on its video."""

import json

import cv2
import pytest

from referee.devices.recordings import Video
from referee.storage.table_profile import TableProfile, default_profile_file, load_profile
from referee.vision.geometry import apart
from simulator.simulated_game import SimulatedGame
from simulator.stage import Appearance
from tests.support.helpers import json_lines, penalties, referee, refusal, script

EVENTS = (
    "5 flip 5H; 6.8 Ann plays 9H; 8.6 Ben plays 2H; 10.4 Cy draws; 12.2 Ann plays 2C;"
    "14 Ben plays KC; 15.8 Ann plays 3C; 17.8 take-back; 19.6 Ann draws; 21.4 Cy plays 6C; 23 end"
)
GAME = ["--rules", "core", "--players", "Ann,Ben,Cy", "--first", "Ann", "--mute", "--json"]
MOVES = ["Ann 9H", "Ben 2H", "Cy", "Ann 2C", "Ben KC", "Ann 3C", "Ann", "Cy 6C"]


@pytest.fixture(scope="module")
def video(tmp_path_factory):
    file = tmp_path_factory.mktemp("video") / "game.mp4"
    appearance = Appearance(size=(960, 540), card_width=85, tilt=40)
    SimulatedGame(script(EVENTS, rules="core"), appearance).record(file)
    return file


def moves(lines):
    made = [line for line in lines if line["type"] in ("play", "draw")]
    return [" ".join([line["player"], *line.get("cards", [])]) for line in made]


def notices(lines):
    return " ".join(line["text"] for line in lines if line["type"] == "notice")


def test_the_table_is_learned_said_and_saved(video, tmp_path):
    lines = json_lines(referee("play", *GAME, "--video", video, "--out", tmp_path / "out"))
    assert moves(lines) == MOVES and penalties(lines[-1]) == [("Ann", "out-of-turn")]
    for words in (
        "learn the seats from the first lap",
        "found the stock",
        "learned the seats: Ann at the",
        "is saved in",
    ):
        assert words in notices(lines)
    true, learned = load_profile(video.with_suffix(".toml")), load_profile(None)
    assert all(apart(learned.seats[name], seat) < 30 for name, seat in true.seats.items())

    journal = (tmp_path / "out/journal.jsonl").read_text().splitlines()
    last = [record for record in map(json.loads, journal) if record.get("what") == "landed"][-1]
    assert last["odds"][0]["6C"] > 0.9 and last["seats"]["Cy"] > 0.9 and last["no_move"] < 0.1

    saved = default_profile_file().read_text()
    again = json_lines(referee("play", *GAME, "--video", video))
    assert moves(again) == MOVES and "learn" not in notices(again)
    assert default_profile_file().read_text() == saved


def test_a_named_profile_that_lacks_a_player_is_left_as_it_was(video, tmp_path):
    profile = load_profile(video.with_suffix(".toml"))
    seats = {name: seat for name, seat in profile.seats.items() if name != "Ben"}
    profile.model_copy(update={"seats": seats}).save(named := tmp_path / "mine.toml")
    arguments = ["--video", video, "--table", named, "--out", tmp_path / "out"]
    lines = json_lines(referee("play", *GAME, *arguments))
    assert moves(lines) == MOVES and "I will place Ben" in notices(lines)
    assert load_profile(named).seats == seats and not default_profile_file().exists()
    assert set(load_profile(tmp_path / "out/learned-table.toml").seats) == {"Ann", "Ben", "Cy"}


def test_a_video_of_another_table_does_not_replace_the_saved_profile(video):
    TableProfile(seats={"Cy": 10, "Ben": 130, "Ann": 250}).save(default_profile_file())
    saved = default_profile_file().read_text()
    lines = json_lines(referee("play", *GAME, "--video", video))
    assert moves(lines) == MOVES and "in another order" in notices(lines)
    assert default_profile_file().read_text() == saved


def test_see_lists_what_lands_and_draws_it_on_a_copy(video, tmp_path):
    table = ["--table", video.with_suffix(".toml")]
    lines = json_lines(referee("see", video, *table, "--json", "--overlay", tmp_path / "drawn"))
    landed = [line for line in lines if line["type"] == "lands"]
    assert [f"{line['player']} {line['card']}" for line in landed[1:]] == [
        move for move in MOVES if " " in move
    ]
    times = [line["at"] for line in landed]
    assert times == pytest.approx([5, 6.8, 8.6, 12.2, 14, 15.8, 21.4], abs=0.4)
    assert [line["type"] for line in lines if line not in landed] == ["drawn", "lifted", "drawn"]
    *_, last = Video(tmp_path / "drawn/game.read.mp4").frames()
    green = cv2.inRange(last.picture, (0, 160, 0), (120, 255, 110))
    assert last.at > 22 and green.sum() > 255 * 200


def test_see_needs_no_profile_and_then_names_nobody(video):
    assert "9H lands\n" in referee("see", video).stdout


def test_see_refuses_a_file_that_is_not_a_video(tmp_path):
    (tmp_path / "game.mp4").write_text("not a film")
    assert "Save it again as MP4" in refusal("see", tmp_path / "game.mp4")
    assert "Check the path" in refusal("see", tmp_path / "nowhere.MOV")
