"""Waits for the pile to lie still and clear of arms, reads it, and reports what changed."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace

import cv2
import numpy as np

from referee.observations import (
    Cleared,
    Hovered,
    Landed,
    Lifted,
    Observation,
    Rearranged,
    Seats,
)
from referee.vision.arms import Touch
from referee.vision.foreground import WIDTH, Foreground, Glance
from referee.vision.geometry import Box
from referee.vision.patches import Image, Point
from referee.vision.pile import Change, Finding, Pile
from referee.vision.reader import CardReader, View

TOSS_TAKES = 1.5  # seconds from the arm's flick to the card lying still
HAND_LINGERS = 0.7  # seconds: one whose sleeve is the table's colour is not seen as an arm
TRIES = 3  # frames read before a card is given up as unreadable


@dataclass(frozen=True)
class _Visit:
    """A touch of the pile, with the clearest frame seen after it."""

    touch: Touch
    frame: Image | None = None
    hidden: int = 10**6


class Landings:
    def __init__(
        self,
        zone: Box,
        reader: CardReader,
        whose: Callable[[Touch, Point, Image], Seats],
        on_bump: Callable[[float, float], None],
    ) -> None:
        self.zone = zone
        self._reader, self._whose, self._on_bump = reader, whose, on_bump
        self._pile = Pile()
        self._visits: list[_Visit] = []
        self._flick: Touch | None = None  # the latest touch that did not reach the pile
        self._stirred_at: float | None = 0.0  # when it last moved, if it has not been read since
        self._candidate: tuple[Finding, Image, View] | None = None
        self._tries, self._next_read_at = 0, 0.0
        self._index_height: float | None = None
        self._at_rest: Image | None = None  # the small picture when the pile was last read

    @property
    def unreported(self) -> list[float]:
        """The times of what may yet turn out to be a landing."""
        stirred = [self._stirred_at] if self._stirred_at else []
        return [*stirred, *(visit.touch.at for visit in self._visits)]

    def look_again(self, at: float) -> None:
        self._stirred_at = at

    def note(self, touch: Touch, on_the_pile: bool) -> None:
        if on_the_pile:
            others = [visit for visit in self._visits[-3:] if visit.touch.reach is not touch.reach]
            self._visits = [*others, _Visit(touch)]
        else:
            self._flick = touch

    def watch(
        self, frame: Image, foreground: Foreground, glance: Glance, arms: Image, at: float
    ) -> list[Observation]:
        zone, focus = self.zone.slices(arms), self._focus(frame).slices(arms)
        hidden = cv2.countNonZero(arms[focus])
        loose = (
            glance.moving & (cv2.dilate(arms, np.ones((9, 9), np.uint8)) == 0)
            if arms.any()
            else glance.moving
        )
        if self._visits and hidden < self._visits[-1].hidden:
            self._visits[-1] = _Visit(self._visits[-1].touch, frame, hidden)
        if hidden > 8 or cv2.countNonZero(loose[zone]) > 12:
            self._stirred_at, self._candidate, self._tries = at, None, 0
            return []
        if self._stirred_at is None:
            if cv2.countNonZero((glance.changed & (arms == 0))[zone]) < 40:
                return []
            self._stirred_at = at
        if not (settled := self._read(frame, arms, at)):
            return []
        seen = self._report(*settled, frame, glance.picture)
        self._settle(foreground, glance.picture, arms)
        return seen

    def _focus(self, frame: Image) -> Box:
        """The part of the pile's zone that must be clear of arms before it is read."""
        if (top := self._pile.top) and top.whole:
            return Box.around(self._in_frame(top.centre, frame), 0.42 * top.span, frame)
        return self.zone.grown(-0.3)

    def _in_frame(self, point: Point, frame: Image) -> Point:
        rows, columns = self.zone.grown(0.06).slices(frame)
        return point[0] + columns.start, point[1] + rows.start

    def _crop(self, frame: Image) -> Image:
        return frame[self.zone.grown(0.06).slices(frame)].copy()

    def _read(self, frame: Image, arms: Image, at: float) -> tuple[Finding, Image, View] | None:
        """What has happened to the pile, once two frames agree on it."""
        if at < self._next_read_at:
            return None
        picture = self._crop(frame)
        if self._pile.layers and self._pile.layers[-1].picture.shape != picture.shape:
            self._pile, self._index_height = Pile(), None
        self._tries += 1
        if self._candidate and self._still_reads_so(self._candidate[0], picture):
            return self._candidate
        disagreed = self._candidate is not None
        if self._pile.looks_the_same(picture):
            return Finding(Change.NONE), picture, View()
        view = self._reader.look(picture, None if self._tries == TRIES else self._index_height)
        finding = self._pile.compare(picture, view)
        if finding.top and finding.change is Change.LAID and self._is_held(finding, frame, arms):
            self._tries = 0
            return None
        partly_hidden = finding.change in (Change.LAID, Change.REARRANGED) and not (
            finding.top and finding.top.whole
        )
        if partly_hidden and at - (self._stirred_at or 0) < HAND_LINGERS:
            self._tries, self._next_read_at = 0, at + 0.2
            return None
        doubtful = finding.change is Change.LAID and not finding.sure
        if finding.change is Change.NONE or self._tries > TRIES:
            return replace(finding, sure=False), picture, view
        self._candidate = (
            None
            if doubtful and self._tries < TRIES
            else (replace(finding, sure=finding.sure and not disagreed), picture, view)
        )
        return None

    def _still_reads_so(self, finding: Finding, picture: Image) -> bool:
        if finding.top is None or finding.change is not Change.LAID:
            return True
        again = self._reader.index_reader.read(
            picture, [index.find for index in finding.top.indices]
        )
        return any(index.card == finding.top.card and index.confidence > 0.5 for index in again)

    def _is_held(self, finding: Finding, frame: Image, arms: Image) -> bool:
        assert finding.top
        x, y = (
            int(axis * WIDTH / frame.shape[1]) for axis in self._in_frame(finding.top.centre, frame)
        )
        return bool(arms[max(0, y - 2) : y + 3, max(0, x - 2) : x + 3].any())

    def _report(
        self, finding: Finding, picture: Image, view: View, frame: Image, small: Image
    ) -> list[Observation]:
        assert self._stirred_at is not None
        beneath = self._pile.top.card if self._pile.top else None
        top = finding.top.card if finding.top else None
        touch = self._visits[-1].touch if self._visits else None
        at = touch.at if touch else self._stirred_at
        if not touch and self._flick and self._stirred_at - self._flick.at < TOSS_TAKES:
            touch = self._flick
        seats = self._whose(touch, self.zone.centre(small), small) if touch else {}
        seen: list[Observation] = []
        match finding.change:
            case Change.LAID if len(self._visits) > 1 and (
                first := self._earlier_play(finding, small)
            ):
                seen = [
                    first,
                    Landed(at, (top,) if top else (), seats, False, (*first.cards, None)[0]),
                ]
            case Change.LAID:
                cards = (*finding.under, top) if top else ()
                seen = [Landed(at, cards, seats, finding.sure and len(self._visits) < 2, beneath)]
            case Change.NONE if self._visits:
                seen = [Hovered(at)]
            case Change.LIFTED:
                seen = [Lifted(at, seats)]
            case Change.REARRANGED:
                seen = [Rearranged(at, top)]
            case Change.CLEARED:
                seen = [Cleared(at)]
        self._pile.record(finding, picture, view)
        if finding.top and finding.top.whole:
            self._index_height = float(
                np.mean([index.find.height for index in finding.top.indices])
            )
        if finding.change is Change.REARRANGED:
            self._follow_a_bump(frame, small)
        return seen

    def _earlier_play(self, finding: Finding, small: Image) -> Landed | None:
        """Two arms came with no still frame between them. The first may have laid a card too."""
        visit, cards = self._visits[-2], finding.under[:1]
        if not cards and visit.frame is not None:
            picture = self._crop(visit.frame)
            between = self._pile.compare(picture, self._reader.look(picture, self._index_height))
            if (
                between.change is Change.LAID
                and between.top
                and finding.top
                and between.top.card != finding.top.card
            ):
                cards = (between.top.card,)
        seats = self._whose(visit.touch, self.zone.centre(small), small)
        return (
            Landed(
                visit.touch.at, cards, seats, False, self._pile.top.card if self._pile.top else None
            )
            if cards
            else None
        )

    def _follow_a_bump(self, frame: Image, small: Image) -> None:
        """If everything but the pile has shifted too, it was the camera that moved."""
        if self._at_rest is None or self._at_rest.shape != small.shape:
            return
        greys = [
            cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY).astype(np.float32)
            for picture in (self._at_rest, small)
        ]
        details = [grey - cv2.blur(grey, (9, 9)) for grey in greys]
        for detail in details:
            detail[self.zone.slices(detail)] = 0
        (across, down), agreement = cv2.phaseCorrelate(details[0], details[1])
        if agreement > 0.15 and math.hypot(across, down) > 1.5:
            shift = across / small.shape[1], down / small.shape[0]
            self.zone = self.zone.moved(*shift)
            self._on_bump(*shift)
            picture = self._crop(frame)
            view = self._reader.look(picture, self._index_height)
            self._pile.record(Finding(Change.REARRANGED, view.top), picture, view)

    def _settle(self, foreground: Foreground, small: Image, arms: Image) -> None:
        region = np.zeros_like(arms)
        region[self.zone.grown(0.15).slices(region)] = 1
        foreground.accept(region & (cv2.dilate(arms, np.ones((9, 9), np.uint8)) == 0))
        self._visits, self._flick, self._candidate, self._tries = [], None, None, 0
        self._stirred_at, self._at_rest = None, small
