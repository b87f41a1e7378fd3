"""Puts indices together into cards, and says which card is on top."""

import math
from dataclasses import dataclass, replace
from itertools import combinations

import cv2
import numpy as np

from referee.cards import JOKER, Card
from referee.vision import patches
from referee.vision.indices import CARDS, Find, Index, IndexReader
from referee.vision.networks import Network
from referee.vision.patches import Image, Point
from referee.vision.taught import TaughtDeck

SURE = 0.9
SURE_ALONE = 0.93  # for an index whose opposite corner does not show
MOST_COVERED = 0.6
_DOUBT = 0.002  # no single index is trusted further than this


@dataclass(frozen=True)
class Face:
    """One card, seen by two opposite indices or by one alone."""

    indices: tuple[Index, ...]
    card: Card
    confidence: float
    covered: float = 1.0  # the chance that another card lies on it

    @property
    def whole(self) -> bool:
        return len(self.indices) == 2

    @property
    def centre(self) -> Point:
        x, y = np.mean([index.find.centre for index in self.indices], axis=0)
        return float(x), float(y)

    @property
    def span(self) -> float:
        """From one index to the other, in pixels."""
        return math.dist(self.indices[0].find.centre, self.indices[-1].find.centre)

    def outline(self, scale: float = 1.0) -> Image:
        """The rectangle that has a whole face's indices at opposite corners."""
        first, second = (np.array(index.find.centre) for index in self.indices)
        up = np.subtract(self.indices[0].find.up, self.indices[1].find.up)
        side = up * np.dot(first - second, up) / np.dot(up, up)
        corners = np.array([first, second + side, second, first - side])
        return np.asarray((corners - self.centre) * scale + self.centre, np.float32)

    def surrounds(self, point: Point, scale: float) -> bool:
        return cv2.pointPolygonTest(self.outline(scale), point, False) > 0


@dataclass(frozen=True)
class View:
    """All that one picture shows."""

    indices: tuple[Index, ...] = ()
    faces: tuple[Face, ...] = ()

    @property
    def cards(self) -> list[Card]:
        top = self.top
        sure = [face.card for face in self.faces if face.confidence > SURE]
        return list(dict.fromkeys(([top.card] if top else []) + sure))

    @property
    def top(self) -> Face | None:
        """None if there is no card, or it is not clear which is on top."""
        whole = sorted((face for face in self.faces if face.whole), key=lambda face: face.covered)
        if not whole:
            return self._only_card()
        best, rivals = whole[0], [face for face in whole[1:] if face.card != whole[0].card]
        if any(rival.covered < best.covered + 0.25 for rival in rivals) or best.confidence < SURE:
            return None
        alone = all(face.card == best.card for face in self.faces)
        return best if alone or best.covered < MOST_COVERED else None

    def _only_card(self) -> Face | None:
        """Glare or the edge of the picture may hide a lone card's second index."""
        plausible = [face for face in self.faces if face.confidence > 0.6]
        if len({face.card for face in plausible}) != 1 or plausible[0].card.rank == JOKER:
            return None
        best = max(plausible, key=lambda face: face.confidence)
        return best if best.confidence > SURE_ALONE and best.indices[0].find.heat > 0.6 else None


class CardReader:
    def __init__(self, taught: TaughtDeck | None = None) -> None:
        self.index_reader = IndexReader(taught)
        self._cover = Network("cover")

    def look(self, picture: Image, height: float | None = None) -> View:
        indices = self.index_reader.indices(picture, height)
        whole = self._with_cover(picture, _pair_up(indices), indices)
        loose = [
            Face((index,), index.card, index.confidence)
            for index in indices
            if not any(_belongs(index, face) for face in whole) and not _is_small_print(index)
        ]
        return View(tuple(indices), (*whole, *loose))

    def _with_cover(self, picture: Image, faces: list[Face], indices: list[Index]) -> list[Face]:
        if not faces:
            return []
        cut: list[Image] = []
        for face in faces:
            first, second = (index.find.centre for index in face.indices)
            ends = (
                patches.face_patch(picture, first, second),
                patches.face_patch(picture, second, first),
            )
            cut += ends
        logits = self._cover(patches.patch_batch(cut)).reshape(-1, 2).mean(axis=1)
        chances = 1 / (1 + np.exp(-np.clip(logits, -20, 20)))
        return [
            replace(face, covered=1.0 if _shows_another_card(face, indices) else float(chance))
            for face, chance in zip(faces, chances, strict=True)
        ]


def is_diagonal(a: Find, b: Find) -> bool:
    """Whether they lie as a card's top left and bottom right indices do."""
    if np.dot(a.up, b.up) > -0.75 or not 0.55 < a.height / b.height < 1.8:
        return False
    up = np.subtract(a.up, b.up)
    up /= np.linalg.norm(up)
    between = np.subtract(b.centre, a.centre) / ((a.height + b.height) / 2)
    down, across = -float(between @ up), float(between @ (-up[1], up[0]))
    return 0.9 < down < 7.5 and 0.15 < across / down < 2.6 and math.hypot(down, across) < 9


def _pair_up(indices: list[Index]) -> list[Face]:
    candidates = []
    for first, second in combinations(indices, 2):
        joint = (first.odds + _DOUBT) * (second.odds + _DOUBT)
        if joint.max() > 0.04 and is_diagonal(first.find, second.find):
            face = Face(
                (first, second), CARDS[int(joint.argmax())], float(joint.max() / joint.sum())
            )
            candidates.append((float(joint.max()), face))
    faces: list[Face] = []
    for _, face in sorted(candidates, key=lambda candidate: -candidate[0]):
        # An index may pair twice only with a twin's, when the cover check picks the true pair.
        rivals = [
            other for other in faces if any(a is b for a in face.indices for b in other.indices)
        ]
        if all(other.card == face.card for other in rivals):
            faces.append(face)
    return faces


def _is_small_print(index: Index) -> bool:
    """A joker's index is just a word, and so is much else in a room."""
    return index.card.rank == JOKER and index.find.heat < 0.6


def _belongs(index: Index, face: Face) -> bool:
    """It is one of the face's own indices, of which some decks have four."""
    return any(index is own for own in face.indices) or (
        index.card == face.card and face.surrounds(index.find.centre, 1.25)
    )


def _shows_another_card(face: Face, indices: list[Index]) -> bool:
    return any(
        index.card != face.card
        and index.confidence > 0.95
        and index.find.heat > 0.6
        and face.surrounds(index.find.centre, 0.8)
        for index in indices
    )
