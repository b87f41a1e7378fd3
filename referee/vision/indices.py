"""Finds the corner indices in a picture, and reads each one."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import cv2
import numpy as np

from referee.domain.captures import Image
from referee.domain.cards import DECK, JOKER, Card
from referee.vision import patches
from referee.vision.networks import Network
from referee.vision.patches import FINDER_STRIDE, RANK_CLASSES, SUIT_CLASSES, Point
from referee.vision.taught_deck import TaughtDeck

CARDS = (*DECK, Card(JOKER))
LEAST_HEAT = 0.2
MOST_FINDS = 60
BEST_HEIGHT = 25  # pixels: about the smallest index that the finder sees well
WRONG_INK = 0.1
_IS_RED, _IS_BLACK = (
    np.array([card.suit in suits for card in CARDS]) for suits in (("H", "D"), ("S", "C"))
)
_RANK_OF = [RANK_CLASSES.index(card.rank) for card in DECK]
_SUIT_OF = [SUIT_CLASSES.index(card.suit) for card in DECK]


@dataclass(frozen=True)
class Detection:
    centre: Point
    up: Point
    height: float
    heat: float = 1.0

    def patch(self, picture: Image) -> Image:
        return patches.index_patch(picture, self.centre, self.up, self.height)

    def widened_patch(self, picture: Image) -> Image:
        return patches.widened_index_patch(picture, self.centre, self.up, self.height)

    def distance(self, other: "Detection") -> float:
        """In index heights."""
        return math.dist(self.centre, other.centre) / max(self.height, other.height)


@dataclass(frozen=True)
class Index:
    find: Detection
    odds: Image  # for each of CARDS; what is left of 1 is the chance that it is no index

    @property
    def card(self) -> Card:
        return CARDS[int(self.odds.argmax())]

    @property
    def confidence(self) -> float:
        return float(self.odds.max())

    def is_same(self, other: "Index") -> bool:
        """The same ink in the same place, even if it is read a little differently."""
        aligned = np.dot(self.find.up, other.find.up) > 0.94
        return bool(
            aligned and self.find.distance(other.find) < 0.2 and self.odds @ other.odds > 0.02
        )


class IndexReader:
    def __init__(self, taught: TaughtDeck | None = None, weights: Path | None = None) -> None:
        self._finder, self._reader = Network("finder", weights), Network("reader", weights)
        self.taught = taught

    def indices(self, picture: Image, height: float | None = None) -> list[Index]:
        """Knowing the `height` of an index in pixels saves looking at every scale."""
        return distinct(self.read(picture, self.finds(picture, height)))

    def finds(self, picture: Image, height: float | None = None) -> list[Detection]:
        scales = [min(2.0, BEST_HEIGHT / height)] if height else _pyramid(picture)
        finds = [find for scale in scales for find in self._find(picture, scale)]
        return sorted(finds, key=lambda find: -find.heat)[:MOST_FINDS]

    def read(self, picture: Image, finds: list[Detection], widened: bool = False) -> list[Index]:
        """Each find is tried upside down too, since its direction is the finder's weakest guess."""
        if not finds:
            return []
        tries = finds + [replace(find, up=(-find.up[0], -find.up[1])) for find in finds]
        cut = [find.patch(picture) for find in tries]
        shown = [find.widened_patch(picture) for find in tries] if widened else cut
        odds = _card_odds(self._reader(patches.patch_batch(shown)))
        odds *= _ink_allows(np.stack(cut))
        if self.taught:
            odds = self.taught.amend(cut, odds)
        odds[len(finds) :] *= 0.9
        pairs = ((n, n + len(finds)) for n in range(len(finds)))
        return [
            Index(tries[n], odds[n])
            for pair in pairs
            for n in [max(pair, key=lambda n: odds[n].max())]
        ]

    def _find(self, picture: Image, scale: float) -> Iterator[Detection]:
        how = cv2.INTER_AREA if scale < 1 else cv2.INTER_CUBIC
        scaled = (
            picture
            if scale == 1
            else cv2.resize(picture, None, fx=scale, fy=scale, interpolation=how)
        )
        cells = self._finder(patches.picture_batch([scaled]))[0]
        heat = 1 / (1 + np.exp(-np.clip(cells[0], -20, 20)))
        peaks = (heat > LEAST_HEAT) & (heat == cv2.dilate(heat, np.ones((3, 3), np.uint8)))
        for row, column in zip(*np.nonzero(peaks), strict=True):
            across, down, up_x, up_y, size = map(float, cells[1:, row, column])
            x, y = (
                ((cell + 0.5 + offset) * FINDER_STRIDE + 0.5) / scale - 0.5
                for cell, offset in ((int(column), across), (int(row), down))
            )
            length = math.hypot(up_x, up_y) or 1
            yield Detection(
                (x, y),
                (up_x / length, up_y / length),
                28 * math.exp(size) / scale,
                float(heat[row, column]),
            )


def distinct(indices: list[Index]) -> list[Index]:
    """Leaves out what is no index, and averages the plain readings of one place."""
    plausible = [index for index in indices if index.odds.sum() > 0.3]
    kept: list[Index] = []
    for index in sorted(plausible, key=lambda index: -index.confidence * (1 + index.find.heat)):
        if all(index.find.distance(other.find) > 0.4 for other in kept):
            rivals = [one for one in plausible if one.find.distance(index.find) < 0.15]
            votes = [one.odds for one in rivals if one.confidence > 0.7 and one.find.heat > 0.7]
            kept.append(replace(index, odds=np.mean([index.odds, *votes], axis=0)))
    return kept


def _pyramid(picture: Image) -> list[float]:
    longest = max(picture.shape[:2])
    scale = min(1.0, 1400 / longest)
    scales = [2.0] if longest <= 500 else []
    while min(picture.shape[:2]) * scale >= 48 and longest * scale >= 120:
        scales.append(scale)
        scale /= 2
    return scales


def _card_odds(logits: Image) -> Image:
    ranks, suits = (
        _softmax(logits[:, : len(RANK_CLASSES)]),
        _softmax(logits[:, len(RANK_CLASSES) :]),
    )
    return np.column_stack(
        [ranks[:, _RANK_OF] * suits[:, _SUIT_OF], ranks[:, RANK_CLASSES.index(JOKER)]]
    )


def _ink_allows(cut: Image) -> Image:
    """For each patch and card, 1 or else how far to trust a suit that is not the ink's colour."""
    pixels = cut[:, 6:42, 9:23].reshape(len(cut), -1, 3).astype(np.float32) + 4
    pixels /= np.percentile(pixels, 85, axis=1, keepdims=True)
    darkest = np.argsort(pixels[..., 1:2], axis=1)[:, : pixels.shape[1] // 6]
    _, green, red = np.take_along_axis(pixels, darkest, axis=1).mean(axis=1).T
    redness = ((red - green) / (1.02 - green))[:, None]  # about 0 for black, over 0.5 for red
    is_wrong = (_IS_RED & (redness < 0.2)) | (_IS_BLACK & (redness > 0.45))
    return np.where(is_wrong, WRONG_INK, 1).astype(np.float32)


def _softmax(logits: Image) -> Image:
    weights = np.exp(logits - logits.max(axis=1, keepdims=True))
    return np.asarray(weights / weights.sum(axis=1, keepdims=True))
