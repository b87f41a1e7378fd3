"""The last few seconds of video, at a small size, for looking back on a move."""

import math
from collections import deque
from dataclasses import dataclass, field

import cv2

from referee.domain.captures import Image
from referee.vision.comparison import median_picture
from referee.vision.table_view import TableView

REMEMBERED = 6.0  # seconds: the longest wait for a hand to let go, and the card's way before it
SAMPLES, SAMPLE_EVERY = 5, 1.1  # in the background, and seconds between, as in training
SCALE_STEP = 1.2  # a frame is looked at again once the size of a card has changed by this factor


@dataclass
class _Frame:
    at: float
    small: Image
    background: Image
    views: dict[int, TableView] = field(default_factory=dict)  # by scale

    def view(self, card_width: float) -> TableView:
        """The network runs only for the frames that somebody asks about."""
        steps = round(math.log(card_width, SCALE_STEP))
        if steps not in self.views:
            self.views[steps] = TableView(self.at, self.small, self.background, SCALE_STEP**steps)
        return self.views[steps]


class FrameHistory:
    def __init__(self) -> None:
        self._frames: deque[_Frame] = deque()
        self._samples: deque[Image] = deque(maxlen=SAMPLES)
        self._sampled_at = -math.inf

    @property
    def latest(self) -> Image:
        return self._frames[-1].small

    @property
    def rate(self) -> float:
        """Frames a second of late. Infinite until there are enough to tell."""
        lasted = self._frames[-1].at - self._frames[0].at if self._frames else 0
        return (len(self._frames) - 1) / lasted if lasted > REMEMBERED / 2 else math.inf

    def add(self, small: Image, at: float) -> None:
        if at - self._sampled_at >= SAMPLE_EVERY:
            self._samples.append(small)
            self._sampled_at, background = at, median_picture(self._samples)
        else:
            background = self._frames[-1].background
        self._frames.append(_Frame(at, small, background))
        while at - self._frames[0].at > REMEMBERED:
            self._frames.popleft()

    def forget(self) -> None:
        """Starts afresh, once the picture has changed its size or its aim."""
        self._frames.clear()
        self._samples.clear()
        self._sampled_at = -math.inf

    def flip(self) -> None:
        """Mirrors the stored frames, once the picture has turned out to be mirrored."""
        frames = list(self._frames)
        self.forget()
        for frame in frames:
            self.add(cv2.flip(frame.small, 1), frame.at)

    def picture_before(self, at: float) -> Image | None:
        return next((frame.small for frame in reversed(self._frames) if frame.at <= at), None)

    def latest_view(self, card_width: float) -> TableView:
        return self._frames[-1].view(card_width)

    def views(self, start: float, end: float, card_width: float) -> list[TableView]:
        return [frame.view(card_width) for frame in self._frames if start <= frame.at <= end]
