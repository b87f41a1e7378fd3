"""The shapes of the simulated players, as rods with round ends, and of the cards that they hold."""

import cmath
import math
from dataclasses import dataclass

import numpy as np

from referee.domain.captures import Image
from simulator.camera import point
from simulator.deck import Colour
from simulator.motion import Grip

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
CARD_LENGTH = 1.4
# For each grip, the length of each finger from the little one to the thumb, and their spread.
_FINGERS = {
    Grip.FLAT: ((1.0, 1.3, 1.4, 1.3, 1.15), 1.0),
    Grip.PINCH: ((0.35, 0.55, 0.8, 0.85, 1.25), -0.5),
    Grip.CORNER: ((0.35, 0.55, 0.8, 0.85, 1.25), -0.5),
    Grip.UNDER: ((0.6, 0.8, 1.0, 1.0, 1.4), -0.2),
    Grip.POINT: ((0.25, 0.3, 0.3, 1.3, 0.8), 0.2),
}
PALM, FOREARM = 1.35, 4.2  # lengths


@dataclass(frozen=True)
class Rod:
    start: Image
    end: Image
    thickness: float
    colour: Colour


@dataclass(frozen=True)
class Person:
    """Lengths are in card widths, and a grown hand is nearly three long."""

    direction: complex  # from the pile to their seat, of length one
    handed: int  # 1 if they play with the right hand, and -1 if with the left
    skin: Colour
    shirt: Colour
    fan: tuple[Image, ...]  # the faces of the cards that they hold
    phase: float = 0.0  # of their swaying
    distance: float = 8.5  # from the pile to their seat
    size: float = 1.0
    sleeve: float = 0.85  # the share of the forearm that it covers
    stripe: Colour | None = None  # of the sleeve, or of a watch on a bare arm
    elbow: float = 0.5  # how far it sticks out
    splay: float = 0.15  # radians between the fingers of a flat hand
    reach_takes: float = 0.42  # seconds

    def beside(self, degrees: float, distance: float) -> complex:
        """A place at some angle from their seat, toward the side of their playing hand."""
        return self.direction * cmath.rect(distance, -self.handed * math.radians(degrees))

    def sway(self, at: float) -> complex:
        return 0.12 * complex(math.sin(1.3 * at + self.phase), math.sin(0.9 * at + 2 * self.phase))

    def resting_place(self, at: float, side: int = 1) -> complex:
        """Where a hand's fingertips lie between moves."""
        return self.beside(15 * side, 0.56 * self.distance) + self.sway(at + side)

    def shoulder(self, side: int = 1) -> complex:
        return self.beside(15 * side, self.distance)

    def body(self, at: float) -> list[Rod]:
        left, right = (point(self.shoulder(side) + self.sway(at) / 2, 3.2) for side in (-1, 1))
        chest = (left + right) / 2
        return [
            Rod(chest * (1.15, 1.15, 0.4), chest * 1.1, 4, self.shirt),
            Rod(left, right, 2, self.shirt),
        ]

    def head(self, crown: Image) -> list[Rod]:
        """Their head and neck, as they lean in."""
        hair = (self.skin[0] // 3, self.skin[1] // 3, self.skin[2] // 3)
        nape = crown + point(1.2 * self.direction, -0.3)
        neck = Rod(nape, point(self.distance * self.direction, 3), 3.5, self.shirt)
        return [neck, Rod(crown, nape, 2.4, hair)]

    def arm(self, fingertip: Image, side: int = 1, grip: Grip = Grip.FLAT) -> list[Rod]:
        """The rods of one arm, the thumb last. `side` is -1 for the arm that holds the fan."""
        shoulder, tip = self.shoulder(side), complex(*fingertip[:2])
        straight = (tip - shoulder) / abs(tip - shoulder)
        inward = -1j * straight * side * self.handed
        elbow_place = shoulder + 0.3 * (tip - shoulder) - inward * self.elbow
        ahead = (tip - elbow_place) / abs(tip - elbow_place)
        lengths, spread = _FINGERS[grip]
        size, height = self.size, float(fingertip[2])
        knuckles = tip - ahead * size * max(lengths[:4])
        wrist_place = knuckles - ahead * size * PALM
        wrist = point(wrist_place, height + 0.7)
        elbow = point(wrist_place - ahead * size * FOREARM, height / 2 + 1.6)
        rods, across = [], -1j * ahead * side * self.handed * size
        for finger, length in enumerate(lengths[:4]):
            offset = finger - 1.5
            knuckle = knuckles + across * 0.3 * offset - ahead * 0.05 * offset**2
            end = knuckle + (ahead * size + across * offset * spread * self.splay) * length
            base = point(knuckle, height + 0.5)
            rods.append(Rod(base, point(end, height + 0.1), 0.26 * size, self.skin))
            rods.append(Rod(wrist + point(across * 0.12 * offset), base, 0.48 * size, self.skin))
        root = wrist_place + ahead * size * 0.6 + across * 0.4
        outward = across * (0.5 + 2.5 * self.splay if spread > 0.5 else 0.05)
        thumb = root + (ahead * size + outward) / abs(ahead + outward / size) * lengths[4]
        rods += self._forearm(wrist, elbow)
        rods.append(Rod(point(shoulder, 3.2), elbow, 1.4 * size, self.shirt))
        thumb_ends = point(root, height + 0.4), point(thumb, height + 0.1)
        return [*rods, Rod(*thumb_ends, 0.33 * size, self.skin)]

    def _forearm(self, wrist: Image, elbow: Image) -> list[Rod]:
        """Widens toward the elbow, in six lengths."""
        rods, ends = [], np.linspace(wrist, elbow, 7)
        for part in range(6):
            is_clothed = (5.5 - part) / 6 < self.sleeve
            is_striped = part % 2 if is_clothed else part == 1
            colour = self.shirt if is_clothed else self.skin
            colour = self.stripe if self.stripe and is_striped else colour
            thickness = (0.82 + 0.07 * part + 0.1 * is_clothed) * self.size
            rods.append(Rod(ends[part], ends[part + 1], thickness, colour))
        return rods

    def fan_grip(self, at: float) -> Image:
        return point(self.beside(-13, 0.64 * self.distance) + self.sway(at + 5), 0.7)

    def fan_corners(self, at: float) -> list[Image]:
        """The corners of each held card. The fan leans back, so a camera above sees the faces."""
        up, across = point(-0.72 * self.direction, 0.69), point(-1j * self.direction)
        cards = []
        for place in range(len(self.fan)):
            angle = 0.24 * (place - len(self.fan) / 2)
            along = CARD_LENGTH * (up * math.cos(angle) + across * math.sin(angle))
            side = (across * math.cos(angle) - up * math.sin(angle)) / 2
            cards.append(self.fan_grip(at) + np.array([along - side, along + side, side, -side]))
        return cards

    def mug(self) -> Rod:
        place = self.direction * cmath.rect(0.7 * self.distance, 0.6)
        return Rod(point(place), point(place, 1.3), 1.2, (self.shirt[2], *self.shirt[:2]))
