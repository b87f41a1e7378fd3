"""Records the microphone. These functions run in a worker, which does without NumPy."""

import queue
import time
from typing import Any

from referee.devices import soundcard
from referee.errors import RefereeError

BLOCKS_A_SECOND = 20
Block = tuple[float, bytes, bool]  # when it arrived, its float32 samples, and whether any were lost

_blocks: queue.SimpleQueue[Block] = queue.SimpleQueue()
_streams: list[Any] = []  # kept, or PortAudio would call a callback that has been freed


def start(wanted: str) -> tuple[str, float, int]:
    """Starts to record, and returns the microphone's full name, rate and channels."""
    soundcard.rescan_devices()
    sounddevice, device = soundcard.portaudio(), soundcard.find_device(wanted, "input")
    rate, max_channels = device["default_samplerate"], device["max_input_channels"]
    frames = int(rate / BLOCKS_A_SECOND)
    for channels in dict.fromkeys((min(2, max_channels), 1, max_channels)):
        try:
            stream = sounddevice.RawInputStream(
                rate, frames, device["index"], channels, "float32", callback=_keep
            )
            _streams.append(stream)
            stream.start()
            return device["name"], stream.samplerate, stream.channels
        except sounddevice.PortAudioError as error:
            cause = error.args[0]
    raise RefereeError(f"Cannot open the microphone '{device['name']}': {cause}. Choose another.")


def next_blocks() -> list[Block]:
    """All that have arrived, and at least one."""
    return [_blocks.get() for _ in range(max(1, _blocks.qsize()))]


def _keep(block: Any, _frames: int, _time: object, status: Any) -> None:
    _blocks.put((time.monotonic(), bytes(block), bool(status.input_overflow)))
