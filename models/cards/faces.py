"""Draws one playing card in a random style, and says where its indices are."""

import random
from dataclasses import dataclass, replace

import cv2
import numpy as np

from referee.domain.captures import Image
from referee.vision.alphabets import ALPHABETS, LETTERED_RANKS
from simulator.deck import PIPS, resized, stamp

from .artwork import Artwork, PrintedDeck
from .figures import draw_wreath, figure_of_no_suit, own_figure
from .inks import HEIGHT, Colour, blank_card, in_black, ink_colour, print_picture, random_colour
from .lettering import draw_index, draw_joker_index, draw_word

# How often each alphabet is drawn. "strange" has letters that no known deck has.
ALPHABET_WEIGHTS = dict(zip([*ALPHABETS, "strange"], [48, 10, 12, 6, 6, 3, 3, 12], strict=True))
_EIGHT = [(x, y / 3) for x in (0.0, 1.0) for y in range(4)]
_NINE = [(x / 2, y / 2) for x in range(3) for y in range(3)]
OTHER_PIPS = {"8": _EIGHT, "9": _NINE, "7": [*PIPS["6"], (0.5, 0.5)]}
# An index: its x, y, width and height, and 1 if it is upright or else -1.
IndexBox = tuple[float, float, float, float, int]


@dataclass(frozen=True)
class Face:
    picture: Image
    rank: str = "nothing"
    suit: str = "S"
    sign: str = "nothing"  # what its indices show above the suit
    indices: tuple[IndexBox, ...] = ()  # the first two are opposite corners


def draw_face(art: Artwork, rank: str, suit: str, jumbo: bool, is_black: bool) -> Face:
    if rank == "JK":
        face = _joker(art)
    elif not jumbo and random.random() < 0.3:
        face = _from_a_deck(random.choice(art.decks), rank, suit)
    else:
        face = _made_up(art, rank, suit, jumbo)
    return replace(face, picture=in_black(face.picture)) if is_black else face


def print_indices(
    card: Image, index: Image, left: int, ink: Colour, four: bool, span: int | None = None
) -> tuple[IndexBox, ...]:
    """`span` is how much of the index counts as one, from its top."""
    (tall, wide), width, top = index.shape, card.shape[1], random.randint(9, 22)
    span = span or tall
    middle, boxes = top + min(span, tall) / 2, list[IndexBox]()
    for x in [left + wide / 2, width - left - wide / 2][: 1 + four]:
        stamp(card, index, x, top + tall / 2, ink)
        stamp(card, index[::-1, ::-1], width - x, HEIGHT - top - tall / 2, ink)
        boxes += [(x, middle, wide, span, 1), (width - x, HEIGHT - middle, wide, span, -1)]
    return tuple(boxes)


def print_pips(card: Image, rank: str, sign: Image, ink: Colour, margin: int, jumbo: bool) -> None:
    width = card.shape[1]
    tall = random.uniform(28, 42) if jumbo else random.uniform(44, 72)
    pip = resized(sign, tall * random.uniform(0.72, 0.98), tall)
    left = min(margin + pip.shape[1] / 2 + random.uniform(-8, 10), width / 2 - 24)
    top = random.uniform(75, 120) if jumbo else random.uniform(48, 88)
    if jumbo and random.random() < 0.7:
        corner = (margin, int(top - tall * random.uniform(0.6, 1)))
        opposite = (width - corner[0], HEIGHT - corner[1])
        frame = random.choice([random_colour(), (70, 70, 70)])
        cv2.rectangle(card, corner, opposite, frame, random.randint(1, 2))
    places = OTHER_PIPS.get(rank, PIPS[rank]) if random.random() < 0.15 else PIPS[rank]
    upright_to = 1 if random.random() < 0.08 else 0.5
    for column, row in places:
        x, y = left + column * (width - 2 * left), top + row * (HEIGHT - 2 * top)
        stamp(card, pip if row <= upright_to else pip[::-1, ::-1], x, y, ink)


def _sign(rank: str, alphabet: str) -> str:
    if rank not in LETTERED_RANKS:
        return "strange" if alphabet == "strange" and random.random() < 0.15 else rank
    return ALPHABETS[alphabet][LETTERED_RANKS.index(rank)] if alphabet in ALPHABETS else "strange"


def _from_a_deck(deck: PrintedDeck, rank: str, suit: str) -> Face:
    """The artist's card without its drawn edge, and with a margin as real cards have."""
    card, two = (
        cv2.resize(deck.cards[name + suit][10:-10, 8:-8], (242, 340), interpolation=cv2.INTER_AREA)
        for name in (rank, "2")
    )
    paper = np.median(two, axis=(0, 1)).tolist()
    for corner in (card, card[::-1], card[:, ::-1], card[::-1, ::-1], two):
        corner[:3, :12] = corner[:12, :2] = corner[:5, :5] = paper
    # A two has nothing else near its corner, so it shows where the deck's indices are.
    x, y, wide, tall = cv2.boundingRect((two[:130, :70].min(axis=2) < 170).astype(np.uint8))
    margin, width = random.randint(4, 14), random.choice([250, 250, 240, 226])
    card = cv2.copyMakeBorder(
        card, margin, margin, margin, margin, cv2.BORDER_CONSTANT, None, paper
    )
    across, down = width / card.shape[1], HEIGHT / card.shape[0]
    x, y = (margin + x + wide / 2) * across, (margin + y + tall / 2) * down
    boxes = (x, y, wide, tall * down, 1), (width - x, HEIGHT - y, wide, tall * down, -1)
    card = cv2.resize(card, (width, HEIGHT), interpolation=cv2.INTER_AREA)
    return Face(card, rank, suit, _sign(rank, deck.alphabet), boxes)


