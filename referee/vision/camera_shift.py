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

# Seconds. Judged, to notice a shift soon at little cost.
COMPARE_EVERY = 0.1  # at the least, while the top card is not in its place
CHECK_EVERY = 0.3  # at the least, between matchings of features
RENEW_EVERY = 3.0  # between reference pictures, since people and mugs move

# Whether anything may have shifted. Judged, so that ordinary play seldom needs a matching.
DETAIL_SIZE = 5  # pixels of the small picture, across the high-pass filter
SURROUNDINGS = 0.5  # of the pile's zone, added on each side to the part that is compared
STOCK_IN_PLACE = 0.8  # the correlation with the reference picture, at the stock
PILE_IN_PLACE = 0.6  # the same round the pile, where the cards change
STEADY = 0.8  # the correlation with the last picture compared, once the camera has come to rest

# The matching of features. Judged, to be cheap and still find corners on a plain table.
MATCHING_SIZE = 640  # pixels along the longer side
ORB_FEATURES, ORB_LEVELS = 900, 2  # key points at the most, and levels of the pyramid
CORNER_CONTRAST = 8  # grey levels. OpenCV's default is 20
INLIER_ERROR = 3  # pixels at that size, between a match and the fitted shift. OpenCV's default

# What proves a shift. Judged, so that a tidied pile does not. Pixels are at MATCHING_SIZE.
LEAST_SHIFT = 2.5  # pixels. A smaller one passes for a nudge of the pile
LEAST_TURN_OR_ZOOM = 0.03  # radians, or a share of the size, where the pile has hardly shifted
LEAST_MATCHES = 6  # feature matches on the pile that agree with the shift
LEAST_FEATURES = 2 * LEAST_MATCHES  # in each picture and matched, for a fit to be tried
UNMOVED = 1.2  # pixels, within which a feature has stayed where it was
MOST_UNMOVED = 0.3  # such features, for each one that agrees with the shift
PILE_MARGIN = 0.15  # of the pile's zone, on each side. The rest of the picture must fit too
BETTER_FIT = 1.6  # the factor by which the shift must improve that fit
FIT_FLOOR = 0.1  # the share of a perfect fit that the unshifted picture is always granted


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
        orb = cv2.ORB.create(
            nfeatures=ORB_FEATURES, nlevels=ORB_LEVELS, fastThreshold=CORNER_CONTRAST
        )
        return orb.detectAndCompute(self.grey, None)


class CameraShiftDetector:
    """A tidied pile or a player moves alone. Only a camera shift moves everything alike."""

    def __init__(self) -> None:
        self._reference: _View | None = None
        self._reference_detail = self._detail = np.zeros(0, np.float32)
        self._seen_at = self._renewed_at = self._checked_at = -math.inf
        self._awaits_a_match = False  # the picture has changed, but was not steady yet

    def see(
        self, frame: Image, small: Image, pile: Box, stock: Box | None, at: float, is_in_place: bool
    ) -> CameraShift | None:
        """`is_in_place` means that the top card shows just where it was."""
        is_calm = is_in_place and not self._awaits_a_match
        if at - self._seen_at < (RENEW_EVERY if is_calm else COMPARE_EVERY):
            return None
        self._seen_at, self._awaits_a_match = at, False
        before, self._detail = self._detail, detail_of(small, DETAIL_SIZE)
        if self._reference is None or before.shape != self._detail.shape:
            self._renew(frame, at)
            return None
        round_the_pile, now, then = pile.grown(SURROUNDINGS), self._detail, self._reference_detail
        # A hand often hides the pile. Only a slight turn about the stock itself escapes this.
        stock_is_in_place = stock is not None and _likeness(now, then, stock) > STOCK_IN_PLACE
        if stock_is_in_place or _likeness(now, then, round_the_pile) > PILE_IN_PLACE:
            if at - self._renewed_at > RENEW_EVERY:
                self._renew(frame, at)
            return None
        is_steady = _likeness(now, before, round_the_pile) > STEADY
        if not is_steady or at - self._checked_at < CHECK_EVERY:
            self._awaits_a_match = True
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
        if min(len(old), len(new)) < LEAST_FEATURES:
            return None
        matcher = cv2.BFMatcher(cv2.NORM_HAMMING, crossCheck=True)
        matches = matcher.match(old_descriptors, new_descriptors)
        if len(matches) < LEAST_FEATURES:
            return None
        starts = np.array([old[match.queryIdx].pt for match in matches])
        ends = np.array([new[match.trainIdx].pt for match in matches])
        matrix, inliers = cv2.estimateAffinePartial2D(
            starts, ends, ransacReprojThreshold=INLIER_ERROR
        )
        unmoved = np.count_nonzero(np.linalg.norm(ends - starts, axis=1) < UNMOVED)
        if matrix is None or unmoved > MOST_UNMOVED * np.count_nonzero(inliers):
            return None
        on_the_pile = sum(pile.holds(complex(*xy), before) for xy in starts[inliers.ravel() > 0])
        is_everywhere = on_the_pile >= LEAST_MATCHES and _fits_elsewhere(matrix, before, now, pile)
        factor, shift, middle = complex(*matrix[:, 0]), complex(*matrix[:, 2]), pile.centre(before)
        distance = abs(factor * middle + shift - middle)
        has_moved = distance > LEAST_SHIFT or abs(factor - 1) > LEAST_TURN_OR_ZOOM
        return CameraShift(factor, shift / now.shape[1]) if has_moved and is_everywhere else None


def _likeness(first: Image, second: Image, box: Box) -> float:
    return correlation(first, second, box.centre(first), box.width * first.shape[1] / 2)


def _fits_elsewhere(matrix: Image, before: Image, now: Image, pile: Box) -> bool:
    """Whether, away from the pile, the old picture fits far better once moved by `matrix`."""
    old, new = (detail_of(cv2.merge([grey] * 3)) for grey in (before, now))
    old[pile.grown(PILE_MARGIN).slices(old)] = 0
    moved = cv2.warpAffine(old, matrix, old.shape[::-1])
    as_it_was, as_moved = (float(np.vdot(one, new)) for one in (old, moved))
    return as_moved > BETTER_FIT * max(as_it_was, FIT_FLOOR * float(np.vdot(old, old)))
