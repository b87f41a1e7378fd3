"""Paints a table top, a card, a rod and a shadow. Everything here is in pixels."""

import cmath
from collections.abc import Sequence
from functools import cache

import cv2
import numpy as np

from referee.domain.captures import Image
from simulator.deck import Colour

TABLES: dict[str, Colour] = {
    "wood": (55, 100, 150),
    "felt": (60, 105, 40),
    "slate": (58, 54, 52),
    "linen": (185, 200, 208),
    "cloth": (60, 45, 125),
    "driftwood": (150, 158, 160),
}
_GRAIN = {"wood": 0.07, "driftwood": 0.24}  # tables that are streaked, and how strongly
ANY_TABLE = "any"  # a new colour and pattern for each seed
SHADOW_PIXELS = 160  # across the picture in which shadows are painted, since they are soft

Stroke = tuple[Sequence[int], Sequence[int], float]  # its two ends, and its width


def table_top(kind: str, size: tuple[int, int], rng: np.random.Generator) -> Image:
    def noise(across: int, down: int) -> Image:
        coarse = rng.normal(size=(down, across)).astype(np.float32)
        return cv2.resize(coarse, size, interpolation=cv2.INTER_CUBIC)

    grain = noise(9, 110) * _GRAIN[kind] if kind in _GRAIN else 0
    shade = 1 + grain + noise(300, 170) * 0.03 + noise(4, 3) * 0.05 + noise(60, 34) * 0.015
    if kind != ANY_TABLE:
        return np.asarray(np.clip(shade[..., None] * TABLES[kind], 0, 255).astype(np.uint8))
    usual = np.array(rng.choice([*TABLES.values(), (20, 20, 20), (6, 6, 6), (235, 235, 235)]))
    colour = usual * rng.uniform(0.8, 1.2, 3) if rng.random() < 0.7 else rng.uniform(0, 230, 3)
    cloth = shade[..., None] * colour
    for _ in range(rng.integers(0, 4)):  # streaks, checks or blotches
        pattern = noise(*rng.permutation([rng.integers(1, 30), rng.integers(8, 260)]).tolist())
        pattern = np.sign(pattern) if rng.random() < 0.25 else pattern
        cloth *= 1 + pattern[..., None] * (rng.uniform(0, 0.3) + rng.normal(0, 0.025, 3))
    return np.asarray(np.clip(cloth, 0, 255).astype(np.uint8))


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
    cover = cv2.warpPerspective(_rounded(width, height), pose, field.shape[1::-1])
    warped = cv2.warpPerspective(face, pose, field.shape[1::-1], borderMode=cv2.BORDER_REPLICATE)
    edge = 0.3 * cv2.blur(cover, (3, 3))
    shaded = cv2.blendLinear(field, np.zeros_like(field), 1 - edge, edge)
    field[:] = cv2.blendLinear(warped, shaded, cover, 1 - cover)


@cache
def _rounded(width: int, height: int) -> Image:
    radius = max(1, width // 22)
    shape: Image = np.zeros((height, width), np.float32)
    shape[radius:-radius, radius:-radius] = 1
    return cv2.dilate(shape, cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (2 * radius + 1,) * 2))


def paint_rods(picture: Image, strokes: Sequence[Stroke], colours: Sequence[Colour]) -> None:
    """Paints thick lines that are darker at their edges, so that they look like one round limb."""
    for share, light in ((1.0, 0.74), (0.8, 0.9), (0.45, 1.0)):
        for (start, end, width), (blue, green, red) in zip(strokes, colours, strict=True):
            shade = blue * light, green * light, red * light
            cv2.line(picture, start, end, shade, max(1, round(width * share)))


def paint_shadows(picture: Image, strokes: Sequence[Stroke], depth: float) -> None:
    if not strokes:
        return
    scale = max(1, picture.shape[1] // SHADOW_PIXELS)
    light = np.full((picture.shape[0] // scale, picture.shape[1] // scale), 255, np.uint8)
    for (x, y), (far_x, far_y), thickness in strokes:
        ends = (x // scale, y // scale), (far_x // scale, far_y // scale)
        cv2.line(light, *ends, (255 * (1 - depth),), max(1, round(thickness / scale)))
    soft = cv2.blur(light, (3, 3))
    x, y, width, height = cv2.boundingRect(255 - soft)
    field = picture[y * scale : (y + height) * scale, x * scale : (x + width) * scale]
    if field.size:
        shade = cv2.resize(soft[y : y + height, x : x + width], field.shape[1::-1])
        field[:] = cv2.multiply(field, cv2.cvtColor(shade, cv2.COLOR_GRAY2BGR), scale=1 / 255)
