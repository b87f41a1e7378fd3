"""The colours of paper and ink, and printing a picture on a card."""

import random

import cv2
import numpy as np

from referee.domain.captures import Image

HEIGHT = 350  # of a card, in pixels
Colour = tuple[int, ...]
BLUE, GREEN, YELLOW, ORANGE = (190, 80, 30), (60, 135, 30), (20, 170, 225), (20, 115, 240)
FOUR_COLOURS = (
    {"D": BLUE, "C": GREEN},
    {"D": BLUE, "C": GREEN},
    {"D": YELLOW, "S": GREEN},
    {"D": ORANGE, "S": GREEN},
    {"D": ORANGE, "C": BLUE},
    {"D": YELLOW, "C": GREEN, "S": BLUE},
)
GOLD = (0.45, 0.8, 1.0)  # shares of blue, green and red


def random_colour() -> Colour:
    return tuple(random.randint(0, 230) for _ in range(3))


def ink_colour(suit: str, has_four_colours: bool = False) -> Colour:
    if has_four_colours and (colour := random.choice(FOUR_COLOURS).get(suit)):
        return tuple(min(255, max(0, level + random.randint(-35, 25))) for level in colour)
    if suit in "HD":
        return (random.randint(5, 70), random.randint(5, 60), random.randint(160, 250))
    grey = random.randint(5, 55)
    return (grey + random.randint(0, 20), grey, grey)


def blank_card(width: int) -> Image:
    white = random.randint(232, 255)
    tint = random.uniform(40, 110) if random.random() < 0.05 else random.uniform(0, 16)
    paper = np.array([white - tint, white - tint / 4, white], np.uint8)
    return np.tile(paper, (HEIGHT, width, 1))


def in_black(card: Image) -> Image:
    """The same card on black paper. Its inks keep their hues, or all become silver or gold."""
    blue, green, red = cv2.split(card)
    lightest, darkest = cv2.max(cv2.max(blue, green), red), cv2.min(cv2.min(blue, green), red)
    keeps_hues = random.random() > 0.3
    negative = (255 - darkest)[..., None] - (lightest[..., None] - card) * keeps_hues
    tint = GOLD if random.random() < 0.35 else (1.0, 1.0, 1.0)
    return np.asarray(cv2.convertScaleAbs(negative * tint, alpha=0.9, beta=random.uniform(0, 30)))


def print_picture(card: Image, picture: Image, left: int, top: int) -> Image:
    """Prints it within these margins, perhaps mirrored or in other colours. Returns that field."""
    field = card[top : HEIGHT - top, left : card.shape[1] - left]
    picture = cv2.resize(picture, field.shape[1::-1], interpolation=cv2.INTER_AREA)
    if random.random() < 0.4:
        picture = picture[:, ::-1]
    if random.random() < 0.4:
        picture = picture[
            :, :, random.choice([[1, 0, 2], [0, 0, 2], [1, 1, 2], [2, 1, 0], [1] * 3])
        ]
    field[:] = cv2.multiply(field, np.ascontiguousarray(picture), scale=1 / 255)
    return field
