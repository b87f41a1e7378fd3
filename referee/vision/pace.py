"""Chooses the frames to look at. Fewer will do while nothing moves near the cards."""

import math

import numpy as np

from referee.domain.captures import Image
from referee.vision.comparison import MOVED, difference, square_at

# Judged, from how fast a hand brings a card and what each frame costs.
# Frames per second, at the most. A camera at 15 loses none, though its frames come unevenly.
BUSY_RATE, IDLE_RATE = 19, 8
IDLE_AFTER = 0.4  # seconds without motion, in which a card that has landed is confirmed
NEAR = 2.5  # card widths. Any less, and too much of a card's way to the pile is skipped
LEAST_MOTION = 0.03  # square card widths: about a fingertip


class Pace:
    def __init__(self) -> None:
        self._seen_at = self._moved_at = -math.inf
        self._small: Image = np.zeros(0)

    def wants(self, at: float) -> bool:
        is_idle = self._seen_at - self._moved_at > IDLE_AFTER
        return at - self._seen_at >= 1 / (IDLE_RATE if is_idle else BUSY_RATE)

    def keep_up(self, at: float) -> None:
        """Notes a frame after which the full rate is needed."""
        self._seen_at = self._moved_at = at

    def see(self, small: Image, at: float, places: list[complex], card_width: float) -> None:
        """Notes a frame, after which the full rate is needed if anything moved near the places."""
        before, self._small, self._seen_at = self._small, small, at

        def has_moved(place: complex) -> bool:
            near = square_at(place, NEAR * card_width)
            moved = np.count_nonzero(difference(small[near], before[near]) > MOVED)
            return bool(moved > LEAST_MOTION * card_width**2)

        if before.shape != small.shape or any(map(has_moved, places)):
            self.keep_up(at)
