"""Answers the pile's tracker about hands and moving cards, in the places of its own picture."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from referee.domain.captures import Image
from referee.vision.comparison import darkest_plane, square_at
from referee.vision.faces import SPAN
from referee.vision.frame_history import FrameHistory
from referee.vision.indices import Detection, Index
from referee.vision.paths import TRAVEL_TAKES, CardPath, Mover, carrier, follow, trace_back
from referee.vision.table_view import TableView

# Card widths from an index to the middle of its card, rightward and downward as it is read.
TO_THE_MIDDLE = 0.38 + 0.52j
CARD_RADIUS = 0.75  # card widths: a disc that takes in the card, and fingers at its edge
TOUCHING = 0.07  # the share of that disc that one fingertip covers
# A large index lies far in, so `card_width` is too small for its deck. On six decks, the indices'
# span and so many of their heights came to so many true widths.
INDEX_HEIGHTS, TRUE_WIDTHS = 1.3, 1.66
HALF_A_CARD = 0.5, 0.7  # card widths across it and along it
AT_THE_EDGE = 0.15  # card widths outside it, for fingertips that hold it. Set on simulated tables
FINGER_WIDTH = 0.25  # card widths, by which the network's place for a still hand may jump
SLOWEST_FRAME = 0.4  # seconds
HELD = 0.25  # the strength of a loose card that is in a hand. Set on simulated tables
FOUND_WITHIN = 2.5  # seconds that the search may take to find the first card, in a dim room
PAPER = 70  # the percentile of whiteness that is a card's paper, and on a table is no card
AS_WHITE = 0.92  # the share of its whiteness within which two things may both be paper
TABLE_RADIUS = 2.5  # card widths round the pile that show the table's own colour
SETTLES_IN = 0.15  # seconds after a card first shows, in which the hand is surely still on it


@dataclass(frozen=True)
class PileHands:
    history: FrameHistory
    origin: complex  # of the tracker's picture, in the frame
    scale: float  # of the small picture, against the frame
    card_width: float  # in the frame
    is_mirrored: bool  # the tracker's frame is flipped, and the history is not

    def is_touched(self, indices: Sequence[Index]) -> bool:
        """Whether a hand is on the card that has these indices."""
        middle = sum(complex(*index.detection.centre) for index in indices) / len(indices)
        if len(indices) == 1:
            middle += complex(*indices[0].detection.up) * 1j * TO_THE_MIDDLE * self.card_width
        return self.is_over(middle) or self._is_pinched(middle, indices[0].detection)

    def is_over(self, card: complex) -> bool:
        """A card that is held by its edge, or from beneath, may have little on it."""
        is_gripped = self.looseness(card) > HELD and self.nearness(card) > TOUCHING
        return is_gripped or self._latest.cover(self.in_small(card), CARD_RADIUS) > TOUCHING

    def looseness(self, card: complex) -> float:
        """How plainly the table network takes this card to be on the move."""
        view, place = self._latest, self.in_small(card)
        here = (
            one
            for one in view.loose_cards
            if abs(one.place - place) < CARD_RADIUS * view.card_width
        )
        return max((one.strength for one in here), default=0)

    def nearness(self, card: complex) -> float:
        """The share of the card's surroundings that people cover."""
        return self._latest.cover(self.in_small(card), 2 * CARD_RADIUS)

    def last_touched(self, card: complex, before: float) -> float:
        """When a hand was last on a card that had already been let go when it was first seen."""
        views = self._views(before - FOUND_WITHIN, before)[::-1]
        place = self.in_small(card)
        touched = (view.at for view in views if view.distance_to_a_hand(place) < CARD_RADIUS)
        return next(touched, before + SETTLES_IN) - SETTLES_IN

    def held_a_card(self, place: complex, before: float) -> bool:
        """Whether paper lay in that place already, before a card came to it."""
        earlier = self.history.picture_before(before - TRAVEL_TAKES)
        if earlier is None:
            return False

        def whiteness(picture: Image, radius: float) -> float:
            square = square_at(self.in_small(place), radius * self.card_width * self.scale)
            return float(np.percentile(darkest_plane(picture[square]), PAPER))

        was, now = (whiteness(one, CARD_RADIUS / 2) for one in (earlier, self.history.latest))
        return was > max(AS_WHITE * now, whiteness(earlier, TABLE_RADIUS) / AS_WHITE)

    def arrival(self, place: complex, at: float) -> CardPath:
        """The way by which a card came to this place."""
        views = self._views(at - TRAVEL_TAKES, at + SETTLES_IN)
        return trace_back(views, self.in_small(place), at - SETTLES_IN)

    def departure(self, place: complex, at: float) -> CardPath:
        return follow(
            self._views(at - SETTLES_IN, at + 2 * TRAVEL_TAKES),
            self.in_small(place),
            at + TRAVEL_TAKES,
        )

    def mover(self, path: CardPath, at: float, pile: complex) -> Mover:
        touching = self._views(at - SETTLES_IN, at + SETTLES_IN)
        before = self._views(at - TRAVEL_TAKES, at - TRAVEL_TAKES / 2)[::2]
        return carrier(path, touching, self.in_small(pile), before)

    def in_small(self, place: complex) -> complex:
        place = (place + self.origin) * self.scale
        return self.history.latest.shape[1] - place.conjugate() if self.is_mirrored else place

    def _is_pinched(self, card: complex, index: Detection) -> bool:
        """Whether fingertips stay at the card's edge. Those that have let it go are moving."""
        view, middle = self._latest, self.in_small(card)
        before = self._views(view.at - SLOWEST_FRAME, view.at)[-2:][0]
        width = (SPAN * self.card_width + INDEX_HEIGHTS * index.height) / TRUE_WIDTHS
        one_width_up = self.in_small(card + complex(*index.up) * width) - middle
        return any(
            _outside_a_card((hand.place - middle) / one_width_up) < AT_THE_EDGE
            and before.distance_to_a_hand(hand.place) < FINGER_WIDTH
            for hand in view.hands
        )

    @property
    def _latest(self) -> TableView:
        return self.history.latest_view(self.card_width * self.scale)

    def _views(self, start: float, end: float) -> list[TableView]:
        return self.history.views(start, end, self.card_width * self.scale)


def _outside_a_card(place: complex) -> float:
    """How far outside a card a place is, given in card widths along and across from its middle."""
    across, along = HALF_A_CARD
    return math.hypot(max(0, abs(place.real) - along), max(0, abs(place.imag) - across))
