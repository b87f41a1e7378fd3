"""Draws a table top, a card and an arm. Points in the picture are complex numbers, x + iy."""

import cmath
from dataclasses import dataclass

import cv2
import numpy as np

from referee.simulator.deck import Colour
from referee.vision.patches import Image

SKINS: tuple[Colour, ...] = (
    (185, 205, 240),
    (140, 175, 220),
    (105, 145, 195),
    (70, 105, 155),
    (45, 65, 105),
    (32, 42, 66),
)
SLEEVES: tuple[Colour | None, ...] = (
    (70, 110, 30),
    None,
    (150, 80, 50),
    (235, 235, 235),
    (35, 35, 35),
    (50, 45, 180),
    None,
)
TABLES: dict[str, Colour] = {
    "wood": (55, 100, 150),
    "felt": (60, 105, 40),
    "slate": (58, 54, 52),
    "linen": (185, 200, 208),
    "cloth": (60, 45, 125),
}


@dataclass(frozen=True)
class Laid:
    picture: Image
    centre: complex
    turn: float  # radians


def table_top(kind: str, size: tuple[int, int], chance: np.random.Generator) -> Image:
    def noise(across: int, down: int) -> Image:
        return cv2.resize(
            chance.normal(size=(down, across)).astype(np.float32),
            size,
            interpolation=cv2.INTER_CUBIC,
        )

    grain = noise(9, 110) * 0.07 if kind == "wood" else noise(300, 170) * 0.03
    shade = 1 + grain + noise(4, 3) * 0.05 + noise(60, 34) * 0.015
    return np.asarray(np.clip(shade[..., None] * TABLES[kind], 0, 255).astype(np.uint8))


def paint_card(picture: Image, laid: Laid, width: float) -> None:
    scale = width / laid.picture.shape[1]
    face = cv2.resize(laid.picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    shape = np.zeros(face.shape[:2], np.uint8)
    corner = max(2, round(width / 22))
    shape[corner:-corner, corner:-corner] = 255
    shape = cv2.dilate(shape, cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (2 * corner - 1,) * 2))
    radius = round(width)
    left, top = max(0, round(laid.centre.real) - radius), max(0, round(laid.centre.imag) - radius)
    field = picture[
        top : max(0, round(laid.centre.imag) + radius),
        left : max(0, round(laid.centre.real) + radius),
    ]
    if not field.size:
        return
    middle = (face.shape[1] / 2, face.shape[0] / 2)
    pose = cv2.getRotationMatrix2D(middle, -np.degrees(laid.turn), 1)
    pose[:, 2] += (laid.centre.real - left - middle[0], laid.centre.imag - top - middle[1])
    size = field.shape[1], field.shape[0]
    cover = cv2.warpAffine(shape, pose, size).astype(np.float32) / 255
    _darken(field, cv2.GaussianBlur(cover, (0, 0), 1.5), 0.4)
    field[:] = cv2.blendLinear(
        cv2.warpAffine(face, pose, size, borderMode=cv2.BORDER_REPLICATE), field, cover, 1 - cover
    )


def paint_shadow(picture: Image, ends: tuple[complex, complex], width: float, depth: float) -> None:
    coarse = np.zeros((picture.shape[0] // 16, picture.shape[1] // 16), np.uint8)
    cv2.line(
        coarse,
        _point(ends[0] / 16),
        _point(ends[1] / 16),
        (round(255 * depth),),
        max(1, round(width / 16)),
    )
    shade = cv2.resize(255 - cv2.GaussianBlur(coarse, (0, 0), 1.2), picture.shape[1::-1])
    cv2.multiply(picture, cv2.merge([shade] * 3), picture, 1 / 255)


def paint_arm(
    picture: Image,
    shoulder: complex,
    tip: complex,
    card_width: float,
    skin: Colour,
    sleeve: Colour | None,
) -> None:
    ahead = (tip - shoulder) / abs(tip - shoulder) * card_width
    palm, wrist, cuff = tip - 1.15 * ahead, tip - 1.8 * ahead, tip - 2.6 * ahead
    crease = tuple(round(level * 0.72) for level in skin)

    def limb(start: complex, end: complex, thickness: float, colour: tuple[int, ...]) -> None:
        cv2.line(
            picture, _point(start), _point(end), colour, round(thickness * card_width), cv2.LINE_AA
        )

    limb(wrist - 8 * ahead, wrist, 0.74, crease)
    limb(wrist - 8 * ahead, wrist, 0.66, skin)
    for spread, length in ((-0.3, 0.85), (-0.1, 1.05), (0.1, 1.05), (0.3, 0.9), (0.95, 0.7)):
        end = palm + ahead * length * cmath.exp(1j * spread)
        limb(palm + ahead * spread * 0.7j, end, 0.24, crease)
        limb(palm + ahead * spread * 0.7j, end, 0.19, skin)
    limb(wrist + 0.25 * ahead, palm, 0.86, skin)
    if sleeve:
        limb(cuff - 8 * ahead, cuff, 0.98, sleeve)


def _darken(field: Image, mask: Image, depth: float) -> None:
    field[:] = field * (1 - depth * mask[..., None])


def _point(place: complex) -> tuple[int, int]:
    return round(place.real), round(place.imag)
