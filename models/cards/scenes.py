"""Renders a pile, with a stock, a held fan and fingers beside it, and labels every card."""

import cmath
import random
from dataclasses import dataclass

import cv2
import numpy as np

from referee.domain.captures import Image
from referee.domain.cards import RANKS
from referee.vision.patches import SUIT_CLASSES, Outline, Point
from simulator.deck import stamp

from .artwork import Artwork
from .backs import draw_back
from .faces import Face, IndexBox, draw_face
from .inks import HEIGHT, random_colour
from .lettering import draw_word
from .other_games import draw_other_game
from .photography import compress, draw_table, photograph

FINGER = 255  # in the map of which card owns each pixel
LEAST_SIZE, MOST_SIZE = 144, 384  # pixels across a scene


@dataclass(frozen=True)
class IndexLabel:
    centre: Point
    up: Point
    height: float
    sign: str
    suit: str
    visible: float  # the share of it that nothing covers


@dataclass(frozen=True)
class CardLabel:
    rank: str  # "nothing" for a back, or a card of another game
    suit: str
    outline: Outline
    indices: list[IndexLabel]  # the first two are opposite corners
    covered: float  # the share of it under other cards
    visible: float  # the share of it that is in the picture, and under nothing at all
    held: bool


@dataclass(frozen=True)
class Scene:
    jpeg: bytes
    cards: list[CardLabel]  # from the bottom up
    backs: list[Point]  # spots at which a card with no index shows
    top: str  # the pile's top card, as in "10H"; empty if it lies face down

    @property
    def indices(self) -> list[IndexLabel]:
        return [index for card in self.cards for index in card.indices]

    def picture(self) -> Image:
        return np.asarray(cv2.imdecode(np.frombuffer(self.jpeg, np.uint8), cv2.IMREAD_COLOR))


@dataclass(frozen=True)
class Placed:
    face: Face
    centre: complex  # from the middle of the table, which the camera then sees at a slant
    turn: float  # degrees
    scale: float
    held: bool = False


def draw_scenes(art: Artwork, count: int) -> list[Scene]:
    scenes: list[Scene] = []
    ranks = [*RANKS, *"JQK", "A", "JK"]
    while len(scenes) < count:
        # A pile is mostly of one deck, so a batch of faces is all jumbo or all ordinary.
        jumbo, black = random.random() < 0.27, random.choices([0, 0.4, 1], [86, 5, 9])[0]
        faces = [
            draw_face(art, rank, suit, jumbo, random.random() < black)
            for rank, suit in [*((rank, random.choice(SUIT_CLASSES)) for rank in ranks), ("A", "S")]
        ]
        others = [draw_back(art), draw_back(art), draw_other_game(art)]
        scenes += [draw_scene(art, others, faces) for _ in range(10)]
    return scenes


