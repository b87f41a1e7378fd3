"""Turns frames into sightings: cards laid and lifted, reaches to the stock, and by whom."""

import math
from collections.abc import Mapping
from dataclasses import replace

import cv2

from referee.observations import (
    Lost,
    Observation,
    Reached,
    Regained,
    Seats,
)
from referee.table import TableProfile
from referee.vision.arms import Arms, Touch
from referee.vision.foreground import WIDTH, Foreground, shrink
from referee.vision.geometry import Box, whose_arm
from referee.vision.landings import Landings
from referee.vision.patches import Image, Point
from referee.vision.reader import CardReader
from referee.vision.stock import Stock

MOST_FRAMES = 16  # a second; a faster camera's other frames are passed over
LONGEST_WAIT = 4.0  # seconds for which a busy pile may hold the game's time back
DARKEST = 42  # of 255, for the brightest spot in the picture


class Watcher:
    def __init__(
        self, profile: TableProfile, seats: Mapping[str, float], reader: CardReader
    ) -> None:
        self.seats = seats
        self.reported_to = 0.0  # nothing earlier than this will be reported
        self._mirrored = profile.mirrored
        self._landings = Landings(
            Box(*profile.zones.pile), reader, self._whose, self._follow_a_bump
        )
        self._stock = Stock(Box(*profile.zones.stock)) if profile.zones.stock else None
        self._arms = Arms()
        self._foreground: Foreground | None = None
        self._shape: tuple[int, ...] = ()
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
        dark = int(small[::4, ::4].max()) < DARKEST
        if dark == self._dark:
            return []
        self._dark, self._foreground = dark, None
        self._landings.look_again(at)
        return [Lost(at, "sight", "the picture is dark") if dark else Regained(at, "sight")]

    def _watch(self, frame: Image, small: Image, at: float) -> list[Observation]:
        if self._foreground is None or small.shape != self._shape:
            self._foreground, self._shape = Foreground(small, at), small.shape
            if self._stock:
                self._stock.learn(small, at)
        glance = self._foreground.glance(small, at)
        arms = glance.arms()
        for touch in self._arms.follow(arms, at):
            self._note(touch, small, at)
        landed = self._landings.watch(frame, self._foreground, glance, arms, at)
        if not (stock := self._stock):
            return landed
        if not self._arms.reaches and at - stock.learned_at > 2:  # the light may have changed
            stock.learn(small, at)
        return [
            *(
                Reached(touch.at, self._whose(touch, stock.zone.centre(small), small), took)
                for touch, took in stock.watch(self._arms.reaches, small, at)
            ),
            *landed,
        ]

    def _note(self, touch: Touch, small: Image, at: float) -> None:
        pile, stock = self._landings.zone, self._stock
        if (
            stock
            and stock.is_touched_by(touch, small)
            and not pile.grown(-0.15).holds(touch.tip, small)
        ):
            stock.note(touch, at)
            self._landings.note(touch, on_the_pile=False)
        else:
            self._landings.note(touch, pile.grown(0.05).holds(touch.tip, small))

    def _follow_a_bump(self, across: float, down: float) -> None:
        if self._stock:
            self._stock.zone = self._stock.zone.moved(across, down)

    def _whose(self, touch: Touch, aim: Point, small: Image) -> Seats:
        return whose_arm(self.seats, touch.entry, aim, self._landings.zone.centre(small), WIDTH)

    def _earliest_to_come(self, at: float) -> float:
        times = [at, *self._landings.unreported]
        times += [touch.at for touch, _ in (self._stock.pending if self._stock else [])]
        times += [reach.staying_since for reach in self._arms.reaches]
        return max(at - LONGEST_WAIT, min(times))
