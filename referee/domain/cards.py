"""Playing cards, and the ways that people write them."""

import re
from dataclasses import dataclass

from pydantic_core import core_schema

from referee.errors import RefereeError

RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
SUITS = ("S", "H", "D", "C")
JOKER = "JK"
_RANK_NAMES = "ace two three four five six seven eight nine ten jack queen king".split()
RANK_WORDS = dict(zip(RANKS, _RANK_NAMES, strict=True))
SUIT_WORDS = dict(zip(SUITS, ("spades", "hearts", "diamonds", "clubs"), strict=True))
SUIT_SIGNS = dict(zip(SUITS, "♠♥♦♣", strict=True))

_RANK_SPELLINGS = {"t": "10", "sixes": "6", "deuce": "2"} | {
    spelling: rank
    for rank, word in RANK_WORDS.items()
    for spelling in (rank.lower(), f"{rank.lower()}s", word, f"{word}s")
    if spelling != "as"
}
_SUIT_SPELLINGS = dict(zip("♤♡♢♧", SUITS, strict=True)) | {
    spelling: suit
    for suit, word in SUIT_WORDS.items()
    for spelling in (suit.lower(), word, word[:-1], SUIT_SIGNS[suit])
}


@dataclass(frozen=True, slots=True)
class Card:
    rank: str  # one of RANKS, or JOKER
    suit: str = ""
    back: str = ""  # "red" or "blue", where the colour of the back matters

    def __str__(self) -> str:
        return self.rank + self.suit + (f"/{self.back}" if self.back else "")

    @classmethod
    def __get_pydantic_core_schema__(cls, *_: object) -> core_schema.CoreSchema:
        """It is stored as it is written."""
        as_text = core_schema.to_string_ser_schema()
        return core_schema.no_info_plain_validator_function(parse_card, serialization=as_text)

    @property
    def order(self) -> int:
        return (*RANKS, JOKER).index(self.rank)

    @property
    def spoken(self) -> str:
        if self.rank == JOKER:
            return "joker"
        return f"{RANK_WORDS[self.rank]} of {SUIT_WORDS[self.suit]}"

    @property
    def symbol(self) -> str:
        return "Joker" if self.rank == JOKER else self.rank + SUIT_SIGNS[self.suit]


DECK = tuple(Card(rank, suit) for suit in SUITS for rank in RANKS)


def rank_named(text: str) -> str | None:
    return _RANK_SPELLINGS.get(text.lower())


def suit_named(text: str) -> str | None:
    return _SUIT_SPELLINGS.get(text.lower())


def parse_card(text: str) -> Card:
    """Reads `10H`, `10h`, `T♥`, `ten of hearts`, `JK` or `QH/red`."""
    face, _, back = re.sub("[\ufe0e\ufe0f]", "", text).strip().lower().partition("/")
    if back in ("", "red", "blue"):
        if face in ("jk", "joker"):
            return Card(JOKER, "", back)
        rank_text, suit_text = face.split(" of ", 1) if " of " in face else (face[:-1], face[-1:])
        rank, suit = rank_named(rank_text), suit_named(suit_text)
        if rank and suit:
            return Card(rank, suit, back)
    raise RefereeError(f"'{text}' is not a card. Write rank then suit, as in 10H, QS or JK.")
