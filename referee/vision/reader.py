"""Reads each card in a picture, by its indices and its face, and says which is on top."""

from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np

from referee.domain.captures import Image
from referee.domain.cards import Card
from referee.vision import card_odds, patches
from referee.vision.faces import BARE, CLEAR_SCORE, SURE, Face, belongs, pair_up
from referee.vision.indices import Index, IndexReader
from referee.vision.learned_deck import LearnedDeck
from referee.vision.networks import Network
from referee.vision.taught_deck import TaughtDeck

# Confidences and weights, from 0 to 1. Judged while looking at the reference photographs.
SURE_ALONE = 0.93  # for an index whose opposite corner does not show
SURE_TO_COVER = 0.95  # for an index to prove that the face round it is covered
PLAUSIBLE = 0.6  # for a face to compete for the top
NO_TOP_WEIGHT = 0.05  # of "the top card cannot be read at all"
SURE_OF_THE_TOP = 0.7  # the share of all the weight that the top card needs

# Outlines, as multiples of the rectangle between a card's indices. Judged from its geometry.
WITHIN_THE_EDGE = 1.1  # leaves out any index that peeps from beneath
WELL_INSIDE = 0.6  # leaves out the card's own corners, and any index that shows beside it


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
        self._face = Network("face", weights)
        self.learned = LearnedDeck()

    def fork(self) -> "CardReader":
        """A reader with the same networks, which learns its own table's deck."""
        twin = copy(self)
        twin.index_reader = copy(self.index_reader)
        return twin

    def read(self, picture: Image, height: float | None = None) -> FrameReading:
        indices = self.index_reader.indices(picture, height)
        return FrameReading(tuple(indices), tuple(self.faces(picture, indices)))

    def faces(self, picture: Image, indices: Sequence[Index]) -> list[Face]:
        """The cards that these indices belong to."""
        whole = pair_up(indices)
        lone = [index for index in indices if not any(belongs(index, face) for face in whole)]
        by_corners = [*whole, *self._lone_faces(picture, lone)]
        faces = [self._read_whole(picture, face, indices) for face in by_corners]
        return [face for face in faces if not any(_is_printed_on(face, one) for one in faces)]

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
            faces.append(Face((index,), (opposite.real, opposite.imag), index.odds, index.odds))
        return faces

    def _read_whole(self, picture: Image, face: Face, indices: Sequence[Index]) -> Face:
        """Sets `covered` and `held`, and weighs the pips or the picture against the indices."""
        # The cover network knows a hidden corner only as the lower one, so that face is not turned.
        ends = [(face.corner, face.opposite), (face.opposite, face.corner)][: len(face.indices)]
        output = self._cover(patches.patch_batch([patches.cover_patch(picture, *e) for e in ends]))
        covered, held = (1 / (1 + np.exp(-np.clip(output[:, :2].mean(axis=0), -20, 20)))).tolist()
        covered = 1.0 if _shows_another(face, indices) else covered
        outlines = [patches.outline_from(o[2:], *e) for o, e in zip(output, ends, strict=True)]
        shown = patches.patch_batch([patches.face_patch(picture, outline) for outline in outlines])
        [pips] = card_odds.of_faces(self._face(shown).mean(axis=0, keepdims=True))
        corners = self._by_the_corners(picture, face, pips)
        odds, covered = card_odds.with_the_face(corners, pips, covered)
        return Face(face.indices, face.opposite, odds, corners, pips, covered, held)

    def _by_the_corners(self, picture: Image, face: Face, pips: Image) -> Image:
        """Examples of the deck's own print can make its indices surer than the network can."""
        odds = card_odds.as_one_witness(card_odds.without_stray_lettering(face.corners, pips))
        learned = self.learned.sharpen([one.detection.patch(picture) for one in face.indices], odds)
        # Play may have shown that what matches a taught example is another deck's card.
        is_contradicted = learned[odds.argmax()] < odds.max() - card_odds.LEAST_DOUBT
        if is_contradicted or not face.whole:
            return learned
        first, second = face.indices
        match = max(first.match, second.match)
        return match * card_odds.of_two_matches(first.odds, second.odds) + (1 - match) * learned


def _is_read(face: Face) -> bool:
    if face.whole:
        return face.confidence > SURE
    return face.confidence > SURE_ALONE and face.clearness > CLEAR_SCORE


def _is_printed_on(face: Face, other: Face) -> bool:
    """Whether it is only a part of the other card's picture, which passed for an index."""
    is_plain = other.whole and other.confidence > SURE and other.covered < BARE
    strays = [index for index in face.indices if not other.owns(index)]
    is_inside = all(other.surrounds(index.detection.centre, WITHIN_THE_EDGE) for index in strays)
    return is_plain and is_inside and face.clearness < other.clearness


def _shows_another(face: Face, indices: Sequence[Index]) -> bool:
    """Whether another card's index lies within this face, which must then be covered."""
    return any(
        index.card != face.card
        and index.confidence > SURE_TO_COVER
        and index.detection.score > CLEAR_SCORE
        and face.surrounds(index.detection.centre, WELL_INSIDE)
        for index in indices
    )
