"""Renders a scene in perspective, with the players, their shadows, and drifting exposure."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from referee.domain.captures import Frame, Image
from simulator import painting
from simulator.camera import Camera, point
from simulator.motion import Grip, Pose
from simulator.people import Rod
from simulator.stage import PlacedCard, Stage

TABLE_RADIUS = 7.2  # card widths
TABLE_PIXELS = 1100
FLOOR = (38, 42, 48)
SHADOW_DEPTH = 0.35
SEATED_RATE = 3  # times a second that those who only sway are painted again, which saves much work


@dataclass(frozen=True)
class Shape:
    """A limb or a card. Lower shapes are painted first."""

    height: float
    rods: Sequence[Rod] = ()
    card: tuple[Image, Image, Image] | None = None  # its face, its back and its corners


class Renderer:
    def __init__(self, stage: Stage, grain: float = 2.5) -> None:
        self._stage, look = stage, stage.appearance
        rng = np.random.default_rng(look.seed)
        pixels = min(TABLE_PIXELS, round(2 * TABLE_RADIUS * look.card_width))
        self._cloth, middle = painting.table_top(look.table, (pixels, pixels), rng), pixels // 2
        cv2.circle(self._cloth, (middle, middle), 2 * middle - 3, FLOOR, 2 * middle)
        shape = (look.size[1], look.size[0], 3)
        noise = (rng.standard_normal(shape, np.float32) for _ in range(3))
        self._grain = [cv2.convertScaleAbs(one, alpha=1.6 * grain) for one in noise]
        self._table_state: tuple[object, ...] = ()
        self._seated_state: tuple[object, ...] = ()
        self._table = self._seated = self._cloth

    def frames(self, until: float, start: float = 0.0) -> Iterator[Frame]:
        rate = self._stage.appearance.lens.rate
        for number in range(round(start * rate), round(until * rate)):
            yield Frame(number / rate, self.picture(number / rate))

    def picture(self, at: float) -> Image:
        first, *others = self._stage.appearance.lens.moments(at)
        picture = self._sharp_picture(first, at)
        for count, moment in enumerate(others if self.moving(at) else (), 2):
            sharp = self._sharp_picture(moment, at)
            picture = cv2.addWeighted(picture, 1 - 1 / count, sharp, 1 / count, 0)
        return self._expose(picture, at)

    def moving(self, at: float) -> list[Shape]:
        """The arms and cards that are on their way somewhere."""
        stage, shapes = self._stage, []
        people = stage.seatings.at(at)
        for reach in stage.reaches:
            if reach.path.start < at < reach.path.end:
                pose = reach.path.pose(at)
                rods = people[reach.player].arm(_point(pose), reach.side, reach.grip)
                shapes.append(Shape(pose.height + 0.1, rods))
                shapes += [Shape(pose.height + 0.3, rods[-1:])] * (reach.grip is Grip.UNDER)
        for loose in stage.loose:
            if loose.path.start < at < loose.path.end:
                pose = loose.path.pose(at)
                height = pose.height + 0.2 * loose.is_over_the_fingers
                shapes.append(Shape(height, card=(loose.face, loose.back, _corners(pose))))
        for player, path in stage.leanings:
            if path.start < at < path.end:
                shapes.append(Shape(math.inf, people[player].head(_point(path.pose(at)))))
        return sorted(shapes, key=lambda shape: shape.height)

    def seated(self, at: float) -> list[Shape]:
        """The bodies, the fans, and the arms that are at rest."""
        stage, shapes = self._stage, []
        busy, swayed = self._busy(at), round(at * SEATED_RATE) / SEATED_RATE
        for player, person in stage.seatings.at(at).items():
            shapes.append(Shape(0, person.body(swayed)))
            if (player, 1) not in busy:
                shapes.append(Shape(1, person.arm(point(person.resting_place(swayed)))))
            if (player, -1) not in busy:
                back, held = stage.appearance.deck.back(), person.fan_corners(swayed)
                cards = zip(person.fan, held, strict=True)
                shapes += [Shape(2, card=(face, back, corners)) for face, corners in cards]
                shapes.append(Shape(3, person.arm(person.fan_grip(swayed), -1, Grip.PINCH)))
        return sorted(shapes, key=lambda shape: shape.height)

    def _busy(self, at: float) -> set[tuple[str, int]]:
        reaches = self._stage.reaches
        return {(one.player, one.side) for one in reaches if one.path.start < at < one.path.end}

    def _sharp_picture(self, moment: float, frame_at: float) -> Image:
        camera = self._stage.cameras.at(frame_at)
        table = self._paint_table(camera, frame_at)
        state = self._table_state, self._busy(frame_at), round(frame_at * SEATED_RATE)
        if state != self._seated_state:
            self._seated, self._seated_state = table.copy(), state
            self._paint(self._seated, camera, self.seated(frame_at))
        picture = self._seated.copy()
        painting.paint_shadows(picture, list(self._passing_shadows(moment)), SHADOW_DEPTH)
        self._paint(picture, camera, self.moving(moment))
        return picture

    def _paint(self, picture: Image, camera: Camera, shapes: list[Shape]) -> None:
        rods = [rod for shape in shapes for rod in shape.rods]
        shadows = strokes(camera, rods, self._stage.appearance.shadow)
        painting.paint_shadows(picture, shadows, SHADOW_DEPTH)
        for shape in shapes:
            if shape.card:
                face, back, corners = shape.card
                pixels = camera.project(corners)[0]
                faces_camera = cv2.contourArea(pixels, oriented=True) > 0
                painting.paint_card(picture, face if faces_camera else back, pixels)
            colours = [rod.colour for rod in shape.rods]
            painting.paint_rods(picture, strokes(camera, shape.rods), colours)

    def _paint_table(self, camera: Camera, at: float) -> Image:
        """Paints the table and what lies on it. The picture is cached until that changes."""
        stage = self._stage
        pile, clutter, stock = stage.piles.at(at), stage.clutter.at(at), stage.stocks.at(at)
        people = stage.seatings.at(at)
        if (state := (camera, id(pile), id(stock), id(clutter), id(people))) != self._table_state:
            square = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)], np.float32)
            seen = camera.project(np.column_stack([2 * square, np.zeros(4)]))[0]
            on_cloth = (2 * square / TABLE_RADIUS + 1) * len(self._cloth) / 2
            pose = cv2.getPerspectiveTransform(on_cloth, seen)
            self._table = cv2.warpPerspective(self._cloth, pose, camera.size, borderValue=FLOOR)
            flat = [(card, 0.0) for card in (*clutter, *pile[-25:])]
            for card, height in [*flat, *((card, 0.04 * n) for n, card in enumerate(stock))]:
                corners = _corners(_lying(card, height))
                painting.paint_card(self._table, card.picture, camera.project(corners)[0])
            self._paint(self._table, camera, [Shape(0, [one.mug()]) for one in people.values()])
            self._table_state = state
        return self._table

    def _passing_shadows(self, at: float) -> Iterator[painting.Stroke]:
        width, height = self._stage.appearance.size
        for start, seconds in self._stage.shadows:
            if start < at < start + seconds:
                x = (1.4 * (at - start) / seconds - 0.2) * width
                yield (round(x), 0), (round(x - 150), height), width / 4

    def _expose(self, picture: Image, at: float) -> Image:
        look = self._stage.appearance
        exposure = self._stage.lights.at(at) * (1 + look.drift * math.sin(at / 2.3))
        warmth = look.warmth + look.drift * math.sin(at / 3.7 + look.seed)
        gains = exposure * np.array([1 - warmth, 1, 1 + warmth])
        picture = cv2.transform(picture, np.column_stack([np.diag(gains), [-3] * 3]))
        if (blur := look.blur + look.lens.blur(at)) > 0.2:
            picture = cv2.GaussianBlur(picture, (0, 0), blur)
        picture = look.lens.distort(picture, at)
        picture = cv2.add(picture, self._grain[round(at * look.lens.rate) % len(self._grain)])
        return cv2.flip(picture, 1) if look.mirrored else picture


def _point(pose: Pose) -> Image:
    return point(pose.place, pose.height)


def _lying(card: PlacedCard, height: float) -> Pose:
    return Pose(0, card.centre, height, card.turn)


def _corners(pose: Pose) -> Image:
    """A card's corners in the room, clockwise from its top left."""
    across, along = np.array([[-0.5, 0.5, 0.5, -0.5], [-0.7, -0.7, 0.7, 0.7]])
    flat = pose.place + (across * math.cos(pose.roll) + 1j * along) * np.exp(1j * pose.turn)
    return np.column_stack([flat.real, flat.imag, pose.height + across * math.sin(pose.roll)])


def strokes(
    camera: Camera, rods: Sequence[Rod], shadow: complex | None = None
) -> list[painting.Stroke]:
    """The rods in the picture, or their shadows if `shadow` says how those fall."""
    if not rods:
        return []
    ends = np.array([end for rod in rods for end in (rod.start, rod.end)])
    if shadow is not None:
        ends = ends + np.outer(ends[:, 2], (shadow.real, shadow.imag, -1))
    pixels, scales = camera.project(ends)
    widths = scales.reshape(-1, 2).min(axis=1) * [rod.thickness for rod in rods]
    pairs = pixels.round().astype(int).reshape(-1, 2, 2).tolist()
    return [(a, b, width) for (a, b), width in zip(pairs, widths.tolist(), strict=True)]
