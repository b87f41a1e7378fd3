"""Finds the corner indices in a picture, and reads each one."""

import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

import cv2
import numpy as np

from referee.domain.captures import Image
from referee.domain.cards import Card
from referee.vision import card_odds, patches
from referee.vision.alphabets import LETTERS
from referee.vision.card_odds import CARDS
from referee.vision.networks import Network
from referee.vision.patches import FINDER_STRIDE, SIGN_CLASSES, Point
from referee.vision.taught_deck import TaughtDeck

# The finder's sizes, in pixels. Judged from the indices it is trained on, which are 11 to 66 high.
UNIT_HEIGHT = 28  # it gives heights as logs of multiples of this
BEST_HEIGHT = 25  # about the smallest index that it sees well
MOST_SCALE = 2.0  # the factor by which a picture may be scaled up for it
SMALL_PICTURE = 500  # along the longer side. One no larger is also searched enlarged
LEAST_SHORT_SIDE, LEAST_LONG_SIDE = 48, 120  # of the coarsest level of the pyramid
# Limits on time and memory. Judged.
MOST_LONG_SIDE = 1400  # pixels, of the finest level of the pyramid
MOST_PIXELS, BAND_OVERLAP = 220_000, 48  # of one band, and the rows that a cell sees beyond it
MOST_DETECTIONS = 60

# Scores and odds, from 0 to 1. Judged while looking at the reference photographs.
LEAST_SCORE = 0.2  # from the finder, for a peak to be a detection
LEAST_INDEX_ODDS = 0.3  # summed over all the cards, for a detection to be an index
VOTING_CONFIDENCE, VOTING_SCORE = 0.7, 0.7  # for another reading of an index to be averaged in
LEAST_SHARED_ODDS = 0.02  # that two readings name the same card, if they are of the same ink
PLAIN_SIGN = 0.9  # for a number or letter to count as seen
UPSIDE_DOWN = 0.9  # the factor on a reading that is not the way up that the finder said

# Index heights between two detections. Judged from the geometry of an index.
VOTING_DISTANCE = 0.15  # nearer, and their readings are averaged
SAME_PLACE = 0.2  # nearer, and they may be the same ink in two pictures
LEAST_SPACING = 0.4  # nearer, and only the better one is kept
ALIGNED = 0.94  # the cosine between the directions of the same ink: within 20 degrees. Judged


@dataclass(frozen=True)
class Detection:
    """Where the finder network sees an index, which has yet to be read."""

    centre: Point
    up: Point  # a unit vector
    height: float  # pixels
    score: float = 1.0  # the peak of the finder's heatmap, from 0 to 1

    def patch(self, picture: Image) -> Image:
        return patches.index_patch(picture, self.centre, self.up, self.height)

    def widened_patch(self, picture: Image) -> Image:
        return patches.widened_index_patch(picture, self.centre, self.up, self.height)

    def upside_down(self) -> "Detection":
        return replace(self, up=(-self.up[0], -self.up[1]))

    def distance(self, other: "Detection") -> float:
        """In index heights."""
        return math.dist(self.centre, other.centre) / max(self.height, other.height)


@dataclass(frozen=True)
class Index:
    """A detection, and how it was read."""

    detection: Detection
    odds: Image  # for each of CARDS; what is left of 1 is the chance that it is no index
    sign: str = ""  # the number or letter that it shows, if that is plain
    match: float = 0.0  # how far its odds rest on a taught example, from 0 to 1

    @property
    def card(self) -> Card:
        return CARDS[int(self.odds.argmax())]

    @property
    def letter(self) -> str:
        """Two letters may be taken for the same rank, as a Dutch V and B are, and yet differ."""
        return self.sign if self.sign in LETTERS else ""

    @cached_property
    def confidence(self) -> float:
        return float(self.odds.max())

    @property
    def is_an_index(self) -> float:
        """The chance of that, which may be high for one that is smeared or has a strange letter."""
        return float(self.odds.sum())

    def is_same(self, other: "Index") -> bool:
        """Whether it is the same ink in the same place, even if read a little differently."""
        aligned = np.dot(self.detection.up, other.detection.up) > ALIGNED
        is_near = self.detection.distance(other.detection) < SAME_PLACE
        return bool(aligned and is_near and self.odds @ other.odds > LEAST_SHARED_ODDS)