def draw_scene(art: Artwork, others: list[Face], faces: list[Face]) -> Scene:
    """`others` are two backs and a card of another game."""
    scale = float(np.exp(random.uniform(np.log(48), np.log(170)))) / 250
    stock = _stock(others[0], scale) if random.random() < 0.25 else []
    pile = _pile(faces, others, scale)
    fan = _fan(random.choice([faces, faces, others]), scale) if random.random() < 0.15 else []
    size = round(min(MOST_SIZE, max(LEAST_SIZE, scale * (1000 if fan or stock else 560))))
    picture, owner, view = (
        draw_table(art, size),
        np.zeros((size, size), np.uint8),
        _camera_view(size),
    )
    edge_shadow = random.choice([random.uniform(0.02, 0.2), random.uniform(0.1, 0.7)])
    laid = []
    for number, placed in enumerate([*stock, *pile, *fan], 1):
        matrix = view @ _pose(placed)
        area = _lay(picture, placed, matrix, edge_shadow)
        owner[area] = number
        laid.append((number, placed, matrix, area))
    if fan:
        _fingers(picture, owner, _project(view, _grip(fan[-1])), fan[-1].scale, 1)
    for _ in range(random.choices([0, 1, 2], [70, 22, 8])[0]):
        tip = pile[-1].centre + complex(*np.random.normal(0, 110 * scale, 2))
        _fingers(picture, owner, _project(view, tip), scale, random.choice([1, 1, 2, 4]))
    if random.random() < 0.06:
        _caption(picture, owner, art)

    cards, spots = [], []
    for number, placed, matrix, area in laid:
        face, shown, above = placed.face, owner == number, owner[area]
        if not face.indices:
            rows, columns = np.nonzero(shown)
            spots += [(columns[n], rows[n]) for n in range(0, len(rows), len(rows) // 6 + 1)]
        if above.size:
            # Fingers do not count as cover, and nor does the fan for a card on the table.
            in_the_air = FINGER if placed.held else len(stock) + len(pile) + 1
            covered = float(np.mean((above > number) & (above < in_the_air)))
            outline = _outline(face, matrix)
            visible = np.count_nonzero(shown) / abs(
                4 * (outline.right.conjugate() * outline.down).imag
            )
            own = [_label(face, index, matrix, shown) for index in face.indices]
            cards.append(
                CardLabel(face.rank, face.suit, outline, own, covered, visible, placed.held)
            )
    top = pile[-1].face
    name = {"nothing": "", "JK": "JK"}.get(top.rank, top.rank + top.suit)
    return Scene(compress(photograph(picture, scale), scale), cards, spots, name)


def _pile(faces: list[Face], others: list[Face], scale: float) -> list[Placed]:
    is_squared = random.random() < 0.25
    spreads = [0.02, 0.05, 0.08] if is_squared else [0.08, 0.15, 0.25, 0.25, 0.35, 0.5, 0.7]
    spread = min(90, random.choice(spreads) * 250 * scale)
    twist = random.choice([2, 6, 15] if is_squared else [6, 25, 40, 180, 180])
    heading = random.uniform(0, 360)
    # Now and then the pile runs off the picture.
    middle = complex(*np.random.normal(0, random.choice([20, 20, 20, 120]) * scale, 2))
    return [
        Placed(
            random.choice([*others, others[-1]]) if random.random() < 0.07 else face,
            middle + complex(*np.random.normal(0, spread, 2)),
            heading + random.uniform(-twist, twist) + random.choice([0, 180]),
            scale,
        )
        for face in random.sample(faces, random.choice([1, 1, 2, 3, 3, 4, 6, 8, 12]))
    ]


def _stock(back: Face, scale: float) -> list[Placed]:
    centre = cmath.rect(random.uniform(250, 420) * scale, random.uniform(0, 7))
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
    grip = cmath.rect(random.uniform(380, 540) * scale, direction)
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


def _camera_view(size: int) -> Image:
    """A random homography from the table to the picture."""
    tilt = np.radians(
        random.choice([random.uniform(0, 25), random.uniform(20, 62), random.uniform(45, 62)])
    )
    distance = random.uniform(600, 1400)
    slant = np.array([[1, 0, 0], [0, np.cos(tilt), 0], [0, -np.sin(tilt) / distance, 1]])
    to_middle = np.array([[1, 0, size / 2], [0, 1, size / 2], [0, 0, 1]])
    roll = cv2.getRotationMatrix2D((0, 0), random.uniform(0, 360), 1)
    return np.asarray(to_middle @ np.vstack([roll, [0, 0, 1]]) @ slant)


def _pose(placed: Placed) -> Image:
    middle = (placed.face.picture.shape[1] / 2, HEIGHT / 2)
    pose = cv2.getRotationMatrix2D(middle, placed.turn, placed.scale)
    pose[:, 2] += np.subtract((placed.centre.real, placed.centre.imag), middle)
    return np.vstack([pose, [0, 0, 1]])


def _project(view: Image, point: complex) -> complex:
    return complex(*cv2.perspectiveTransform(np.array([[[point.real, point.imag]]]), view)[0, 0])


def _corners(face: Face, matrix: Image) -> Image:
    """In the picture, clockwise from the card's top left."""
    height, width = face.picture.shape[:2]
    corners = np.array([[(0, 0), (width, 0), (width, height), (0, height)]], np.float64)
    return np.asarray(cv2.perspectiveTransform(corners, matrix)[0])


def _outline(face: Face, matrix: Image) -> Outline:
    a, b, c, d = (complex(*corner) for corner in _corners(face, matrix))
    return Outline((a + b + c + d) / 4, (b + c - a - d) / 4, (c + d - a - b) / 4)


def _lay(picture: Image, placed: Placed, matrix: Image, edge_shadow: float) -> Image:
    """Puts the card and its shadow on the picture, and returns the pixels that it covers."""
    face, area = placed.face.picture, np.zeros(picture.shape[:2], bool)
    (height, width), seen = face.shape[:2], _corners(placed.face, matrix)
    limits = np.clip([seen.min(0) - 6, seen.max(0) + 6], 0, len(picture))
    (left, top), (right, bottom) = limits.astype(int)
    field = picture[top:bottom, left:right]
    if min(field.shape[:2]) < 2:
        return area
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
    area[top:bottom, left:right] = cover > 0.5
    return area


def _fingers(picture: Image, owner: Image, tip: complex, scale: float, count: int) -> None:
    """Draws fingers that point roughly at the middle, and are lighter along their ridges."""
    skin = np.array([random.uniform(0.3, 0.75), random.uniform(0.45, 0.8), 1])
    skin *= random.uniform(70, 250)
    away = cmath.rect(1, cmath.phase(tip - len(picture) * (0.5 + 0.5j)) + random.gauss(0, 0.5))
    width = random.uniform(50, 90) * scale
    for place in range(count):
        start = tip + away * width * complex(random.uniform(0, 0.7) * place, place * 1.05)
        base = start + away * random.uniform(250, 500) * scale
        ends = [(round(end.real), round(end.imag)) for end in (start, base)]
        for share, light in ((1, 0.7), (0.85, 0.82), (0.65, 0.92), (0.4, 1)):
            thickness = max(1, round(width * share))
            cv2.line(picture, ends[0], ends[1], tuple(skin * light), thickness, cv2.LINE_AA)
        cv2.line(owner, ends[0], ends[1], (FINGER,), round(width))


def _caption(picture: Image, owner: Image, art: Artwork) -> None:
    """Lettering that is burnt into the picture, as a camera's clock or a film's title is."""
    word = draw_word(art, random.uniform(10, 30))
    x, y = random.randrange(len(picture)), random.randrange(len(picture))
    stamp(picture, word, x, y, random.choice([(255, 255, 255), (0, 0, 0), random_colour()]))
    stamp(owner[..., None], np.full_like(word, 255), x, y, (FINGER,))


def _label(face: Face, index: IndexBox, matrix: Image, shown: Image) -> IndexLabel:
    x, y, width, height, upright = index
    grid = [
        (x + width * i / 5, y - upright * height * j / 6)
        for j in range(-3, 4)
        for i in range(-2, 3)
    ]
    points = cv2.perspectiveTransform(np.array([grid]), matrix)[0]
    # The grid has 7 rows of 5: point 17 is its middle, and 2 and 32 end its middle column.
    centre, up = points[17], points[32] - points[2]
    size = len(shown)
    visible = [0 <= u < size and 0 <= v < size and shown[int(v), int(u)] for u, v in points]
    length = float(np.hypot(*up))
    return IndexLabel(
        tuple(centre), tuple(up / length), length, face.sign, face.suit, float(np.mean(visible))
    )
