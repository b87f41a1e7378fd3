"""Plays sound, in a process of its own. It does without NumPy, to stay small."""

import io
import threading
import time
from typing import Any

from referee.devices import soundcard
from referee.devices.processes import serve
from referee.errors import RefereeError


def find(wanted: str) -> tuple[str, float, int]:
    """Lists the devices afresh, and returns the loudspeaker's full name, rate and channels."""
    soundcard.rescan_devices()
    device = soundcard.find_device(wanted, "output")
    return device["name"], device["default_samplerate"], min(2, device["max_output_channels"])


class Player:
    def start(self, wanted: str, sound: bytes, rate: float, channels: int) -> tuple[float, float]:
        """Starts to play 16-bit sound. Returns when it began, and the loudspeaker's latency."""
        sounddevice, device = soundcard.portaudio(), soundcard.find_device(wanted, "output")
        self._unplayed, self._finished = io.BytesIO(sound), threading.Event()
        callbacks = {"callback": self._fill, "finished_callback": self._finished.set}
        try:
            self._stream = sounddevice.RawOutputStream(
                rate, 0, device["index"], channels, "int16", **callbacks
            )
            began = time.monotonic()
            self._stream.start()
        except sounddevice.PortAudioError as error:
            raise RefereeError(f"Cannot open '{device['name']}': {error.args[0]}.") from None
        return began, self._stream.latency

    def stop(self, at_once: bool) -> None:
        if not at_once:
            self._finished.wait()
        self._stream.close()

    def _fill(self, buffer: Any, *_: object) -> None:
        piece = self._unplayed.read(len(buffer))
        buffer[:] = piece.ljust(len(buffer), b"\0")
        if not piece:
            raise soundcard.portaudio().CallbackStop


if __name__ == "__main__":
    player = Player()
    serve(find, player.start, player.stop)
