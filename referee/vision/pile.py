"""Remembers the cards on the pile, and works out what a card at rest in a new place means."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto

import cv2
import numpy as np

from referee.domain.captures import Image
from referee.domain.cards import Card
from referee.vision import no_move
from referee.vision.comparison import correlation
from referee.vision.geometry import Box
from referee.vision.landmarks import Landmark
from referee.vision.reader import SURE, Face, pair_up

PLACED_LAYERS = 6  # cards whose place is remembered. Deeper ones are known only by name
NAMED_CARDS = 40
ZONE = Box(0.1, 0.1, 0.8, 0.8)  # of the picture, which has a margin round the zone
BARE = 0.5  # a card less likely than this to be covered is taken to lie on top


class PileChange(Enum):
    LAID = auto()
    LIFTED = auto()
    REARRANGED = auto()


@dataclass(eq=False)
class PileCard:
    """One card on the pile."""

    face: Face | None  # None if it could not be read
    landmarks: list[Landmark]
    centre: complex
    span: float  # pixels from one index to the other
    detail: Image = field(repr=False)  # of the zone, at its clearest while this card was on top
    arrived: float = 0.0
    stillness: float = 0.0  # seconds for which the zone had been still by then
    # The latest count, which is asked for several times a frame, and while the picture is still.
    _showing: tuple[object, object, int] = field(default=(None, None, 0), init=False, repr=False)

    @property
    def card(self) -> Card | None:
        return self.face.card if self.face else None

    def correlation(self, first: Image, second: Image) -> float:
        """The correlation of two pictures, where this card lies."""
        return correlation(first, second, self.centre, 0.36 * self.span)

    def showing(self, detail: Image) -> int:
        """How many of its indices show."""
        counted_in, counted, count = self._showing
        if counted_in is not detail or counted is not self.landmarks:
            count = sum(landmark.shows_in(detail) for landmark in self.landmarks)
            self._showing = detail, self.landmarks, count
        return count

    def keep_if_clearer(self, detail: Image, stillness: float) -> bool:
        """Keeps this picture if the card shows whole and the zone is still, so has no hand."""
        is_whole = self.showing(detail) >= min(2, max(1, len(self.landmarks)))
        is_clearer = is_whole and stillness >= min(0.6, max(0.1, self.stillness))
        if is_clearer:
            self.detail, self.stillness = detail, stillness
        return is_clearer

    def complete_with(self, landmark: Landmark) -> bool:
        """Takes the landmark as its second index, which a finger had hidden, if it fits."""
        if not (self.face and len(self.landmarks) == 1 and landmark.index.card == self.card):
            return False
        if not (whole := pair_up([self.landmarks[0].index, landmark.index])):
            return False
        self.face = replace(whole[0], covered=self.face.covered, held=self.face.held)
        self.landmarks = [*self.landmarks, landmark]
        self.centre, self.span = self.face.centre, self.face.span
        return True


class Pile:
    def __init__(self) -> None:
        self.layers: deque[PileCard] = deque(maxlen=PLACED_LAYERS)
        self.strays: deque[Landmark] = deque(maxlen=30)  # indices of cards beneath, and misreadings
        self.cards: deque[Card] = deque(maxlen=NAMED_CARDS)

    @property
    def top(self) -> PileCard | None:
        return self.layers[-1] if self.layers else None

    @property
    def beneath(self) -> PileCard | None:
        return self.layers[-2] if len(self.layers) > 1 else None

    @property
    def landmarks(self) -> list[Landmark]:
        return [*self.strays, *(landmark for layer in self.layers for landmark in layer.landmarks)]

    def shows_in(self, detail: Image) -> bool:
        return any(landmark.shows_in(detail) for landmark in self.landmarks)

    def recognises(self, landmark: Landmark) -> bool:
        """Whether the index was there all along. Records one that was hidden or overlooked."""
        if self.top and self.top.complete_with(landmark):
            return True
        is_known = any(landmark.index.is_same(known.index) for known in self.landmarks)
        if not is_known and any(landmark.shows_in(layer.detail) for layer in self.layers):
            self.strays.append(landmark)
            return True
        return is_known

    def add_strays(self, landmarks: Sequence[Landmark]) -> None:
        known = self.landmarks
        self.strays += [landmark for landmark in landmarks if landmark not in known]

    def chance_on_top(self, face: Face) -> float:
        """Ranks the cards in new places: the top is the least covered, and probably new."""
        is_new = face.card not in self.cards and face.confidence > SURE
        is_top = self.top is not None and face.card == self.top.card
        prior = 1.0 if is_new else 0.5 if is_top else 0.1
        return prior * (face.top_weight + 0.03) * face.confidence

    def laid_under(self, top: PileCard, showing: list[Face], covered: list[Face]) -> list[Face]:
        """Of the other cards in new places, those that were laid too."""
        # Under the first card, whatever shows has lain there since before the camera was started.
        beside = [face for face in showing if _lies_beside(face, top)] if self.top else []
        by_card = {}  # the most confident reading of each
        for face in sorted([*beside, *covered], key=lambda face: face.confidence):
            is_new = face.card != top.card and face.card not in self.cards
            is_near = abs(face.centre - top.centre) < 0.8 * top.span
            if is_new and is_near and face.indices[0].detection.score > 0.5:
                by_card[face.card] = face
        return list(by_card.values())

    def meaning_of(self, face: Face, detail: Image) -> tuple[PileChange, float] | None:
        """For the topmost card at rest in a new place: the change, and the chance of no move."""
        top, beneath = self.top, self.beneath
        # A lone index that reads badly may be an old one, which a card or a finger half covers.
        lone = max(no_move.LONE_NEW_INDEX, round(1 - face.confidence, 2))
        p_no_move = no_move.WHOLE_NEW_CARD if face.whole else lone
        if top is None:
            lies_there = face.held < 0.5 and (face.whole or ZONE.holds(face.centre, detail))
            return (PileChange.LAID, p_no_move) if lies_there else None
        if not top.face and top.correlation(detail, top.detail) > 0.6:
            return PileChange.REARRANGED, no_move.CERTAIN  # the card that could not be read
        distance = abs(face.centre - top.centre) / top.span
        is_astray = distance > 0.6 and not ZONE.holds(face.centre, detail)
        lies_apart, lies_open = distance > 0.9, face.covered < BARE and face.held < 0.5
        if is_astray or (lies_apart and not (lies_open and face.whole)):
            return None  # probably in somebody's hand
        if face.card == top.card:
            nudged = self._chance_of_a_nudge(face, detail)
            return PileChange.REARRANGED if nudged > 0.5 else PileChange.LAID, nudged
        if face.card not in self.cards:
            return PileChange.LAID, no_move.BESIDE_THE_PILE if lies_apart else p_no_move
        if not face.whole or face.covered > BARE:
            return None  # a card beneath, which has slid into view
        if beneath and face.card == beneath.card and self._old_top_has_left(face, detail):
            return PileChange.LIFTED, no_move.CARD_BENEATH_IS_BARE
        if self._is_unmoved(face, detail):
            return PileChange.LAID, no_move.TWIN_ON_AN_UNMOVED_PILE
        return PileChange.LAID, no_move.TWIN_ON_A_MOVED_PILE

    def top_has_gone(self, detail: Image) -> bool:
        """Whether, where the top card lay, the pile looks again as it did before that card."""
        top, beneath = self.top, self.beneath
        if not (top and beneath) or top.showing(detail):
            return False
        as_before, as_after = (top.correlation(detail, layer.detail) for layer in (beneath, top))
        uncovered = any(
            landmark.shows_in(detail) and not landmark.shows_in(top.detail)
            for landmark in beneath.landmarks
        )
        least = 0.5 if uncovered and beneath.showing(detail) > 1 else 0.8
        return as_before > max(least, as_after + 0.15)

    def lay(self, layer: PileCard) -> None:
        self.layers.append(layer)
        if layer.card:
            self.cards.append(layer.card)

    def lift(self) -> PileCard:
        layer = self.layers.pop()
        if layer.card and layer.card in self.cards:
            self.cards.remove(layer.card)
        return layer

    def forget_places(self, shape: tuple[int, ...]) -> None:
        """After a camera shift, the cards are the same, but nothing is where it was."""
        self.strays.clear()
        middle, blank = complex(*shape[::-1]) / 2, np.zeros(shape, np.float32)
        for layer in self.layers:
            layer.landmarks, layer.centre, layer.detail = [], middle, blank

    def _chance_of_a_nudge(self, face: Face, detail: Image) -> float:
        """The chance that the top card was nudged. A twin would leave it showing beneath."""
        top = self.layers[-1]
        if not face.whole or face.covered > BARE:
            return no_move.TOP_HALF_SEEN
        showing = [one.index.detection.centre for one in top.landmarks if one.shows_in(detail)]
        if any(not face.surrounds(centre, 1.2) for centre in showing):
            return no_move.OLD_TOP_INDEX_SHOWS
        shows = self._old_top_shows(face, detail)
        return no_move.OLD_TOP_BODY_SHOWS if shows else no_move.OLD_TOP_HAS_GONE

    def _old_top_has_left(self, face: Face, detail: Image) -> bool:
        top = self.layers[-1]
        return not top.showing(detail) and not self._old_top_shows(face, detail)

    def _old_top_shows(self, face: Face, detail: Image) -> bool:
        """Whether the part of the old top card that this face would leave bare is unchanged."""
        top = self.layers[-1]
        if not top.face:
            return False
        return _correlation_within(detail, top.detail, top.face.outline(1.15), [face]) > 0.65

    def _is_unmoved(self, face: Face, detail: Image) -> bool:
        return self.shows_in(detail) or self._old_top_shows(face, detail)


def _lies_beside(face: Face, top: PileCard) -> bool:
    """Whether it clearly shows outside the top card. An index inside is a misreading of pips."""
    is_clear = face.confidence > 0.95 and face.indices[0].detection.score > 0.7
    if not (is_clear and top.face):
        return False
    return face.held < 0.5 and not top.face.surrounds(face.corner, 1.0)


def _correlation_within(
    first: Image, second: Image, outline: Image, excluded: Sequence[Face]
) -> float:
    """The correlation inside the outline and outside those faces. 0 if too little is left."""
    mask = np.zeros(first.shape, np.uint8)
    cv2.fillPoly(mask, [outline.round().astype(np.int32)], (1,))
    area = cv2.countNonZero(mask)
    cv2.fillPoly(mask, [face.outline(1.4).round().astype(np.int32) for face in excluded], (0,))
    if cv2.countNonZero(mask) < 0.06 * area:
        return 0.0
    a, b = first[mask > 0], second[mask > 0]
    return float(a @ b / np.sqrt((a @ a) * (b @ b) + 1e-6))
