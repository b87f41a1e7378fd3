"""The demo and other videos, through the command line."""

import json
import subprocess

import pytest

from referee.demo import SCRIPT
from referee.devices.recordings import ffmpeg
from tests.support.helpers import Running, json_lines, penalties, referee, refusal

VIDEO = SCRIPT.with_suffix(".mp4")
FOULS = [("Cy", "wrong-card"), ("Ann", "missing-phrase"), ("Ann", "out-of-turn")]
GAME = ["--players", "Ann,Ben,Cy", "--first", "Ann", "--hand", 3, "--mute", "--json"]
TABLE = ["--table", SCRIPT.with_suffix(".toml")]


def convert(target, *arguments, source=VIDEO, before=()):
    subprocess.run(ffmpeg(*before, "-i", str(source), *arguments, str(target)), check=True)
    return target


def test_the_demo_is_ruled_as_its_script_and_its_transcript_replays(tmp_path):
    lines = json_lines(referee("demo", "--json", "--out", tmp_path / "demo"))
    assert (penalties(lines[-1]), lines[-1]["winners"]) == (FOULS, ["Ben"])
    played = [line["cards"][0] for line in lines if line["type"] == "play"]
    assert played == "6H 6S KD 6C 10C 3C 5C 5D QD".split()
    drew = [line["player"] for line in lines if line["type"] == "draw"]
    assert drew == ["Cy", "Ann", "Ann", "Cy"]
    texts = [line.get("text", "") for line in lines]
    assert "Cy: wrong card. One card. Take it back." in texts
    assert any("shown and not spoken" in text for text in texts)

    (tmp_path / "demo.mao").write_text(
        referee("transcript", tmp_path / "demo", "--format", "mao").stdout
    )
    [judged] = json_lines(referee("judge", tmp_path / "demo.mao", "--json"))
    assert (judged["penalties"], judged["winners"]) == (lines[-1]["penalties"], ["Ben"])
    page = referee("transcript", tmp_path / "demo", "--format", "html").stdout
    assert page.count("data:image/jpeg") == page.count("data:audio/wav") >= 3
    assert page.count("% likely, or ") >= 3
    assert "already holds a session" in refusal("demo", "--mute", "--out", tmp_path / "demo")
    assert "has not played" in refusal("progress", "Ann", "--session", tmp_path / "demo")


def test_with_no_vosk_model_the_demo_has_the_same_winner_and_no_more_penalties(monkeypatch):
    pytest.importorskip("pocketsphinx", reason="it has no wheel for every Python")
    monkeypatch.delenv("REFEREE_SPEECH_MODEL")
    lines = json_lines(referee("demo", "--mute", "--json"))
    assert any("pocketsphinx" in line.get("text", "") for line in lines)
    assert lines[-1]["winners"] == ["Ben"]
    assert penalties(lines[-1]) in (FOULS, [FOULS[0], FOULS[2]])


def test_with_no_recogniser_the_demo_loses_only_the_phrases(tmp_path, monkeypatch):
    monkeypatch.delenv("REFEREE_SPEECH_MODEL")
    (tmp_path / "pocketsphinx.py").write_text("raise ModuleNotFoundError")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    lines = json_lines(referee("demo", "--mute", "--json"))
    texts = [line.get("text", "") for line in lines]
    assert any("REFEREE_OFFLINE" in text and "no speech" in text for text in texts)
    assert sum("I will not call speech" in text for text in texts) == 1
    assert "There is no speech recogniser." in texts and "I can hear again." not in texts
    assert (penalties(lines[-1]), lines[-1]["winners"]) == ([FOULS[0], FOULS[2]], ["Ben"])


def test_a_video_with_no_sound_loses_only_the_phrases(tmp_path):
    silent = convert(tmp_path / "v.mp4", "-t", "36", "-an", "-c", "copy")
    lines = json_lines(referee("play", *GAME, *TABLE, "--video", silent))
    assert any("no sound" in line.get("text", "") for line in lines)
    assert penalties(lines[-1]) == [FOULS[0], FOULS[2]]


def test_a_video_that_goes_silent_is_blamed_and_not_a_microphone(tmp_path):
    hushed = convert(tmp_path / "v.mp4", "-af", "volume=0:enable='gt(t,16)'", "-c:v", "copy")
    told = referee("play", *GAME, *TABLE, "--video", hushed).stdout
    assert "video's sound has gone silent" in told and "microphone" not in told


