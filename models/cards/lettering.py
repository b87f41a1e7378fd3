"""Draws indices and words as ink masks, in a random style."""

import random

import cv2
import numpy as np

from referee.domain.captures import Image
from simulator.deck import crop_to_ink, resized

from .artwork import STRANGE_SIGNS, Artwork, Glyphs


def draw_index(art: Artwork, sign: str, suit: Image, jumbo: bool) -> Image:
    """A number or letter above a suit sign. `sign` is one of the reader's classes."""
    text = random.choice(STRANGE_SIGNS) if sign == "strange" else sign
    tall = random.uniform(48, 76) if jumbo else random.uniform(24, 46)
    narrow = 0.7 if random.random() < 0.2 else 1
    wide = tall * narrow * random.uniform(*((0.62, 1.1) if len(text) == 2 else (0.48, 0.9)))
    glyph = _glyph(art, text)
    wide = min(wide, 56 if jumbo else 36, 1.25 * tall * glyph.shape[1] / glyph.shape[0])
    suit_tall = tall * random.uniform(0.45, 1.05 if jumbo else 0.9)
    suit = resized(suit, suit_tall * narrow**0.5 * random.uniform(0.72, 1), suit_tall)
    return _column([resized(glyph, wide, tall), suit], gap=tall * random.uniform(0.04, 0.28))


def draw_joker_index(art: Artwork) -> Image:
    text = random.choice(["JOKER"] * 6 + ["Joker", "JOLLY", "ДЖОКЕР"])
    letters, tall = _font_with(art, *text), random.uniform(14, 28)
    word = [resized(letters[letter], tall * random.uniform(0.8, 0.9), tall) for letter in text]
    style = random.random()
    if style < 0.3:
        return _star(random.randint(24, 46))
    if style < 0.42:
        turn = random.choice([-1, 1])
        word = [np.rot90(glyph, turn) for glyph in word[::-turn]]
    elif style < 0.5:
        word = [_star(round(tall)), *word]
    elif style < 0.65:
        word = [_leaning(glyph) for glyph in word]
    return _column(word, tall * random.uniform(0.1, 0.3))


def draw_word(art: Artwork, size: float, text: str = "") -> Image:
    """A line of lettering. Without a text, it is of any letters and numbers."""
    letters = _font_with(art, *text)
    chosen = text or random.choices(list(letters), k=random.randint(3, 9))
    wide = size * random.uniform(0.5, 0.9)
    upright = [resized(letters[letter], wide, size).T for letter in chosen]
    return np.ascontiguousarray(_column(upright, max(1, size * 0.12)).T)


def _font_with(art: Artwork, *texts: str) -> Glyphs:
    return random.choice([font for font in art.font_letters if all(t in font for t in texts)])


def _glyph(art: Artwork, text: str) -> Image:
    letters = _font_with(art, text)
    if text in art.deck_letters[0] and random.random() < 0.3:
        glyph = random.choice(art.deck_letters)[text]
    elif text == "10" and random.random() < 0.6:
        glyph = _barred_ten(letters)
    elif text == "Q" and random.random() < 0.4:
        glyph = _tailed_queen(letters)
    elif text == "1" and random.random() < 0.2:
        glyph = letters["I"]
    else:
        glyph = letters[text]
    glyph = np.pad(resized(glyph, min(60, 110 * glyph.shape[1] / glyph.shape[0]), 84), 8)
    weight = random.choice([1, 1, 2, 3, 4, 6]) if glyph.mean() < 85 else 1
    return crop_to_ink(cv2.dilate(glyph, np.ones((weight, weight), np.uint8)))


def _barred_ten(letters: Glyphs) -> Image:
    zero = resized(letters["0"], 44, 84)
    bar = np.full((84, random.randint(7, 14)), 255, np.uint8)
    return np.hstack([bar, np.zeros((84, random.randint(5, 12)), np.uint8), zero])


def _tailed_queen(letters: Glyphs) -> Image:
    glyph = np.pad(resized(letters[random.choice("O0")], 56, 84), 14)
    start = (random.randint(10, 48), random.randint(62, 80))
    cv2.line(glyph, start, (random.randint(68, 78), random.randint(88, 104)), (255,), 9)
    return crop_to_ink(glyph)


def _leaning(glyph: Image) -> Image:
    glyph = np.pad(glyph, 6)
    height, width = glyph.shape
    turn = cv2.getRotationMatrix2D((width / 2, height / 2), random.uniform(-25, 25), 1)
    return crop_to_ink(cv2.warpAffine(glyph, turn, (width, height)))


def _star(size: int) -> Image:
    """A star or a rosette: bare, in a ring, or cut out of a disc."""
    star, disc = np.zeros((2, 100, 100), np.uint8)
    points = random.choice([5, 5, 5, 6, 8])
    turns = np.arange(2 * points) * np.pi / points
    radii = np.tile([44, random.uniform(16, 24)], points)
    corners = np.c_[50 + radii * np.sin(turns), 50 - radii * np.cos(turns)]
    if random.random() < 0.75:
        cv2.fillPoly(star, [corners.astype(np.int32)], (255,))
    else:
        for x, y in [(50, 50), *(50 + (corners[::2] - 50) * 0.62)]:
            cv2.circle(star, (round(x), round(y)), 64 // points, (255,), -1)
    if thickness := random.choice([0, 0, 5, 5, -1]):
        cv2.circle(disc, (50, 50), 47, (255,), thickness)
    return resized(cv2.absdiff(star, disc), size, size)


def _column(glyphs: list[Image], gap: float) -> Image:
    width = max(glyph.shape[1] for glyph in glyphs)
    rows = []
    for glyph in glyphs:
        spare = width - glyph.shape[1]
        rows.append(np.pad(glyph, ((0, round(gap)), (spare // 2, spare - spare // 2))))
    column = np.vstack(rows)
    return column[: len(column) - round(gap)]
