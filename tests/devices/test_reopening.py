"""A device that fails is reported, and opened again."""

import time
from contextlib import closing
from functools import partial
from unittest.mock import Mock

import pytest

from referee.devices.camera import Camera
from referee.devices.camera_sources import Stream
from referee.devices.clock import Clock
from referee.devices.microphone import Microphone
from referee.domain.captures import Frame, Outage, Sound
from referee.errors import RefereeError
from simulator.simulated_game import SimulatedGame
from simulator.stage import Appearance
from tests.support.devices import StreamingCamera
from tests.support.helpers import script, until

APPEARANCE = Appearance(size=(800, 450), card_width=80)


def test_a_microphone_returns_each_time_that_the_sound_server_dies(sound_card):
    """Now and then, PortAudio's thread deadlocks or spins when it does."""
    clock = Clock()
    with closing(Microphone("", clock)) as microphone:
        for _ in range(2):
            sound_card.unplug()
            sound_card.plug_in()
            until(partial(has_sound_after, microphone, clock()))


def test_sound_that_the_game_has_gone_on_without_is_dropped(monkeypatch):
    """As when the referee alone is stopped for a while, and its worker records on."""
    now, block = time.monotonic(), bytes(4 * 800)
    answers = [[(now - 9, block, False), (now + 999, block, False)], RefereeError("It stalled.")]
    worker = Mock(**{"rescan.return_value": ("USB", 16_000, 1), "call.side_effect": answers})
    monkeypatch.setattr("referee.devices.microphone.SoundWorker", lambda _: worker)
    with closing(Microphone("", Clock())) as microphone:
        assert until(lambda: [*microphone.read()])[0].at > 0


def has_sound_after(microphone, at):
    return any(isinstance(one, Sound) and one.at > at for one in microphone.read())


def reports_a_freeze(capture):
    return isinstance(capture, Outage) and "frozen" in capture.why


@pytest.mark.real_time
def test_a_frozen_camera_is_reported_and_reopened(monkeypatch):
    monkeypatch.setattr(Stream, "frozen_after", 0.5)
    with StreamingCamera(SimulatedGame(script("1 end"), APPEARANCE).scene) as phone:
        phone.frozen = True
        with closing(Camera(phone.address, Clock())) as camera:
            until(lambda: any(map(reports_a_freeze, camera.read())))
            phone.frozen = False
            until(lambda: any(isinstance(one, Frame) for one in camera.read()))
