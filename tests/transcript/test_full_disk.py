"""A full disk loses no transcript unannounced, and an empty journal gets usable advice."""

import json
import re
import resource
import shlex
import subprocess
from contextlib import closing, contextmanager
from dataclasses import replace
from pathlib import Path

import pytest

from referee.console.main_loop import MainLoop
from referee.console.views import current_view
from referee.demo import demo_options
from referee.devices.synthesis import SystemVoice
from referee.domain.cards import parse_card
from referee.domain.events import Flip, Penalise
from referee.engine.setup import Setup
from referee.errors import RefereeError
from referee.game.plan import Plan
from referee.rules.loader import load_ruleset
from referee.runtime.live_game import LiveGame
from referee.speech.model import load_recogniser
from referee.transcript.archive import Archive
from referee.transcript.stored_session import StoredSession
from tests.support.helpers import COMMAND, SAMPLES, referee, refusal, standing
from tests.support.sessions import tap

PLAY = ["play", "--keyboard", "--players", "Ann,Ben"]
TYPED = "flip 5H\nAnn plays 9C\nAnn says thank you\n"


@contextmanager
def room_for(size):
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


def on_a_full_disk(disk, *arguments, temporary):
    """Runs the referee with a real file system at `disk` that has no room left."""
    disk.mkdir(exist_ok=True)
    fill = 'mount -t tmpfs -o size=4k none "$0" && head -c 4096 /dev/zero >"$0/filling"'
    command = shlex.join(["env", f"TMPDIR={temporary}", *COMMAND, *map(str, arguments)])
    return subprocess.run(
        ["unshare", "-rm", "sh", "-c", f"{fill} && {command}", disk],
        input=TYPED,
        capture_output=True,
        text=True,
    )


def new_session():
    return StoredSession.new(Plan(load_ruleset("catalina"), Setup(("Ann", "Ben"))))


def test_it_is_reported_once_and_caught_up_with():
    stored, entries = new_session(), []
    with room_for(100):
        stored.open([entries.append])
        for number in range(20):
            stored.session.say(str(number))
    stored.close()
    assert sum("game goes on" in getattr(entry, "text", "") for entry in entries) == 1
    lines = (stored.folder / "journal.jsonl").read_text().splitlines()
    assert [json.loads(line).get("text") for line in lines[-21:-1]] == [*map(str, range(20))]
    assert Archive(stored.folder).damage == ""
    assert stored.mishaps == []


@pytest.mark.parametrize("is_home", [False, True])
def test_quitting_saves_the_transcript_where_there_is_room(tmp_path, home, is_home):
    disk = home if is_home else tmp_path / "stick"
    more = ["--group", "Friday"] if is_home else ["--out", disk / "evening"]
    done = on_a_full_disk(disk, *PLAY, *more, temporary=tmp_path)
    assert done.returncode == 0, done.stderr
    folder = Path(re.search("The transcript is in (.*)", done.stderr)[1])
    assert f"No space left on device. I saved it in {folder} instead." in done.stderr
    assert folder.parent == (tmp_path if is_home else home / "sessions")
    assert ("The group lacks" in done.stderr) == is_home
    archive = Archive(folder)
    assert (standing(archive.rounds[0].game), archive.damage) == ([("Ann", "match")], "")


@pytest.mark.parametrize(("size", "lost"), [(0, "it is lost."), (10_000, "lost from 0:4")])
def test_with_room_nowhere_it_says_what_is_lost(home, size, lost):
    typed = "flip 5H\npause\n" + "".join(f"{40 + n / 100} Ann knocks\n" for n in range(100))
    with room_for(size):
        done = referee(*PLAY, typed=typed, status=2)
    assert lost in done.stderr and "The transcript is in" not in done.stderr
    assert "Ann: rounds won 0" in done.stdout
    assert len([*(home / "sessions").iterdir()]) == 1