def _made_up(art: Artwork, rank: str, suit: str, jumbo: bool) -> Face:
    card, pip = blank_card(random.choice([250, 250, 240, 226])), random.choice(art.suits)[suit]
    ink = ink_colour(suit, has_four_colours=random.random() < 0.15)
    alphabet = random.choices(list(ALPHABET_WEIGHTS), list(ALPHABET_WEIGHTS.values()))[0]
    sign = _sign(rank, alphabet)
    index, left = draw_index(art, sign, pip, jumbo), random.randint(5, 15)
    margin = left + index.shape[1] + random.randint(-3, 12 if jumbo else 5)
    if random.random() < (0.1 if rank == "A" else 0.05):
        _novelty(card, art, index, pip, ink, margin)
    elif rank in "JQK":
        _court(card, art, rank, suit, pip, ink, margin, jumbo)
    elif rank == "A" and not (jumbo and random.random() < 0.6):
        _ace(card, art, pip, ink, is_makers_mark=random.random() < (0.7 if suit == "S" else 0.06))
    else:
        print_pips(card, rank, pip, ink, margin, jumbo)
    four = random.random() < (0.15 if jumbo else 0.33 if alphabet == "English" else 0.7)
    boxes = print_indices(card, index, left, ink, four, max(len(index), 46))
    return Face(card, rank, suit, sign, boxes)


def _court(
    card: Image, art: Artwork, rank: str, suit: str, pip: Image, ink: Colour, left: int, jumbo: bool
) -> None:
    """Mostly another suit's figure with this suit's pips, so that the figure tells no suit."""
    is_own = random.random() < 0.2
    court = own_figure(art, rank + suit) if is_own else figure_of_no_suit(art, rank)
    left = random.choice([left, left, left - 12])
    field = print_picture(card, court, left, random.randint(*((40, 95) if jumbo else (14, 44))))
    (height, width), tall = field.shape[:2], len(field) * random.uniform(0.13, 0.2)
    if not is_own and random.random() < 0.8:
        pip, y = resized(pip, min(tall * 0.85, width / 3), tall), tall * random.uniform(0.55, 0.9)
        near = pip.shape[1] * random.uniform(0.55, 0.8)
        for x in random.choice([[near], [near], [width - near], [near, width - near]]):
            stamp(field, pip, x, y, ink)
            stamp(field, pip[::-1, ::-1], width - x, height - y, ink)
    if random.random() < 0.5:
        cv2.rectangle(field, (0, 0), (width - 1, height - 1), (70, 60, 60), 2)


def _ace(card: Image, art: Artwork, sign: Image, ink: Colour, is_makers_mark: bool) -> None:
    """A maker's mark is a large, engraved sign, often in a wreath. It is usually the spade."""
    tall = random.choice([50, 60, 70, random.uniform(60, 190), random.uniform(100, 190)])
    if is_makers_mark:
        tall = random.uniform(101, 170)
        if random.random() < 0.65:
            wreath = draw_wreath(art, min(95, tall * random.uniform(0.55, 0.75)))
            stamp(card, wreath, card.shape[1] / 2, HEIGHT / 2 + random.uniform(-5, 15), ink)
    pip, middle = resized(sign, tall * 0.85, tall), card.shape[1] / 2
    if tall > 100 and random.random() < 0.8:
        grain = cv2.GaussianBlur(np.random.randn(*pip.shape), (0, 0), random.uniform(1, 5))
        edge = cv2.morphologyEx(np.pad(pip, 4), cv2.MORPH_GRADIENT, np.ones((5, 5)))[4:-4, 4:-4]
        is_inked = grain + grain[:, ::-1] > grain.std() * random.uniform(-1.5, 0.8)
        pip = np.maximum(np.where(is_inked, pip, 0), edge)
        for y in (280, 295)[: random.randint(0, 2)]:
            stamp(card, draw_word(art, 10), middle, y, ink)
    if random.random() < 0.15:
        cv2.rectangle(card, (48, 45), (card.shape[1] - 48, HEIGHT - 45), ink, 2)
    stamp(card, pip, middle, HEIGHT / 2, ink)


def _novelty(card: Image, art: Artwork, index: Image, pip: Image, ink: Colour, left: int) -> None:
    """Some decks have no pips to count: a picture, one large suit sign, or the index again."""
    style, middle = random.random(), card.shape[1] / 2
    if style < 0.6:
        field = print_picture(card, random.choice(art.pictures), left, random.randint(30, 100))
        if random.random() < 0.5:
            field[field.min(axis=2) > 200] = random_colour()
    else:
        mask = pip if style < 0.75 else index if style < 0.9 else random.choice(art.symbols)
        stamp(
            card, resized(mask, random.uniform(70, 120), random.uniform(110, 170)), middle, 175, ink
        )


def _joker(art: Artwork) -> Face:
    card = blank_card(random.choice([250, 250, 240, 226]))
    index, left, ink = draw_joker_index(art), random.randint(6, 16), ink_colour(random.choice("SH"))
    jester = random.choice(art.jesters if random.random() < 0.85 else art.pictures)
    print_picture(
        card, jester, left + index.shape[1] + random.randint(-10, 8), random.randint(25, 70)
    )
    if len(index) < 50 and random.random() < 0.5:
        word, y = draw_word(art, random.uniform(16, 26), "JOKER"), random.uniform(24, 40)
        stamp(card, word, card.shape[1] / 2, y, ink)
        stamp(card, word[::-1, ::-1], card.shape[1] / 2, HEIGHT - y, ink)
    # A joker's index is a long word: only its start counts, so that it is shaped like the others.
    span = max(50, min(len(index), 72))
    return Face(
        card, "JK", "S", "JK", print_indices(card, index, left, ink, random.random() < 0.3, span)
    )
