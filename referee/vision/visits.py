"""Notices a hand that comes to one card-sized spot, and says how the arm lay there."""

import math
from dataclasses import dataclass
from itertools import pairwise

import cv2
import numpy as np

from referee.domain.captures import Image
from referee.vision.comparison import (
    CHANGED,
    MOVED,
    difference,
    foreground_labels,
    places_from,
    square_at,
)
from referee.vision.frame_history import FrameHistory, Timed

LEAD = 0.35  # seconds of the hand's approach that are kept
TAIL = 0.15  # seconds of its retreat that are kept
LONGEST_VISIT = 4.0  # seconds. Whatever covers the spot for longer is taken to be background
WRIST, SURROUNDINGS = 2.2, 2.8  # card widths from the spot


@dataclass(frozen=True)
class Visit:
    """A hand's stay at a spot, with the frames from its approach to its retreat."""

    began: float
    left_at: float
    frames: list[Timed]
    table: Image  # the same picture with no hand in it


@dataclass(frozen=True)
class Pose:
    """How an arm lay when it was stillest. Places are in card widths from the spot."""

    fingertip: complex
    wrist: complex
    stopped: bool

    @property
    def ends_on_the_spot(self) -> bool:
        return abs(self.fingertip) <= 1


class Spot:
    """A card-sized place that is watched for hands. Lengths are in the small picture."""

    def __init__(self, corners: Image, history: FrameHistory, card_width: float) -> None:
        self._corners = corners
        self.centre = complex(*corners.mean(axis=0))
        self.visited_since: float | None = None
        self.near = square_at(self.centre, SURROUNDINGS * card_width)
        # For each pixel that is near, where it is from the spot, in card widths.
        self.places = places_from(self.centre, history.latest)[self.near] / card_width
        whole = self._inside(history.latest, 1)
        x, y, width, height = cv2.boundingRect(whole.astype(np.uint8))
        self._bounds = np.s_[y : y + height, x : x + width]
        self._whole = whole[self._bounds]
        self.core = self._inside(history.latest, 0.7)[self.near]
        self._ring = (np.abs(self.places) < 1.35) & ~self._inside(history.latest, 1.2)[self.near]
        self._pattern_size = round(card_width / 4) | 1  # a blur that hides a back's pattern
        self._history = history
        self._picture = history.latest
        # Two guesses at the bare table: the long-run median, and the frame just before the visit.
        self._usual = self._recent = history.latest
        self._moved_at = self._most_covered = 0.0
        self._left_at: float | None = None

    def see(self, at: float) -> Visit | None:
        """The visit that has just ended, if any."""
        before, self._picture = self._picture, self._history.latest
        motion = difference(self._picture[self._bounds], before[self._bounds])[self._whole]
        if self._left_at is None and np.count_nonzero(motion > MOVED) > 0.05 * motion.size:
            if self.visited_since is None:
                self._usual, self._most_covered = self._history.usual_picture(), 0.0
                self._recent = self._history.between(at - LEAD, at)[0][1]
            began = at if self.visited_since is None else self.visited_since
            self.visited_since, self._moved_at = max(began, at - LONGEST_VISIT), at
        if self.visited_since is None:
            return None
        if self._left_at is None:
            if self._hand_has_left(at):
                self._left_at = min(at, self._moved_at + 0.15)
            elif at - self._moved_at > LONGEST_VISIT:
                self.visited_since = None
        elif at - self._left_at > TAIL:
            frames = self._history.between(self.visited_since - LEAD, at)
            visit = Visit(self.visited_since, self._left_at, frames, self._bare_table())
            self.visited_since = self._left_at = None
            return visit
        return None

    def pose_in(self, visit: Visit) -> Pose | None:
        """How the arm lay. None if no arm reached the spot, as when a card is thrown over it."""
        table, distance = visit.table[self.near], np.abs(self.places)
        during = [frame[self.near] for at, frame in visit.frames if at <= visit.left_at]
        least_motion, stillest = math.inf, table
        for before, picture in pairwise(during):
            there = difference(picture, table) > CHANGED
            if np.mean(there[distance < 0.5]) > 0.05:
                moving = difference(picture, before) > MOVED
                motion = np.sum(moving[distance < 1.3]) / np.sum(there[distance < 1.3])
                if motion < least_motion:
                    least_motion, stillest = motion, picture
        # An arm of the table's own hue passes for a shadow, so the second try includes shadows.
        for shadows in (False, True):
            parts = foreground_labels(stillest, table, shadows)
            arm = self.places[np.isin(parts, parts[(distance < 0.5) & (parts > 0)])]
            if (far := arm[np.abs(arm) > WRIST]).size:
                wrist = complex(far.mean())
                return Pose(complex(arm[np.abs(arm - wrist).argmax()]), wrist, least_motion < 0.3)
        return None

    def _hand_has_left(self, at: float) -> bool:
        """Whether most of the change in the ring round the spot, where a wrist lies, has gone.

        Some may remain: the card itself may have shifted, or another may have landed nearby.
        """
        pictures = (self._picture, self._in_this_light(self._usual), self._recent)

        def changed(blur: int) -> Image:
            now, usual, recent = (cv2.blur(one[self.near], (blur, blur)) for one in pictures)
            return np.minimum(difference(now, usual), difference(now, recent)) > CHANGED

        covered = np.count_nonzero(changed(3)[self._ring])
        self._most_covered = max(self._most_covered, float(covered))
        share, stillness = covered / max(1, self._most_covered), at - self._moved_at
        if not stillness:
            return False
        is_bare = bool(np.mean(changed(self._pattern_size)[self.core]) < 0.15)
        if stillness > 0.8:
            return is_bare or bool(share <= 0.3)
        return is_bare and bool(share <= (0.6 if stillness > 0.25 else 0.3))

    def _bare_table(self) -> Image:
        """Each pixel's median of three pictures: the usual one, and before and after the visit."""
        usual, recent = (self._in_this_light(one) for one in (self._usual, self._recent))
        return cv2.max(cv2.min(usual, recent), cv2.min(cv2.max(usual, recent), self._picture))

    def _in_this_light(self, earlier: Image) -> Image:
        """An earlier picture, with each channel scaled to match the present lighting."""
        ratios = (self._picture[::16, ::16] + 5.0) / (earlier[::16, ::16] + 5.0)
        return cv2.transform(earlier, np.diag(np.median(ratios.reshape(-1, 3), axis=0)))

    def _inside(self, picture: Image, scale: float) -> Image:
        """A mask of the spot's outline, scaled by `scale` about its middle."""
        middle, mask = self._corners.mean(axis=0), np.zeros(picture.shape[:2], np.uint8)
        corners = np.clip(middle + (self._corners - middle) * scale, 0, np.flip(mask.shape) - 1)
        cv2.fillConvexPoly(mask, corners.round().astype(np.int32), (1,))
        return np.asarray(mask > 0)
