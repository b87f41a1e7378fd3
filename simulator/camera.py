"""A pinhole camera over the simulated table.

The table's unit is the width of a card, and its origin is the middle of the pile. A place on it is
a complex number x + iy, with y toward the camera. A point in the room adds a height.
"""

import cmath
import math
from dataclasses import dataclass

import numpy as np

from referee.domain.captures import Image

FOCAL_LENGTH = 0.72  # picture widths: a webcam's 70 degrees
AIM = -0.7 + 0j  # between the pile and the stock


def point(place: complex, height: float = 0.0) -> Image:
    return np.array([place.real, place.imag, height])


@dataclass(frozen=True)
class Camera:
    size: tuple[int, int]
    card_width: float  # pixels, at the pile
    tilt: float = 0.0  # degrees off the vertical
    roll: float = 0.0  # degrees by which the picture is turned clockwise
    shift: complex = 0j  # pixels

    def project(self, points: Image) -> tuple[Image, Image]:
        """Each point's pixel, and the pixels that one unit spans at its distance."""
        focal, tilt = FOCAL_LENGTH * self.size[0], math.radians(self.tilt)
        x, y, z = (points - point(AIM)).T
        depth = focal / self.card_width - y * math.sin(tilt) - z * math.cos(tilt)
        scales = focal / np.maximum(depth, 1.5)
        seen = (x + 1j * (y * math.cos(tilt) - z * math.sin(tilt))) * scales
        seen = seen * cmath.rect(1, math.radians(self.roll)) + complex(*self.size) / 2 + self.shift
        return np.column_stack([seen.real, seen.imag]).astype(np.float32), scales

    def pixel(self, place: complex) -> complex:
        return complex(*self.project(point(place)[None])[0][0].tolist())
