"""Remembers the cards on the pile, and compares a card in a new place with them."""

import math
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import cv2
import numpy as np

from referee.domain.captures import Image
from referee.domain.cards import Card
from referee.vision.comparison import correlation
from referee.vision.faces import SPAN, SURE, Face, letters_differ, pair_up
from referee.vision.geometry import Box
from referee.vision.landmarks import Landmark
from referee.vision.odds import PileSigns

PLACED_LAYERS = 6  # cards whose place is remembered. Deeper ones are known only by name
NAMED_CARDS = 40
STRAYS = 30  # indices that are remembered of cards beneath, and of misreadings
ZONE = Box(0.1, 0.1, 0.8, 0.8)  # of the picture, which has a margin round the zone
MIDDLE = 0.36  # of a card's span: the half width of the square by which it is compared
LEAST_STILL, STILL_ENOUGH = 0.1, 0.6  # seconds without motion, for a picture to have no hand in it
# How likely a card in a new place is to be the top, by what the pile has held. Judged.
NEW_IS_TOP, SAME_IS_TOP, OLD_IS_TOP = 1.0, 0.5, 0.1
LEAST_TOP_WEIGHT = 0.03  # so that the cover network alone rules no card out
# Correlations with the pile as it was before the top card came, which suggest a take-back.
AS_BEFORE, AS_BEFORE_WITH_INDICES, NEARER_TO_BEFORE = 0.8, 0.5, 0.15
# Outlines, as multiples of the rectangle between a card's indices.
CLEAR_OF_THE_CORNERS, INSIDE_THE_EDGE, BEYOND_THE_EDGE = 0.8, 1.15, 1.4
LEAST_BARE = 0.06  # the share of a card that must show for it to be compared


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

    @property
    def is_unplaced(self) -> bool:
        """Whether it was read, and has not been seen since the picture moved."""
        return self.face is not None and not self.landmarks

    @property
    def detail_when_read(self) -> Image:
        """Of the zone, when the last of its indices was found."""
        return max(self.landmarks, key=lambda landmark: landmark.since).detail

    def is_like(self, other: "PileCard") -> bool:
        """Whether they may be two readings of one card."""
        if not (self.face and other.face):
            return False
        if self.card == other.card:
            return not letters_differ([*self.face.indices, *other.face.indices])
        is_near = abs(self.centre - other.centre) < MIDDLE * self.span
        return is_near and self.face.is_like(other.face)

    def correlation(self, first: Image, second: Image) -> float:
        """The correlation of two pictures, where this card lies."""
        return correlation(first, second, self.centre, MIDDLE * self.span)

    def showing(self, detail: Image) -> int:
        """How many of its indices show."""
        counted_in, counted, count = self._showing
        if counted_in is not detail or counted is not self.landmarks:
            count = sum(landmark.shows_in(detail) for landmark in self.landmarks)
            self._showing = detail, self.landmarks, count
        return count

    def bears(self, landmark: Landmark) -> bool:
        """Whether it was found within this card, which lay there already. So it is not beneath."""
        place = landmark.index.detection.centre
        is_within = self.face is not None and self.face.surrounds(place, CLEAR_OF_THE_CORNERS)
        return is_within and any(one.shows_in(landmark.detail) for one in self.landmarks)

    def keep_if_clearer(self, detail: Image, stillness: float) -> bool:
        """Keeps this picture if the card shows whole and the zone is still, so has no hand."""
        is_whole = self.showing(detail) >= min(2, max(1, len(self.landmarks)))
        is_clearer = is_whole and stillness >= min(STILL_ENOUGH, max(LEAST_STILL, self.stillness))
        if is_clearer:
            self.detail, self.stillness = detail, stillness
        return is_clearer

    def complete_with(self, landmark: Landmark) -> bool:
        """Takes the landmark as its second index, which a finger had hidden, if it fits."""
        if not (self.face and len(self.landmarks) == 1 and landmark.index.card == self.card):
            return False
        if not (whole := pair_up([self.landmarks[0].index, landmark.index])):
            return False
        self.face = replace(self.face, indices=whole[0].indices, opposite=whole[0].opposite)
        self.landmarks = [*self.landmarks, landmark]
        self.centre, self.span = self.face.centre, self.face.span
        return True


class Pile:
    def __init__(self) -> None:
        self.layers: deque[PileCard] = deque(maxlen=PLACED_LAYERS)
        self.strays: deque[Landmark] = deque(maxlen=STRAYS)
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
        prior = NEW_IS_TOP if is_new else SAME_IS_TOP if is_top else OLD_IS_TOP
        return prior * (face.top_weight + LEAST_TOP_WEIGHT) * face.confidence

    def signs_of(self, card: PileCard, detail: Image) -> PileSigns:
        """How a card that was read in a new place compares with what the pile has held."""
        face, top, beneath = card.face, self.layers[-1], self.beneath
        assert face
        signs = PileSigns(
            is_read=True,
            is_whole=face.whole,
            doubt=1 - face.confidence * math.sqrt(face.clearness),
            covered=face.covered,
            held=face.held,
            is_in_the_zone=ZONE.holds(face.centre, detail),
            still_shows=bool(card.showing(detail)),
            rested=min(1, max(landmark.rested for landmark in card.landmarks)),
            is_new=face.card not in self.cards,
        )
        old = [one.index.detection.centre for one in top.landmarks if one.shows_in(detail)]
        may_be_old = any(card.landmarks[0].partly_shows_in(one.detail) for one in self.layers)
        bare = top.face.outline(INSIDE_THE_EDGE) if top.face else None
        return replace(
            signs,
            off_the_top=min(3, abs(face.centre - top.centre) / top.span * SPAN),
            is_like_the_top=not top.face or face.is_like(top.face),
            is_like_the_second=beneath is not None and face.card == beneath.card,
            top_shows_beside=any(not face.surrounds(one, INSIDE_THE_EDGE) for one in old),
            top_is_unchanged=(
                top.correlation(detail, top.detail)
                if bare is None
                else _correlation_within(detail, top.detail, bare, face)
            ),
            pile_is_unmoved=self.shows_in(detail),
            showed_before=may_be_old,
            pips_agree=float(face.pips @ face.odds),
            pips_are_the_tops=float(face.pips @ top.face.odds) if top.face else 0,
            middle_is_unchanged=card.correlation(card.detail, top.detail),
            middle_is_as_before=card.correlation(card.detail, beneath.detail) if beneath else 0,
        )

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
        least = AS_BEFORE_WITH_INDICES if uncovered and beneath.showing(detail) > 1 else AS_BEFORE
        return as_before > max(least, as_after + NEARER_TO_BEFORE)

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


def _correlation_within(first: Image, second: Image, outline: Image, excluded: Face) -> float:
    """The correlation inside the outline and outside that face. 0 if too little is left."""
    mask = np.zeros(first.shape, np.uint8)
    cv2.fillPoly(mask, [outline.round().astype(np.int32)], (1,))
    area = cv2.countNonZero(mask)
    cv2.fillPoly(mask, [excluded.outline(BEYOND_THE_EDGE).round().astype(np.int32)], (0,))
    if cv2.countNonZero(mask) < LEAST_BARE * area:
        return 0.0
    a, b = first[mask > 0], second[mask > 0]
    return float(a @ b / np.sqrt((a @ a) * (b @ b) + 1e-6))
