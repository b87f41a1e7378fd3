"""Records in a process of its own, and ends when the microphone stalls.

When a device or the sound server dies, PortAudio may deadlock or spin for ever. Ending the
process is the only way to stop it. A fresh one also sees devices that were plugged in since.
"""

import os
import pickle
import queue
import sys
import time
from typing import Any

from referee.devices import soundcard
from referee.errors import RefereeError

STALLED_AFTER = 3.0  # seconds
BLOCKS_A_SECOND = 20


def record(name: str) -> None:
    """Sends (name, rate, channels), and then (time, float32 bytes, overflowed) for each block."""
    blocks: queue.Queue[tuple[float, bytes, bool]] = queue.Queue()

    def on_block(block: Any, _frames: int, _time: object, status: Any) -> None:
        blocks.put((time.monotonic(), bytes(block), bool(status.input_overflow)))

    device = soundcard.find_device(name, "input")
    stream = _start_stream(device, on_block)
    _send((device["name"], stream.samplerate, stream.channels))
    while True:
        _send(blocks.get(timeout=STALLED_AFTER))


def _start_stream(device: dict[str, Any], callback: Any) -> Any:
    sounddevice = soundcard.portaudio()
    rate, max_channels = device["default_samplerate"], device["max_input_channels"]
    frames = int(rate / BLOCKS_A_SECOND)
    for channels in dict.fromkeys((min(2, max_channels), 1, max_channels)):
        try:
            stream = sounddevice.RawInputStream(
                rate, frames, device["index"], channels, "float32", callback=callback
            )
            stream.start()
            return stream
        except sounddevice.PortAudioError as error:
            cause = error.args[0]
    raise RefereeError(f"Cannot open the microphone '{device['name']}': {cause}. Choose another.")


def _send(message: object) -> None:
    pickle.dump(message, sys.stdout.buffer)
    sys.stdout.buffer.flush()


if __name__ == "__main__":
    try:
        record(sys.argv[1])
    except RefereeError as error:
        _send(error.message)
    finally:
        os._exit(1)  # an ordinary exit would wait for PortAudio
