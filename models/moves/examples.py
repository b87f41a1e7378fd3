"""Small pictures of busy tables, with what the table network should say of each."""

import cmath
from collections.abc import Iterator
from dataclasses import dataclass, replace

import cv2
import numpy as np

from referee.domain.captures import Image
from referee.vision.comparison import median_picture
from referee.vision.patches import SEAT_UNIT, TABLE_CARD, TABLE_STRIDE
from simulator.camera import Camera, point
from simulator.motion import Grip
from simulator.people import Rod
from simulator.renderer import Renderer, strokes
from simulator.scene import Scene
from simulator.stage import PlacedCard
from simulator.variety import any_appearance

from .scenes import DECKS, busy_scene

SIZE = 160, 112  # of an example. It is rendered twice as fine
SECONDS, EVERY = 14, 0.37  # of each scene, and between its examples
PEAK_WIDTH = 0.3  # card widths
CELL = 2 * TABLE_STRIDE  # rendered pixels


@dataclass(frozen=True)
class Example:
    picture: Image
    background: Image
    # By cell: person, fingertips, loose card, card back at rest, the way to the seat (x, y), arm.
    labels: Image


def examples_of(seed: int) -> Iterator[Example]:
    rng, look = np.random.default_rng([seed, 3]), any_appearance(seed, DECKS)
    card_width = 2 * TABLE_CARD * rng.uniform(0.7, 1.5)
    width = max(2 * SIZE[0], CELL * round(1280 * card_width / look.card_width / CELL))
    size = width, max(2 * SIZE[1], CELL * round(width * 0.6 / CELL))
    lens = replace(look.lens, hunting=look.lens.hunting / 2)
    roll = rng.normal(0, 8) if look.tilt > 20 else rng.uniform(0, 360)
    look = replace(look, size=size, card_width=card_width, roll=roll, blur=0, lens=lens)
    look = replace(look, stock=cmath.rect(rng.uniform(1.5, 3.6), rng.uniform(0, 7)))
    scene = busy_scene(look, SECONDS, (0.35, 1.1), crowding=rng.uniform(0, 1) ** 2)
    scene.shift_camera(0, complex(*rng.normal(0, 0.8 * card_width, 2)), roll)
    stacks = [_stack(scene) for _ in range(rng.choice([0, 1, 2, 4]))]
    scene.clutter.set(0, (*scene.clutter.latest, *stacks))
    renderer, earlier = Renderer(scene, grain=rng.uniform(0.5, 4)), list[Image]()
    for at in np.arange(0.01, SECONDS - 1, EVERY).tolist():
        labels, person = _labels(scene, renderer, at, stacks)
        picture = _mottled(renderer.picture(at), person, rng)
        earlier.append(cv2.resize(picture, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA))
        if at > 0.5 and renderer.moving(at):
            samples = earlier[-rng.integers(1, 4) :: -3][:5]
            background = median_picture(samples if rng.random() < 0.9 else samples[-1:])
            yield _cropped(Example(earlier[-1], background, labels), rng)


def _stack(scene: Scene) -> PlacedCard:
    """Another back on the table, so that a stock is known by its look and not by its place."""
    place = cmath.rect(scene.rng.uniform(2.2, 5), scene.rng.uniform(0, 7))
    return PlacedCard(scene.any_back(), place, scene.rng.uniform(0, 7))


def _mottled(picture: Image, person: Image, rng: np.random.Generator) -> Image:
    """Real skin and cloth have folds and highlights, which the simulator's lack."""
    cells = rng.choice([12, 30, 70])
    noise = cv2.resize(rng.standard_normal((cells, cells), np.float32), person.shape[::-1])
    gain = 1 + noise * person * np.float32(rng.uniform(0, 0.28) / 255)
    return cv2.multiply(picture, cv2.merge([gain] * 3), dtype=cv2.CV_8U)


def _cropped(example: Example, rng: np.random.Generator) -> Example:
    columns, rows = (length // TABLE_STRIDE for length in SIZE)
    top = round((example.labels.shape[1] - rows) * rng.beta(2, 2))
    left = round((example.labels.shape[2] - columns) * rng.beta(2, 2))
    x, y = left * TABLE_STRIDE, top * TABLE_STRIDE
    part = np.s_[y : y + SIZE[1], x : x + SIZE[0]]
    labels = example.labels[:, top : top + rows, left : left + columns].astype(np.float16)
    return Example(example.picture[part].copy(), example.background[part].copy(), labels)


def _labels(
    scene: Scene, renderer: Renderer, at: float, stacks: list[PlacedCard]
) -> tuple[Image, Image]:
    """The labels by cell, and the players' outlines by pixel."""
    camera = scene.cameras.at(at)
    at -= scene.appearance.lens.shutter / 3
    rows, columns = np.ogrid[: camera.size[1] // CELL, : camera.size[0] // CELL]
    cells = (columns + 0.5 + 1j * (rows + 0.5)) * CELL

    def peaks(points: list[Image]) -> Image:
        pixels = camera.project(np.array(points).reshape(-1, 3))[0] @ (1, 1j)
        distances = np.abs(cells - pixels[:, None, None]) / camera.card_width / PEAK_WIDTH
        return np.asarray(np.exp(-(distances**2) / 2).max(axis=0, initial=0))

    person = np.zeros(camera.size[::-1], np.uint8)
    for shape in (*renderer.seated(at), *renderer.moving(at)):
        _fill(person, camera, list(shape.rods), 255)
    arms = sorted(_arms(scene, at), key=lambda arm: arm[0][2])
    owner, seats = np.zeros_like(person), [0j]
    for _, rods, shoulder in arms:
        _fill(owner, camera, rods, len(seats))
        seats.append(camera.pixel(shoulder))
    owners = owner[CELL // 2 :: CELL, CELL // 2 :: CELL]
    way = (np.array(seats)[owners] - cells) / camera.card_width / SEAT_UNIT
    way /= np.maximum(1, np.abs(way) / 1.5)  # beside a low camera, a seat is far off the picture
    loose = [
        one.path.pose(at)
        for one in scene.loose
        if one.path.start < at < max(one.path.end, one.held_until)
    ]
    planes = [
        cv2.resize(person, cells.shape[::-1], interpolation=cv2.INTER_AREA) / 255,
        peaks([tip for tip, _, _ in arms]),
        peaks([point(pose.place, pose.height) for pose in loose]),
        peaks([point(one.centre, 0.1) for one in (scene.stocks.at(at)[-1], *stacks)]),
    ]
    return np.stack([*planes, way.real, way.imag, owners > 0]), person


def _arms(scene: Scene, at: float) -> Iterator[tuple[Image, list[Rod], complex]]:
    """Each playing arm's fingertip and rods, and the place on the table under its shoulder."""
    idle = dict(scene.people)
    for reach in (one for one in scene.reaches if one.path.start < at < one.path.end):
        person, pose = scene.people[reach.player], reach.path.pose(at)
        idle.pop(reach.player, None)
        tip = point(pose.place, pose.height)
        yield tip, person.arm(tip, reach.side, reach.grip), person.shoulder(reach.side)
    for person in idle.values():
        tip = point(person.resting_place(at))
        yield tip, person.arm(tip, 1, Grip.FLAT), person.shoulder()


def _fill(mask: Image, camera: Camera, rods: list[Rod], value: int) -> None:
    for start, end, width in strokes(camera, rods):
        cv2.line(mask, start, end, (value,), max(1, round(width)))
