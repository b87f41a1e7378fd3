"""Decks never trained on: the simulator's, and some from Debian's gnome-cards-data."""

import subprocess
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import cv2
import numpy as np

from referee.domain.captures import Image
from referee.domain.cards import JOKER, RANKS, Card
from simulator.deck import BLACK_DECK, DUTCH, FOUR_COLOUR, FRENCH, GERMAN, HEIGHT, WIDTH, Deck
from simulator.stage import DeckArtwork

GNOME_CARDS = Path("/usr/share/aisleriot/cards")


@dataclass(frozen=True)
class GnomeDeck:
    name: str

    def face(self, card: Card) -> Image:
        if card.rank == JOKER:
            row, column = 4, 0
        else:
            row, column = "CDHS".index(card.suit), RANKS.index(card.rank)
        top, left = row * HEIGHT, column * WIDTH
        return _sheet(self.name)[top : top + HEIGHT, left : left + WIDTH]

    def back(self) -> Image:
        return Deck(back_colour=(50, 45, 160)).back()


@cache
def _sheet(name: str) -> Image:
    size = ["-w", str(13 * WIDTH), "-h", str(5 * HEIGHT)]
    command = ["rsvg-convert", *size, "-b", "white", str(GNOME_CARDS / f"{name}.svgz")]
    png = subprocess.run(command, capture_output=True, check=True).stdout
    return np.asarray(cv2.imdecode(np.frombuffer(png, np.uint8), cv2.IMREAD_COLOR))


DECKS: dict[str, DeckArtwork] = {
    "plain": Deck(),
    "anglo_poker": GnomeDeck("anglo_poker"),
    "dondorf, four corners": GnomeDeck("dondorf"),
    "bellot": GnomeDeck("bellot"),
    "ornamental, jumbo": GnomeDeck("ornamental"),
}
OTHER_DECKS: dict[str, DeckArtwork] = {
    "German, four corners": GERMAN,
    "French, four corners": FRENCH,
    "Dutch": DUTCH,
    "four colours": FOUR_COLOUR,
    "black": BLACK_DECK,
    "atlasnye_skat, German in four colours": GnomeDeck("atlasnye_skat"),
    "Атласные, Russian": GnomeDeck("Атласные"),
    "tango, jumbo": GnomeDeck("tango"),
    "simplistic, letters for pictures": GnomeDeck("simplistic"),
}
# These have letters or suits that the referee does not know, so "unsure" is a right answer.
STRANGE_DECKS: dict[str, DeckArtwork] = {
    "tarocco, F for the jack": GnomeDeck("tarocco"),
    "guyenne-classic, no index on the courts": GnomeDeck("guyenne-classic"),
    "swiss-xvii, Swiss suits": GnomeDeck("swiss-xvii"),
    "unknown letters": Deck(letters="S23456789TGZO"),
}
