"""Finds the corner indices that have come to rest in the pile's zone, and since when.

Reading is costly, so it is done only where there is ink that is still and has not been read.
"""

import math
from collections import deque
from dataclasses import dataclass, field, replace

import cv2
import numpy as np

from referee.domain.captures import Image
from referee.vision.comparison import (
    correlation,
    darkest_plane,
    detail_of,
    is_paper,
    sampled,
    square_at,
)
from referee.vision.indices import Detection, Index, IndexReader, distinct

# Correlations of detail, judged from how far an index may slip and still be in the same place.
SAME = 0.86  # of an index that has not moved by more than about a pixel
SLOWED = 0.7  # frame to frame, of one that is coming to rest
# Seconds, judged from how hands move over a pile.
REMEMBERED = 5.0
REREAD_AFTER = 0.2  # of stillness, before the whole zone is read once more
# Index heights, judged from the geometry of a card.
INDICES_ACROSS = 11  # across a usual zone, until one has been measured
INDEX_RADIUS = 0.45  # half the side of the square by which an index is compared
FINDER_MARGIN = 1.2  # round unread ink, so that the finder sees the whole of an index
SAME_PLACE = 0.3  # a detection this near to a landmark is that landmark
SYMBOL_RADII = 5  # to an index's height, for the square round its rank or its suit. From geometry
WELL_READ = 0.9  # the confidence above which a landmark is not read again. Judged
# The grid on which ink and motion are measured. Judged, to pass print and not blank paper.
CELLS = 36  # across the zone
SMALLEST_CELL = 2  # pixels
LEAST_INK = 0.045  # mean detail of a cell that holds print
LEAST_CELLS = 4  # fewer cells of motion or of unread ink are ignored
MOST_MOTION = 0.6  # of a cell's ink: its change from the frame before, if it has settled
LEAST_CHANGE = 0.7  # of a cell's ink: its change from a known picture, if it is unread
PAPER_WHITENESS = 0.5  # of the whitest cell's, for a cell to be paper
# Whether a frame has changed at all. Judged, to ignore a camera's noise and little else.
SAMPLE_STEP = 3  # pixels between samples
NOISE = 20  # grey levels by which a sample may differ and be unchanged
LEAST_CHANGED_SAMPLES = 0.001  # as a share of them all


@dataclass(eq=False)
class Landmark:
    """One index, lying in one place."""

    index: Index
    picture: Image = field(repr=False)  # of the whole zone, when it was read
    detail: Image = field(repr=False)  # of that picture
    arrived: float  # when its card first lay on the pile, perhaps a little to one side
    since: float  # when it came to rest just here
    seen_at: float
    free_since: float = math.inf  # since when no hand has been on its card

    @property
    def rested(self) -> float:
        return self.seen_at - self.since

    @property
    def free_for(self) -> float:
        return self.seen_at - self.free_since

    def shows_in(self, detail: Image) -> bool:
        return _correlation(self.index.detection, self.detail, detail) > SAME

    def follow(self, detail: Image, now: float) -> bool:
        """Whether it shows in this new frame, which is noted."""
        if shows := self.shows_in(detail):
            self.seen_at = now
        return shows

    def partly_shows_in(self, detail: Image) -> bool:
        """Whether its rank or its suit shows. A half-covered index is easily misread."""
        detection, height = self.index.detection, self.index.detection.height
        centre, upward = complex(*detection.centre), complex(*detection.up) * height / 4
        halves = (centre + upward, centre - upward)
        radius = height / SYMBOL_RADII
        return any(correlation(self.detail, detail, at, radius) > SAME for at in halves)


