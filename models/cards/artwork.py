"""The raw material of rendered cards: glyphs from fonts, whole printed decks, and pictures."""

import string
import subprocess
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
from fontTools.ttLib import TTFont
from PIL import Image as Pillow
from PIL import ImageDraw, ImageFont

from referee.domain.captures import Image
from referee.domain.cards import RANKS
from referee.vision.alphabets import LETTERS, NUMBERS
from referee.vision.patches import SUIT_CLASSES
from simulator.deck import crop_to_ink

SUIT_SIGNS = dict(zip(SUIT_CLASSES, "♠♥♦♣", strict=True))
# Signs that no known deck has. O is left out, since a camera cannot tell it from Q or D.
STRANGE_SIGNS = (
    *"CFGLMNPSUXYZЖЛПФЦШЯΔΞΣΩ&%?#+王女士一二",
    "11",
    "12",
    "13",
    "15",
    "21",
    "Kv",
    "Ca",
)
TEXTS = {*NUMBERS, *LETTERS, *STRANGE_SIGNS, *string.ascii_uppercase, *"0$okerЖОКЕР"}
FONTS = Path("/usr/share/fonts")
FONT_FOLDERS = (
    "cabin ipafont-gothic ipafont-mincho league-spartan linux-libertine roboto stix-word "
    "urw-base35 ancient-scripts charis cmu comfortaa crosextra dejavu fonts-oldstandard "
    "freefont lato liberation nanum open-sans paratype quicksand"
).split()
# Fonts with these words in their file names look nothing like an index.
UNLIKE_A_CARD = (
    "italic oblique thin hair light math symbolsps d050 z003 _i _k cmun_ keyboard".split()
)
# Animals, plants, food, people and things. These ranges have no hearts, diamonds or stars.
PICTOGRAMS = [
    chr(code)
    for first, last in ((0x1F331, 0x1F393), (0x1F3A0, 0x1F3C4), (0x1F400, 0x1F487))
    for code in range(first, last + 1)
]

# Decks of gnome-cards-data, by alphabet. Those that the benchmarks measure on are left out.
GNOME_CARDS = Path("/usr/share/aisleriot/cards")
GNOME_DECKS = {
    "English": "anglo anglo_modern anglo_modern_4_color neoclassical neoclassical_4_color orell "
    "plastic tigullio",
    "German": "berlin lattmann rheinland",
    "French": "ancient_french",
    "Russian": "slavic_costumes",
}

Glyphs = dict[str, Image]  # ink masks from 0 to 255, cropped to the ink


@dataclass(frozen=True)
class PrintedDeck:
    """A whole deck as its artist drew it."""

    alphabet: str
    cards: dict[str, Image]  # by name, such as "QH". Each is 500 by 700


@dataclass(frozen=True)
class Artwork:
    font_letters: list[Glyphs]
    deck_letters: list[Glyphs]
    suits: list[Glyphs]
    decks: list[PrintedDeck]
    jesters: list[Image]
    symbols: list[Image]  # ink masks of pictograms
    pictures: list[Image]  # the same in colour, on white


def load_artwork(packages: Path) -> Artwork:
    """`packages` holds the two unpacked npm decks, as `train.sh` lays them out."""
    files = [f for name in FONT_FOLDERS for f in sorted(FONTS.glob(f"*/{name}/**/*.[ot]tf"))]
    files = [f for f in files if not any(word in f.name.lower() for word in UNLIKE_A_CARD)]
    letters = [_font_glyphs(f, {text: text for text in sorted(TEXTS)}) for f in files]
    signs = [glyphs for f in files if len(glyphs := _font_glyphs(f, SUIT_SIGNS)) == 4]
    distinct_suits = {g["C"].shape + g["S"].shape: g for g in signs if _suits_look_right(g)}
    npm = _npm_decks(packages)
    gnome = [_gnome_deck(n, kind) for kind, names in GNOME_DECKS.items() for n in names.split()]
    deck_suits = [
        {suit: _ink(deck.cards["2" + suit][20:260, 150:350]) for suit in SUIT_CLASSES}
        for deck in npm * 3 + gnome  # repeated, to be chosen more often
    ]
    jesters = [deck.cards[name] for deck in gnome for name in ("JK", "red JK")]
    jesters.append(_render(packages / "standard/cards/joker.svg"))
    symbola = FONTS / "truetype/ancient-scripts/Symbola_hint.ttf"
    return Artwork(
        font_letters=[glyphs for glyphs in letters if set(string.ascii_uppercase) < set(glyphs)],
        deck_letters=[{rank: _deck_letter(deck, rank) for rank in RANKS} for deck in npm],
        suits=[*distinct_suits.values(), *deck_suits * 2],
        decks=npm + gnome,
        jesters=[jester[100:600, 85:415] for jester in jesters],
        symbols=[*_font_glyphs(symbola, {text: text for text in PICTOGRAMS}).values()],
        pictures=_colour_pictograms(),
    )


