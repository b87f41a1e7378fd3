"""One card as the camera sees it, and which indices belong together as one."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import combinations

import cv2
import numpy as np

from referee.domain.captures import Image
from referee.domain.cards import Card
from referee.vision import card_odds
from referee.vision.card_odds import CARDS
from referee.vision.indices import Detection, Index
from referee.vision.patches import Point

# Confidences and weights, from 0 to 1. Judged while looking at the reference photographs.
SURE = 0.9  # the confidence from which a card counts as read
LEGIBLE, WHOLE_IS_LEGIBLE = 0.8, 0.5  # for one index to stand for a card, and for two
PIPS_AGREE = 0.5  # the odds that its face gives a card, for that to confirm it
PIPS_DIFFER = 0.9  # the chance that two faces are of different cards, for that to be plain
RUNNER_UP = 0.1  # of the odds of its likeliest card, for a face to be possibly another
CLEAR_SCORE = 0.6  # from the finder. A fainter index may be other print
LEAST_AGREEMENT = 0.04  # the chance that two indices name the same card, if they are to pair
TRUE_PAIR = 0.25  # the same, for the second not to be just any smudge in the right place
LONE_WEIGHT = 0.25  # a covered card usually shows one index, and a top card both
BARE = 0.2  # the chance of cover, below which all print within a card is its own
HELD_DISCOUNT = 0.9  # the share of its weight that a card loses for being in a fan

# How a card's two indices lie. Judged from its geometry, with wide limits to allow for a slant.
SPAN = 1.3  # card widths from one index to the other
OPPOSED = -0.75  # the cosine between their upward directions: within 41 degrees of opposite
LEAST_HEIGHT_RATIO, MOST_HEIGHT_RATIO = 0.55, 1.8  # of one to the other
LEAST_DOWN, MOST_DOWN = 0.3, 8.5  # index heights between them, down the card
LEAST_APART, MOST_APART = 1.2, 10  # index heights between them, in a straight line
LEAST_ASPECT, MOST_ASPECT = 0.15, 6  # the distance across the card, over the distance down it
ALL_CORNERS = 1.25  # times the rectangle between them, which takes in a third and fourth index


@dataclass(frozen=True, eq=False)
class Face:
    """One card, seen by two opposite indices or by one alone."""

    indices: tuple[Index, ...]
    opposite: Point  # where the second index is, or is thought to be
    odds: Image  # for each of CARDS, by all that is known
    corners: Image  # the same, by its indices alone
    pips: Image = field(default_factory=lambda: np.zeros(len(CARDS)))  # by pips or picture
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
    def sign(self) -> str:
        """The known number or letter that its indices plainly show, if there is one."""
        signs = {index.sign for index in self.indices} - {"", "strange", "nothing"}
        return signs.pop() if len(signs) == 1 else ""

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
        is_a_true_pair = self.whole and self.indices[0].odds @ self.indices[1].odds > TRUE_PAIR
        return weight * (1 if is_a_true_pair else LONE_WEIGHT)

    @property
    def clearness(self) -> float:
        """The finder's score for the fainter of its indices."""
        return min(index.detection.score for index in self.indices)

    @property
    def is_confirmed(self) -> bool:
        return bool(self.odds @ self.pips > PIPS_AGREE)

    @property
    def is_legible(self) -> bool:
        """Whether it is a card to report. It may plainly be one, however unsure its name."""
        shows_its_face = self.pips.sum() > SURE and self.covered < BARE
        is_plain = self.clearness > CLEAR_SCORE and (self.whole or shows_its_face)
        is_named = self.confidence > (WHOLE_IS_LEGIBLE if self.whole else LEGIBLE)
        return is_named or (is_plain and self.odds.sum() > SURE)

    def owns(self, index: Index) -> bool:
        return any(index is own for own in self.indices)

    def is_like(self, other: "Face") -> bool:
        """Whether it may be the same card, though either may be misread or have been corrected."""
        if self.pips.sum() * other.pips.sum() - self.pips @ other.pips > PIPS_DIFFER:
            return False
        if self.sign and other.sign:
            is_suited = self.card.suit == other.card.suit
            return self.sign == other.sign and (is_suited or self._may_be(other))
        return self._may_be(other)

    def _may_be(self, other: "Face") -> bool:
        both = self.odds * other.odds
        return bool(both.max() > RUNNER_UP * self.confidence * other.confidence)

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
        agreement = float(first.odds @ second.odds)
        if agreement > LEAST_AGREEMENT and is_diagonal(first.detection, second.detection):
            odds = card_odds.of_both_corners(first.odds, second.odds)
            face = Face((first, second), second.detection.centre, odds, odds)
            candidates.append((agreement, face))
    faces: list[Face] = []
    for _, face in sorted(candidates, key=lambda candidate: -candidate[0]):
        # An index may pair twice only for twin cards. The cover network then picks the true pair.
        rivals = [other for other in faces if any(other.owns(index) for index in face.indices)]
        if all(other.card == face.card for other in rivals):
            faces.append(face)
    return faces


def letters_differ(indices: Iterable[Index]) -> bool:
    return len({index.letter for index in indices} - {""}) > 1


def belongs(index: Index, face: Face) -> bool:
    """Whether it is one of the face's own indices, of which some decks have four."""
    if face.owns(index):
        return True
    is_alike = face.whole and index.card == face.card and not letters_differ([index, *face.indices])
    return is_alike and face.surrounds(index.detection.centre, ALL_CORNERS)