class IndexReader:
    def __init__(self, taught: TaughtDeck | None = None, weights: Path | None = None) -> None:
        self._finder, self._reader = Network("finder", weights), Network("reader", weights)
        self.taught = taught
        self._letters = Counter[str]()
        self._ranks_of_signs = card_odds.ranks_of_signs(self._letters)

    def note_letter(self, sign: str) -> None:
        """Takes the sign of a card that was played as a clue to the deck's alphabet."""
        self._letters = self._letters + Counter([sign])  # a new one, since forks share the old
        self._ranks_of_signs = card_odds.ranks_of_signs(self._letters)

    def indices(self, picture: Image, height: float | None = None) -> list[Index]:
        """Knowing the `height` of an index in pixels saves looking at every scale."""
        return distinct(self.read(picture, self.detect(picture, height)))

    def detect(self, picture: Image, height: float | None = None) -> list[Detection]:
        scales = [min(MOST_SCALE, BEST_HEIGHT / height)] if height else _pyramid_scales(picture)
        detections = [one for scale in scales for one in self._detect_at_scale(picture, scale)]
        return sorted(detections, key=lambda detection: -detection.score)[:MOST_DETECTIONS]

    def read(
        self, picture: Image, detections: list[Detection], widened: bool = False
    ) -> list[Index]:
        """Tries a doubtful detection upside down too: direction is the finder's weakest guess."""
        indices = self._read(picture, detections, widened)
        doubtful = [n for n, index in enumerate(indices) if index.is_an_index < UPSIDE_DOWN]
        turned = self._read(picture, [detections[n].upside_down() for n in doubtful], widened)
        for n, index in zip(doubtful, turned, strict=True):
            if index.is_an_index * UPSIDE_DOWN > indices[n].is_an_index:
                indices[n] = replace(index, odds=index.odds * UPSIDE_DOWN)
        return indices

    def _read(self, picture: Image, detections: list[Detection], widened: bool) -> list[Index]:
        if not detections:
            return []
        cut = [detection.patch(picture) for detection in detections]
        shown = [detection.widened_patch(picture) for detection in detections] if widened else cut
        signs, suits = card_odds.split_output(self._reader(patches.patch_batch(shown)))
        odds = card_odds.of_indices(signs @ self._ranks_of_signs, suits)
        plain = (SIGN_CLASSES[one.argmax()] if one.max() > PLAIN_SIGN else "" for one in signs)
        if not self.taught:
            return list(map(Index, detections, odds, plain))
        amended, matches = zip(*map(self.taught.amend, cut, odds), strict=True)
        return list(map(Index, detections, amended, plain, matches))

    def _detect_at_scale(self, picture: Image, scale: float) -> Iterator[Detection]:
        if scale != 1:
            interpolation = cv2.INTER_AREA if scale < 1 else cv2.INTER_CUBIC
            picture = cv2.resize(picture, None, fx=scale, fy=scale, interpolation=interpolation)
        cells = self._finder_cells(picture)
        heatmap = 1 / (1 + np.exp(-np.clip(cells[0], -20, 20)))
        local_maximum = cv2.dilate(heatmap, np.ones((3, 3), np.uint8))
        peaks = (heatmap > LEAST_SCORE) & (heatmap == local_maximum)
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
                UNIT_HEIGHT * math.exp(size) / scale,
                float(heatmap[row, column]),
            )

    def _finder_cells(self, picture: Image) -> Image:
        """Runs the finder on overlapping bands, since it keeps the memory of its largest input."""
        bands, margin = [], BAND_OVERLAP // FINDER_STRIDE
        rows = max(MOST_PIXELS // picture.shape[1] // BAND_OVERLAP, 1) * BAND_OVERLAP
        for top in range(0, picture.shape[0], rows):
            band = picture[max(0, top - BAND_OVERLAP) : top + rows + BAND_OVERLAP]
            cells = self._finder(patches.picture_batch([band]))[0]
            bands.append(cells[:, margin if top else 0 :][:, : rows // FINDER_STRIDE])
        return np.concatenate(bands, axis=1)


def distinct(indices: list[Index]) -> list[Index]:
    """One index for each place, with its confident readings averaged. Drops what is no index."""
    plausible = [index for index in indices if index.is_an_index > LEAST_INDEX_ODDS]
    kept: list[Index] = []
    best_first = sorted(
        plausible, key=lambda one: -(one.confidence + one.is_an_index) * (1 + one.detection.score)
    )
    for index in best_first:
        here = index.detection
        if all(here.distance(other.detection) > LEAST_SPACING for other in kept):
            same = [one for one in plausible if one.detection.distance(here) < VOTING_DISTANCE]
            votes = [
                one.odds
                for one in same
                if one.confidence > VOTING_CONFIDENCE and one.detection.score > VOTING_SCORE
            ]
            kept.append(replace(index, odds=np.mean([index.odds, *votes], axis=0)))
    return kept


def _pyramid_scales(picture: Image) -> list[float]:
    longest = max(picture.shape[:2])
    scale = min(1.0, MOST_LONG_SIDE / longest)
    scales = [MOST_SCALE] if longest <= SMALL_PICTURE else []
    while min(picture.shape[:2]) * scale >= LEAST_SHORT_SIDE and longest * scale >= LEAST_LONG_SIDE:
        scales.append(scale)
        scale /= 2
    return scales
