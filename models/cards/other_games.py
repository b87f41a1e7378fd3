"""Draws cards of other games, which must never be read as playing cards."""

import random

import cv2
import numpy as np

from referee.vision.alphabets import LETTERS, NUMBERS
from simulator.deck import PIPS, resized, stamp

from .artwork import Artwork
from .faces import Face, print_indices, print_pips
from .inks import HEIGHT, blank_card, ink_colour, print_picture, random_colour
from .lettering import draw_index, draw_word


def draw_other_game(art: Artwork) -> Face:
    return random.choice([_other_suit, _other_suit, _colour_and_number, _picture_and_text])(art)


def _other_suit(art: Artwork) -> Face:
    """Laid out like a playing card, with pictograms for a suit. The finder still marks its indices,
    so that such a deck can be taught."""
    card, symbol = blank_card(random.choice([250, 226])), random.choice(art.symbols)
    symbol = cv2.dilate(symbol, np.ones([random.randint(1, 9)] * 2, np.uint8))
    ink = random.choice([random_colour(), ink_colour("S"), ink_colour("H")])
    sign = random.choice([*NUMBERS * 2, *LETTERS])
    index, left = draw_index(art, sign, symbol, jumbo=False), random.randint(5, 15)
    if sign not in PIPS:
        print_picture(card, random.choice(art.pictures), left + index.shape[1], 50)
    else:
        print_pips(card, sign, symbol, ink, left + index.shape[1], jumbo=False)
    return Face(card, indices=print_indices(card, index, left, ink, random.random() < 0.3))


def _colour_and_number(art: Artwork) -> Face:
    """A number in the corners and the middle of a coloured field, with no suit."""
    card, colour, paper = blank_card(226), random_colour(), (245, 245, 245)
    edge = random.choice([0, 12, 16, HEIGHT])
    card[edge : HEIGHT - edge, edge : 226 - edge] = colour
    if random.random() < 0.6:
        cv2.ellipse(card, (113, 175), (75, 135), random.choice([0, 25]), 0, 360, paper, -1)
    text = random.choice([*"0123456789", "+2", "+4", "10", "12"])
    stamp(card, draw_word(art, random.uniform(70, 110), text), 113, 175, random_colour())
    corner = draw_word(art, random.uniform(28, 48), text)
    print_indices(card, corner, 20, colour if edge == HEIGHT else paper, random.random() < 0.3)
    return Face(card)


def _picture_and_text(art: Artwork) -> Face:
    """A trading card, or the leaflet that comes with a deck."""
    card, ink = blank_card(250), random.choice([ink_colour("S"), random_colour()])
    size = random.uniform(8, 24)
    for y in np.arange(30, HEIGHT - 20, size * random.uniform(1.4, 2.5)):
        stamp(card, draw_word(art, size), random.uniform(60, 190), float(y), ink)
    if random.random() < 0.6:
        card[50:190, 25:225] = resized(random.choice(art.pictures), 200, 140)
    if random.random() < 0.6:
        cv2.rectangle(card, (6, 6), (243, HEIGHT - 7), random_colour(), 14)
    return Face(card)
