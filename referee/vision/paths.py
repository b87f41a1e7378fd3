"""Follows a card through the last few seconds, to see where it came from or where it went.

A card's path identifies its player better than an arm does: it starts at that player's hand
whatever else is moving, it exists for a toss too, and it never leads to a shadow.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import cv2
import numpy as np

from referee.domain.captures import Image
from referee.vision.colours import Colouring, paper_colouring
from referee.vision.comparison import (
    CHANGED,
    difference,
    foreground_labels,
    places_from,
    square_at,
)
from referee.vision.frame_history import FrameHistory, Timed
from referee.vision.geometry import bearing

TRAVEL_TAKES = 0.9  # seconds between a player's hand and the table's middle
USUAL_RATE = 15  # frames per second, for which steps are given. In dim light a webcam is slower
# These lengths are in card widths.
LONGEST_STEP = 1.3  # the spread of a card's place round where it was expected, frame to frame
NEAREST, FARTHEST = 1.2, 5.0  # the part of a path that shows its direction
SEAT_DISTANCE = 7.5  # from the pile to a player
FAINTEST = 0.06  # of a whole moving card, below which the path is lost
# For each difference in grey levels, from 0 to 1, how much it counts.
_OFF_THE_TABLE = np.interp(np.arange(256), (15, 45), (0, 1)).astype(np.float32)
_MOVING = np.interp(np.arange(256), (3, 13), (0, 1)).astype(np.float32)


@dataclass(frozen=True)
class PathPoint:
    place: complex
    strength: float  # 1 for a whole card in plain motion


def arrival(history: FrameHistory, place: complex, at: float, card_width: float) -> list[PathPoint]:
    """The path, backward in time, of a face-up card that touched the pile here."""
    frames = history.between(at - TRAVEL_TAKES, at + 0.13)[::-1]
    return _follow_a_face(frames, history.background(at - 1.4, at + 0.5), place, card_width)


def departure(
    history: FrameHistory, place: complex, at: float, card_width: float
) -> list[PathPoint]:
    """The path of a face-up card that was taken from here."""
    frames = history.between(at, at + 2 * TRAVEL_TAKES)
    return _follow_a_face(frames, history.background(at - 1.4, at + 0.5), place, card_width)


def arm(history: FrameHistory, place: complex, at: float, card_width: float) -> list[PathPoint]:
    """A one-point path along the arm that lay on a card, for a card too quick to follow."""
    frames = history.between(at + 0.1, at + 0.4)
    if not frames:
        return []
    table = history.background(at - 2, at)
    places = places_from(place, table)
    distance = np.abs(places) / card_width
    for shadows in (False, True):  # an arm of the table's own hue passes for a shadow
        parts = foreground_labels(frames[0][1], table, shadows)
        joined = np.isin(parts, parts[(distance < 0.7) & (parts > 0)])
        limb = places[joined & (distance > NEAREST) & (distance < FARTHEST)]
        if limb.size > 0.3 * card_width**2:
            return [PathPoint(place + complex(limb.mean()), 1)]
    return []


def _follow_a_face(
    frames: list[Timed], table: Image, place: complex, card_width: float
) -> list[PathPoint]:
    """Follows white paper. Cards on the pile count for less: they seem to move when uncovered."""
    if len(frames) < 3:
        return []
    pile = square_at(place, card_width)
    at_rest = frames[0][1][pile]
    whiteness = paper_colouring(at_rest)
    on_the_pile = np.abs(places_from(place, table)[pile]) < card_width

    def in_transit(picture: Image) -> Image:
        scores = whiteness(picture)
        scores[pile][on_the_pile & (difference(picture[pile], at_rest) < CHANGED)] *= 0.4
        return scores

    return follow(frames, table, place, card_width, in_transit)


def follow(
    frames: Sequence[Timed], table: Image, start: complex, card_width: float, colouring: Colouring
) -> list[PathPoint]:
    """From frame to frame, the moving card-coloured patch nearest to the predicted place."""
    height, width = table.shape[:2]
    place, velocity, path = start, 0j, list[PathPoint]()
    for (then, before), (at, frame) in pairwise(frames):
        steps = abs(at - then) * USUAL_RATE
        predicted = place + 0.8 * velocity * steps
        spread = LONGEST_STEP * card_width * steps**0.5 + 0.4 * abs(velocity) * steps
        down = _gaussian(height, predicted.imag, spread)
        across = _gaussian(width, predicted.real, spread)
        gate = np.outer(down, across)
        patches = moving_patches(frame, before, table, card_width, colouring)
        _, best_score, _, (x, y) = cv2.minMaxLoc(patches * gate)
        if best_score < FAINTEST:
            if abs(place - start) > 2 * card_width:
                break
            continue
        # Back at its player's hand it stops, and what then moves nearby is something else.
        travelled = abs(place - start)
        turns_back = travelled > 1.7 * card_width and abs(complex(x, y) - start) < travelled
        if turns_back and patches[y, x] < 2 * path[-1].strength:
            break
        place, velocity = complex(x, y), (complex(x, y) - place) / steps
        path.append(PathPoint(place, float(patches[y, x])))
        at_the_edge = min(x, y, width - x, height - y) < 0.3 * card_width
        if at_the_edge or abs(place - start) > FARTHEST * card_width:
            break
    return path


def moving_patches(
    frame: Image, before: Image, table: Image, card_width: float, colouring: Colouring
) -> Image:
    """For each place, how much of a card-sized patch round it is moving and card-coloured."""
    size = (round(0.7 * card_width) | 1,) * 2
    off_the_table = cv2.LUT(difference(frame, table), _OFF_THE_TABLE)
    moving = cv2.LUT(cv2.blur(difference(frame, before), size), _MOVING)
    likely: Image = off_the_table * moving * colouring(frame)
    # So wide a blur gives the same at half the size, for an eighth of the work.
    blurred = cv2.GaussianBlur(cv2.pyrDown(likely), (0, 0), 0.145 * card_width)
    return cv2.pyrUp(blurred, dstsize=likely.shape[::-1])


def seat_bearing(
    path: Sequence[PathPoint], start: complex, pile: complex, card_width: float
) -> float | None:
    """The bearing at which the path, extended, meets the players. None if it is too short."""
    legs = [(step.place - start, step.strength) for step in path]
    long_legs = [(leg, strength) for leg, strength in legs if abs(leg) > NEAREST * card_width]
    heading = sum((leg * abs(leg) * strength for leg, strength in long_legs), 0j)
    if not heading:
        return None
    return round(bearing(pile, start + heading / abs(heading) * SEAT_DISTANCE * card_width), 1)


def _gaussian(length: int, middle: float, spread: float) -> Image:
    return np.asarray(np.exp(-(((np.arange(length) - middle) / spread) ** 2) / 2), np.float32)
