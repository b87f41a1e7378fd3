"""Notices that the camera has been bumped or swivelled, and measures the shift."""

import cmath
import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from referee.domain.captures import Image
from referee.vision.comparison import correlation, detail_of, shrink
from referee.vision.geometry import Box

MATCHING_SIZE = 640  # pixels along the longer side
CHECK_EVERY = 0.3  # seconds at the least
RENEW_EVERY = 3.0  # seconds between reference pictures, since people and mugs move
LEAST_SHIFT = 2.5  # pixels at that size. A smaller one passes for a nudge of the pile
LEAST_MATCHES = 6  # feature matches on the pile that agree with the shift


@dataclass(frozen=True)
class CameraShift:
    """Each place z, in picture widths, has gone to `factor * z + shift`."""

    factor: complex
    shift: complex

    @property
    def turn(self) -> float:
        """Degrees clockwise."""
        return math.degrees(cmath.phase(self.factor))

    def moved(self, box: Box, picture: Image) -> Box:
        height, width = picture.shape[:2]
        centre = self.factor * box.centre(picture) + self.shift * width
        across, down = box.width * abs(self.factor), box.height * abs(self.factor)
        return Box(centre.real / width - across / 2, centre.imag / height - down / 2, across, down)


@dataclass(frozen=True)
class _View:
    grey: Image

    @cached_property
    def features(self) -> tuple[Sequence[cv2.KeyPoint], Image]:
        """ORB's key points and their descriptors. One view is often matched twice."""
        orb = cv2.ORB.create(nfeatures=900, nlevels=2, fastThreshold=8)
        return orb.detectAndCompute(self.grey, None)


class CameraShiftDetector:
    """A tidied pile or a player moves alone. Only a camera shift moves everything alike."""

    def __init__(self) -> None:
        self._reference: _View | None = None
        self._reference_detail = self._detail = np.zeros(0, np.float32)
        self._seen_at = self._renewed_at = self._checked_at = -math.inf

    def see(
        self, frame: Image, small: Image, pile: Box, stock: Box | None, at: float, is_in_place: bool
    ) -> CameraShift | None:
        """`is_in_place` means that the top card shows just where it was."""
        if at - self._seen_at < (RENEW_EVERY if is_in_place else 0.1):
            return None
        self._seen_at = at
        before, self._detail = self._detail, detail_of(small, 5)
        if self._reference is None or before.shape != self._detail.shape:
            self._renew(frame, at)
            return None
        round_the_pile, now, then = pile.grown(0.5), self._detail, self._reference_detail
        # A hand often hides the pile. Only a slight turn about the stock itself escapes this.
        stock_is_in_place = stock is not None and _likeness(now, then, stock) > 0.8
        if stock_is_in_place or _likeness(now, then, round_the_pile) > 0.6:
            if at - self._renewed_at > RENEW_EVERY:
                self._renew(frame, at)
            return None
        is_steady = _likeness(now, before, round_the_pile) > 0.8
        if not is_steady or at - self._checked_at < CHECK_EVERY:
            return None
        reference, self._checked_at = self._reference, at
        return self._match(reference, self._renew(frame, at), pile)

    def _renew(self, frame: Image, at: float) -> _View:
        """Takes this frame as the reference picture, and returns it."""
        self._reference = _View(cv2.cvtColor(shrink(frame, MATCHING_SIZE), cv2.COLOR_BGR2GRAY))
        self._reference_detail, self._renewed_at = self._detail, at
        return self._reference

    def _match(self, earlier: _View, later: _View, pile: Box) -> CameraShift | None:
        """Fits a similarity transform to ORB matches. None unless the whole picture moved."""
        before, now = earlier.grey, later.grey
        (old, old_descriptors), (new, new_descriptors) = earlier.features, later.features
        if min(len(old), len(new)) < 2 * LEAST_MATCHES:
            return None
        matcher = cv2.BFMatcher(cv2.NORM_HAMMING, crossCheck=True)
        matches = matcher.match(old_descriptors, new_descriptors)
        if len(matches) < 2 * LEAST_MATCHES:
            return None
        starts = np.array([old[match.queryIdx].pt for match in matches])
        ends = np.array([new[match.trainIdx].pt for match in matches])
        matrix, inliers = cv2.estimateAffinePartial2D(starts, ends, ransacReprojThreshold=3)
        unmoved = np.count_nonzero(np.linalg.norm(ends - starts, axis=1) < 1.2)
        if matrix is None or unmoved > 0.3 * np.count_nonzero(inliers):
            return None
        on_the_pile = sum(pile.holds(complex(*xy), before) for xy in starts[inliers.ravel() > 0])
        is_everywhere = on_the_pile >= LEAST_MATCHES and _fits_elsewhere(matrix, before, now, pile)
        factor, shift, middle = complex(*matrix[:, 0]), complex(*matrix[:, 2]), pile.centre(before)
        has_moved = abs(factor * middle + shift - middle) > LEAST_SHIFT or abs(factor - 1) > 0.03
        return CameraShift(factor, shift / now.shape[1]) if has_moved and is_everywhere else None


def _likeness(first: Image, second: Image, box: Box) -> float:
    return correlation(first, second, box.centre(first), box.width * first.shape[1] / 2)


def _fits_elsewhere(matrix: Image, before: Image, now: Image, pile: Box) -> bool:
    """Whether, away from the pile, the old picture fits far better once moved by `matrix`."""
    old, new = (detail_of(cv2.merge([grey] * 3)) for grey in (before, now))
    old[pile.grown(0.15).slices(old)] = 0
    moved = cv2.warpAffine(old, matrix, old.shape[::-1])
    as_it_was, as_moved = (float(np.vdot(one, new)) for one in (old, moved))
    return as_moved > 1.6 * max(as_it_was, 0.1 * float(np.vdot(old, old)))
