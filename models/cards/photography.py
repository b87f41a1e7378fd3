"""What lies behind the cards, and what a poor camera does to the picture."""

import random

import cv2
import numpy as np

from referee.domain.captures import Image

from .artwork import Artwork
from .faces import random_colour, write_word

SIZE = 384


def _noise(across: int, down: int, channels: int = 1) -> Image:
    coarse = np.random.randn(down, across, channels).astype(np.float32)
    return cv2.resize(coarse, (SIZE, SIZE), interpolation=cv2.INTER_CUBIC).reshape(SIZE, SIZE, -1)


def draw_table(art: Artwork) -> Image:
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
            radius = random.randint(5, 50)
            cv2.circle(table, (x, y), radius, random_colour(), random.choice([-1, 3]))
        else:
            cv2.line(table, (x, y), (far_x, far_y), random_colour(), random.randint(1, 12))
    return np.ascontiguousarray(np.rot90(table, random.randrange(4)))


def photograph(picture: Image, scale: float) -> Image:
    """Adds a colour cast, uneven light, glare, blur and noise. `scale` is the cards' scale."""
    cast = np.exp(np.random.normal(0, random.choice([0.04, 0.1, 0.3]), 3)).astype(np.float32)
    exposures = [random.uniform(0.25, 1), random.uniform(0.7, 1.1), random.uniform(0.9, 1.6)]
    exposure = random.choice(exposures)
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
    grey = cv2.cvtColor(shot, cv2.COLOR_BGR2GRAY)[..., None]
    saturation = random.uniform(0.6, 1.2)
    return np.asarray(np.clip(grey + (shot - grey) * saturation, 0, 255).astype(np.uint8))
