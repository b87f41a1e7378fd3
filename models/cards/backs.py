"""Draws card backs. Their stripes, suit signs and lettering must never read as an index."""

import random

import cv2
import numpy as np

from referee.domain.captures import Image
from referee.vision.patches import SUIT_CLASSES
from simulator.deck import resized, stamp

from .artwork import Artwork
from .faces import Face
from .inks import HEIGHT, Colour, blank_card, ink_colour, random_colour
from .lettering import draw_word

WIDTH = 250


def draw_back(art: Artwork) -> Face:
    picture = blank_card(WIDTH)
    colour = random.choice([random_colour(), ink_colour("H"), ink_colour("S"), (150, 70, 40)])
    if random.random() < 0.15:
        _print_suits(picture, art, colour)
    else:
        edge = random.choice([0, 10, 14, 18, 24])
        pattern = random.choice([_tiles, _stripes, _stripes, _scrollwork, _plain])()
        inside = np.zeros((HEIGHT, WIDTH), bool)
        inside[edge : HEIGHT - edge, edge : WIDTH - edge] = True
        picture[pattern & inside] = colour
        if edge and random.random() < 0.5:
            _dashed_border(picture, edge, colour)
    if random.random() < 0.25:
        picture[150:200, 25:225] = 250
        stamp(picture, draw_word(art, 24), WIDTH / 2, 175, random_colour())
    elif random.random() < 0.3:
        logo = resized(random.choice(art.symbols), 100, 100)
        for y in random.choice([[175], [100, 250]]):
            cv2.circle(picture, (WIDTH // 2, y), 62, random_colour(), -1)
            stamp(picture, logo, WIDTH / 2, y, (245, 245, 245))
    return Face(picture)


def _print_suits(picture: Image, art: Artwork, border: Colour) -> None:
    signs, step = random.choice(art.suits), random.randint(26, 48)
    for y in range(step, HEIGHT - step, step):
        for x in range(step, WIDTH - step // 2, step):
            suit = random.choice(SUIT_CLASSES)
            stamp(picture, resized(signs[suit], step * 0.6, step * 0.7), x, y, ink_colour(suit))
    cv2.rectangle(picture, (12, 12), (WIDTH - 12, HEIGHT - 12), border, 4)


def _dashed_border(picture: Image, edge: int, colour: Colour) -> None:
    cv2.rectangle(picture, (edge, edge), (WIDTH - edge, HEIGHT - edge), (245, 245, 245), 12)
    step, size = random.randint(7, 14), random.randint(2, 4)
    dots = [(x, y) for x in range(edge, WIDTH - edge, step) for y in (edge, HEIGHT - edge)]
    dots += [(x, y) for y in range(edge, HEIGHT - edge, step) for x in (edge, WIDTH - edge)]
    for dot in dots:
        cv2.circle(picture, dot, size, colour, -1)


def _tiles() -> Image:
    tile = np.random.rand(random.randint(2, 14), random.randint(2, 14)) < 0.65
    tile = np.block([[tile, tile[:, ::-1]], [tile[::-1], tile[::-1, ::-1]]])
    grain = random.randint(1, 4)
    tiled = np.tile(tile, (90, 70))[:HEIGHT, :WIDTH]
    return tiled.repeat(grain, 0).repeat(grain, 1)[:HEIGHT, :WIDTH]


def _stripes() -> Image:
    """One set of lines, or two that cross as a plaid."""
    rows, columns = np.mgrid[:HEIGHT, :WIDTH]
    angle, waves = random.choice([0, 0, np.pi / 2, np.pi / 4, np.pi / 3]), np.zeros(rows.shape)
    for turn, strength in ((angle, 1), (angle + np.pi / 2, random.choice([0, 0.5, 1]))):
        along = columns * np.cos(turn) + rows * np.sin(turn)
        waves += strength * np.sin(along * 2 * np.pi / random.uniform(5, 20))
    return np.asarray(waves > random.uniform(-0.6, 0.3))


def _scrollwork() -> Image:
    noise = np.random.randn(HEIGHT // 2, WIDTH // 2)
    quarter = cv2.GaussianBlur(noise, (0, 0), random.uniform(1.5, 6))
    whole = np.block([[quarter, quarter[:, ::-1]], [quarter[::-1], quarter[::-1, ::-1]]])
    return np.asarray(np.abs(whole) > whole.std() * random.uniform(0.2, 0.6))


def _plain() -> Image:
    return np.ones((HEIGHT, WIDTH), bool)
