"""The microphone: opened in its own format, watched for stalls, and reopened."""

import contextlib
import queue
import threading
from collections.abc import Iterator
from typing import Any

import numpy as np
import soxr

from referee.devices import soundcard
from referee.devices.clock import Clock
from referee.domain.captures import RATE, Capture, Outage, Sound, as_samples
from referee.errors import RefereeError

MOST_WAITING = 600  # blocks of 50 ms
REOPEN_AFTER, CLOSES_WITHIN = 4.0, 2.0  # seconds
MOST_DRIFT = 0.3


class Microphone:
    def __init__(self, name: str, clock: Clock) -> None:
        self._clock = clock
        self._blocks: queue.Queue[tuple[float, Any, bool]] = queue.Queue(MOST_WAITING)
        self._stream: Any = None
        self._next_at: float | None = None
        self._reopening: threading.Thread | None = None
        self._closing: list[threading.Thread] = []
        self.name = self._open(name)  # kept by name, since numbers change on a replug
        self._alive_at = clock()

    def read(self) -> Iterator[Capture]:
        """All that has arrived since the last call."""
        while not self._blocks.empty():
            yield from self._convert(*self._blocks.get())
        if self._clock() - self._alive_at > REOPEN_AFTER and not (
            self._reopening and self._reopening.is_alive()
        ):
            self._alive_at = self._clock()
            self._reopening = threading.Thread(target=self._reopen, daemon=True)
            self._reopening.start()

    def close(self) -> None:
        if self._reopening:
            self._reopening.join(2)
        self._close_stream()

    def _open(self, name: str) -> str:
        sounddevice, device = soundcard.portaudio(), soundcard.find_device(name, "input")
        rate, most = device["default_samplerate"], device["max_input_channels"]
        for channels in dict.fromkeys((min(2, most), 1, most)):
            try:
                self._resampler, self._rate = soxr.ResampleStream(rate, RATE, 1, quality="MQ"), rate
                self._stream = sounddevice.InputStream(
                    rate,
                    int(rate / 20),
                    device["index"],
                    channels,
                    "float32",
                    callback=self._arrived,
                )
                self._stream.start()
                return str(device["name"])
            except sounddevice.PortAudioError as error:
                cause = error.args[0]
        raise RefereeError(
            f"Cannot open the microphone '{device['name']}': {cause}. "
            "Choose another with --microphone."
        )

    def _arrived(self, block: Any, _frames: int, _time: object, status: Any) -> None:
        # On PortAudio's thread, where anything slow loses sound and an exception ends the stream.
        with contextlib.suppress(queue.Full):
            self._blocks.put_nowait((self._clock(), block.copy(), bool(status.input_overflow)))

    def _convert(self, arrived: float, block: Any, overflowed: bool) -> Iterator[Capture]:
        self._alive_at = arrived
        began = arrived - len(block) / self._rate
        # Counting samples is steadier than their arrival times, until some are lost.
        if self._next_at is None or overflowed or abs(began - self._next_at) > MOST_DRIFT:
            if self._next_at is not None and began - self._next_at > MOST_DRIFT / 2:
                yield Outage(self._next_at, "hearing", "some sound was lost")
            self._next_at = began
        samples = self._resampler.resample_chunk(np.ascontiguousarray(block.mean(axis=1)))
        at, self._next_at = self._next_at, self._next_at + len(samples) / RATE
        yield Sound(at, as_samples(samples * 32768))

    def _reopen(self) -> None:
        self._close_stream()
        self._closing = [thread for thread in self._closing if thread.is_alive()]
        still_unplugged = RefereeError, soundcard.portaudio().PortAudioError
        with contextlib.suppress(*still_unplugged):
            # Restarting PortAudio frees memory that a stream which is still closing may use.
            if not self._closing:
                soundcard.look_again()
            self._open(self.name)

    def _close_stream(self) -> None:
        stream, self._stream = self._stream, None
        if stream:
            # If the sound server dies, closing may never return, so it gets a thread of its own.
            closing = threading.Thread(target=stream.close, daemon=True)
            closing.start()
            self._closing.append(closing)
            closing.join(CLOSES_WITHIN)
