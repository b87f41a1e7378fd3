"""Renders a scene in perspective, with the players, their shadows, and drifting exposure."""

import cmath
import math
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

import cv2
import numpy as np

from referee.devices.recorder import FPS
from referee.domain.captures import Frame, Image
from referee.simulator import painting
from referee.simulator.camera import Camera, point, shadows_of
from referee.simulator.people import Rod
from referee.simulator.scene import (
    FLIGHT,
    REACH_IN,
    REACH_OUT,
    STOCK,
    Cards,
    Gesture,
    PlacedCard,
    Scene,
)

TABLE_RADIUS = 7.2  # card widths
TABLE_PIXELS = 1100
FLOOR = (38, 42, 48)
SHADOW_DEPTH = 0.35

Value = TypeVar("Value")


@dataclass
class Figure:
    """The visible parts of one player. Cards are painted first, under the fingers."""

    cards: list[tuple[Image, Image]] = field(default_factory=list)  # each face, and its corners
    rods: list[Rod] = field(default_factory=list)


class Renderer:
    def __init__(self, scene: Scene, grain: float = 2.5) -> None:
        self._scene, appearance = scene, scene.appearance
        rng = np.random.default_rng(appearance.seed)
        self._cloth = painting.table_top(appearance.table, (TABLE_PIXELS, TABLE_PIXELS), rng)
        middle = TABLE_PIXELS // 2
        cv2.circle(self._cloth, (middle, middle), 2 * middle - 3, FLOOR, 2 * middle)
        shape = (appearance.size[1], appearance.size[0], 3)
        self._grain = [np.abs(rng.normal(0, 1.6 * grain, shape)).astype(np.uint8) for _ in range(3)]
        self._table_state: tuple[object, ...] = ()
        self._table = self._cloth

    def frames(self, until: float, start: float = 0.0) -> Iterator[Frame]:
        for number in range(round(start * FPS), round(until * FPS)):
            yield Frame(number / FPS, self.picture(number / FPS))

    def picture(self, at: float) -> Image:
        scene, camera = self._scene, _value_at(self._scene.cameras, at)
        picture = self._paint_table(camera, at).copy()
        gestures = [g for g in scene.gestures if g.at - REACH_IN < at < g.at + g.stay + REACH_OUT]
        busy = {gesture.player for gesture in gestures}
        figures = [Figure(rods=[*one.body(at), one.mug()]) for one in scene.people.values()]
        figures += [self._seated(player, at, player in busy) for player in scene.people]
        figures += [self._reaching(gesture, at) for gesture in gestures]
        rods = [rod for figure in figures for rod in figure.rods]
        shadows = [*_strokes(camera, rods, as_shadows=True), *self._passing_shadows(at)]
        painting.paint_shadows(picture, shadows, SHADOW_DEPTH)
        for figure in figures:
            for face, corners in figure.cards:
                pixels = camera.project(corners)[0]
                faces_camera = cv2.contourArea(pixels, oriented=True) > 0
                shown = face if faces_camera else scene.stocks[0][1].picture
                painting.paint_card(picture, shown, pixels)
            for rod, stroke in zip(figure.rods, _strokes(camera, figure.rods), strict=True):
                painting.paint_rod(picture, stroke, rod.colour)
        return self._expose(picture, at)

    def _paint_table(self, camera: Camera, at: float) -> Image:
        """Paints the table and the cards on it. The picture is cached until they change."""
        scene = self._scene
        pile, dealt = _value_at(scene.piles, at), _value_at(scene.dealt, at)
        top = _value_at(scene.stocks, at)
        if (state := (camera, id(pile), id(top), id(dealt))) != self._table_state:
            square = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)], np.float32)
            seen = camera.project(np.column_stack([2 * square, np.zeros(4)]))[0]
            on_cloth = (2 * square / TABLE_RADIUS + 1) * TABLE_PIXELS / 2
            pose = cv2.getPerspectiveTransform(on_cloth, seen)
            self._table = cv2.warpPerspective(self._cloth, pose, camera.size, borderValue=FLOOR)
            stock = [_corners(PlacedCard(top.picture, STOCK, 0.05), height) for height in (0, 0.05)]
            cards = [(top.picture, corners) for corners in (*stock, _corners(top, 0.1))]
            cards += [(laid.picture, _corners(laid, 0)) for laid in (*pile[-25:], *dealt)]
            for face, corners in cards:
                painting.paint_card(self._table, face, camera.project(corners)[0])
            self._table_state = state
        return self._table

    def _seated(self, player: str, at: float, is_reaching: bool) -> Figure:
        person = self._scene.people[player]
        resting = [] if is_reaching else person.arm(point(person.resting_place(at)), at)
        holding = person.arm(person.grip(at), at, side=-1)
        fan = list(zip(person.fan, person.fan_corners(at), strict=True))
        return Figure(fan, [*resting, *holding])

    def _reaching(self, gesture: Gesture, at: float) -> Figure:
        person, is_coming = self._scene.people[gesture.player], at < gesture.at
        leaving = max(0.0, at - gesture.at - gesture.stay) / REACH_OUT
        share = (gesture.at - at) / REACH_IN if is_coming else leaving
        # Eased from 0, with the hand at its target, to 1, with the hand at rest.
        away = (1 - math.cos(math.pi * share)) / 2
        homeward = person.resting_place(at) - gesture.target
        offset = homeward * away + gesture.tremor * (1 - away) * cmath.exp(7j * at)
        height = gesture.height * (1 - away) + 0.8 * math.sin(math.pi * away)
        taken = gesture.takes if away else ()
        carried = gesture.holds + (gesture.brings if is_coming else taken)
        cards = [(laid.picture, _corners(laid, height) + point(offset)) for laid in carried]
        if at < gesture.at + FLIGHT:
            flown = max(0.0, at - gesture.at) / FLIGHT
            cards += _in_flight(gesture.throws, gesture.target + offset * is_coming, height, flown)
        fingertip = gesture.target + offset + 0.12 * homeward / abs(homeward)
        return Figure(cards, person.arm(point(fingertip, height), at))

    def _passing_shadows(self, at: float) -> Iterator[painting.Stroke]:
        width, height = self._scene.appearance.size
        for start, seconds in self._scene.shadows:
            if start < at < start + seconds:
                x = (1.4 * (at - start) / seconds - 0.2) * width
                yield np.array([x, 0]), np.array([x - 150, height]), width / 4

    def _expose(self, picture: Image, at: float) -> Image:
        appearance = self._scene.appearance
        exposure = _value_at(self._scene.lights, at) * (1 + appearance.drift * math.sin(at / 2.3))
        warmth = appearance.drift * math.sin(at / 3.7 + appearance.seed)
        gains = exposure * np.array([1 - warmth, 1, 1 + warmth])
        picture = cv2.transform(picture, np.column_stack([np.diag(gains), [-3] * 3]))
        if appearance.blur:
            picture = cv2.GaussianBlur(picture, (0, 0), appearance.blur)
        picture = cv2.add(picture, self._grain[round(at * FPS) % len(self._grain)])
        return cv2.flip(picture, 1) if appearance.mirrored else picture


def _value_at(changes: Sequence[tuple[float, Value]], at: float) -> Value:
    return changes[bisect_right(changes, at, key=lambda change: change[0]) - 1][1]


def _corners(laid: PlacedCard, height: float) -> Image:
    return np.column_stack([painting.card_corners(laid.centre, laid.turn), np.full(4, height)])


def _in_flight(
    cards: Cards, start: complex, height: float, flown: float
) -> list[tuple[Image, Image]]:
    """The faces and corners of thrown cards, `flown` (0 to 1) of the way to landing."""
    flying = [
        PlacedCard(laid.picture, start + (laid.centre - start) * flown, laid.turn + 2 * (1 - flown))
        for laid in cards
    ]
    return [(laid.picture, _corners(laid, height * (1 - flown))) for laid in flying]


def _strokes(camera: Camera, rods: list[Rod], as_shadows: bool = False) -> list[painting.Stroke]:
    ends = np.array([end for rod in rods for end in (rod.start, rod.end)])
    pixels, scales = camera.project(shadows_of(ends) if as_shadows else ends)
    return [
        (pixels[2 * n], pixels[2 * n + 1], rod.thickness * float(scales[2 * n : 2 * n + 2].min()))
        for n, rod in enumerate(rods)
    ]
