"""The simulator's own cards. The card reader was never trained on this lettering."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache, lru_cache

import cv2
import numpy as np

from referee.domain.captures import Image
from referee.domain.cards import JOKER, RANKS, SUITS, Card

WIDTH, HEIGHT = 250, 350
Colour = tuple[int, int, int]
RED: Colour = (40, 35, 205)
BLACK: Colour = (30, 25, 25)
WHITE: Colour = (240, 244, 246)
FOUR_COLOURS = (BLACK, RED, (185, 95, 25), (55, 130, 25))

# Pips as (column, row), each from 0 to 1 across the field that they fill.
_FOUR = [(x, y) for x in (0.0, 1.0) for y in (0.0, 1.0)]
_SIX = [*_FOUR, (0.0, 0.5), (1.0, 0.5)]
_EIGHT = [(x, y / 3) for x in (0.0, 1.0) for y in range(4)]
PIPS = {
    "A": [(0.5, 0.5)],
    "2": [(0.5, 0.0), (0.5, 1.0)],
    "3": [(0.5, 0.0), (0.5, 0.5), (0.5, 1.0)],
    "4": _FOUR,
    "5": [*_FOUR, (0.5, 0.5)],
    "6": _SIX,
    "7": [*_SIX, (0.5, 0.25)],
    "8": [*_SIX, (0.5, 0.25), (0.5, 0.75)],
    "9": [*_EIGHT, (0.5, 0.5)],
    "10": [*_EIGHT, (0.5, 1 / 6), (0.5, 5 / 6)],
}


@dataclass(frozen=True)
class Deck:
    four_corners: bool = False
    jumbo: bool = False
    letters: Sequence[str] = "A23456789TJQK"  # other languages print other letters; T stands for 10
    paper: Colour = WHITE
    inks: tuple[Colour, ...] = (BLACK, RED, RED, BLACK)  # for spades, hearts, diamonds and clubs
    back_colour: Colour = (150, 80, 50)
    back_pattern: int = 0  # a seed. 0 is a fine grid inside a white border

    def face(self, card: Card) -> Image:
        any_back = replace(self, back_colour=RED, back_pattern=0)  # so that faces are cached once
        return _face(any_back, Card(card.rank, card.suit))

    def back(self) -> Image:
        return _back(self.back_colour, self.back_pattern)


FRENCH = Deck(four_corners=True, letters="123456789TVDR")
GERMAN = Deck(four_corners=True, letters="A23456789TBDK")
DUTCH = Deck(letters="A23456789TBVH")
FOUR_COLOUR = Deck(inks=FOUR_COLOURS)
BLACK_DECK = Deck(paper=(24, 22, 22), inks=(WHITE, RED, RED, WHITE), back_colour=BLACK)


@lru_cache(maxsize=16)
def _back(colour: Colour, pattern: int) -> Image:
    picture = np.full((HEIGHT, WIDTH, 3), 244, np.uint8)
    if not pattern:
        picture[14:-14, 14:-14] = colour
        picture[14:-14:9, 14:-14] = picture[14:-14, 14:-14:9] = 215
        return picture
    rng = np.random.default_rng(pattern)
    edge, cells = rng.choice([1, 10, 14, 20]), rng.choice([2, 4, 9, 30, 30])
    quarter = rng.random((cells * 7 // 5, cells)) < rng.uniform(0.55, 1)
    inked = np.block([[quarter, quarter[:, ::-1]], [quarter[::-1], quarter[::-1, ::-1]]])
    ink = resized(inked.astype(np.float32), WIDTH - 2 * edge, HEIGHT - 2 * edge)[..., None]
    picture[edge:-edge, edge:-edge] = ink * colour + (1 - ink) * 235
    return picture


@cache
def _face(deck: Deck, card: Card) -> Image:
    picture = np.full((HEIGHT, WIDTH, 3), deck.paper, np.uint8)
    ink, size = deck.inks[SUITS.index(card.suit or "S")], 1.6 if deck.jumbo else 1.0
    margin = round(12 + 30 * size)
    if card.rank in PIPS:
        _print_pips(picture, card, ink, size, margin)
    else:
        _court_picture(picture[36:-36, margin + 2 : -margin - 2], card, deck.paper, ink)
    left, right = 10 + 14 * size, WIDTH - 10 - 14 * size
    for _ in range(2):  # the top corners, and the same again after a half turn
        for x in (left, right) if deck.four_corners else (left,):
            _print_index(picture, deck, card, ink, size, x)
        picture = picture[::-1, ::-1].copy()
    return picture


def _print_pips(picture: Image, card: Card, ink: Colour, size: float, margin: int) -> None:
    pip = resized(_suit_sign(card.suit), 44 / size, 52 / size)
    for column, row in PIPS[card.rank]:
        x = margin + 25 / size + column * (WIDTH - 2 * margin - 50 / size)
        y = 68 + row * (HEIGHT - 136)
        stamp(picture, pip if row <= 0.5 else pip[::-1, ::-1], x, y, ink)


def _print_index(
    picture: Image, deck: Deck, card: Card, ink: Colour, size: float, x: float
) -> None:
    if card.rank == JOKER:
        for place, letter in enumerate("JOKER"):
            stamp(picture, resized(_lettering(letter), 18, 21), x, 26 + 25 * place, ink)
        return
    text = deck.letters[RANKS.index(card.rank)].replace("T", "10")
    width = {"10": 29, "Kn": 32, "J": 18}.get(text, 24)
    rank = resized(_lettering(text), width * size, 37 * size)
    suit = resized(_suit_sign(card.suit), 22 * size, 26 * size)
    stamp(picture, rank, x, 14 + 18.5 * size, ink)
    stamp(picture, suit, x, 14 + 55 * size, ink)


def _court_picture(field: Image, card: Card, paper: Colour, ink: Colour) -> None:
    rng = np.random.default_rng(list(str(card).encode()))
    height, width = field.shape[:2]
    for _ in range(26):
        triangle = rng.random((3, 2)) * (0.5, 0.3) + rng.random(2) * (0.5, 0.3)
        corners = triangle * (width, height)
        colour = [RED, BLACK, (40, 190, 230), (150, 70, 40)][rng.integers(4)]
        cv2.fillPoly(field, [corners.astype(np.int32)], colour, cv2.LINE_AA)
    cv2.circle(field, (width // 2, height // 6), width // 6, (200, 220, 245), -1, cv2.LINE_AA)
    if card.suit:
        side = width // 3
        field[: side + 8, :side] = paper
        stamp(
            field,
            resized(_suit_sign(card.suit), side * 0.75, side * 0.9),
            side / 2,
            side / 2 + 5,
            ink,
        )
    field[height // 2 :] = field[: height // 2][::-1, ::-1]
    cv2.rectangle(field, (0, 0), (width - 1, height - 1), (150, 70, 40), 2)


def _lettering(text: str) -> Image:
    mask = np.zeros((160, 220), np.uint8)
    cv2.putText(mask, text, (15, 115), cv2.FONT_HERSHEY_SIMPLEX, 3.2, (255,), 9, cv2.LINE_AA)
    return crop_to_ink(mask)


def _suit_sign(suit: str) -> Image:
    mask, angle = np.zeros((130, 120), np.uint8), np.linspace(0, 2 * np.pi, 80)
    heart = np.c_[
        16 * np.sin(angle) ** 3,
        5 * np.cos(2 * angle) + 2 * np.cos(3 * angle) + np.cos(4 * angle) - 13 * np.cos(angle),
    ]
    outlines = {
        "H": heart * 3.4 + (60, 55),
        "S": heart * (3.2, -3.0) + (60, 60),
        "D": np.array([(60, 5), (108, 65), (60, 125), (12, 65)]),
    }
    if suit in outlines:
        cv2.fillPoly(mask, [outlines[suit].astype(np.int32)], (255,), cv2.LINE_AA)
    else:
        for centre, radius in (((60, 32), 25), ((30, 75), 25), ((90, 75), 25), ((60, 65), 12)):
            cv2.circle(mask, centre, radius, (255,), -1, cv2.LINE_AA)
    if suit in "SC":
        cv2.fillPoly(mask, [np.array([(60, 65), (76, 122), (44, 122)])], (255,), cv2.LINE_AA)
    return crop_to_ink(mask)


def crop_to_ink(mask: Image) -> Image:
    x, y, width, height = cv2.boundingRect((mask > 100).astype(np.uint8))
    return mask[y : y + height, x : x + width]


def resized(mask: Image, width: float, height: float) -> Image:
    return cv2.resize(mask, (round(width), round(height)), interpolation=cv2.INTER_AREA)


def stamp(picture: Image, mask: Image, x: float, y: float, ink: tuple[int, ...]) -> None:
    """Prints a mask in ink, centred on a point."""
    left, top = max(0, round(x - mask.shape[1] / 2)), max(0, round(y - mask.shape[0] / 2))
    field = picture[top : top + mask.shape[0], left : left + mask.shape[1]]
    cover = mask[: field.shape[0], : field.shape[1], None].astype(np.float32) / 255
    field[:] = field * (1 - cover) + np.array(ink, np.float32) * cover
