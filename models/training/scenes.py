"""Renders piles of cards on a table as a poor camera would see them, with their labels."""

import random
from dataclasses import dataclass

import cv2
import numpy as np

from referee.vision.patches import SUIT_CLASSES, Image, Point

from .artwork import RANKS, Artwork
from .faces import HEIGHT, Face, draw_back, draw_face, random_colour, write_word

SIZE = 384
FINGER = 255  # in the map of which card owns each pixel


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
    upper: Point
    lower: Point
    covered: float  # the share of it under other cards


@dataclass(frozen=True)
class Scene:
    jpeg: bytes
    indices: list[IndexLabel]
    faces: list[FaceLabel]

    def picture(self) -> Image:
        return np.asarray(cv2.imdecode(np.frombuffer(self.jpeg, np.uint8), cv2.IMREAD_COLOR))


def draw_scene(art: Artwork, backs: list[Face], faces: list[Face]) -> Scene:
    picture = _table(art)
    owner = np.zeros((SIZE, SIZE), np.uint8)
    view = _camera_view()
    scale = np.exp(random.uniform(np.log(52), np.log(200))) / 250
    spread = random.choice([0.12, 0.25, 0.5, 0.9]) * 250 * scale
    heading, twist = random.uniform(0, 360), random.choice([6, 40, 180, 180])
    laid = []
    for number in range(1, random.choice([1, 2, 3, 4, 5, 6, 8]) + 1):
        face = random.choice(backs if random.random() < 0.1 else faces)
        middle = (face.picture.shape[1] / 2, HEIGHT / 2)
        pose = cv2.getRotationMatrix2D(middle, heading + random.uniform(-twist, twist), scale)
        pose[:, 2] += np.random.normal(SIZE / 2, min(spread, 90), 2) - middle
        matrix = view @ np.vstack([pose, [0, 0, 1]])
        outline = _lay(picture, face.picture, matrix, scale)
        owner[outline] = number
        laid.append((number, face, matrix, outline))
    if random.random() < 0.15:
        _fingers(picture, owner)
    indices, whole = [], []
    for number, face, matrix, outline in laid:
        labels = [_label(face, index, matrix, owner == number) for index in face.indices]
        indices += labels
        if labels and min(labels[0].visible, labels[1].visible) > 0.8:
            above = owner[outline]
            covered = float(np.mean((above != number) & (above != FINGER)))
            whole.append(FaceLabel(labels[0].centre, labels[1].centre, covered))
    quality = [cv2.IMWRITE_JPEG_QUALITY, random.randint(35, 95)]
    return Scene(
        cv2.imencode(".jpg", _photograph(picture, scale), quality)[1].tobytes(), indices, whole
    )


def draw_scenes(art: Artwork, count: int) -> list[Scene]:
    scenes: list[Scene] = []
    while len(scenes) < count:
        ranks = [*RANKS * 4, "JK", "JK", "JK"]
        faces = [draw_face(art, rank, random.choice(SUIT_CLASSES)) for rank in ranks]
        backs = [draw_back(art) for _ in range(5)]
        scenes += [draw_scene(art, backs, faces) for _ in range(25)]
    return scenes


def _noise(across: int, down: int, channels: int = 1) -> Image:
    coarse = np.random.randn(down, across, channels).astype(np.float32)
    return cv2.resize(coarse, (SIZE, SIZE), interpolation=cv2.INTER_CUBIC).reshape(SIZE, SIZE, -1)


def _table(art: Artwork) -> Image:
    base = random.choice([random_colour(), (40, 80, 130), (25, 25, 25), (225, 228, 230)])
    grain = random.choice([(5, 120), (120, 5), (12, 50), (90, 90), (190, 190), (30, 30), (3, 3)])
    texture = _noise(*grain) * random.uniform(0, 0.4) + _noise(6, 6, 3) * 0.04
    table = np.clip(np.array(base, np.float32) * (1 + texture), 0, 255).astype(np.uint8)
    for _ in range(random.choice([0, 0, 3, 10])):
        x, y, far_x, far_y = (random.randint(0, SIZE) for _ in range(4))
        shape = random.random()
        if shape < 0.4:
            write_word(table, art, x, y, random.uniform(10, 40), random_colour())
        elif shape < 0.7:
            cv2.circle(
                table, (x, y), random.randint(5, 50), random_colour(), random.choice([-1, 3])
            )
        else:
            cv2.line(table, (x, y), (far_x, far_y), random_colour(), random.randint(1, 12))
    return np.ascontiguousarray(np.rot90(table, random.randrange(4)))