def _gnome_deck(name: str, alphabet: str) -> PrintedDeck:
    sheet = _render(GNOME_CARDS / f"{name}.svgz", 13, 5)
    rows = [*([rank + suit for rank in RANKS] for suit in "CDHS"), ["JK", "red JK"]]
    cards = {
        card: sheet[700 * row : 700 * (row + 1), 500 * column : 500 * (column + 1)]
        for row, names in enumerate(rows)
        for column, card in enumerate(names)
    }
    return PrintedDeck(alphabet, cards)


def _npm_decks(packages: Path) -> list[PrintedDeck]:
    plain, standard = {}, {}
    for number, rank in enumerate(RANKS, 1):
        for suit in SUIT_CLASSES:
            name = rank.replace("10", "T") + suit
            plain[rank + suit] = _render(packages / f"plain/src/images/2color/{name}.svg")
            standard[rank + suit] = _render(packages / f"standard/cards/{number}{suit.lower()}.svg")
    return [PrintedDeck("English", plain), PrintedDeck("English", standard)]


def _deck_letter(deck: PrintedDeck, rank: str) -> Image:
    right = 68 if rank in "JQK" else 78  # a court picture's frame starts here
    return _ink(deck.cards[rank + "S"][12:104, 8:right])


def _render(svg: Path, across: int = 1, down: int = 1) -> Image:
    size = ["-w", str(500 * across), "-h", str(700 * down)]
    command = ["rsvg-convert", *size, "-b", "white", str(svg)]
    png = subprocess.run(command, capture_output=True, check=True).stdout
    return np.asarray(cv2.imdecode(np.frombuffer(png, np.uint8), cv2.IMREAD_COLOR))


def _ink(picture: Image) -> Image:
    """What is printed, in whatever colour and on whatever paper."""
    darkness = 255 - picture.min(axis=2)
    return crop_to_ink(cv2.normalize(darkness, darkness, 0, 255, cv2.NORM_MINMAX))


def _font_glyphs(file: Path, texts: dict[str, str]) -> Glyphs:
    """Leaves out any that the font lacks."""
    known, font = TTFont(file, lazy=True).getBestCmap() or {}, ImageFont.truetype(file, 110)
    glyphs = {}
    for name, text in texts.items():
        if all(ord(character) in known for character in text):
            canvas = Pillow.new("L", (260, 220))
            ImageDraw.Draw(canvas).text((30, 20), text, fill=255, font=font)
            glyphs[name] = crop_to_ink(np.array(canvas))
    return {name: glyph for name, glyph in glyphs.items() if glyph.size}


def _colour_pictograms() -> list[Image]:
    font = ImageFont.truetype(FONTS / "truetype/noto/NotoColorEmoji.ttf", 109)  # its only size
    pictures = []
    for text in PICTOGRAMS:
        canvas = Pillow.new("RGB", (136, 128), "white")
        ImageDraw.Draw(canvas).text((0, 0), text, font=font, embedded_color=True)
        pictures.append(cv2.cvtColor(np.array(canvas), cv2.COLOR_RGB2BGR))
    return [picture for picture in pictures if picture.std() > 10]


def _suits_look_right(signs: Glyphs) -> bool:
    """Some fonts draw hollow suits, and one swaps its spade and club."""
    solid = all(sign.mean() > 95 for sign in signs.values())
    tip = {suit: signs[suit][: len(signs[suit]) // 8].mean() for suit in "SC"}
    return solid and tip["S"] < tip["C"]
