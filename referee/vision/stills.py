"""Waits for the table to come to rest, for the jobs that are done one step at a time."""

import cv2

from referee.vision.arms import Arms, Touch
from referee.vision.foreground import Foreground, shrink
from referee.vision.geometry import Box
from referee.vision.patches import Image

STILL_FOR = 0.3  # seconds


class Stills:
    """Only the zone counts: at a real table, something always moves at the picture's edge."""

    def __init__(self, zone: Box) -> None:
        self._zone = zone
        self.touches: list[Touch] = []  # that ended with the latest frame
        self._foreground: Foreground | None = None
        self._arms = Arms()
        self._moved_at: float | None = None

    @property
    def is_still(self) -> bool:
        return self._moved_at is None

    def has_settled(self, frame: Image, at: float) -> bool:
        """True once, each time that motion has stopped and the arms have gone."""
        small = shrink(frame)
        if self._foreground is None:
            self._foreground, self._moved_at = Foreground(small, at), at
        glance = self._foreground.glance(small, at)
        arms = glance.arms()
        self.touches = self._arms.follow(arms, at)
        zone = self._zone.slices(arms)
        if cv2.countNonZero(glance.moving[zone]) > 12 or cv2.countNonZero(arms[zone]) > 12:
            self._moved_at = at
        elif self._moved_at is not None and at - self._moved_at > STILL_FOR:
            self._moved_at = None
            self._foreground.accept(1 - arms)
            return True
        return False