def test_the_console_starts_on_a_full_disk_and_ends_with_the_scores_and_the_loss():
    with (
        room_for(1000),
        closing(MainLoop(LiveGame(new_session(), demo_options(mute=True), []))) as loop,
    ):
        tap(loop, {"action": "top", "card": "5H"})
        tap(loop, {"action": "penalise", "player": "Ben"})
        tap(loop, {"action": "stop"})
        result = current_view(loop, is_host=True)["result"]
    assert "it is lost" in result["warning"] and result["scores"][1]["penalties"] == 1
    assert [one.is_whole for one in loop.unsaved] == [False]


def test_a_recording_that_fails_hides_neither_the_scores_nor_the_lost_transcript():
    options = replace(demo_options(mute=True), record=True)
    with room_for(1000), closing(MainLoop(LiveGame(new_session(), options, []))) as loop:
        for _ in range(20):
            loop.step()
        tap(loop, {"action": "stop"})
        warning = current_view(loop, is_host=True)["result"]["warning"]
    assert "recording.mp4 stopped early" in warning and "Cannot write the transcript" in warning
    assert [one.is_whole for one in loop.unsaved] == [False]


@pytest.mark.parametrize("flags", [[], ["--json"]])
def test_a_log_on_a_full_disk_does_not_end_the_game(tmp_path, flags):
    command = [*COMMAND, *PLAY, *flags, "--out", tmp_path / "evening"]
    with Path("/dev/full").open("w") as full:
        done = subprocess.run(command, input=TYPED, stdout=full, stderr=subprocess.PIPE, text=True)
    assert done.returncode == 2 and "The transcript is in" in done.stderr
    assert done.stderr.endswith("No space left on device. Free some space on that disk.\n")
    assert "thank you" in (tmp_path / "evening/journal.jsonl").read_text()


def test_evidence_that_has_no_room_is_reported_once():
    stored, entries = new_session(), []
    with closing(LiveGame(stored, demo_options(mute=True), [entries.append])) as game:
        for _ in range(20):
            game.step()
        stored.session.apply(Flip(stored.session.now, parse_card("5H")))
        with room_for((stored.folder / "journal.jsonl").stat().st_size + 5000):
            for player in ("Ann", "Ben"):
                stored.session.apply(Penalise(stored.session.now, player))
    assert sum("no picture or sound" in getattr(entry, "text", "") for entry in entries) == 1


def test_a_voice_that_has_no_room_says_so(monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", None)
    with room_for(0), pytest.raises(RefereeError, match="free some space"):
        SystemVoice("espeak-ng")("Take it back.")


def test_a_speech_model_that_has_no_room_to_load_says_so():
    with room_for(0), pytest.raises(RefereeError, match="free some space"):
        load_recogniser(None, print)


def test_an_export_names_the_lack_of_space(tmp_path):
    export = ["transcript", SAMPLES / "session-2"]
    done = on_a_full_disk(tmp_path, *export, "--out", tmp_path / "a.md", temporary=tmp_path)
    with Path("/dev/full").open("w") as full:
        piped = subprocess.run([*COMMAND, *export], stdout=full, stderr=subprocess.PIPE, text=True)
    for one in (done, piped):
        assert one.returncode == 2
        assert one.stderr.endswith("No space left on device. Free some space on that disk.\n")


@pytest.mark.parametrize("content", ["", '{"type": "sess'])
def test_the_advice_on_a_journal_with_no_round_can_be_followed(home, content):
    (folder := home / "sessions/old").mkdir(parents=True)
    (folder / "journal.jsonl").write_text(content)
    assert "nothing is left" in refusal("transcript", folder)
    assert "Leave out --resume and --out" in refusal(*PLAY, "--resume", "--out", folder)
    if content:
        assert refusal(*PLAY, "--out", folder).endswith("Choose another --out.")
    else:
        assert "No session is saved" in referee("transcript").stderr
        assert "referee transcript" not in refusal("transcript", "--format", "md")
        referee(*PLAY, "--out", folder, typed=TYPED)
        assert standing(Archive(folder).rounds[0].game) == [("Ann", "match")]
