"""What the table network sees in one frame: the players' arms, and the cards that are on the move.

Places and lengths are in the small picture.
"""

import math
from dataclasses import dataclass
from functools import cache, cached_property

import cv2
import numpy as np

from referee.domain.captures import Image
from referee.vision.comparison import logs, square_at
from referee.vision.networks import Network
from referee.vision.patches import SEAT_UNIT, TABLE_CARD, TABLE_STRIDE, table_input

FAINTEST_PEAK = 0.12  # of 1. Chosen low, since the fitted odds weigh a peak by its strength
COARSEST_STRIDE = 16  # pixels: the network's input is a whole number of these
# These are card widths back from the fingertips, from the build of a grown arm.
BACK_OF_THE_HAND, FOREARM, HALF_AN_ARM = 1.9, 4.4, 0.6
ACROSS_AN_ARM = 0.9  # card widths round its middle, which take in the whole of it
PLAINLY_A_PERSON = 0.8  # the network's probability, for a cell to give an arm's colour


@dataclass(frozen=True)
class Peak:
    """Where the network sees one thing, and how plainly, from 0 to 1."""

    place: complex
    strength: float


@dataclass(frozen=True)
class Arm:
    seat: complex  # the place that it reaches from
    colours: tuple[float, ...]  # of the hand, and then of the forearm if that shows


@cache
def _network() -> Network:
    return Network("table")


class TableView:
    def __init__(self, at: float, small: Image, background: Image, card_width: float) -> None:
        self.at, self.card_width = at, card_width
        self._small, self._background = small, background
        scale = TABLE_CARD / card_width
        width, height = (
            COARSEST_STRIDE * max(1, round(length * scale / COARSEST_STRIDE))
            for length in small.shape[1::-1]
        )
        pictures = (cv2.resize(one, (width, height)) for one in (small, background))
        outputs = _network()(table_input(*pictures)[None])[0]
        self._maps = 1 / (1 + np.exp(-np.clip(outputs[:4], -20, 20)))
        self._ways = outputs[4:]
        self._cell = complex(small.shape[1] / width, small.shape[0] / height) * TABLE_STRIDE

    @cached_property
    def hands(self) -> list[Peak]:
        """Each hand's fingertips."""
        return self._peaks(self._maps[1])

    @cached_property
    def loose_cards(self) -> list[Peak]:
        """The cards that are carried, thrown or slid, face up or down."""
        return self._peaks(self._maps[2])

    @cached_property
    def stocks(self) -> list[Peak]:
        """The stacks of cards that lie face down."""
        return self._peaks(self._maps[3])

    def distance_to_a_hand(self, place: complex) -> float:
        """In card widths."""
        distances = (abs(hand.place - place) for hand in self.hands)
        return min(distances, default=math.inf) / self.card_width

    def cover(self, place: complex, radius: float) -> float:
        """The share of a disc that people cover. `radius` is in card widths."""
        inside = np.abs(self._places - place) < radius * self.card_width
        return float(self._maps[0][inside].mean()) if inside.any() else 0.0

    def arm_of(self, hand: Peak) -> Arm:
        """Each cell along the arm says where its seat is, and the arm is followed that way."""
        place, step = hand.place, self.card_width * BACK_OF_THE_HAND / 2
        seats, weights, trail = list[complex](), list[float](), list[complex]()
        for _ in range(round(2 * FOREARM / BACK_OF_THE_HAND) + 1):
            near = np.abs(self._places - place) < ACROSS_AN_ARM * self.card_width
            person = self._maps[0][near] ** 2
            if person.sum() < 1 and seats:
                break
            person += 1e-6
            ways = (self._ways[0][near] + 1j * self._ways[1][near]) * SEAT_UNIT * self.card_width
            trail.append(place := np.average(self._places[near], weights=person))
            seats.append(place + (way := np.average(ways, weights=person)))
            weights.append(person.sum())
            place += step * way / abs(way)
        colours = [self._colour_at(place) for place in trail[1::3]]
        known = colours[: colours.index(())] if () in colours else colours
        return Arm(complex(np.average(seats, weights=weights)), sum(known, ()))

    def _colour_at(self, place: complex) -> tuple[float, ...]:
        """On a log scale and against the room's own colour, so that it outlasts the light."""
        if self.cover(place, HALF_AN_ARM / 2) < PLAINLY_A_PERSON:
            return ()
        patch = self._small[square_at(place, HALF_AN_ARM / 2 * self.card_width)]
        room = logs(self._background[::8, ::8]).reshape(-1, 3).mean(axis=0)
        return tuple((np.median(logs(patch).reshape(-1, 3), axis=0) - room).tolist())

    @cached_property
    def _places(self) -> Image:
        rows, columns = np.ogrid[: self._maps.shape[1], : self._maps.shape[2]]
        return np.asarray((columns + 0.5) * self._cell.real + 1j * (rows + 0.5) * self._cell.imag)

    def _peaks(self, heat: Image) -> list[Peak]:
        is_peak = (heat > FAINTEST_PEAK) & (heat == cv2.dilate(heat, np.ones((3, 3), np.uint8)))
        peaks = []
        for row, column in np.argwhere(is_peak).tolist():
            around = square_at(complex(column, row), 1)
            place = np.average(self._places[around], weights=heat[around] ** 2)
            peaks.append(Peak(complex(place), float(heat[row, column])))
        return peaks