def test_with_no_profile_a_wrong_card_in_the_first_lap_is_called(tmp_path):
    short = convert(tmp_path / "v.mp4", "-t", "13", "-c", "copy")
    called = penalties(json_lines(referee("play", *GAME, "--video", short))[-1])
    assert called == [("Cy", "wrong-card")]


def test_a_phone_video_on_its_side_with_a_varying_frame_rate(tmp_path):
    filters = "select='lt(t,8)+not(mod(n,3))+not(mod(n,2))',transpose=1"
    encoding = ("-fps_mode", "vfr", "-preset", "ultrafast")
    side = convert(tmp_path / "side.mp4", "-t", "27", "-vf", filters, *encoding)
    phone = convert(
        tmp_path / "phone.mov", "-c", "copy", source=side, before=("-display_rotation", "90")
    )
    assert penalties(json_lines(referee("play", *GAME, *TABLE, "--video", phone))[-1]) == FOULS[:2]


def test_a_truncated_video_is_judged_as_far_as_it_goes(tmp_path):
    (tmp_path / "v.mp4").write_bytes(VIDEO.read_bytes()[: VIDEO.stat().st_size * 3 // 10])
    lines = json_lines(referee("play", *GAME, *TABLE, "--video", tmp_path / "v.mp4"))
    assert any("cut short" in line.get("text", "") for line in lines)
    assert penalties(lines[-1]) == FOULS[:1]


def test_a_recorded_session_replays_and_evidence_can_be_switched_off(tmp_path):
    short, first = convert(tmp_path / "v.mp4", "-t", "13", "-c", "copy"), tmp_path / "first"
    referee("play", *GAME, *TABLE, "--video", short, "--record", "--no-evidence", "--out", first)
    assert not (first / "evidence").exists()
    again = referee(
        "play", *GAME, "--table", first / "recording.toml", "--video", first / "recording.mp4"
    )
    assert penalties(json_lines(again)[-1]) == FOULS[:1]


def test_ctrl_c_ends_in_order(tmp_path):
    with Running("demo", "--mute", "--json", "--out", tmp_path / "demo") as demo:
        demo.expect("wrong card")
        assert demo.interrupt() == 0
        assert penalties(json.loads(demo.expect('"summary"')))[0] == FOULS[0]
    assert "wrong card" in referee("transcript", tmp_path / "demo").stdout


@pytest.mark.parametrize(
    ("arguments", "remedy"),
    [
        (
            ["play", "--players", "Ann,Ben", "--camera", "no such camera", "--mute"],
            "no camera called",
        ),
        (["play", "--players", "Ann,Ben", "--camera", "63", "--mute"], "--camera"),
        (["play", "--players", "Ann,Ben", "--video", SCRIPT, "--mute"], "not a video"),
        (["play", "--players", "Ann,Ben", "--table", SCRIPT, "--video", VIDEO], "game.mao:1"),
        (["play", "--players", "Ann,Ben", "--rules", "catalena"], "Did you mean 'catalina'?"),
        (["play", "--players", "Ann,Ben", "--first", "Cy"], "not playing"),
        (["play", "--players", "Ann"], "2 to 20 players"),
        (["play"], "--players"),
        (["play", "--resume"], "no session"),
        (["play", "--hand", "many"], "--hand"),
        (["play", "--decks", "two"], "--decks"),
        (["play", "--resume", "--decks", "0"], "value for '--decks'"),
        (["play", "--players", "Ann,Ben", "--decks", "11"], "value for '--decks'"),
        (["play", "--nonsense"], "--nonsense"),
        (["demo", "--mute", "--speech-model", "nowhere"], "Unzip"),
        (["see", SCRIPT], "not a picture"),
        (["judge", "nowhere.mao"], "Check the path"),
        (["hear", "--list", SCRIPT], "file,phrase"),
        (["rules", "add", "be nice"], "Try the shape of"),
    ],
    ids=lambda value: value if isinstance(value, str) else value[0],
)
def test_bad_input_gets_one_line_and_leaves_no_session(home, arguments, remedy):
    assert remedy in refusal(*arguments)
    assert not (home / "sessions").exists()
