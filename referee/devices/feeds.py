"""Where a game's frames and sound come from: devices, or a recording."""

import time
from collections.abc import Iterator
from typing import Protocol

from referee.devices.camera import Camera
from referee.devices.clock import Clock
from referee.devices.microphone import Microphone
from referee.devices.recordings import Video
from referee.domain.captures import Capture, Tick
from referee.errors import RefereeError

POLL_INTERVAL = 0.015  # seconds


class Feed(Protocol):
    ended: bool

    def read(self) -> list[Capture]:
        """Returns the captures since the last call. It may sleep briefly, so it can be polled."""

    def close(self) -> None: ...


class LiveFeed:
    ended = False

    def __init__(self, camera: str, microphone: str, clock: Clock) -> None:
        self._clock = clock
        self._camera = Camera(camera, clock)
        try:
            self._microphone = Microphone(microphone, clock)
        except RefereeError:
            self._camera.close()
            raise

    def read(self) -> list[Capture]:
        time.sleep(POLL_INTERVAL)
        now = self._clock()
        captures = [*self._camera.read(), *self._microphone.read()]
        return [*sorted(captures, key=lambda capture: capture.at), Tick(now)]

    def close(self) -> None:
        self._camera.close()
        self._microphone.close()


class RecordedFeed:
    def __init__(self, video: Video, pace: Clock | None = None) -> None:
        """With a clock to `pace` it, it plays in real time. Without, as fast as it is read."""
        self.ended = False
        self.video = video
        self._captures: Iterator[Capture] = self.video.captures()
        self._pace, self._started = pace, False

    def read(self) -> list[Capture]:
        capture = next(self._captures, None)
        if capture is None:
            self.ended = True
            return []
        if self._pace:
            if not self._started:
                self._pace.set(capture.at)
                self._started = True
            time.sleep(max(0.0, capture.at - self._pace()))
        return [capture]

    def close(self) -> None:
        self._captures = iter(())  # dropping the generator stops FFmpeg
