"""Films a stage from above."""

import cmath
import math
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TypeVar

import cv2
import numpy as np

from referee.devices.captures import Frame
from referee.devices.recorder import FPS
from referee.simulator import painting
from referee.simulator.painting import SKINS, SLEEVES, Laid
from referee.simulator.stage import COMING, FLIGHT, GOING, Gesture, Stage
from referee.vision.patches import Image

Value = TypeVar("Value")


def _in_force(changes: Sequence[tuple[float, Value]], at: float) -> Value:
    return changes[bisect_right(changes, at, key=lambda change: change[0]) - 1][1]


class Film:
    def __init__(self, stage: Stage, grain: float = 2.5) -> None:
        self._stage, look = stage, stage.look
        chance = np.random.default_rng(look.seed)
        self._bare = painting.table_top(look.table, look.size, chance)
        for depth in (4, 2, 0):
            painting.paint_card(
                self._bare,
                replace(stage.stock, centre=stage.stock.centre + depth * (1 + 1j)),
                look.card_width,
            )
        self._grain = [
            np.abs(chance.normal(0, 1.6 * grain, self._bare.shape)).astype(np.uint8)
            for _ in range(3)
        ]
        self._pile: tuple[Laid, ...] = ()
        self._table = self._bare
        self._stills: dict[tuple[int, float, complex], Image] = {}

    def frames(self, until: float, start: float = 0.0) -> Iterator[Frame]:
        for number in range(round(start * FPS), round(until * FPS)):
            yield Frame(number / FPS, self.picture(number / FPS))

    def picture(self, at: float) -> Image:
        stage = self._stage
        self._lay_out(_in_force(stage.piles, at))
        gestures = [g for g in stage.gestures if g.at - COMING < at < g.at + g.stay + GOING]
        shadows = [
            (at - start) / seconds
            for start, seconds in stage.shadows
            if start < at < start + seconds
        ]
        exposure = (
            round(at * FPS) % len(self._grain),
            _in_force(stage.lights, at),
            _in_force(stage.shifts, at),
        )
        if not (gestures or shadows):
            if exposure not in self._stills:
                self._stills[exposure] = self._expose(self._table, *exposure)
            return self._stills[exposure]
        picture = self._table.copy()
        for gesture in gestures:
            self._paint(picture, gesture, at)
        width, height = stage.look.size
        for progress in shadows:
            x = (1.4 * progress - 0.2) * width
            painting.paint_shadow(
                picture, (complex(x, 0), complex(x - 150, height)), width / 4, 0.4
            )
        return self._expose(picture, *exposure)

    def _lay_out(self, pile: tuple[Laid, ...]) -> None:
        if pile is self._pile:
            return
        grew = len(pile) > len(self._pile) and all(
            a is b for a, b in zip(pile, self._pile, strict=False)
        )
        self._table = (self._table if grew else self._bare).copy()
        for laid in pile[len(self._pile) if grew else -25 :]:
            painting.paint_card(self._table, laid, self._stage.look.card_width)
        self._pile, self._stills = pile, {}

    def _paint(self, picture: Image, gesture: Gesture, at: float) -> None:
        stage, width = self._stage, self._stage.look.card_width
        coming = at < gesture.at
        away = (
            (gesture.at - at) / COMING
            if coming
            else max(0.0, (at - gesture.at - gesture.stay) / GOING)
        )
        back = gesture.shoulder - gesture.target
        offset = back * (1 - math.cos(away * math.pi / 2)) + gesture.tremor * width * cmath.exp(
            5j * at
        )
        tip = gesture.target + offset + back / abs(back) * 0.15 * width
        painting.paint_shadow(
            picture, (gesture.shoulder + 2 * back + 25 + 30j, tip + 25 + 30j), width, 0.25
        )
        carried = gesture.holds + (gesture.brings if coming else gesture.takes if away else ())
        for laid in carried:
            painting.paint_card(picture, replace(laid, centre=laid.centre + offset), width)
        for laid in gesture.throws if at < gesture.at + FLIGHT else ():
            flown = max(0.0, (at - gesture.at) / FLIGHT)
            centre = gesture.target + (offset if coming else (laid.centre - gesture.target) * flown)
            painting.paint_card(
                picture, Laid(laid.picture, centre, laid.turn + 2 * (1 - flown)), width
            )
        seat = list(stage.seats).index(gesture.player) + stage.look.first_skin
        painting.paint_arm(
            picture, tip + back, tip, width, SKINS[seat % len(SKINS)], SLEEVES[seat % len(SLEEVES)]
        )

    def _expose(self, picture: Image, grain: int, light: float, shift: complex) -> Image:
        look = self._stage.look
        if shift:
            matrix = np.array([[1, 0, shift.real], [0, 1, shift.imag]], np.float64)
            picture = cv2.warpAffine(picture, matrix, look.size, borderMode=cv2.BORDER_REFLECT)
        if look.blur:
            picture = cv2.GaussianBlur(picture, (0, 0), look.blur)
        picture = cv2.addWeighted(picture, light, self._grain[grain], 1, -3)
        return cv2.flip(picture, 1) if look.mirrored else picture
