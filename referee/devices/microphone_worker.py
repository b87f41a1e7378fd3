"""Waits for the microphone and records it, in a process of its own that ends when it stalls."""

import os
import queue
import sys
import time
from typing import Any

from referee.devices import soundcard
from referee.devices.processes import send
from referee.errors import RefereeError

STALLED_AFTER = 3.0  # seconds
LOOKS_EVERY = 2.0  # seconds, while there is no microphone
BLOCKS_A_SECOND = 20


def record(name: str) -> None:
    """Sends why it cannot record, as often as it tries, and then (name, rate, channels).

    After that, it sends (time, float32 bytes, overflowed) for each block.
    """
    blocks: queue.Queue[tuple[float, bytes, bool]] = queue.Queue()

    def on_block(block: Any, _frames: int, _time: object, status: Any) -> None:
        blocks.put((time.monotonic(), bytes(block), bool(status.input_overflow)))

    for _ in range(soundcard.MOST_RESCANS):
        try:
            device = soundcard.find_device(name, "input")
            stream = _start_stream(device, on_block)
            break
        except RefereeError as error:
            send(error.message)
            time.sleep(LOOKS_EVERY)
            soundcard.rescan_devices()
    else:
        return  # a new worker goes on looking
    send((device["name"], stream.samplerate, stream.channels))
    while True:
        send(blocks.get(timeout=STALLED_AFTER))


def _start_stream(device: soundcard.Device, callback: Any) -> Any:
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


if __name__ == "__main__":
    try:
        record(sys.argv[1])
    finally:
        os._exit(1)  # an ordinary exit would wait for PortAudio
