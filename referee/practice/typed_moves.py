"""A learner's move as one typed line."""

import contextlib
import re

from referee.domain.cards import Card, parse_card
from referee.errors import RefereeError
from referee.practice.tutor import Move

HELP = (
    "Type a card to play it (7H), d to draw, or nothing to let the others move.\n"
    "To speak, add the words: 7H hello. You can also knock or slap.\n"
    "Other commands: guess <a rule, as a sentence>, help, quit."
)
_KNOCKS = {"": 1, " once": 1, " twice": 2}


def parse_move(line: str) -> Move:
    line = re.sub(r"^play ", "", " ".join(line.replace(",", " ").split()), flags=re.I)
    drawing = re.match(r"(d|draw( a card| one)?)( |$)", line, re.I)
    card, text = (None, line[drawing.end() :]) if drawing else _leading_card(line)
    knock = r"\bknock( once| twice|)\b"
    knocks = sum(_KNOCKS[times.lower()] for times in re.findall(knock, text, re.I))
    text, slaps = re.subn(r"\bslap\b", "", re.sub(knock, "", text, flags=re.I), flags=re.I)
    return Move(card, bool(drawing), " ".join(text.split()), knocks, bool(slaps))


def _leading_card(line: str) -> tuple[Card | None, str]:
    words = line.split()
    for card, rest in ((" ".join(words[:3]), 3), ("".join(words[:1]), 1), ("".join(words[:2]), 2)):
        with contextlib.suppress(RefereeError):
            return parse_card(card), " ".join(words[rest:])
    if line[:1].isdigit():
        parse_card(words[0])  # a mistyped card, which should be refused and not spoken
    return None, line
