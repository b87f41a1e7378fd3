"""Boxes and bearings in a picture. A place is a complex number, x + iy."""

import math
from dataclasses import dataclass

from referee.domain.captures import Image


@dataclass(frozen=True)
class Box:
    """A rectangle in fractions of the picture, so that it holds at any resolution."""

    x: float
    y: float
    width: float
    height: float

    def centre(self, picture: Image) -> complex:
        height, width = picture.shape[:2]
        return complex((self.x + self.width / 2) * width, (self.y + self.height / 2) * height)

    def grown(self, share: float) -> "Box":
        across, down = self.width * share, self.height * share
        return Box(self.x - across, self.y - down, self.width + 2 * across, self.height + 2 * down)

    def clipped(self) -> tuple[float, float, float, float]:
        """The part that is inside the picture, as a table profile holds it."""
        left, top = (min(0.98, max(0.0, edge)) for edge in (self.x, self.y))
        width = max(0.02, min(1.0, self.x + self.width) - left)
        height = max(0.02, min(1.0, self.y + self.height) - top)
        return round(left, 3), round(top, 3), round(width, 3), round(height, 3)

    def slices(self, picture: Image) -> tuple[slice, slice]:
        def between(start: float, length: float, size: int) -> slice:
            first = min(size - 2, max(0, round(start * size)))
            return slice(first, max(first + 2, min(size, round((start + length) * size))))

        height, width = picture.shape[:2]
        return between(self.y, self.height, height), between(self.x, self.width, width)

    def holds(self, point: complex, picture: Image) -> bool:
        x, y = point.real / picture.shape[1], point.imag / picture.shape[0]
        return bool(self.x <= x <= self.x + self.width and self.y <= y <= self.y + self.height)

    @classmethod
    def around(cls, centre: complex, radius: float, picture: Image) -> "Box":
        height, width = picture.shape[:2]
        return cls(
            (centre.real - radius) / width,
            (centre.imag - radius) / height,
            2 * radius / width,
            2 * radius / height,
        )


def bearing(origin: complex, target: complex) -> float:
    """Degrees clockwise from the top of the picture."""
    return math.degrees(math.atan2(target.real - origin.real, origin.imag - target.imag)) % 360


def turn_between(start: float, end: float) -> float:
    """From -180 to 180 degrees; clockwise is positive."""
    return (end - start + 180) % 360 - 180


def apart(first: float, second: float) -> float:
    """The angle between two bearings."""
    return abs(turn_between(first, second))
