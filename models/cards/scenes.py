"""Renders a pile, with a stock, a held fan and fingers beside it, and labels every card."""

import cmath
import random
from dataclasses import dataclass

import cv2
import numpy as np

from referee.domain.captures import Image
from referee.vision.patches import SUIT_CLASSES, Point

from .artwork import RANKS, Artwork
from .backs import draw_back
from .faces import HEIGHT, Face, draw_face
from .photography import SIZE, draw_table, photograph

FINGER = 255  # in the map of which card owns each pixel
MIDDLE = complex(SIZE, SIZE) / 2


@dataclass(frozen=True)
class IndexLabel:
    centre: Point
    up: Point
    height: float
    rank: str
    suit: str
    visible: float  # the share of it that nothing covers


@dataclass(frozen=True)
class FaceLabel:
    upper: IndexLabel
    lower: IndexLabel
    covered: float  # the share of it under other cards
    held: bool


@dataclass(frozen=True)
class Scene:
    jpeg: bytes
    indices: list[IndexLabel]
    faces: list[FaceLabel]
    backs: list[Point]  # spots at which a card back shows
    top: str  # the pile's top card, as in "10H"; empty if it lies face down

    def picture(self) -> Image:
        return np.asarray(cv2.imdecode(np.frombuffer(self.jpeg, np.uint8), cv2.IMREAD_COLOR))


@dataclass(frozen=True)
class Placed:
    face: Face
    centre: complex  # on the table, which the camera then sees at a slant
    turn: float  # degrees
    scale: float
    held: bool = False


def draw_scenes(art: Artwork, count: int) -> list[Scene]:
    scenes: list[Scene] = []
    while len(scenes) < count:
        # A pile is of one deck, so each batch of faces is all jumbo or all ordinary.
        jumbo = random.random() < 0.35
        ranks = [*RANKS * 2, "JK"]
        faces = [draw_face(art, rank, random.choice(SUIT_CLASSES), jumbo) for rank in ranks]
        backs = [draw_back(art) for _ in range(3)]
        scenes += [draw_scene(art, backs, faces) for _ in range(10)]
    return scenes


