"""Finds the corner indices that have come to rest in the pile's zone, and since when.

Reading is costly, so it is done only where there is ink that is still and has not been read.
"""

from collections import deque
from dataclasses import dataclass, field, replace

import cv2
import numpy as np

from referee.domain.captures import Image
from referee.vision.comparison import darkest_plane, detail_of, likeness, square_at
from referee.vision.indices import Detection, Index, IndexReader, distinct

SAME = 0.86  # the likeness of an index that has not moved by more than about a pixel
SLOWED = 0.7  # and of one that is coming to rest
REMEMBERED = 4.0  # seconds
INDICES_ACROSS = 11  # index heights across a usual zone, until one has been measured
CELLS = 36  # across the zone
LEAST_INK = 0.045  # mean detail of a cell that holds print
LEAST_CELLS = 4


@dataclass(eq=False)
class Landmark:
    """One index, lying in one place."""

    index: Index
    detail: Image = field(repr=False)  # of the whole zone, when it was read
    arrived: float  # when its card first lay on the pile, perhaps a little to one side
    since: float  # when it came to rest just here
    seen_at: float

    @property
    def rested(self) -> float:
        return self.seen_at - self.since

    def shows_in(self, detail: Image) -> bool:
        return _likeness(self.index.find, self.detail, detail) > SAME

    def partly_shows_in(self, detail: Image) -> bool:
        """Its rank or its suit does. An index that is half covered is easily misread."""
        find = self.index.find
        centre, upward = complex(*find.centre), complex(*find.up) * find.height / 4
        halves = (centre + upward, centre - upward)
        return any(likeness(self.detail, detail, at, find.height / 5) > SAME for at in halves)


class LandmarkFinder:
    def __init__(self, reader: IndexReader) -> None:
        self.index_height: float | None = None  # in pixels, once it is known
        self.still_since = 0.0  # for the whole zone
        self.history: deque[tuple[float, Image]] = deque()  # of the zone's detail
        self._reader = reader
        self._has_had_a_last_look = self._may_be_unread = False
        self._sample: Image = np.zeros(0)  # of the latest picture that had changed
        self._as_read: Image = np.zeros(0)  # each part's detail when it was last read

    @property
    def detail(self) -> Image:
        return self.history[-1][1]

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
        if at - self.still_since > 0.2 and not self._has_had_a_last_look:
            self._has_had_a_last_look = True  # a shadow or a blur may have spoiled the others
            self.look_again()
        if not (has_changed or self._may_be_unread):
            return []
        self._may_be_unread = has_changed  # what moved in this frame may be still in the next
        ink, motion = _cells(np.abs(detail)), _cells(cv2.absdiff(detail, before))
        if np.count_nonzero(motion > LEAST_INK) > LEAST_CELLS:
            self.still_since, self._has_had_a_last_look = at, False
        settled = (ink > LEAST_INK) & (motion < 0.6 * ink)
        unread = settled & (_cells(cv2.absdiff(detail, self._as_read)) > 0.7 * ink)
        if np.count_nonzero(unread) >= LEAST_CELLS:
            unread &= _is_by_paper(picture)
            if familiar is not None:
                unread &= _cells(cv2.absdiff(detail, familiar)) > 0.7 * ink
        if np.count_nonzero(unread) < LEAST_CELLS:
            return []
        cv2.copyTo(detail, _pixels(settled, picture), self._as_read)
        finds = [
            find
            for find in self._finds(picture, _pixels(unread, picture))
            if _likeness(find, detail, before) > SLOWED
            if not any(_is_at(find, landmark, detail) for landmark in known)
        ]
        indices = distinct(self._reader.read(picture, finds))
        times = [self._first_seen(index.find) for index in indices]
        return [
            Landmark(i, detail, since, since, at) for i, since in zip(indices, times, strict=True)
        ]

    def look_again(self) -> None:
        self._as_read[:], self._may_be_unread = 0, True

    def look_again_at(self, landmark: Landmark) -> None:
        self._as_read[
            square_at(complex(*landmark.index.find.centre), landmark.index.find.height)
        ] = 0
        self._may_be_unread = True

    def read_again(self, picture: Image, landmarks: list[Landmark]) -> None:
        """Averages in a second look, so that one bad frame or one bad cut is never sure."""
        again = self._reader.read(
            picture, [landmark.index.find for landmark in landmarks], widened=True
        )
        for landmark, index in zip(landmarks, again, strict=True):
            landmark.index = replace(landmark.index, odds=(landmark.index.odds + index.odds) / 2)

    def _has_changed(self, picture: Image) -> bool:
        """Most frames show nothing new, and this is all that they cost."""
        sample = picture[::3, ::3, 1].astype(np.int16)
        if self._sample.size and np.mean(np.abs(sample - self._sample) > 20) < 0.001:
            return False
        self._sample = sample
        return True

    def _finds(self, picture: Image, unread: Image) -> list[Detection]:
        index_height = self.index_height or picture.shape[1] / INDICES_ACROSS
        margin = round(1.2 * index_height)
        x, y, width, height = cv2.boundingRect(unread)
        left, top = max(0, x - margin), max(0, y - margin)
        part = picture[top : y + height + margin, left : x + width + margin]
        return [
            replace(find, centre=(find.centre[0] + left, find.centre[1] + top))
            for find in self._reader.finds(part, index_height)
        ]

    def _first_seen(self, find: Detection) -> float:
        """A hand may have hidden it for some of the time since."""
        return next(
            at
            for at, detail in self.history
            if detail is self.detail or _likeness(find, self.detail, detail) > SAME
        )


def new_ink(detail: Image, before: Image) -> float:
    """The share of the zone that holds print which it did not hold before."""
    if detail is before:
        return 0.0
    return float(np.mean(_cells(np.abs(detail)) - _cells(np.abs(before)) > LEAST_INK))


def _likeness(find: Detection, first: Image, second: Image) -> float:
    return likeness(first, second, complex(*find.centre), 0.45 * find.height)


def _is_at(find: Detection, landmark: Landmark, detail: Image) -> bool:
    """A doubtful index is worth reading again: a shadow or a finger may have left it."""
    is_sure = landmark.index.confidence > 0.9
    return is_sure and find.distance(landmark.index.find) < 0.3 and landmark.shows_in(detail)


def _is_by_paper(picture: Image) -> Image:
    whiteness = cv2.dilate(darkest_plane(_cell_middles(picture)), np.ones((3, 3), np.uint8))
    return np.asarray(whiteness > 0.5 * whiteness.max())


def _cells(values: Image) -> Image:
    """The mean of each."""
    return _cell_middles(cv2.blur(values, (_cell_size(values),) * 2))


def _cell_middles(values: Image) -> Image:
    size = _cell_size(values)
    return values[size // 2 :: size, size // 2 :: size]


def _cell_size(values: Image) -> int:
    return max(2, int(values.shape[1]) // CELLS)


def _pixels(cells: Image, picture: Image) -> Image:
    return cv2.resize(cells.astype(np.uint8), picture.shape[1::-1], interpolation=cv2.INTER_NEAREST)
