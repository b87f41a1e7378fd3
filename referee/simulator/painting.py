"""Paints a table top, a card, a rod and a shadow. Everything here is in pixels."""

import cmath
from collections.abc import Iterable

import cv2
import numpy as np

from referee.domain.captures import Image
from referee.simulator.deck import Colour

TABLES: dict[str, Colour] = {
    "wood": (55, 100, 150),
    "felt": (60, 105, 40),
    "slate": (58, 54, 52),
    "linen": (185, 200, 208),
    "cloth": (60, 45, 125),
    "driftwood": (150, 158, 160),
}
_GRAIN = {"wood": 0.07, "driftwood": 0.24}  # tables that are streaked, and how strongly
SHADOW_SCALE = 8  # shadows are soft, so they are painted this much smaller

Stroke = tuple[Image, Image, float]  # its two ends, and its width


def table_top(kind: str, size: tuple[int, int], rng: np.random.Generator) -> Image:
    def noise(across: int, down: int) -> Image:
        coarse = rng.normal(size=(down, across)).astype(np.float32)
        return cv2.resize(coarse, size, interpolation=cv2.INTER_CUBIC)

    grain = noise(9, 110) * _GRAIN[kind] if kind in _GRAIN else 0
    shade = 1 + grain + noise(300, 170) * 0.03 + noise(4, 3) * 0.05 + noise(60, 34) * 0.015
    return np.asarray(np.clip(shade[..., None] * TABLES[kind], 0, 255).astype(np.uint8))


def card_corners(centre: complex, turn: float, width: float = 1.0) -> Image:
    """The corners of a flat card, clockwise from its top left. `turn` is in radians."""
    upright = np.array([-0.5 - 0.7j, 0.5 - 0.7j, 0.5 + 0.7j, -0.5 + 0.7j])
    corners = centre + upright * cmath.rect(width, turn)
    return np.column_stack([corners.real, corners.imag]).astype(np.float32)


def paint_card(picture: Image, face: Image, corners: Image) -> None:
    limits = np.array([corners.min(axis=0) - 4, corners.max(axis=0) + 4])
    (left, top), (right, bottom) = np.clip(limits, 0, picture.shape[1::-1]).astype(int)
    field = picture[top:bottom, left:right]
    if min(field.shape[:2]) < 2:
        return
    # Shrinking it first keeps thin strokes that the warp would skip.
    while face.shape[1] > 1.7 * np.linalg.norm(corners[1] - corners[0]) > 20:
        face = cv2.resize(face, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    height, width = face.shape[:2]
    own = np.array([(0, 0), (width, 0), (width, height), (0, height)], np.float32) - 0.5
    pose = cv2.getPerspectiveTransform(own, (corners - (left, top)).astype(np.float32))
    radius = max(1, width // 22)
    shape: Image = np.zeros((height, width), np.float32)
    shape[radius:-radius, radius:-radius] = 1
    shape = cv2.dilate(shape, cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (2 * radius + 1,) * 2))
    cover = cv2.warpPerspective(shape, pose, field.shape[1::-1])
    warped = cv2.warpPerspective(face, pose, field.shape[1::-1], borderMode=cv2.BORDER_REPLICATE)
    edge = 0.3 * cv2.blur(cover, (3, 3))
    shaded = cv2.blendLinear(field, np.zeros_like(field), 1 - edge, edge)
    field[:] = cv2.blendLinear(warped, shaded, cover, 1 - cover)


def paint_rod(picture: Image, stroke: Stroke, colour: Colour) -> None:
    """Paints a thick line that is darker at its edges, so that it looks round."""
    start, end, width = stroke
    for share, light in ((1.0, 0.74), (0.8, 0.9), (0.45, 1.0)):
        shade = tuple(level * light for level in colour)
        cv2.line(picture, _pixel(start), _pixel(end), shade, max(1, round(width * share)))


def paint_shadows(picture: Image, strokes: Iterable[Stroke], depth: float) -> None:
    height, width = picture.shape[:2]
    light = np.full((height // SHADOW_SCALE, width // SHADOW_SCALE, 3), 255, np.uint8)
    for start, end, thickness in strokes:
        ends = _pixel(start / SHADOW_SCALE), _pixel(end / SHADOW_SCALE)
        cv2.line(light, *ends, (255 * (1 - depth),) * 3, max(1, round(thickness / SHADOW_SCALE)))
    cv2.multiply(picture, cv2.resize(cv2.blur(light, (3, 3)), (width, height)), picture, 1 / 255)


def _pixel(place: Image) -> tuple[int, int]:
    return round(float(place[0])), round(float(place[1]))
