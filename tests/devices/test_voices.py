"""The system's voice on a Mac and on Windows, and what happens when a voice fails."""

import shlex
import sys
from contextlib import closing
from types import SimpleNamespace

import pytest

from referee.devices import synthesis
from referee.devices.clock import Clock
from referee.devices.phrasebook import Phrasebook
from referee.devices.synthesis import VOICE_RATE
from referee.devices.voice import open_voice
from referee.errors import RefereeError
from referee.runtime.doctor import check_voice
from tests.support.helpers import ROOT, until

PLATFORMS = {"say": "darwin", "powershell": "win32"}


@pytest.fixture
def install(tmp_path, monkeypatch, loudspeakers):
    """Makes the program the only voice. Its first calls have the outcomes that are given."""
    loudspeakers.connect("Speakers")

    def install(program, *outcomes):
        stand_in = [
            sys.executable,
            "-IS",
            ROOT / "tests/support/system_voice.py",
            tmp_path,
            program,
        ]
        (tmp_path / program).write_text(f'#!/bin/sh\nexec {shlex.join(map(str, stand_in))} "$@"')
        (tmp_path / program).chmod(0o755)
        (tmp_path / "outcomes.txt").write_text("\n".join(outcomes))
        monkeypatch.setenv("PATH", str(tmp_path))
        monkeypatch.setattr(synthesis, "sys", SimpleNamespace(platform=PLATFORMS[program]))

    return install


@pytest.mark.parametrize("program", PLATFORMS)
def test_the_system_voice_is_given_any_name_as_plain_text(install, tmp_path, program):
    install(program)
    phrase = "-v Zoë's Łukasz"
    phrasebook = Phrasebook(pytest.fail)
    assert len(phrasebook.speech(f"{phrase} [[volm 0]]")) == pytest.approx(VOICE_RATE / 10, abs=2)
    assert (tmp_path / "said.txt").read_text("utf-8").split() == [*phrase.split(), "volm", "0"]
    assert f"spoke with {program}" in check_voice("")


def test_one_failed_call_loses_nothing(install):
    install("powershell", "error")
    assert len(Phrasebook(pytest.fail).speech("One card."))


def test_a_phrase_that_could_not_be_said_is_spoken_the_next_time(install):
    install("say", "error", "error")
    notices = []
    with closing(open_voice("", Clock(), notices.append)) as voice:
        voice.say("One card.")
        until(lambda: notices)
        assert not voice.take_played()
        voice.say("One card.")
        [played] = until(voice.take_played)
    assert played.spoke.text == "One card."
    assert len(notices) == 1 and "The say voice failed: No voice installed" in notices[0]


def test_another_voice_takes_over_and_the_first_returns_when_that_fails(monkeypatch):
    broken, notices = {"first"}, []

    def voice(name):
        return name, lambda _phrase: [] if name in broken else [name]

    monkeypatch.setattr(
        "referee.devices.phrasebook.synthesisers", lambda _: map(voice, ["first", "second"])
    )
    phrasebook = Phrasebook(notices.append)
    assert phrasebook.speech("Ann") == ["second"]
    broken = {"second"}
    assert phrasebook.speech("Ben") == ["first"]
    assert notices[0] == "The first voice failed: it wrote silence. Using second."


@pytest.mark.parametrize(
    ("outcome", "cause"),
    [
        ("silence", "it wrote silence"),
        ("dither", "it wrote silence"),
        ("header", "it wrote silence"),
        ("empty", "it wrote no sound"),
        ("no file", "it wrote no sound"),
        ("error", "No voice installed"),
    ],
)
def test_a_voice_that_makes_no_sound_fails_the_doctor(install, outcome, cause):
    install("say", outcome, outcome)
    with pytest.raises(RefereeError, match=f"The say voice failed: {cause}"):
        check_voice("")
