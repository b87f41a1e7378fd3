"""Searches the whole picture for a face-up card that has come to rest: the flip, or a lost pile."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from referee.domain.captures import Image
from referee.vision.comparison import darkest_plane, difference, is_paper, sampled
from referee.vision.faces import SPAN
from referee.vision.geometry import Box
from referee.vision.picture_check import find_card
from referee.vision.reader import CardReader

# Judged, to find the flip soon at little cost.
SEARCH_EVERY = 0.19  # seconds
MOST_PLACES = 3  # that are read in one search
LEAST_SCORE = 0.4  # from the finder, for an index to be worth reading
MOST_HELD = 0.5  # the chance that a card is in somebody's fan, if it is to be the pile

# Paper that has newly come to rest. Judged, from a white card against a table and a camera's noise.
WHITE_PERCENTILE = 99.8  # of the picture's whiteness, which is taken for white
WHITE_STEP = 2  # pixels between the samples for that
PAPER_WHITENESS = 0.6  # of that white, for a pixel to be paper
STILL = 10  # grey levels of difference from the last search, at the most
UNREAD = 30  # grey levels of difference from when it was last read, at the least
# Pixels of the small picture, judged from the size of a card in it.
STILL_WINDOW = (7, 7)  # over which motion is averaged
JOIN_WINDOW = (5, 5)  # by which paper is dilated, to join it across its print
LEAST_PAPER = 35  # an area: a third of the smallest card that can be read
LEAST_RADIUS = 24  # of the place that is read

# Shares of the picture, judged from where a pile lies among the players.
MIDDLE = Box(0.16, 0.14, 0.68, 0.72)  # a card nearer to the edge is in somebody's hand
WHOLE = Box(0.08, 0, 0.84, 1)  # all that a card in the middle may cover
INDEX_MARGIN = 0.1  # of MIDDLE, on each side: how far outside it such a card's index may lie

# Judged from the geometry of a card.
PLACE_RADIUS = 0.8  # of the paper's longer side, for the place that is read
INDICES_ACROSS = 10  # index heights across that place, roughly
LONGEST_SPAN = 8  # index heights from one index to the far corner of its card
PILE_RADIUS = 1.5  # card widths


@dataclass(frozen=True)
class FoundPile:
    zone: Box  # in the picture as flipped back
    card_width: float  # in the frame's pixels
    mirrored: bool


class PileSearch:
    def __init__(self, reader: CardReader) -> None:
        self._reader = reader
        self._searched_at = -math.inf
        self._before: Image | None = None
        self._as_read: Image | None = None  # each piece of paper, as it was when it was last read

    def see(self, frame: Image, small: Image, at: float) -> list[FoundPile]:
        if at - self._searched_at < SEARCH_EVERY:
            return []
        before, self._before, self._searched_at = self._before, small, at
        if before is None or self._as_read is None or before.shape != small.shape:
            self._as_read = small.copy()
            return self._read_round_indices(frame, WHOLE, None, MOST_PLACES)
        white = float(np.percentile(darkest_plane(sampled(small, WHITE_STEP)), WHITE_PERCENTILE))
        paper = is_paper(small, white, PAPER_WHITENESS)
        still = cv2.blur(difference(small, before), STILL_WINDOW) < STILL
        unread = (paper & still & (difference(small, self._as_read) > UNREAD)).astype(np.uint8)
        joined = cv2.dilate(unread, np.ones(JOIN_WINDOW, np.uint8))
        count, parts, boxes, _ = cv2.connectedComponentsWithStats(joined)
        areas = np.bincount(parts[unread > 0], minlength=count)
        found = []
        for part in np.argsort(-areas)[:MOST_PLACES]:
            if areas[part] < LEAST_PAPER:
                break
            self._as_read[(parts == part) & paper] = small[(parts == part) & paper]
            x, y, width, height = boxes[part, :4].tolist()
            radius = max(PLACE_RADIUS * max(width, height), LEAST_RADIUS)
            place = Box.around(complex(x + width / 2, y + height / 2), radius, small)
            if MIDDLE.holds(place.centre(small), small):
                guess = place.width * frame.shape[1] / INDICES_ACROSS
                found += self._read_round_indices(frame, place, guess, most=1)
        return found

    def _read_round_indices(
        self, frame: Image, place: Box, likely_height: float | None, most: int
    ) -> list[FoundPile]:
        """On a pale table only part of a card stands out, so its index says where the rest is."""
        rows, columns = place.slices(frame)
        detections = self._reader.index_reader.detect(frame[rows, columns], likely_height)
        indices = [
            (complex(*one.centre) + complex(columns.start, rows.start), one.height)
            for one in detections
            if one.score >= LEAST_SCORE
        ]
        central = [index for index in indices if MIDDLE.grown(INDEX_MARGIN).holds(index[0], frame)]
        return [
            found
            for centre, height in central[:most]
            for found in self._read(frame, Box.around(centre, LONGEST_SPAN * height, frame), height)
        ]

    def _read(self, frame: Image, place: Box, index_height: float) -> list[FoundPile]:
        rows, columns = place.slices(frame)
        found = find_card(self._reader, frame[rows, columns], index_height)
        if not found or found.face.held > MOST_HELD:
            return []
        left = frame.shape[1] - columns.stop if found.mirrored else columns.start
        centre = found.face.centre + complex(left, rows.start)
        card_width = found.face.span / SPAN
        zone = Box(*Box.around(centre, PILE_RADIUS * card_width, frame).clipped())
        is_central = MIDDLE.holds(centre, frame)
        return [FoundPile(zone, card_width, found.mirrored)] if is_central else []
