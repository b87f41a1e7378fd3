"""Turns frames into sightings: cards laid and lifted, reaches to the stock, and by whom."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace

import cv2
import numpy as np

from referee.observations import (
    Cleared,
    Hovered,
    Landed,
    Lifted,
    Lost,
    Observation,
    Reached,
    Rearranged,
    Regained,
    Seats,
)
from referee.table import TableProfile
from referee.vision.arms import Arms, Touch
from referee.vision.foreground import WIDTH, Foreground, Glance, shrink
from referee.vision.geometry import Box, whose_arm
from referee.vision.patches import Image, Point
from referee.vision.pile import Change, Finding, Pile
from referee.vision.reader import CardReader, View
from referee.vision.stock import Stock

MOST_FRAMES = 16  # a second; a faster camera's other frames are passed over
LONGEST_WAIT = 4.0  # seconds for which a busy pile may hold the game's time back
TOSS_TAKES = 1.5  # seconds from the arm's flick to the card lying still
TRIES = 3  # frames read before a card is given up as unreadable
TOO_DARK = 14


@dataclass(frozen=True)
class _Visit:
    """A touch of the pile, with the clearest frame seen after it."""

    touch: Touch
    frame: Image | None = None
    hidden: int = 10**6


class Watcher:
    def __init__(
        self, profile: TableProfile, seats: Mapping[str, float], reader: CardReader
    ) -> None:
        self.seats = seats
        self.reported_to = 0.0  # nothing earlier than this will be reported
        self._reader, self._mirrored = reader, profile.mirrored
        self._zone = Box(*profile.zones.pile)
        self._stock = Stock(Box(*profile.zones.stock)) if profile.zones.stock else None
        self._pile, self._arms = Pile(), Arms()
        self._foreground: Foreground | None = None
        self._visits: list[_Visit] = []
        self._flick: Touch | None = None  # the latest touch that did not reach the pile
        self._stirred_at: float | None = (
            0.0  # when the pile last moved, if it has not been read since
        )
        self._candidate: tuple[Finding, Image, View] | None = None
        self._tries = 0
        self._index_height: float | None = None
        self._at_rest: Image | None = None  # the small picture when the pile was last read
        self._seen_at = -math.inf
        self._dark = False

    def see(self, frame: Image, at: float) -> list[Observation]:
        if at - self._seen_at < 1 / MOST_FRAMES:
            return []
        self._seen_at = at
        frame = cv2.flip(frame, 1) if self._mirrored else frame
        small = shrink(frame)
        seen = self._check_light(small, at)
        if not self._dark:
            seen += self._watch(frame, small, at)
        seen = [
            replace(sighting, at=round(max(sighting.at, self.reported_to), 3)) for sighting in seen
        ]
        self.reported_to = max(self.reported_to, self._earliest_to_come(at))
        return seen

    def _check_light(self, small: Image, at: float) -> list[Observation]:
        dark = int(small[::4, ::4].max()) < 3 * TOO_DARK
        if dark == self._dark:
            return []
        self._dark, self._foreground, self._stirred_at = dark, None, at
        return [Lost(at, "sight", "the picture is dark") if dark else Regained(at, "sight")]

    def _watch(self, frame: Image, small: Image, at: float) -> list[Observation]:
        if self._foreground is None or (
            self._at_rest is not None and self._at_rest.shape != small.shape
        ):
            self._foreground, self._at_rest = Foreground(small, at), small
            if self._stock:
                self._stock.learn(small)
        glance = self._foreground.glance(small, at)
        arms = glance.arms()
        for touch in self._arms.follow(arms, at):
            self._note(touch, small, at)
        seen: list[Observation] = []
        if self._stock:
            for touch, took in self._stock.watch(self._arms.reaches, small, at):
                seen.append(
                    Reached(
                        touch.at, self._whose(touch, self._stock.zone.centre(small), small), took
                    )
                )
        return seen + self._watch_pile(frame, glance, arms, at)

    def _note(self, touch: Touch, small: Image, at: float) -> None:
        if (
            self._stock
            and self._stock.is_touched_by(touch, small)
            and not self._zone.grown(-0.15).holds(touch.tip, small)
        ):
            self._stock.note(touch, at)
            self._flick = touch
        elif self._zone.grown(0.05).holds(touch.tip, small):
            self._visits = [v for v in self._visits[-3:] if v.touch.reach is not touch.reach] + [
                _Visit(touch)
            ]
        else:
            self._flick = touch

    def _watch_pile(
        self, frame: Image, glance: Glance, arms: Image, at: float
    ) -> list[Observation]:
        zone, focus = self._zone.slices(arms), self._focus(frame).slices(arms)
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
        if not (settled := self._read(frame, arms)):
            return []
        seen = self._report(*settled, frame, glance.picture)
        self._settle(glance.picture, arms)
        return seen

    def _focus(self, frame: Image) -> Box:
        """The part of the pile's zone that must be clear of arms before it is read."""
        if (top := self._pile.top) and top.whole:
            return Box.around(self._in_frame(top.centre, frame), 0.42 * top.span, frame)
        return self._zone.grown(-0.3)

    def _in_frame(self, point: Point, frame: Image) -> Point:
        rows, columns = self._zone.grown(0.06).slices(frame)
        return point[0] + columns.start, point[1] + rows.start

    def _crop(self, frame: Image) -> Image:
        return frame[self._zone.grown(0.06).slices(frame)].copy()

    def _read(self, frame: Image, arms: Image) -> tuple[Finding, Image, View] | None:
        """What has happened to the pile, once two frames agree on it."""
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
        seats = self._whose(touch, self._zone.centre(small), small) if touch else {}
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
        seats = self._whose(visit.touch, self._zone.centre(small), small)
        return (
            Landed(
                visit.touch.at, cards, seats, False, self._pile.top.card if self._pile.top else None
            )
            if cards
            else None
        )

    def _follow_a_bump(self, frame: Image, small: Image) -> None:
        """If everything but the pile has shifted too, it was the camera that moved."""
        assert self._at_rest is not None
        greys = [
            cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY).astype(np.float32)
            for picture in (self._at_rest, small)
        ]
        details = [grey - cv2.blur(grey, (9, 9)) for grey in greys]
        for detail in details:
            detail[self._zone.slices(detail)] = 0
        (across, down), agreement = cv2.phaseCorrelate(details[0], details[1])
        if agreement > 0.15 and math.hypot(across, down) > 1.5:
            shift = across / small.shape[1], down / small.shape[0]
            self._zone = self._zone.moved(*shift)
            if self._stock:
                self._stock.zone = self._stock.zone.moved(*shift)
            picture = self._crop(frame)
            view = self._reader.look(picture, self._index_height)
            self._pile.record(Finding(Change.REARRANGED, view.top), picture, view)

    def _settle(self, small: Image, arms: Image) -> None:
        assert self._foreground
        region = np.zeros_like(arms)
        region[self._zone.grown(0.15).slices(region)] = 1
        self._foreground.accept(region & (cv2.dilate(arms, np.ones((9, 9), np.uint8)) == 0))
        self._visits, self._flick, self._candidate, self._tries = [], None, None, 0
        self._stirred_at, self._at_rest = None, small
        if self._stock and not arms.any():
            self._stock.learn(small)

    def _whose(self, touch: Touch, aim: Point, small: Image) -> Seats:
        return whose_arm(self.seats, touch.entry, aim, self._zone.centre(small), WIDTH)

    def _earliest_to_come(self, at: float) -> float:
        touches = [visit.touch for visit in self._visits] + [
            t for t, _ in (self._stock.pending if self._stock else [])
        ]
        times = [touch.at for touch in touches] + [
            reach.staying_since for reach in self._arms.reaches
        ]
        return max(at - LONGEST_WAIT, min(at, self._stirred_at or at, *times))
