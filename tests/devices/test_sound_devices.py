"""Microphones and loudspeakers that come late, go and return."""

import os
import sys
from contextlib import closing
from types import SimpleNamespace

import numpy as np
import psutil
import pytest

from referee.devices import loudspeaker, soundcard
from referee.devices.clock import Clock
from referee.devices.loudspeaker import Loudspeaker
from referee.devices.microphone import Microphone
from referee.devices.synthesis import VOICE_RATE
from referee.domain.captures import Outage, Sound
from referee.errors import RefereeError
from tests.support.helpers import until

BEEP = (0.5 * np.sin(np.arange(VOICE_RATE // 5) / 4)).astype(np.float32)
LAPTOP, USB = "Speakers (Realtek Audio)", "Speakers (USB Conference Speakerphone)"


def beep(speaker):
    playing = speaker.start(BEEP)
    if playing:
        speaker.stop(at_once=False)
    return bool(playing)


def test_a_sound_card_that_is_absent_at_the_start_is_picked_up(sound_card):
    sound_card.unplug()
    notices = []
    with (
        closing(Microphone("", Clock())) as microphone,
        closing(Loudspeaker("", notices.append)) as speaker,
    ):
        [outage] = microphone.read()
        assert isinstance(outage, Outage) and "Plug one in" in outage.why
        assert not beep(speaker)
        sound_card.plug_in()
        until(lambda: any(isinstance(one, Sound) for one in microphone.read()))
        assert beep(speaker)
        until(lambda: any(one.samples.max() > 8000 for one in sounds_from(microphone)))
    assert notices == [
        "Rulings are shown and not spoken for now. No loudspeaker was found. Plug one in.",
        "Rulings are spoken again.",
    ]


def sounds_from(microphone):
    return [one for one in microphone.read() if isinstance(one, Sound) and len(one.samples)]


@pytest.mark.parametrize("wanted", ["USB", "0", USB])
def test_a_chosen_loudspeaker_is_waited_for_and_found_in_another_socket(
    loudspeakers, monkeypatch, wanted
):
    monkeypatch.setattr(loudspeaker, "LOOKS_EVERY", 0)
    moved, notices = USB.replace("(", "(2- "), []
    loudspeakers.connect(USB, LAPTOP)
    with closing(Loudspeaker(wanted, notices.append)) as speaker:
        for connected in ([USB, LAPTOP], [LAPTOP], [LAPTOP], [LAPTOP, moved]):
            loudspeakers.connect(*connected)
            speaker.keep_track()
            beep(speaker)
    assert loudspeakers.played() == [USB, moved]
    assert [notice.partition(".")[0] for notice in notices] == [
        "The loudspeaker has gone",
        "Rulings are spoken again",
    ]


def test_the_first_ruling_after_a_reconnection_is_spoken(loudspeakers):
    notices = []
    loudspeakers.connect(LAPTOP, USB)
    with closing(Loudspeaker("USB", notices.append)) as speaker:
        loudspeakers.connect(USB)
        assert beep(speaker)
    assert (loudspeakers.played(), notices) == ([USB], [])


def test_a_driver_that_crashes_costs_only_that_announcement(loudspeakers):
    notices = []
    loudspeakers.connect("One that crashes")
    with closing(Loudspeaker("", notices.append)) as speaker:
        assert not beep(speaker)
        loudspeakers.connect(LAPTOP)
        assert beep(speaker)
    assert "driver failed" in notices[0]


def test_the_worker_is_replaced_before_its_rescans_add_up(loudspeakers, monkeypatch):
    monkeypatch.setattr(loudspeaker, "LOOKS_EVERY", 0)
    loudspeakers.connect(LAPTOP)
    with closing(Loudspeaker("", pytest.fail)) as speaker:
        first = speaker._worker.call(os.getpid)
        for _ in range(soundcard.MOST_RESCANS):
            speaker.keep_track()
        assert not psutil.pid_exists(first) and beep(speaker)


def test_a_mistyped_loudspeaker_is_refused(loudspeakers):
    loudspeakers.connect(LAPTOP)
    with pytest.raises(RefereeError, match=r"no loudspeaker called 'Realtec'.*Realtek.*--speaker"):
        Loudspeaker("Realtec", print)


def test_a_worker_imports_nothing_from_the_users_folder(loudspeakers, tmp_path, monkeypatch):
    (tmp_path / "pickle.py").write_text("raise SystemExit")
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("PYTHONSAFEPATH", raising=False)
    monkeypatch.setattr(sys, "path", [folder for folder in sys.path if folder])
    loudspeakers.connect(LAPTOP)
    with closing(Loudspeaker("", print)) as speaker:
        assert beep(speaker)


def test_windows_offers_each_loudspeaker_once_and_as_it_is_now(loudspeakers, monkeypatch):
    monkeypatch.setitem(sys.modules, "sounddevice", None)  # so that the stand-in goes afterwards
    del sys.modules["sounddevice"]
    monkeypatch.setattr(soundcard, "sys", SimpleNamespace(platform="win32", modules=sys.modules))
    loudspeakers.connect(LAPTOP)
    assert soundcard.device_names()["output"] == {0: LAPTOP}
    loudspeakers.connect(USB, LAPTOP)
    assert soundcard.device_names()["output"] == {0: USB[:31], 1: LAPTOP}
