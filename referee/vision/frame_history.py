"""The last few seconds of video, at a small size, for looking back on a move."""

from collections import deque

import cv2

from referee.domain.captures import Image

REMEMBERED = 5.0  # seconds
SAMPLE_EVERY = 2.3  # seconds, out of step with a player who draws card after card
Timed = tuple[float, Image]  # a frame, after its time


class FrameHistory:
    def __init__(self) -> None:
        self._frames: deque[Timed] = deque()
        self._samples: deque[Timed] = deque(maxlen=5)

    @property
    def latest(self) -> Image:
        return self._frames[-1][1]

    def add(self, small: Image, at: float) -> None:
        self._frames.append((at, small))
        while at - self._frames[0][0] > REMEMBERED:
            self._frames.popleft()
        if not self._samples or at - self._samples[-1][0] > SAMPLE_EVERY:
            self._samples.append((at, small))

    def flip(self) -> None:
        """Mirrors the stored frames, once the picture has turned out to be mirrored."""
        self._frames = deque((at, cv2.flip(small, 1)) for at, small in self._frames)
        self._samples.clear()

    def between(self, start: float, end: float) -> list[Timed]:
        return [frame for frame in self._frames if start <= frame[0] <= end]

    def background(self, start: float, end: float) -> Image:
        """The median picture between those times, which leaves out passing hands."""
        return _median([frame for _, frame in self.between(start, end)] or [self.latest])

    def usual_picture(self) -> Image:
        """The median of the last ten seconds or so, which leaves out lingering hands too."""
        frames = self._samples if len(self._samples) > 2 else self._frames
        return _median([frame for _, frame in frames])


def _median(frames: list[Image]) -> Image:
    """The median of five evenly spaced frames. A partial bubble sort is far faster than NumPy."""
    five = [frames[n * len(frames) // 5] for n in range(5)]
    for last in (4, 3, 2):
        for n in range(last):
            five[n : n + 2] = cv2.min(*five[n : n + 2]), cv2.max(*five[n : n + 2])
    return five[2]
