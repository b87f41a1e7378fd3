"""Plays sound. These functions run in a worker, which does without NumPy."""

import io
import threading
import time
from typing import Any

from referee.devices import soundcard
from referee.errors import RefereeError


class Playback:
    def __init__(self, device: soundcard.Device, sound: bytes, rate: float, channels: int) -> None:
        self._unplayed, self.finished = io.BytesIO(sound), threading.Event()
        callbacks = {"callback": self._fill, "finished_callback": self.finished.set}
        self.stream = soundcard.portaudio().RawOutputStream(
            rate, 0, device["index"], channels, "int16", **callbacks
        )

    def _fill(self, buffer: Any, *_: object) -> None:
        piece = self._unplayed.read(len(buffer))
        buffer[:] = piece.ljust(len(buffer), b"\0")
        if not piece:
            raise soundcard.portaudio().CallbackStop


_playing: list[Playback] = []


def find(wanted: str) -> tuple[str, float, int]:
    """Lists the devices afresh, and returns the loudspeaker's full name, rate and channels."""
    soundcard.rescan_devices()
    device = soundcard.find_device(wanted, "output")
    return device["name"], device["default_samplerate"], min(2, device["max_output_channels"])


def start(wanted: str, sound: bytes, rate: float, channels: int) -> tuple[float, float]:
    """Starts to play 16-bit sound. Returns when it began, and the loudspeaker's latency."""
    sounddevice, device = soundcard.portaudio(), soundcard.find_device(wanted, "output")
    try:
        playback = Playback(device, sound, rate, channels)
        began = time.monotonic()
        playback.stream.start()
    except sounddevice.PortAudioError as error:
        raise RefereeError(f"Cannot open '{device['name']}': {error.args[0]}.") from None
    _playing.append(playback)
    return began, playback.stream.latency


def stop(at_once: bool) -> None:
    playback = _playing.pop()
    if not at_once:
        playback.finished.wait()
    playback.stream.close()
