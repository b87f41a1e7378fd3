"""Draws one playing card in a random style, and says where its indices are."""

import random
from dataclasses import dataclass

import cv2
import numpy as np

from referee.domain.captures import Image
from simulator.deck import PIPS, crop_to_ink, resized, stamp

from .artwork import Artwork, Glyphs

HEIGHT = 350
Colour = tuple[int, ...]


@dataclass(frozen=True)
class Face:
    picture: Image
    rank: str = "nothing"
    suit: str = "S"
    # Each is x, y, width, height, and 1 if upright or else -1. The first two are opposite corners.
    indices: tuple[tuple[float, float, float, float, int], ...] = ()


def draw_face(art: Artwork, rank: str, suit: str, jumbo: bool) -> Face:
    width = random.choice([250, 250, 240, 226])
    picture = blank_card(width)
    signs = random.choice(art.suits)
    colour = ink_colour(suit)
    index = _joker_index(art) if rank == "JK" else _index(art, rank, signs[suit], jumbo)
    left, top = random.randint(5, 15), random.randint(9, 22)
    margin = left + index.shape[1] + random.randint(-3, 12 if jumbo else 5)
    if rank == "JK":
        _paste_picture(picture, random.choice([art.jester, *art.courts["JC"]]), margin + 4, 40)
    elif rank in "JQK":
        court = random.choice(art.courts[rank + suit])
        _paste_picture(picture, court, margin, random.randint(*((40, 95) if jumbo else (22, 44))))
    elif rank == "A" and not (jumbo and random.random() < 0.6):
        _ace(picture, art, signs[suit], colour)
    else:
        _pips(picture, PIPS[rank], signs[suit], colour, margin, jumbo)
    tall, wide = index.shape
    # A joker's index is a long word: only its start counts, so that it is shaped like the others.
    span = min(tall, 72) if rank == "JK" else tall
    span = max(span, 50)
    columns = [left + wide / 2]
    if random.random() < (0.1 if jumbo else 0.33):
        columns.append(width - columns[0])
    indices = []
    middle = top + min(span, tall) / 2
    for x in columns:
        stamp(picture, index, x, top + tall / 2, colour)
        stamp(picture, index[::-1, ::-1], width - x, HEIGHT - top - tall / 2, colour)
        indices += [(x, middle, wide, span, 1), (width - x, HEIGHT - middle, wide, span, -1)]
    return Face(picture, rank, suit, tuple(indices))


def write_word(picture: Image, art: Artwork, x: float, y: float, size: float, ink: Colour) -> None:
    letters = list(random.choice(art.font_letters).values())
    for place in range(random.randint(4, 9)):
        letter = resized(random.choice(letters), size * 0.7, size)
        stamp(picture, letter, x + place * size * 0.8, y, ink)


def random_colour() -> Colour:
    return tuple(random.randint(0, 230) for _ in range(3))


def blank_card(width: int) -> Image:
    white = random.randint(232, 255)
    return np.full((HEIGHT, width, 3), (white - random.randint(0, 16), white - 2, white), np.uint8)


def ink_colour(suit: str) -> Colour:
    if suit in "HD":
        return (random.randint(5, 70), random.randint(5, 60), random.randint(160, 250))
    grey = random.randint(5, 55)
    return (grey + random.randint(0, 20), grey, grey)


def _index(art: Artwork, rank: str, sign: Image, jumbo: bool) -> Image:
    tall = random.uniform(48, 76) if jumbo else random.uniform(28, 46)
    wide = tall * (random.uniform(0.62, 0.95) if rank == "10" else random.uniform(0.48, 0.85))
    glyph = _rank_glyph(art, rank)
    wide = min(wide, 56 if jumbo else 36, 1.25 * tall * glyph.shape[1] / glyph.shape[0])
    sign_tall = tall * random.uniform(0.52, 1.05 if jumbo else 0.9)
    glyph = resized(glyph, wide, tall)
    sign = resized(sign, sign_tall * random.uniform(0.72, 1), sign_tall)
    return _column([glyph, sign], gap=tall * random.uniform(0.04, 0.24))


