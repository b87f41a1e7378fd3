"""Puts indices together into cards, and says which card is on top."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations
from pathlib import Path

import cv2
import numpy as np

from referee.domain.captures import Image
from referee.domain.cards import JOKER, Card
from referee.vision import patches
from referee.vision.indices import CARDS, Detection, Index, IndexReader
from referee.vision.networks import Network
from referee.vision.patches import Point
from referee.vision.taught_deck import TaughtDeck

# Confidences and weights, from 0 to 1. Judged while looking at the reference photographs.
SURE = 0.9  # the confidence from which a card counts as read
SURE_ALONE = 0.93  # for an index whose opposite corner does not show
SURE_TO_COVER = 0.95  # for an index to prove that the face round it is covered
PLAUSIBLE = 0.6  # for a face to compete for the top
CLEAR_SCORE = 0.6  # from the finder. A fainter index may be other print
LEAST_AGREEMENT = 0.04  # the product of two indices' odds for one card, if they are to pair
LONE_WEIGHT = 0.25  # a covered card usually shows one index, and a top card both
HELD_DISCOUNT = 0.9  # the share of its weight that a card loses for being in a fan
NO_TOP_WEIGHT = 0.05  # of "the top card cannot be read at all"
SURE_OF_THE_TOP = 0.7  # the share of all the weight that the top card needs
_SMOOTHING = 0.002  # added to every probability, so that one index cannot rule a card out

# How a card's two indices lie. Judged from its geometry, with wide limits to allow for a slant.
SPAN = 1.3  # card widths from one index to the other
OPPOSED = -0.75  # the cosine between their upward directions: within 41 degrees of opposite
LEAST_HEIGHT_RATIO, MOST_HEIGHT_RATIO = 0.55, 1.8  # of one to the other
LEAST_DOWN, MOST_DOWN = 0.3, 8.5  # index heights between them, down the card
LEAST_APART, MOST_APART = 1.2, 10  # index heights between them, in a straight line
LEAST_ASPECT, MOST_ASPECT = 0.15, 6  # the distance across the card, over the distance down it
# Outlines, as multiples of the rectangle between them. Also judged from a card's geometry.
ALL_CORNERS = 1.25  # takes in the other two indices of a card that has four
WELL_INSIDE = 0.6  # leaves out the card's own corners, and any index that shows beside it


@dataclass(frozen=True)
class Face:
    """One card, seen by two opposite indices or by one alone."""

    indices: tuple[Index, ...]
    odds: Image  # for each of CARDS
    opposite: Point  # where the second index is, or is thought to be
    covered: float = 1.0  # the chance that another card lies on it
    held: float = 0.0  # the chance that it is in somebody's fan

    @property
    def card(self) -> Card:
        return CARDS[int(self.odds.argmax())]

    @property
    def confidence(self) -> float:
        return float(self.odds.max())

    @property
    def whole(self) -> bool:
        """Whether both of its opposite indices show."""
        return len(self.indices) == 2

    @property
    def corner(self) -> Point:
        return self.indices[0].detection.centre

    @property
    def centre(self) -> complex:
        return (complex(*self.corner) + complex(*self.opposite)) / 2

    @property
    def span(self) -> float:
        """From one index to the other, in pixels."""
        return math.dist(self.corner, self.opposite)

    @property
    def top_weight(self) -> float:
        """How much it looks like the top of a pile."""
        weight = (1 - self.covered) * (1 - HELD_DISCOUNT * self.held)
        return weight * (1 if self.whole else LONE_WEIGHT)

    def outline(self, scale: float = 1.0) -> Image:
        """The rectangle that has the indices at opposite corners."""
        first, second = np.array(self.corner), np.array(self.opposite)
        opposite_up = self.indices[1].detection.up if self.whole else 0
        up = np.array(self.indices[0].detection.up) - opposite_up
        side = up * np.dot(first - second, up) / np.dot(up, up)
        corners = np.array([first, second + side, second, first - side])
        middle = (first + second) / 2
        return np.asarray((corners - middle) * scale + middle, np.float32)

    def surrounds(self, point: Point, scale: float) -> bool:
        return cv2.pointPolygonTest(self.outline(scale), point, False) > 0


@dataclass(frozen=True)
class FrameReading:
    """All that one picture shows."""

    indices: tuple[Index, ...] = ()
    faces: tuple[Face, ...] = ()

    @property
    def cards(self) -> list[Card]:
        sure = [face.card for face in self.faces if face.confidence > SURE]
        return list(dict.fromkeys(([self.top.card] if self.top else []) + sure))

    @cached_property
    def top(self) -> Face | None:
        """None if there is no card, or it is not clear which is on top."""
        plausible = [face for face in self.faces if face.confidence > PLAUSIBLE]
        if not plausible:
            return None
        best = max(plausible, key=lambda face: face.top_weight)
        if not _is_read(best):
            return None
        rivals = [face.top_weight for face in plausible if face.card != best.card]
        share = best.top_weight / (best.top_weight + sum(rivals) + NO_TOP_WEIGHT)
        return best if share > SURE_OF_THE_TOP or (best.whole and not rivals) else None


class CardReader:
    def __init__(self, taught: TaughtDeck | None = None, weights: Path | None = None) -> None:
        self.index_reader = IndexReader(taught, weights)
        self._cover, self._extent = Network("cover", weights), Network("extent", weights)

    def read(self, picture: Image, height: float | None = None) -> FrameReading:
        indices = self.index_reader.indices(picture, height)
        return FrameReading(tuple(indices), tuple(self.faces(picture, indices)))

    def faces(self, picture: Image, indices: Sequence[Index]) -> list[Face]:
        """The cards that these indices belong to."""
        whole = pair_up(indices)
        lone = [
            index
            for index in indices
            if not any(belongs(index, face) for face in whole) and not _is_small_print(index)
        ]
        return self._with_cover(picture, [*whole, *self._lone_faces(picture, lone)], indices)

    def _lone_faces(self, picture: Image, indices: list[Index]) -> list[Face]:
        """A face for each single index, whose opposite corner the extent network guesses."""
        if not indices:
            return []
        detections = [index.detection for index in indices]
        cut = [patches.surroundings_patch(picture, d.centre, d.up, d.height) for d in detections]
        faces = []
        for index, offset in zip(indices, self._extent(patches.patch_batch(cut)), strict=True):
            rightward = complex(*index.detection.up) * 1j * index.detection.height
            opposite = complex(*index.detection.centre) + rightward * complex(*offset)
            faces.append(Face((index,), index.odds, (opposite.real, opposite.imag)))
        return faces

    def _with_cover(
        self, picture: Image, faces: list[Face], indices: Sequence[Index]
    ) -> list[Face]:
        """The faces, with `covered` and `held` set by the cover network."""
        if not faces:
            return []
        cut: list[Image] = []
        for face in faces:
            # The network knows a hidden corner only as the lower one, so such a face is not turned.
            ends = (face.corner, face.opposite)
            turned = ends[::-1] if face.whole else ends
            cut += [patches.face_patch(picture, *ends), patches.face_patch(picture, *turned)]
        logits = self._cover(patches.patch_batch(cut)).reshape(len(faces), 2, 2).mean(axis=1)
        chances = (1 / (1 + np.exp(-np.clip(logits, -20, 20)))).tolist()
        return [
            replace(face, covered=1.0 if _shows_another(face, indices) else covered, held=held)
            for face, (covered, held) in zip(faces, chances, strict=True)
        ]


def is_diagonal(a: Detection, b: Detection) -> bool:
    """Whether they lie as a card's top left and bottom right indices do, seen at any slant."""
    if np.dot(a.up, b.up) > OPPOSED:
        return False
    if not LEAST_HEIGHT_RATIO < a.height / b.height < MOST_HEIGHT_RATIO:
        return False
    up = np.subtract(a.up, b.up)
    up /= np.linalg.norm(up)
    between = np.subtract(b.centre, a.centre) / ((a.height + b.height) / 2)
    down, across = -float(between @ up), float(between @ (-up[1], up[0]))
    return (
        LEAST_DOWN < down < MOST_DOWN
        and LEAST_ASPECT < across / down < MOST_ASPECT
        and LEAST_APART < math.hypot(down, across) < MOST_APART
    )


