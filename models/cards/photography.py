"""What lies behind the cards, and what a poor camera does to the picture."""

import random

import cv2
import numpy as np

from referee.domain.captures import Image
from simulator.deck import resized, stamp

from .artwork import Artwork
from .inks import random_colour
from .lettering import draw_word


def _noise(size: int, across: int, down: int, channels: int = 1) -> Image:
    coarse = np.random.randn(down, across, channels).astype(np.float32)
    return cv2.resize(coarse, (size, size), interpolation=cv2.INTER_CUBIC).reshape(size, size, -1)


def draw_table(art: Artwork, size: int) -> Image:
    base = random.choice([random_colour(), (40, 80, 130), (25, 25, 25), (6, 6, 6), (225, 228, 230)])
    grain = random.choice([(5, 120), (120, 5), (12, 50), (90, 90), (190, 190), (30, 30), (3, 3)])
    texture = _noise(size, *grain) * random.uniform(0, 0.4) + _noise(size, 6, 6, 3) * 0.04
    table = np.clip(np.array(base, np.float32) * (1 + texture), 0, 255).astype(np.uint8)
    for _ in range(random.choice([0, 0, 3, 10])):
        x, y, far_x, far_y = (random.randrange(size) for _ in range(4))
        shape = random.random()
        if shape < 0.35:
            stamp(table, draw_word(art, random.uniform(10, 40)), x, y, random_colour())
        elif shape < 0.5:
            logo = resized(random.choice(art.symbols), *[random.uniform(15, 70)] * 2)
            stamp(table, logo, x, y, random_colour())
        elif shape < 0.7:
            radius = random.randint(5, 50)
            cv2.circle(table, (x, y), radius, random_colour(), random.choice([-1, 3]))
        else:
            cv2.line(table, (x, y), (far_x, far_y), random_colour(), random.randint(1, 12))
    return np.ascontiguousarray(np.rot90(table, random.randrange(4)))


def photograph(picture: Image, scale: float) -> Image:
    """Adds a colour cast, uneven light, glare, blur and noise. `scale` is the cards' scale."""
    size = len(picture)
    cast = np.exp(np.random.normal(0, random.choice([0.04, 0.1, 0.3]), 3)).astype(np.float32)
    exposures = [random.uniform(0.25, 1), random.uniform(0.7, 1.1), random.uniform(0.9, 1.6)]
    exposure = random.choice(exposures)
    light = np.exp(_noise(size, 3, 3) * 0.12) * exposure
    if random.random() < 0.25:
        light *= 1 - np.clip(_noise(size, 4, 4) * 6, 0, 1) * random.uniform(0.15, 0.5)
    shot = picture * (cast / cast.max()) * light
    if random.random() < 0.3:  # glare washes the ink out
        shot += (
            (255 - shot) * np.clip(_noise(size, 4, 4) * 0.25 + 0.15, 0, 0.6) * min(1, exposure**2)
        )
    blur = random.uniform(0.3, 0.7 + 2 * scale) if random.random() < 0.6 else 0.3
    shot = cv2.GaussianBlur(shot, (0, 0), blur, sigmaY=blur * random.uniform(0.5, 1.2))
    if random.random() < 0.08:  # the card or the camera moves
        streak = np.eye(max(2, round(random.uniform(4, 14) * scale)), dtype=np.float32)
        shot = cv2.filter2D(shot, -1, np.rot90(streak, random.randrange(2)) / len(streak))
    if random.random() < 0.25:  # webcams sharpen
        shot += (shot - cv2.GaussianBlur(shot, (0, 0), 1.5)) * random.uniform(0.3, 1.5)
    shot += _noise(size, size, size) * random.uniform(0, 7) * min(1, exposure + 0.2)
    grey = cv2.cvtColor(shot, cv2.COLOR_BGR2GRAY)[..., None]
    saturation = random.uniform(0.6, 1.2)
    return np.asarray(np.clip(grey + (shot - grey) * saturation, 0, 255).astype(np.uint8))


def compress(picture: Image, scale: float) -> bytes:
    """As a JPEG. Some pass through poor video first, which smears the indices and not the pips."""
    if random.random() < 0.2:
        shrink = min(1, random.uniform(50, 90) / 250 / scale)
        small = cv2.resize(picture, None, fx=shrink, fy=shrink, interpolation=cv2.INTER_AREA)
        coded = cv2.imencode(".jpg", small, [cv2.IMWRITE_JPEG_QUALITY, random.randint(10, 45)])[1]
        smeared = np.asarray(cv2.imdecode(coded, cv2.IMREAD_COLOR))
        smeared = cv2.bilateralFilter(smeared, 5, random.uniform(5, 50), 2)
        picture = cv2.resize(smeared, picture.shape[:2], interpolation=cv2.INTER_CUBIC)
    quality = [cv2.IMWRITE_JPEG_QUALITY, random.randint(40, 95)]
    return cv2.imencode(".jpg", picture, quality)[1].tobytes()
