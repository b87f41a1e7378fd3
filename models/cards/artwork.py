"""The raw material of rendered cards: glyphs from fonts and decks, and court pictures."""

import subprocess
from dataclasses import dataclass, replace
from pathlib import Path

import cv2
import numpy as np
from fontTools.ttLib import TTFont
from PIL import Image as Pillow
from PIL import ImageDraw, ImageFont

from referee.domain.captures import Image
from referee.vision.patches import RANK_CLASSES, SUIT_CLASSES
from simulator.deck import crop_to_ink

RANKS = RANK_CLASSES[:13]
SUIT_SIGNS = dict(zip(SUIT_CLASSES, "♠♥♦♣", strict=True))
LETTERS = (*RANKS, "O", "E", "R", "S", "T", "1", "0", "$")
FONT_FOLDERS = (
    "cabin ipafont-gothic ipafont-mincho league-spartan linux-libertine roboto stix-word "
    "urw-base35 ancient-scripts charis cmu comfortaa crosextra dejavu fonts-oldstandard "
    "freefont lato liberation nanum open-sans paratype quicksand"
).split()
# Fonts with these words in their file names look nothing like an index.
UNLIKE_A_CARD = (
    "italic oblique thin hair light math symbolsps d050 z003 _i _k cmun_ keyboard".split()
)

# The decks that the benchmarks measure on are left out.
GNOME_DECKS = (
    "ancient_french anglo anglo_modern atlasnye berlin gnomangelo lattmann neoclassical orell "
    "plastic rheinland slavic_costumes tigullio"
).split()

Glyphs = dict[str, Image]  # ink masks from 0 to 255, cropped to the ink


@dataclass(frozen=True)
class Artwork:
    font_letters: list[Glyphs]
    deck_letters: list[Glyphs]
    suits: list[Glyphs]
    courts: dict[str, list[Image]]  # by card, such as "QH"
    jester: Image


def load_artwork(packages: Path, fonts: Path = Path("/usr/share/fonts")) -> Artwork:
    """`packages` holds the two unpacked npm decks, as `train.sh` lays them out."""
    files = [f for name in FONT_FOLDERS for f in sorted(fonts.glob(f"*/{name}/**/*.[ot]tf"))]
    files = [f for f in files if not any(word in f.name.lower() for word in UNLIKE_A_CARD)]
    letters = [_font_glyphs(f, {text: text for text in LETTERS}) for f in files]
    signs = [_font_glyphs(f, SUIT_SIGNS) for f in files]
    distinct_suits = {g["C"].shape + g["S"].shape: g for g in signs if g and _suits_look_right(g)}
    decks = _decks(packages)
    deck_suits = [
        {suit: _ink(deck["2" + suit][30:230, 150:350]) for suit in SUIT_CLASSES} for deck in decks
    ]
    art = Artwork(
        font_letters=[glyphs for glyphs in letters if glyphs],
        deck_letters=[{rank: _deck_letter(deck, rank) for rank in RANKS} for deck in decks],
        suits=[*distinct_suits.values()] + deck_suits * 5,  # repeated, to be chosen more often
        courts={
            rank + suit: [
                decks[0][rank + suit][74:626, 74:426],
                decks[1][rank + suit][58:642, 78:422],
            ]
            for rank in "JQK"
            for suit in SUIT_CLASSES
        },
        jester=_render(packages / "standard/cards/joker.svg")[90:610, 50:450],
    )
    return _with_more_courts(art)


def _with_more_courts(art: Artwork, folder: Path = Path("/usr/share/aisleriot/cards")) -> Artwork:
    """Adds the court pictures and suit signs of some decks from Debian's gnome-cards-data."""
    courts, suits = {card: list(own) for card, own in art.courts.items()}, list(art.suits)
    for name in GNOME_DECKS:
        sheet = _render(folder / f"{name}.svgz", 13, 5)
        cards = {
            rank + suit: sheet[700 * row : 700 * (row + 1), 500 * column : 500 * (column + 1)]
            for row, suit in enumerate("CDHS")
            for column, rank in enumerate(RANKS)
        }
        for card, pictures in courts.items():
            pictures.append(cards[card][40:660, 92:408].copy())
        suits.append({suit: _ink(cards["2" + suit][30:260, 150:350]) for suit in SUIT_CLASSES})
    return replace(art, courts=courts, suits=suits)


def _decks(packages: Path) -> list[dict[str, Image]]:
    plain, standard = {}, {}
    for number, rank in enumerate(RANKS, 1):
        for suit in SUIT_CLASSES:
            name = rank.replace("10", "T") + suit
            plain[rank + suit] = _render(packages / f"plain/src/images/2color/{name}.svg")
            standard[rank + suit] = _render(packages / f"standard/cards/{number}{suit.lower()}.svg")
    return [plain, standard]


def _deck_letter(deck: dict[str, Image], rank: str) -> Image:
    right = 68 if rank in "JQK" else 78  # a court picture's frame starts here
    return _ink(deck[rank + "S"][12:104, 8:right])


def _render(svg: Path, across: int = 1, down: int = 1) -> Image:
    size = ["-w", str(500 * across), "-h", str(700 * down)]
    command = ["rsvg-convert", *size, "-b", "white", str(svg)]
    png = subprocess.run(command, capture_output=True, check=True).stdout
    return np.asarray(cv2.imdecode(np.frombuffer(png, np.uint8), cv2.IMREAD_COLOR))


def _ink(picture: Image) -> Image:
    return crop_to_ink(255 - picture.min(axis=2))


def _font_glyphs(file: Path, texts: dict[str, str]) -> Glyphs:
    """Empty if the font lacks any of the characters."""
    known = TTFont(file, lazy=True).getBestCmap() or {}
    if any(ord(character) not in known for text in texts.values() for character in text):
        return {}
    font = ImageFont.truetype(file, 110)
    glyphs = {}
    for name, text in texts.items():
        canvas = Pillow.new("L", (260, 220))
        ImageDraw.Draw(canvas).text((30, 20), text, fill=255, font=font)
        glyphs[name] = crop_to_ink(np.array(canvas))
    return glyphs if all(glyph.size for glyph in glyphs.values()) else {}


def _suits_look_right(signs: Glyphs) -> bool:
    """Some fonts draw hollow suits, and one swaps its spade and club."""
    solid = all(sign.mean() > 95 for sign in signs.values())
    tip = {suit: signs[suit][: len(signs[suit]) // 8].mean() for suit in "SC"}
    return solid and tip["S"] < tip["C"]
