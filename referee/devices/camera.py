"""The camera: read on its own thread, and reopened when it fails."""

import threading
from collections import deque
from collections.abc import Iterator

import cv2
import numpy as np

from referee.devices import macos
from referee.devices.camera_sources import TIMEOUT_MS, open_source
from referee.devices.clock import Clock
from referee.domain.captures import Capture, Frame, Image, Outage

MOST_WAITING = 20  # frames: beyond these the oldest is dropped, so that we never lag far behind
REOPEN_EVERY = 1.0  # seconds
# Seconds for which reads may fail: after opening, when many do, and once there has been a frame.
STARTS_WITHIN, FALTERS_FOR = 3.0, 0.5
RETRIES_EVERY = 0.03


class Camera:
    """Use it from the main thread, the only one to which macOS reports on its cameras."""

    def __init__(self, name: str, clock: Clock) -> None:
        self._clock = clock
        self._waiting: deque[Capture] = deque(maxlen=MOST_WAITING)
        self._closing, self._is_lost = threading.Event(), False
        self._source, capture = open_source(name)
        self.name = self._source.name
        self._thread = threading.Thread(target=self._keep_capturing, args=(capture,), daemon=True)
        self._thread.start()

    def read(self) -> Iterator[Capture]:
        """Yields the captures that were waiting when it was called."""
        if self._is_lost:
            macos.deliver_events()
        for _ in range(len(self._waiting)):
            yield self._waiting.popleft()

    def close(self) -> None:
        self._closing.set()
        self._thread.join(TIMEOUT_MS / 1000 + 1)

    def _keep_capturing(self, capture: cv2.VideoCapture | None) -> None:
        while True:
            if capture:
                why = self._queue_frames(capture)
                capture.release()
                self._is_lost = True
                self._waiting.append(Outage(self._clock(), "sight", why))
            if self._closing.wait(REOPEN_EVERY):
                return
            capture = self._source.open()

    def _queue_frames(self, capture: cv2.VideoCapture) -> str:
        """Queues frames until the camera fails, and returns the reason."""
        previous: Image = np.zeros(0)
        changed_at = self._clock()
        give_up_at = changed_at + STARTS_WITHIN
        while not self._closing.is_set():
            picture, now = _read(capture), self._clock()
            if picture is None:
                if now > give_up_at:
                    break
                self._closing.wait(RETRIES_EVERY)
                continue
            # Sensor noise makes live frames differ. An unplugged camera may repeat its last.
            if not np.array_equal(sample := picture[::16, ::16].copy(), previous):
                previous, changed_at = sample, now
            elif now - changed_at > self._source.frozen_after:
                return "the camera's picture is frozen. I will keep trying to reopen it"
            self._is_lost, give_up_at = False, now + FALTERS_FOR
            self._waiting.append(Frame(now, picture))
        return "the camera has gone. I will keep trying to reopen it"


def _read(capture: cv2.VideoCapture) -> Image | None:
    try:
        worked, picture = capture.read()
    except cv2.error:  # as from a frame that was cut short
        return None
    return picture if worked else None
