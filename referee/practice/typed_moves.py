"""A learner's move as one typed line."""

import contextlib
import re

from referee.domain.cards import Card, parse_card
from referee.errors import RefereeError
from referee.practice.practice_round import Move

_KNOCKS = {"": 1, " once": 1, " twice": 2}
SHORT_NAME = 4  # characters, as in 10H, or a suit's sign with its emoji mark


def parse_move(line: str) -> Move:
    """A card's name in words is something said, unless it follows "play". So is all after "say"."""
    if said := re.match(r"\s*say[\s:]+(.*)", line, re.I):
        return Move(words=said[1])
    line, plays = re.subn(r"^play ", "", " ".join(line.split()), flags=re.I)
    drawing = re.match(r"(d|draw( a card| one)?)(,? |$)", line, re.I)
    card, text = (None, line[drawing.end() :]) if drawing else _leading_card(line, bool(plays))
    knock = r"\bknock( once| twice|)\b"
    knocks = sum(_KNOCKS[times.lower()] for times in re.findall(knock, text, re.I))
    text, slaps = re.subn(r"\bslap\b", "", re.sub(knock, "", text, flags=re.I), flags=re.I)
    words = " ".join(text.split()).strip(", ")
    return Move(card, bool(drawing), words, knocks, bool(slaps))


def _leading_card(line: str, may_be_spelt: bool) -> tuple[Card | None, str]:
    words = line.split()
    spellings = [("".join(words[:1]), 1), ("".join(words[:2]), 2)]
    if may_be_spelt:
        spellings.insert(0, (" ".join(words[:3]), 3))
    for spelling, length in spellings:
        card = spelling.rstrip(",")
        with contextlib.suppress(RefereeError):
            if may_be_spelt or len(card) <= SHORT_NAME or card.lower() == "joker":
                return parse_card(card), " ".join(words[length:])
    if words and (may_be_spelt or re.fullmatch(r"\d+[^\d\s]", words[0])):
        parse_card(words[0])  # a mistyped card, which should be refused and not spoken
    return None, line