def _rank_glyph(art: Artwork, rank: str) -> Image:
    letters = random.choice(art.font_letters)
    if random.random() < 0.35:
        glyph = random.choice(art.deck_letters)[rank]
    elif rank == "10" and random.random() < 0.6:
        glyph = _barred_ten(letters)
    elif rank == "Q" and random.random() < 0.4:
        glyph = _tailed_queen(letters)
    else:
        glyph = letters[rank]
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


def _joker_index(art: Artwork) -> Image:
    letters, tall = random.choice(art.font_letters), random.uniform(17, 28)
    word = [resized(letters[letter], tall * 0.85, tall) for letter in "JOKER"]
    style = random.random()
    if style < 0.2:
        return _star(random.randint(32, 44))
    if style < 0.3:
        word = [np.rot90(glyph, -1) for glyph in word]
    return _column(word, tall * random.uniform(0.1, 0.3))


def _star(size: int) -> Image:
    mask = np.zeros((100, 100), np.uint8)
    turns = np.arange(10) * np.pi / 5
    radii = np.tile([46, 18], 5)
    points = np.c_[50 + radii * np.sin(turns), 50 - radii * np.cos(turns)]
    cv2.fillPoly(mask, [points.astype(np.int32)], (255,))
    if random.random() < 0.4:
        cv2.circle(mask, (50, 50), 46, (255,), 5)
    return resized(mask, size, size)


def _column(glyphs: list[Image], gap: float) -> Image:
    width = max(glyph.shape[1] for glyph in glyphs)
    rows = []
    for glyph in glyphs:
        spare = width - glyph.shape[1]
        rows.append(np.pad(glyph, ((0, round(gap)), (spare // 2, spare - spare // 2))))
    return crop_to_ink(np.vstack(rows))


def _pips(
    picture: Image,
    places: list[tuple[float, float]],
    sign: Image,
    ink: Colour,
    margin: int,
    jumbo: bool,
) -> None:
    width = picture.shape[1]
    tall = random.uniform(28, 42) if jumbo else random.uniform(46, 68)
    pip = resized(sign, tall * random.uniform(0.72, 0.92), tall)
    left = min(margin + pip.shape[1] / 2 + random.uniform(-2, 8), width / 2 - 24)
    top = random.uniform(75, 120) if jumbo else random.uniform(52, 80)
    if jumbo and random.random() < 0.7:
        corner = (margin, int(top - tall * random.uniform(0.6, 1)))
        opposite = (width - corner[0], HEIGHT - corner[1])
        frame = random.choice([random_colour(), (70, 70, 70)])
        cv2.rectangle(picture, corner, opposite, frame, random.randint(1, 2))
    for column, row in places:
        x, y = left + column * (width - 2 * left), top + row * (HEIGHT - 2 * top)
        stamp(picture, pip if row <= 0.5 else pip[::-1, ::-1], x, y, ink)


def _ace(picture: Image, art: Artwork, sign: Image, ink: Colour) -> None:
    tall = random.choice([60, 70, random.uniform(60, 170)])
    pip = resized(sign, tall * 0.85, tall)
    if tall > 100:
        pip = np.where(cv2.blur(np.random.rand(*pip.shape), (4, 4)) > 0.47, pip, 0)
        for y in (275, 290):
            write_word(picture, art, 85, y, 10, ink)
    stamp(picture, pip, picture.shape[1] / 2, HEIGHT / 2, ink)


def _paste_picture(picture: Image, court: Image, left: int, top: int) -> None:
    field = picture[top : HEIGHT - top, left : picture.shape[1] - left]
    court = cv2.resize(court, field.shape[1::-1], interpolation=cv2.INTER_AREA)
    if random.random() < 0.3:
        court = court[:, ::-1]
    if random.random() < 0.3:
        court = court[:, :, random.choice([[1, 0, 2], [0, 0, 2], [1, 1, 2]])]
    field[:] = cv2.multiply(field, np.ascontiguousarray(court), scale=1 / 255)
    if random.random() < 0.5:
        cv2.rectangle(field, (0, 0), (field.shape[1] - 1, field.shape[0] - 1), (70, 60, 60), 2)