def _camera_view() -> Image:
    tilt = np.radians(random.choice([random.uniform(0, 25), random.uniform(0, 58)]))
    slant = np.array(
        [[1, 0, 0], [0, np.cos(tilt), 0], [0, -np.sin(tilt) / random.uniform(600, 1400), 1]]
    )
    to_middle = np.array([[1, 0, -SIZE / 2], [0, 1, -SIZE / 2], [0, 0, 1]])
    roll = cv2.getRotationMatrix2D((0, 0), random.uniform(0, 360), 1)
    return np.asarray(np.linalg.inv(to_middle) @ np.vstack([roll, [0, 0, 1]]) @ slant @ to_middle)


def _lay(picture: Image, face: Image, matrix: Image, scale: float) -> Image:
    """Puts the card and its shadow on the picture, and returns the pixels that it covers."""
    shape: Image = np.zeros(face.shape[:2], np.uint8)
    shape[13:-13, 13:-13] = 255
    shape = cv2.dilate(shape, cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (25, 25)))
    face = cv2.GaussianBlur(
        cv2.convertScaleAbs(face, alpha=random.uniform(0.93, 1)), (0, 0), 0.35 / scale
    )
    cover = cv2.warpPerspective(shape, matrix, (SIZE, SIZE)).astype(np.float32) / 255
    warped = cv2.warpPerspective(face, matrix, (SIZE, SIZE), borderMode=cv2.BORDER_REPLICATE)
    shadow = cv2.GaussianBlur(cover, (0, 0), random.uniform(0.7, 2.2))
    shadow = np.roll(shadow, (random.randint(-1, 1), random.randint(-1, 1)), (0, 1))
    lit = cv2.blendLinear(picture, picture * 0, 1 - shadow * random.uniform(0.1, 0.7), shadow * 0.5)
    picture[:] = cv2.blendLinear(warped, lit, cover, 1 - cover)
    return np.asarray(cover > 0.5)


def _fingers(picture: Image, owner: Image) -> None:
    skin = tuple(float(x) for x in np.array([0.55, 0.7, 1]) * random.uniform(70, 240))
    start = np.random.randint(0, SIZE, 2)
    for _ in range(random.randint(1, 4)):
        ends = (start.tolist(), (start + np.random.randint(-90, 90, 2)).tolist())
        cv2.line(picture, *ends, skin, 24, cv2.LINE_AA)
        cv2.line(owner, *ends, (FINGER,), 24)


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
    centre, up = points[17], points[32] - points[2]
    visible = [0 <= u < SIZE and 0 <= v < SIZE and shown[int(v), int(u)] for u, v in points]
    length = float(np.hypot(*up))
    return IndexLabel(
        tuple(centre), tuple(up / length), length, face.rank, face.suit, float(np.mean(visible))
    )


def _photograph(picture: Image, scale: float) -> Image:
    cast = np.exp(np.random.normal(0, random.choice([0.04, 0.1, 0.3]), 3)).astype(np.float32)
    exposure = random.choice(
        [random.uniform(0.25, 1), random.uniform(0.7, 1.1), random.uniform(0.9, 1.6)]
    )
    light = np.exp(_noise(3, 3) * 0.12) * exposure
    if random.random() < 0.25:
        light *= 1 - np.clip(_noise(4, 4) * 6, 0, 1) * random.uniform(0.15, 0.5)
    shot = picture * (cast / cast.max()) * light
    if random.random() < 0.3:  # glare washes the ink out
        shot += (255 - shot) * np.clip(_noise(4, 4) * 0.25 + 0.15, 0, 0.6) * min(1, exposure**2)
    blur = random.uniform(0.3, 0.7 + 2 * scale) if random.random() < 0.6 else 0.3
    shot = cv2.GaussianBlur(shot, (0, 0), blur, sigmaY=blur * random.uniform(0.5, 1.2))
    if random.random() < 0.25:  # webcams sharpen
        shot += (shot - cv2.GaussianBlur(shot, (0, 0), 1.5)) * random.uniform(0.3, 1.5)
    shot += _noise(SIZE, SIZE) * random.uniform(0, 7) * min(1, exposure + 0.2)
    grey = shot.mean(axis=2, keepdims=True)
    return np.asarray(
        np.clip(grey + (shot - grey) * random.uniform(0.6, 1.2), 0, 255).astype(np.uint8)
    )
