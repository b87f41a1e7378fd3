"""The microphone's sound as 16 kHz mono on the game's clock. It is reopened if it stalls."""

import contextlib
import pickle
import queue
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from typing import Any

import numpy as np
import soxr

from referee.devices.clock import Clock
from referee.domain.captures import RATE, Capture, Outage, Sound, as_samples
from referee.errors import RefereeError

MOST_WAITING = 600  # blocks of 50 ms
REOPEN_AFTER = 1.0  # seconds
MOST_DRIFT = 0.3  # seconds between counted and arrival time, beyond which the count restarts


class Microphone:
    def __init__(self, name: str, clock: Clock) -> None:
        self._clock = clock
        self._blocks: queue.Queue[tuple[float, Any, bool]] = queue.Queue(MOST_WAITING)
        self._next_at: float | None = None
        self._closed = threading.Event()
        self.name = self._open(name)  # kept by name, since numbers change on a replug
        threading.Thread(target=self._keep_recording, daemon=True).start()

    def read(self) -> Iterator[Capture]:
        """Yields the captures that have arrived since the last call."""
        while not self._blocks.empty():
            yield from self._timestamp(*self._blocks.get())

    def close(self) -> None:
        self._closed.set()
        self._worker.kill()

    def _open(self, name: str) -> str:
        command = [sys.executable, "-m", "referee.devices.microphone_worker", name]
        self._worker = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
        match self._receive():
            case (str(found), rate, channels):
                self._rate, self._channels = rate, channels
                return found
            case complaint:
                self._worker.communicate()
                cause = complaint or "The microphone's driver failed. Plug it in again."
                raise RefereeError(cause, "See referee devices, and --microphone.")

    def _receive(self) -> Any:
        """The worker's next message, or None once it has ended."""
        assert self._worker.stdout
        with contextlib.suppress(EOFError, pickle.UnpicklingError):
            return pickle.load(self._worker.stdout)
        return None

    def _keep_recording(self) -> None:
        self._record()
        while not self._closed.wait(REOPEN_AFTER):
            with contextlib.suppress(RefereeError):  # it is still unplugged
                self._open(self.name)
                self._record()

    def _record(self) -> None:
        resampler = soxr.ResampleStream(self._rate, RATE, 1, quality="MQ")
        while not self._closed.is_set() and (block := self._receive()):
            recorded_at, data, overflowed = block
            mono = np.frombuffer(data, np.float32).reshape(-1, self._channels).mean(axis=1)
            age = time.monotonic() - recorded_at + len(mono) / self._rate
            began, samples = self._clock() - age, resampler.resample_chunk(mono)
            with contextlib.suppress(queue.Full):
                self._blocks.put_nowait((began, samples, overflowed))
        self._worker.kill()
        self._worker.communicate()

    def _timestamp(self, began: float, samples: Any, overflowed: bool) -> Iterator[Capture]:
        # Counting samples is steadier than their arrival times, until some are lost.
        if self._next_at is None or overflowed or abs(began - self._next_at) > MOST_DRIFT:
            if self._next_at is not None and began - self._next_at > MOST_DRIFT / 2:
                yield Outage(self._next_at, "hearing", "some sound was lost")
            self._next_at = began
        at, self._next_at = self._next_at, self._next_at + len(samples) / RATE
        yield Sound(at, as_samples(samples * 32768))
