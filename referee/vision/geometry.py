"""Boxes and bearings in a picture."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

from referee.vision.patches import Image, Point

SEAT_SPREAD = 13.0  # degrees by which an arm strays from its owner's bearing
ANY_ARM = 0.02  # the weight of "none of the seats"
SHOULDER_DISTANCES = (0.55, 0.75, 1.2)  # from the pile, in picture widths


@dataclass(frozen=True)
class Box:
    """In fractions of the picture, so that it holds at any resolution."""

    x: float
    y: float
    width: float
    height: float

    def centre(self, picture: Image) -> Point:
        return (self.x + self.width / 2) * picture.shape[1], (
            self.y + self.height / 2
        ) * picture.shape[0]

    def grown(self, share: float) -> "Box":
        across, down = self.width * share, self.height * share
        return Box(self.x - across, self.y - down, self.width + 2 * across, self.height + 2 * down)

    def moved(self, across: float, down: float) -> "Box":
        return Box(self.x + across, self.y + down, self.width, self.height)

    def slices(self, picture: Image) -> tuple[slice, slice]:
        def between(start: float, length: float, size: int) -> slice:
            first = min(size - 2, max(0, round(start * size)))
            return slice(first, max(first + 2, min(size, round((start + length) * size))))

        return between(self.y, self.height, picture.shape[0]), between(
            self.x, self.width, picture.shape[1]
        )

    def holds(self, point: Point, picture: Image) -> bool:
        x, y = point[0] / picture.shape[1], point[1] / picture.shape[0]
        return bool(self.x <= x <= self.x + self.width and self.y <= y <= self.y + self.height)

    @classmethod
    def around(cls, centre: Point, radius: float, picture: Image) -> "Box":
        height, width = picture.shape[:2]
        return cls(
            (centre[0] - radius) / width,
            (centre[1] - radius) / height,
            2 * radius / width,
            2 * radius / height,
        )


def bearing(origin: Point, target: Point) -> float:
    """Degrees clockwise from the top of the picture."""
    return math.degrees(math.atan2(target[0] - origin[0], origin[1] - target[1])) % 360


def apart(first: float, second: float) -> float:
    """The angle between two bearings."""
    return abs((first - second + 180) % 360 - 180)


def whose_arm(
    seats: Mapping[str, float], entry: Point, aim: Point, pile: Point, width: int
) -> dict[str, float]:
    """How likely each seat is, for an arm that enters at `entry` and reaches for `aim`."""
    seen = bearing(aim, entry)
    weights = {}
    for player, seat in seats.items():
        across, down = math.sin(math.radians(seat)) * width, -math.cos(math.radians(seat)) * width
        shoulders = [(pile[0] + across * far, pile[1] + down * far) for far in SHOULDER_DISTANCES]
        strays = [apart(seen, bearing(aim, shoulder)) / SEAT_SPREAD for shoulder in shoulders]
        weights[player] = sum(math.exp(-(stray**2) / 2) for stray in strays) / len(strays)
    total = sum(weights.values()) + ANY_ARM
    return {player: round(weight / total, 3) for player, weight in weights.items()}