def pair_up(indices: Sequence[Index]) -> list[Face]:
    """The cards of which both indices show: at opposite corners, and read alike."""
    candidates = []
    for first, second in combinations(indices, 2):
        if _is_small_print(first) and _is_small_print(second):
            continue  # a court card's picture has the same marks at both ends
        joint = (first.odds + _SMOOTHING) * (second.odds + _SMOOTHING)
        if joint.max() > LEAST_AGREEMENT and is_diagonal(first.detection, second.detection):
            face = Face((first, second), joint / joint.sum(), second.detection.centre)
            candidates.append((float(joint.max()), face))
    faces: list[Face] = []
    for _, face in sorted(candidates, key=lambda candidate: -candidate[0]):
        # An index may pair twice only for twin cards. The cover network then picks the true pair.
        rivals = [other for other in faces if any(_owns(other, index) for index in face.indices)]
        if all(other.card == face.card for other in rivals):
            faces.append(face)
    return faces


def belongs(index: Index, face: Face) -> bool:
    """Whether it is one of the face's own indices, of which some decks have four."""
    if _owns(face, index):
        return True
    is_alike = face.whole and index.card == face.card
    return is_alike and face.surrounds(index.detection.centre, ALL_CORNERS)


def _owns(face: Face, index: Index) -> bool:
    return any(index is own for own in face.indices)


def _is_read(face: Face) -> bool:
    if face.whole:
        return face.confidence > SURE
    is_clear = face.confidence > SURE_ALONE and face.indices[0].detection.score > CLEAR_SCORE
    return is_clear and face.card.rank != JOKER


def _is_small_print(index: Index) -> bool:
    """Whether it is a faint joker. A joker's index is a word, so other print can pass for one."""
    return index.card.rank == JOKER and index.detection.score < CLEAR_SCORE


def _shows_another(face: Face, indices: Sequence[Index]) -> bool:
    """Whether another card's index lies within this face, which must then be covered."""
    return any(
        index.card != face.card
        and index.confidence > SURE_TO_COVER
        and index.detection.score > CLEAR_SCORE
        and face.surrounds(index.detection.centre, WELL_INSIDE)
        for index in indices
    )
