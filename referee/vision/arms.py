"""Follows each arm in the picture, and reports where it stopped to do something."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field

import cv2
import numpy as np

from referee.vision.foreground import WIDTH
from referee.vision.patches import Image, Point

LEAST_AREA = 60  # pixels of the small picture
SAME_ARM = 0.22 * WIDTH  # how far its entry may shift between frames
SAME_PLACE = 0.045 * WIDTH  # how far its tip may wander during one touch
LONGEST_TOUCH = 0.6  # seconds: of a longer stay, only the end counts
GONE_AFTER = 0.25


@dataclass(frozen=True)
class Arm:
    at: float
    entry: Point  # where it crosses the edge of the picture
    tip: Point
    mask: Image

    @property
    def length(self) -> float:
        return math.dist(self.entry, self.tip)


@dataclass(frozen=True)
class Touch:
    """An arm stopped or turned back here."""

    at: float
    entry: Point
    tip: Point
    reach: "Reach"


@dataclass(eq=False)
class Reach:
    """One arm, from coming into the picture until it leaves."""

    latest: Arm
    stay: list[Arm]  # its frames since the tip came to where it is
    came_forward: bool = True
    holding: list[tuple[float, int]] = field(default_factory=list)  # (time, pixels of card back)
    gone: bool = False

    @property
    def staying_since(self) -> float:
        return max(self.stay[0].at, self.latest.at - LONGEST_TOUCH)

    def follow(self, arm: Arm | None) -> Touch | None:
        if arm and math.dist(arm.tip, self.stay[0].tip) < SAME_PLACE:
            self.stay = [*self.stay[:1], *self.stay[1:][-20:], arm]
            self.latest = arm
            return None
        farthest = max(self.stay, key=lambda frame: frame.length)
        going_back = arm is None or arm.length < farthest.length - SAME_PLACE / 2
        lingered = self.latest.at - self.stay[0].at > 0.18
        touched = (self.came_forward and going_back) or (
            lingered and (going_back or not self.came_forward)
        )
        touch = Touch(self.staying_since, farthest.entry, farthest.tip, self) if touched else None
        self.latest = arm or self.latest
        self.stay, self.came_forward = [self.latest], not going_back
        return touch


class Arms:
    def __init__(self) -> None:
        self.reaches: list[Reach] = []

    def follow(self, mask: Image, at: float) -> list[Touch]:
        """`mask` holds what has changed and touches the edge of the picture."""
        unclaimed, touches = list(_arms_in(mask, at)), []
        for reach in self.reaches:
            near = [arm for arm in unclaimed if math.dist(arm.entry, reach.latest.entry) < SAME_ARM]
            arm = max(near, key=lambda arm: arm.length, default=None)
            unclaimed = [other for other in unclaimed if not any(other is one for one in near)]
            if touch := reach.follow(arm):
                touches.append(touch)
            reach.gone = at - reach.latest.at > GONE_AFTER
        self.reaches = [reach for reach in self.reaches if not reach.gone]
        self.reaches += [Reach(arm, [arm]) for arm in unclaimed]
        return touches


def _arms_in(mask: Image, at: float) -> Iterator[Arm]:
    if not mask.any():
        return
    count, labels, sizes, _ = cv2.connectedComponentsWithStats(mask)
    rim = np.ones_like(mask)
    rim[2:-2, 2:-2] = 0
    for label in range(1, count):
        if sizes[label, cv2.CC_STAT_AREA] < LEAST_AREA:
            continue
        blob = (labels == label).astype(np.uint8)
        # A shadow draws thin lines along the edges that it crosses, and those are no fingers.
        thick = cv2.morphologyEx(blob, cv2.MORPH_OPEN, np.ones((4, 4), np.uint8))
        points = cv2.findNonZero(thick if thick.any() else blob).reshape(-1, 2)
        # Two arms that meet over the pile are one blob with two ways in.
        ways_in, doors = cv2.connectedComponents(
            cv2.dilate(blob & rim, np.ones((25, 25), np.uint8))
        )
        entries = [
            np.argwhere((doors == door) & (blob & rim > 0)).mean(axis=0)[::-1]
            for door in range(1, ways_in)
        ]
        distances = np.array([np.hypot(*(points - entry).T) for entry in entries])
        for own, entry in enumerate(entries):
            # Each arm reaches as far as the middle of what they share.
            mine = distances[own] <= distances.min(axis=0) + (10 if len(entries) > 1 else 0)
            reach = np.where(mine, distances[own], 0)
            if not reach.any():
                continue
            tip = points[reach > reach.max() - 8].mean(axis=0)
            yield Arm(at, (float(entry[0]), float(entry[1])), (float(tip[0]), float(tip[1])), blob)
