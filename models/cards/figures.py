"""Draws the pictures on cards: a court's figure, old or modern, and the wreath round an ace."""

import random

import cv2
import numpy as np

from referee.domain.captures import Image
from referee.vision.patches import SUIT_CLASSES
from simulator.deck import resized

from .artwork import Artwork
from .inks import random_colour

WIDE, TALL = 316, 610  # of the picture on a printed deck's court card
PAPER = (255, 255, 255)


def own_figure(art: Artwork, card: str) -> Image:
    return random.choice(art.decks).cards[card][45 : 45 + TALL, 92 : 92 + WIDE]


def figure_of_no_suit(art: Artwork, rank: str) -> Image:
    """Its corners are blank, to take any suit's signs."""
    if random.random() < 0.6:
        figure = own_figure(art, rank + random.choice(SUIT_CLASSES)).copy()
    else:
        figure = _shapes() if random.random() < 0.75 else _pictogram(art)
        figure[TALL // 2 :] = figure[: TALL // 2][::-1, ::-1]  # every court is double-headed
    if random.random() < 0.85:
        for corner in (figure, figure[::-1], figure[:, ::-1], figure[::-1, ::-1]):
            corner[:135, :90] = PAPER
    return figure


def draw_wreath(art: Artwork, radius: float) -> Image:
    """An ink mask of leaves in a ring, which may be open at the top and have a ribbon below."""
    leaf = random.randint(18, 36)
    middle = round(radius) + leaf
    mask = np.zeros((2 * middle, 2 * middle), np.uint8)
    for _ in range(random.randint(10, 40)):
        angle, reach = (
            random.uniform(0, np.pi - random.random() / 2),
            random.uniform(0.75, 1) * radius,
        )
        x, y = (round(middle - leaf / 2 + reach * f(angle)) for f in (np.sin, np.cos))
        part = mask[y : y + leaf, x : x + leaf]
        np.maximum(part, resized(random.choice(art.symbols), leaf, leaf), out=part)
    if random.random() < 0.6:
        size, thick = (round(radius * 0.9),) * 2, random.randint(8, 22)
        cv2.ellipse(mask, (middle, middle), size, 0, 20, 160, (random.randint(150, 255),), thick)
    return np.asarray(np.maximum(mask, mask[:, ::-1]))


def _shapes() -> Image:
    """Blocks of colour or line work, round a head."""
    inks = [random_colour() for _ in range(random.randint(1, 5))]
    figure = np.full((TALL, WIDE, 3), random.choice([PAPER] * 4 + inks[:1]), np.uint8)
    line = random.choice([cv2.FILLED, cv2.FILLED, random.randint(3, 9)])
    for _ in range(random.randint(10, 45)):
        middle = np.random.uniform((40, 70), (WIDE - 40, TALL / 2))
        reach = np.random.uniform(20, 110, 2)
        if random.random() < 0.3:
            oval = (middle.tolist(), (1.5 * reach).tolist(), random.uniform(0, 180))
            cv2.ellipse(figure, oval, random.choice(inks), line)
        else:
            corners = middle + reach * np.random.uniform(-1, 1, (random.randint(3, 5), 2))
            cv2.drawContours(figure, [corners.astype(np.int32)], 0, random.choice(inks), line)
    head = (WIDE // 2 + random.randint(-30, 30), random.randint(80, 140))
    skin = random.choice([PAPER, (190, 215, 245), random_colour()])
    cv2.circle(figure, head, random.randint(35, 65), skin, cv2.FILLED)
    return figure


def _pictogram(art: Artwork) -> Image:
    return np.tile(cv2.resize(random.choice(art.pictures), (WIDE, TALL // 2)), (2, 1, 1))
