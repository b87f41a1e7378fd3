"""Finds face-down cards: four-sided patches of one colour, about the size of a card."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from referee.domain.captures import Image
from referee.vision.comparison import square_at

FROM_THE_PILE = (1.1, 4.0)  # card widths, between their middles
AREAS = (0.3, 2.0)  # in square card widths. A low camera shortens a card to half its length
LEAST_FILL = 0.88  # the share of its enclosing quadrilateral that a back fills
MOST_ELONGATION = 2.6  # its longest side over its shortest
LEAST_CONTRAST = 14  # grey levels across its faintest side


@dataclass(frozen=True)
class Back:
    corners: Image
    contrast: float

    @property
    def centre(self) -> complex:
        return complex(*self.corners.mean(axis=0))


def backs_beside(picture: Image, pile: complex, card_width: float) -> list[Back]:
    """The backs that lie where a stock might, the likeliest first: clear, and near the pile."""
    backs = backs_near(picture, pile, (FROM_THE_PILE[1] + 1) * card_width, card_width)
    nearest, farthest = (widths * card_width for widths in FROM_THE_PILE)
    beside = [back for back in backs if nearest < abs(back.centre - pile) < farthest]

    def likelihood(back: Back) -> float:
        return min(back.contrast, 50) / max(1, abs(back.centre - pile) / (2.5 * card_width)) ** 3

    return sorted(beside, key=likelihood, reverse=True)


def backs_near(picture: Image, centre: complex, radius: float, card_width: float) -> list[Back]:
    rows, columns = square_at(centre, radius)
    origin = np.array([columns.start, rows.start], np.float32)
    part = picture[rows, columns]
    backs = _find_backs(part, card_width) if min(part.shape[:2]) > card_width / 2 else []
    return [Back(back.corners + origin, back.contrast) for back in backs]


def _find_backs(picture: Image, card_width: float) -> list[Back]:
    """Finds regions of one colour (MSER), after a blur that hides a back's pattern."""
    soft = cv2.GaussianBlur(picture, (0, 0), card_width / 28)
    least, most = (round(area * card_width**2) for area in AREAS)
    regions = cv2.MSER.create(delta=2, min_area=least, max_area=most, max_variation=0.5)
    _, *colour_planes = cv2.split(cv2.cvtColor(soft, cv2.COLOR_BGR2LAB))
    planes = [*cv2.split(soft), *colour_planes]
    shapes = (
        _four_sided(np.asarray(region))
        for plane in planes
        for region in regions.detectRegions(plane)[0]
    )
    outlines = np.array([shape for shape in shapes if shape is not None]).reshape(-1, 4, 2)
    backs = map(Back, outlines, _contrasts(soft, outlines).tolist())
    distinct: list[Back] = []
    for back in sorted(backs, key=lambda back: -back.contrast):
        is_new = all(abs(back.centre - other.centre) > 0.6 * card_width for other in distinct)
        if is_new and back.contrast > LEAST_CONTRAST:
            distinct.append(back)
    return distinct


def _four_sided(region: Image) -> Image | None:
    """The region's four corners, or None if it is not shaped like a card."""
    hull = cv2.convexHull(region)
    if len(hull) < 4 or len(region) < LEAST_FILL * cv2.contourArea(hull):
        return None
    corners = cv2.approxPolyN(hull, 4).reshape(-1, 2).astype(np.float32)
    sides = [math.dist(corners[n], corners[n - 1]) for n in range(len(corners))]
    area = cv2.contourArea(corners)
    is_filled = min(cv2.contourArea(hull), len(region)) > LEAST_FILL * area
    is_compact = max(sides) < MOST_ELONGATION * min(sides) and area > 0.55 * max(sides) * min(sides)
    return corners if len(sides) == 4 and is_filled and is_compact else None


def _contrasts(picture: Image, outlines: Image) -> Image:
    """For each outline's four corners, the step in colour across its faintest side."""
    centres = outlines.mean(axis=1, keepdims=True)
    sides = np.linspace(outlines, np.roll(outlines, 1, axis=1), 9)[1:-1]
    inside, outside = (_sample(picture, centres + (sides - centres) * by) for by in (0.8, 1.15))
    return np.asarray(np.median(np.abs(inside - outside).max(axis=-1), axis=0).min(axis=-1))


def _sample(picture: Image, points: Image) -> Image:
    inside = np.clip(points.round().astype(int), 0, np.subtract(picture.shape[1::-1], 1))
    return np.asarray(picture[inside[..., 1], inside[..., 0]], np.float32)