class LandmarkFinder:
    def __init__(self, reader: IndexReader) -> None:
        self.index_height: float | None = None  # in pixels, once it is known
        self.still_since = 0.0  # for the whole zone
        self.has_just_settled = False  # the latest picture is the first in which it is at rest
        self.history: deque[tuple[float, Image]] = deque()  # of the zone's detail
        self._reader = reader
        self._has_reread_at_rest = self._may_be_unread = False
        self._sample: Image = np.zeros(0)  # of the latest picture that had changed
        self._as_read: Image = np.zeros(0)  # each part's detail when it was last read

    @property
    def detail(self) -> Image:
        return self.history[-1][1]

    @property
    def now(self) -> float:
        """The time of the latest picture."""
        return self.history[-1][0]

    @property
    def still_for(self) -> float:
        """Seconds since anything last moved in the zone."""
        return self.now - self.still_since

    def see(
        self, picture: Image, at: float, known: list[Landmark], familiar: Image | None
    ) -> list[Landmark]:
        """The indices at rest that are not `known`, nor part of a `familiar` picture's detail."""
        if not self.history:
            self._as_read, self.still_since = np.zeros(picture.shape[:2], np.float32), at
        has_changed = self._has_changed(picture)
        detail = detail_of(picture) if has_changed else self.detail
        before = self.detail if self.history else detail
        self.history.append((at, detail))
        while at - self.history[0][0] > REMEMBERED:
            self.history.popleft()
        is_at_rest = at - self.still_since > REREAD_AFTER
        self.has_just_settled = is_at_rest and not self._has_reread_at_rest
        if self.has_just_settled:
            # A shadow or a blur may have spoiled the readings made while something moved.
            self._has_reread_at_rest = True
            self.request_reread()
        if not (has_changed or self._may_be_unread):
            return []
        self._may_be_unread = has_changed  # what moved in this frame may be still in the next
        ink, motion = _cell_means(np.abs(detail)), _cell_means(cv2.absdiff(detail, before))
        if np.count_nonzero(motion > LEAST_INK) > LEAST_CELLS:
            self.still_since, self._has_reread_at_rest = at, False
        settled = (ink > LEAST_INK) & (motion < MOST_MOTION * ink)
        unread = settled & (_cell_means(cv2.absdiff(detail, self._as_read)) > LEAST_CHANGE * ink)
        if np.count_nonzero(unread) >= LEAST_CELLS:
            unread &= _is_by_paper(picture)
            if familiar is not None:
                unread &= _cell_means(cv2.absdiff(detail, familiar)) > LEAST_CHANGE * ink
        if np.count_nonzero(unread) < LEAST_CELLS:
            return []
        cv2.copyTo(detail, _pixel_mask(settled, picture), self._as_read)
        detections = [
            detection
            for detection in self._detect_within(picture, _pixel_mask(unread, picture))
            if _correlation(detection, detail, before) > SLOWED
            if not any(_is_already_read(detection, landmark, detail) for landmark in known)
        ]
        if not detections:
            return []
        landmarks, picture = [], picture.copy()  # so that no landmark holds on to a whole frame
        for index in distinct(self._reader.read(picture, detections)):
            since = self._first_seen(index.detection)
            landmarks.append(Landmark(index, picture, detail, since, since, at))
        return landmarks

    def request_reread(self) -> None:
        """Has the whole zone read again in the next frame."""
        self._as_read[:], self._may_be_unread = 0, True

    def request_reread_at(self, landmark: Landmark) -> None:
        detection = landmark.index.detection
        self._as_read[square_at(complex(*detection.centre), detection.height)] = 0
        self._may_be_unread = True

    def read_again(self, picture: Image, landmarks: list[Landmark]) -> None:
        """Averages in a second reading, so that one bad frame or one bad crop is never sure."""
        detections = [landmark.index.detection for landmark in landmarks]
        again = self._reader.read(picture, detections, widened=True)
        for landmark, index in zip(landmarks, again, strict=True):
            landmark.index = replace(landmark.index, odds=(landmark.index.odds + index.odds) / 2)

    def _has_changed(self, picture: Image) -> bool:
        """A cheap test, which saves all further work on most frames."""
        sample = cv2.extractChannel(sampled(picture, SAMPLE_STEP), 1)
        if self._sample.size:
            changed = np.count_nonzero(cv2.absdiff(sample, self._sample) > NOISE)
            if changed < LEAST_CHANGED_SAMPLES * sample.size:
                return False
        self._sample = sample
        return True

    def _detect_within(self, picture: Image, unread: Image) -> list[Detection]:
        """Runs the finder on just the part of the picture that holds the `unread` mask."""
        index_height = self.index_height or picture.shape[1] / INDICES_ACROSS
        margin = round(FINDER_MARGIN * index_height)
        x, y, width, height = cv2.boundingRect(unread)
        left, top = max(0, x - margin), max(0, y - margin)
        part = picture[top : y + height + margin, left : x + width + margin]
        return [
            replace(detection, centre=(detection.centre[0] + left, detection.centre[1] + top))
            for detection in self._reader.detect(part, index_height)
        ]

    def _first_seen(self, detection: Detection) -> float:
        """When it first lay just there, even if a hand has hidden it for some time since."""
        return next(
            at
            for at, detail in self.history
            if detail is self.detail or _correlation(detection, self.detail, detail) > SAME
        )


def new_ink(detail: Image, before: Image) -> float:
    """The share of the zone that holds print which it did not hold before."""
    if detail is before:
        return 0.0
    return float(np.mean(_cell_means(np.abs(detail)) - _cell_means(np.abs(before)) > LEAST_INK))


def _correlation(detection: Detection, first: Image, second: Image) -> float:
    return correlation(first, second, complex(*detection.centre), INDEX_RADIUS * detection.height)


def _is_already_read(detection: Detection, landmark: Landmark, detail: Image) -> bool:
    """Whether it is a landmark read with confidence. A doubtful one is worth reading again."""
    is_sure = landmark.index.confidence > WELL_READ
    is_near = detection.distance(landmark.index.detection) < SAME_PLACE
    return is_sure and is_near and landmark.shows_in(detail)


def _is_by_paper(picture: Image) -> Image:
    """For each cell, whether it or a neighbour is white, or black as some decks are."""
    middles = np.ascontiguousarray(_cell_middles(picture))
    paper = is_paper(middles, darkest_plane(middles).max(), PAPER_WHITENESS)
    return np.asarray(cv2.dilate(paper.astype(np.uint8), np.ones((3, 3), np.uint8)), bool)


def _cell_means(values: Image) -> Image:
    """The mean of the values in each cell of the grid. Cells that the edge cuts are left out."""
    size = _cell_size(values)
    rows, columns = (length // size for length in values.shape)
    even = np.full(size, 1 / size, np.float32)
    bands = even @ values[: rows * size, : columns * size].reshape(rows, size, columns * size)
    return np.asarray(bands.reshape(rows, columns, size) @ even)


def _cell_middles(values: Image) -> Image:
    size = _cell_size(values)
    rows, columns = (length // size for length in values.shape[:2])
    return values[size // 2 :: size, size // 2 :: size][:rows, :columns]


def _cell_size(values: Image) -> int:
    height, width = values.shape[:2]
    return int(min(max(SMALLEST_CELL, width // CELLS), height, width))


def _pixel_mask(cells: Image, picture: Image) -> Image:
    """A mask of cells, scaled up to the size of the picture."""
    size, (height, width) = _cell_size(picture), picture.shape[:2]
    mask = cells.astype(np.uint8).repeat(size, axis=1).repeat(size, axis=0)
    return cv2.copyMakeBorder(mask, 0, height % size, 0, width % size, cv2.BORDER_REPLICATE)
