"""Waits for the table to come to rest, for the jobs that are done one step at a time."""

import cv2

from referee.vision.arms import Arms, Touch
from referee.vision.foreground import Foreground, shrink
from referee.vision.patches import Image

STILL_FOR = 0.3  # seconds


class Stills:
    def __init__(self) -> None:
        self.touches: list[Touch] = []  # that ended with the latest frame
        self._foreground: Foreground | None = None
        self._arms = Arms()
        self._moved_at: float | None = None

    @property
    def is_still(self) -> bool:
        return self._moved_at is None

    @property
    def sees_an_arm(self) -> bool:
        return bool(self._arms.reaches)

    def has_settled(self, frame: Image, at: float) -> bool:
        """True once, each time that all motion has stopped and every arm has gone."""
        small = shrink(frame)
        if self._foreground is None:
            self._foreground, self._moved_at = Foreground(small, at), at
        glance = self._foreground.glance(small, at)
        arms = glance.arms()
        self.touches = self._arms.follow(arms, at)
        if cv2.countNonZero(glance.moving) > 12 or self._arms.reaches:
            self._moved_at = at
        elif self._moved_at is not None and at - self._moved_at > STILL_FOR:
            self._moved_at = None
            self._foreground.accept(1 - arms)
            return True
        return False