def draw_scene(art: Artwork, backs: list[Face], faces: list[Face]) -> Scene:
    picture, owner, view = draw_table(art), np.zeros((SIZE, SIZE), np.uint8), _camera_view()
    scale = float(np.exp(random.uniform(np.log(52), np.log(200)))) / 250
    stock = _stock(random.choice(backs), scale) if random.random() < 0.4 else []
    pile = _pile(faces, backs, scale)
    fan = _fan(random.choice([faces, faces, backs]), scale) if random.random() < 0.25 else []
    edge_shadow = random.choice([random.uniform(0.02, 0.2), random.uniform(0.1, 0.7)])
    laid = []
    for number, placed in enumerate([*stock, *pile, *fan], 1):
        matrix = view @ _pose(placed)
        outline = _lay(picture, placed, matrix, edge_shadow)
        owner[outline] = number
        laid.append((number, placed, matrix, outline))
    if fan:
        _finger(picture, owner, _project(view, _grip(fan[-1])), fan[-1].scale)
    if random.random() < 0.3:
        for _ in range(random.randint(1, 4)):
            tip = pile[-1].centre + complex(*np.random.normal(0, 110 * scale, 2))
            _finger(picture, owner, _project(view, tip), scale)

    indices, labels, spots = [], [], []
    for number, placed, matrix, outline in laid:
        shown = owner == number
        own = [_label(placed.face, index, matrix, shown) for index in placed.face.indices]
        indices += own
        if not own:
            rows, columns = np.nonzero(shown)
            spots += [(columns[n], rows[n]) for n in range(0, len(rows), len(rows) // 6 + 1)]
        elif outline.any():
            above = owner[outline]
            # Fingers do not count as cover, and nor does the fan for a card on the table.
            in_the_air = FINGER if placed.held else len(stock) + len(pile) + 1
            covered = float(np.mean((above > number) & (above < in_the_air)))
            labels.append(FaceLabel(own[0], own[1], covered, placed.held))
    quality = [cv2.IMWRITE_JPEG_QUALITY, random.randint(35, 95)]
    jpeg = cv2.imencode(".jpg", photograph(picture, scale), quality)[1].tobytes()
    top = pile[-1].face
    name = "" if not top.indices else "JK" if top.rank == "JK" else top.rank + top.suit
    return Scene(jpeg, indices, labels, spots, name)


def _pile(faces: list[Face], backs: list[Face], scale: float) -> list[Placed]:
    spread = min(90, random.choice([0.08, 0.15, 0.25, 0.25, 0.35, 0.5, 0.9]) * 250 * scale)
    heading, twist = random.uniform(0, 360), random.choice([6, 25, 40, 180, 180])
    # Now and then the pile runs off the picture.
    middle = MIDDLE + complex(*np.random.normal(0, random.choice([10, 10, 70]), 2))
    return [
        Placed(
            random.choice(backs) if random.random() < 0.03 else face,
            middle + complex(*np.random.normal(0, spread, 2)),
            heading + random.uniform(-twist, twist),
            scale,
        )
        for face in random.sample(faces, random.choice([1, 2, 3, 4, 6, 8, 10, 14]))
    ]


def _stock(back: Face, scale: float) -> list[Placed]:
    centre = MIDDLE + cmath.rect(random.uniform(250, 420) * scale, random.uniform(0, 7))
    turn, untidy = random.uniform(0, 360), random.uniform(3, 20) * scale
    cards = []
    for _ in range(3):
        offset = complex(*np.random.normal(0, untidy, 2))
        cards.append(Placed(back, centre + offset, random.gauss(turn, 3), scale))
    return cards


def _fan(faces: list[Face], scale: float) -> list[Placed]:
    """Cards in a hand, which is nearer to the camera than the table is."""
    scale *= random.uniform(1, 1.7)
    direction = random.uniform(0, 2 * np.pi)
    grip = MIDDLE + cmath.rect(random.uniform(380, 540) * scale, direction)
    turn, step = 90 - np.degrees(direction) + random.gauss(20, 35), random.uniform(7, 18)
    turns = [turn - step * place for place in range(random.randint(2, 6))]
    return [
        Placed(random.choice(faces), grip + 150 * scale * _up(turn), turn, scale, held=True)
        for turn in turns
    ]


def _up(turn: float) -> complex:
    return cmath.rect(1, -np.radians(turn + 90))


def _grip(placed: Placed) -> complex:
    return placed.centre - random.uniform(40, 130) * placed.scale * _up(placed.turn)


def _camera_view() -> Image:
    """A random homography from the table to the picture."""
    tilt = np.radians(random.choice([random.uniform(0, 25), random.uniform(20, 60)]))
    distance = random.uniform(600, 1400)
    slant = np.array([[1, 0, 0], [0, np.cos(tilt), 0], [0, -np.sin(tilt) / distance, 1]])
    to_middle = np.array([[1, 0, -SIZE / 2], [0, 1, -SIZE / 2], [0, 0, 1]])
    roll = cv2.getRotationMatrix2D((0, 0), random.uniform(0, 360), 1)
    return np.asarray(np.linalg.inv(to_middle) @ np.vstack([roll, [0, 0, 1]]) @ slant @ to_middle)


def _pose(placed: Placed) -> Image:
    middle = (placed.face.picture.shape[1] / 2, HEIGHT / 2)
    pose = cv2.getRotationMatrix2D(middle, placed.turn, placed.scale)
    pose[:, 2] += np.subtract((placed.centre.real, placed.centre.imag), middle)
    return np.vstack([pose, [0, 0, 1]])


def _project(view: Image, point: complex) -> complex:
    return complex(*cv2.perspectiveTransform(np.array([[[point.real, point.imag]]]), view)[0, 0])


def _lay(picture: Image, placed: Placed, matrix: Image, edge_shadow: float) -> Image:
    """Puts the card and its shadow on the picture, and returns the pixels that it covers."""
    face, outline = placed.face.picture, np.zeros((SIZE, SIZE), bool)
    height, width = face.shape[:2]
    corners = np.array([[(0, 0), (width, 0), (width, height), (0, height)]], np.float64)
    seen = cv2.perspectiveTransform(corners, matrix)[0]
    (left, top), (right, bottom) = np.clip([seen.min(0) - 6, seen.max(0) + 6], 0, SIZE).astype(int)
    field = picture[top:bottom, left:right]
    if min(field.shape[:2]) < 2:
        return outline
    matrix, size = np.array([[1, 0, -left], [0, 1, -top], [0, 0, 1]]) @ matrix, field.shape[1::-1]
    shape = np.zeros((height, width), np.uint8)
    inner = [(13, 13), (width - 14, 13), (width - 14, height - 14), (13, height - 14)]
    cv2.fillPoly(shape, [np.array(inner)], (255,))
    cv2.polylines(shape, [np.array(inner)], True, (255,), 24)
    face = cv2.convertScaleAbs(face, alpha=1 - random.random() * edge_shadow / 7)
    face = cv2.GaussianBlur(face, (0, 0), 0.35 / placed.scale)
    cover = cv2.warpPerspective(shape, matrix, size).astype(np.float32) / 255
    warped = cv2.warpPerspective(face, matrix, size, borderMode=cv2.BORDER_REPLICATE)
    shadow = cv2.GaussianBlur(cover, (0, 0), random.uniform(0.7, 2.2))
    shadow = np.roll(shadow, (random.randint(-1, 1), random.randint(-1, 1)), (0, 1))
    shadow = shadow * np.float32(edge_shadow * random.uniform(0.3, 1.3))
    lit = cv2.blendLinear(field, field * 0, 1 - shadow, shadow)
    field[:] = cv2.blendLinear(warped, lit, cover, 1 - cover)
    outline[top:bottom, left:right] = cover > 0.5
    return outline


def _finger(picture: Image, owner: Image, tip: complex, scale: float) -> None:
    """Draws a finger that points roughly at the middle, and is lighter along its ridge."""
    skin = np.array([random.uniform(0.4, 0.7), random.uniform(0.58, 0.78), 1])
    skin *= random.uniform(70, 240)
    away = cmath.phase(tip - MIDDLE) + random.gauss(0, 0.5)
    base = tip + cmath.rect(random.uniform(200, 500) * scale, away)
    ends = [(round(end.real), round(end.imag)) for end in (tip, base)]
    width = random.uniform(55, 90) * scale
    for share, light in ((1, 0.7), (0.85, 0.82), (0.65, 0.92), (0.4, 1)):
        cv2.line(picture, ends[0], ends[1], tuple(skin * light), round(width * share), cv2.LINE_AA)
    cv2.line(owner, ends[0], ends[1], (FINGER,), round(width))


def _label(
    face: Face, index: tuple[float, float, float, float, int], matrix: Image, shown: Image
) -> IndexLabel:
    x, y, width, height, upright = index
    grid = [
        (x + width * i / 5, y - upright * height * j / 6)
        for j in range(-3, 4)
        for i in range(-2, 3)
    ]
    points = cv2.perspectiveTransform(np.array([grid]), matrix)[0]
    # The grid has 7 rows of 5: point 17 is its middle, and 2 and 32 end its middle column.
    centre, up = points[17], points[32] - points[2]
    visible = [0 <= u < SIZE and 0 <= v < SIZE and shown[int(v), int(u)] for u, v in points]
    length = float(np.hypot(*up))
    return IndexLabel(
        tuple(centre), tuple(up / length), length, face.rank, face.suit, float(np.mean(visible))
    )
