"""The shapes of the simulated players, as rods with round ends, and of the cards that they hold."""

import cmath
import math
from dataclasses import dataclass

import numpy as np

from referee.domain.captures import Image
from referee.simulator.camera import point
from referee.simulator.deck import Colour

SKINS: tuple[Colour, ...] = (
    (185, 205, 240),
    (140, 175, 220),
    (105, 145, 195),
    (70, 105, 155),
    (45, 65, 105),
    (32, 42, 66),
)
SHIRTS: tuple[Colour, ...] = (
    (70, 110, 30),
    (140, 50, 110),
    (150, 80, 50),
    (235, 235, 235),
    (35, 35, 35),
    (50, 45, 180),
    (60, 170, 200),
)
SEAT_DISTANCE = 8.5  # card widths from the pile
CARD_LENGTH = 1.4
# Each finger's angle from the hand's direction, and its length.
FINGERS = ((-0.32, 0.95), (-0.1, 1.15), (0.08, 1.2), (0.26, 1.1), (0.85, 0.8))


@dataclass(frozen=True)
class Rod:
    start: Image
    end: Image
    thickness: float
    colour: Colour


@dataclass(frozen=True)
class Person:
    direction: complex  # from the pile to their seat, of length one
    handed: int  # 1 if they play with the right hand, and -1 if with the left
    skin: Colour
    shirt: Colour
    long_sleeves: bool
    fan: tuple[Image, ...]  # the faces of the cards that they hold
    phase: float  # of their swaying

    def beside(self, degrees: float, distance: float) -> complex:
        """A place at some angle from their seat, toward the side of their playing hand."""
        return self.direction * cmath.rect(distance, -self.handed * math.radians(degrees))

    def sway(self, at: float) -> complex:
        return 0.12 * complex(math.sin(1.3 * at + self.phase), math.sin(0.9 * at + 2 * self.phase))

    def resting_place(self, at: float) -> complex:
        """Where the playing hand's fingertips lie between moves."""
        return self.beside(17, 4.6) + self.sway(at)

    def body(self, at: float) -> list[Rod]:
        left, right = (self._shoulder(side, at) for side in (-1, 1))
        chest = (left + right) / 2
        return [
            Rod(chest * (1.15, 1.15, 0.4), chest * 1.1, 4, self.shirt),
            Rod(left, right, 2, self.shirt),
        ]

    def arm(self, fingertip: Image, at: float, side: int = 1) -> list[Rod]:
        """The rods of one arm, fingers first. `side` is -1 for the arm that holds the fan."""
        shoulder = self._shoulder(side, at)
        ahead = complex(*(fingertip - shoulder)[:2])
        ahead /= abs(ahead)
        palm, wrist = fingertip + point(-1.3 * ahead, 0.35), fingertip + point(-2.2 * ahead, 0.5)
        elbow = (wrist + shoulder) / 2 + (0, 0, -1)
        rods = []
        for angle, length in FINGERS:
            turn = angle * side * self.handed
            knuckle = palm + point(0.75j * turn * ahead)
            end = palm + point(ahead * cmath.rect(1.1 * length, turn), -0.3)
            rods.append(Rod(knuckle, end, 0.24, self.skin))
        rods += [Rod(wrist, palm, 0.95, self.skin), Rod(elbow, wrist, 0.8, self.skin)]
        cuff = elbow + (wrist - elbow) * (0.85 if self.long_sleeves else 0)
        return [*rods, Rod(elbow, cuff, 1.0, self.shirt), Rod(shoulder, elbow, 1.2, self.shirt)]

    def grip(self, at: float) -> Image:
        """Where they hold their fan."""
        return point(self.beside(-13, 5.4) + self.sway(at + 5), 0.7)

    def fan_corners(self, at: float) -> list[Image]:
        """The corners of each held card. The fan leans back, so a camera above sees the faces."""
        up, across = point(-0.72 * self.direction, 0.69), point(-1j * self.direction)
        cards = []
        for place in range(len(self.fan)):
            angle = 0.24 * (place - len(self.fan) / 2)
            along = CARD_LENGTH * (up * math.cos(angle) + across * math.sin(angle))
            side = (across * math.cos(angle) - up * math.sin(angle)) / 2
            cards.append(self.grip(at) + np.array([along - side, along + side, side, -side]))
        return cards

    def mug(self) -> Rod:
        place = self.direction * cmath.rect(6, 0.6)
        return Rod(point(place), point(place, 1.3), 1.2, (self.shirt[2], *self.shirt[:2]))

    def _shoulder(self, side: int, at: float) -> Image:
        return point(self.beside(14 * side, SEAT_DISTANCE) + self.sway(at) / 2, 3.2)
