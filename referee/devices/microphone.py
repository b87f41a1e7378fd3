"""The microphone's sound as 16 kHz mono on the game's clock. It is reopened if it stalls."""

import contextlib
import queue
import threading
import time
from collections.abc import Iterator
from typing import Any

import numpy as np
import soxr

from referee.devices import microphone_worker
from referee.devices.clock import Clock
from referee.devices.soundcard import SoundWorker
from referee.domain.captures import RATE, Capture, Outage, Sound, as_samples
from referee.errors import RefereeError

MOST_WAITING = 600  # blocks of 50 ms
STALLED_AFTER = 3.0  # seconds
STALE_AFTER = 1.0  # seconds, by when the game has gone on without a block
LOOKS_EVERY = 2.0  # seconds, while there is no microphone
MOST_DRIFT = 0.3  # seconds between counted and arrival time, beyond which the count restarts


class Microphone:
    def __init__(self, name: str, clock: Clock) -> None:
        """A named one must open, since the name may be mistyped. The default is waited for."""
        self.name = name
        self.problem = ""  # why it cannot be opened
        self._clock = clock
        self._blocks: queue.Queue[tuple[float, Any, bool]] = queue.Queue(MOST_WAITING)
        self._next_at: float | None = None
        self._closed = threading.Event()
        self._worker = SoundWorker("The microphone's driver")
        self._open()
        if name and self.problem:
            self._worker.close()
            raise RefereeError(self.problem, "See referee devices, and --microphone.")
        self._thread = threading.Thread(target=self._keep_recording, daemon=True)
        self._thread.start()

    def read(self) -> Iterator[Capture]:
        """Yields the captures that have arrived since the last call."""
        while not self._blocks.empty():
            yield from self._timestamp(*self._blocks.get())
        if problem := self.problem:
            yield Outage(self._clock(), "hearing", problem.rstrip("."))

    def close(self) -> None:
        self._closed.set()
        self._worker.close()
        self._thread.join()  # or soxr complains at exit that its resampler was leaked

    def _open(self) -> None:
        try:
            # From now on it is known by name, since numbers change on a replug.
            self.name, self._rate, self._channels = self._worker.rescan(
                microphone_worker.start, self.name
            )
        except RefereeError as error:
            self.problem = error.message
        else:
            self.problem = ""

    def _keep_recording(self) -> None:
        while True:
            if not self.problem:
                with contextlib.suppress(RefereeError):  # it stalled, and its worker has ended
                    self._record()
            if self._closed.wait(LOOKS_EVERY):
                return
            self._open()

    def _record(self) -> None:
        resampler = soxr.ResampleStream(self._rate, RATE, 1, quality="MQ")
        while True:
            blocks = self._worker.call(microphone_worker.next_blocks, timeout=STALLED_AFTER)
            for recorded_at, data, overflowed in blocks:
                if (age := time.monotonic() - recorded_at) > STALE_AFTER:
                    continue
                mono = np.frombuffer(data, np.float32).reshape(-1, self._channels).mean(axis=1)
                began = self._clock() - age - len(mono) / self._rate
                with contextlib.suppress(queue.Full):
                    self._blocks.put_nowait((began, resampler.resample_chunk(mono), overflowed))

    def _timestamp(self, began: float, samples: Any, overflowed: bool) -> Iterator[Capture]:
        # Counting samples is steadier than their arrival times, until some are lost.
        if self._next_at is None or overflowed or abs(began - self._next_at) > MOST_DRIFT:
            if self._next_at is not None and began - self._next_at > MOST_DRIFT / 2:
                yield Outage(self._next_at, "hearing", "some sound was lost")
            self._next_at = began
        at, self._next_at = self._next_at, self._next_at + len(samples) / RATE
        yield Sound(at, as_samples(samples * 32768))
