"""A learner's move as one typed line."""

import contextlib
import re

from referee.cards import parse_card
from referee.errors import RefereeError
from referee.training.practice import Move

HELP = (
    "Type a card to play it (7H), d to draw, or nothing to let the others move.\n"
    "To speak, add the words: 7H hello. You can also knock or slap.\n"
    "Other commands: guess <a rule, as a sentence>, help, quit."
)
_KNOCKS = {"": 1, " once": 1, " twice": 2}


def parse_move(line: str) -> Move:
    words = line.replace(",", " ").split()
    card, draw = None, bool(words) and words[0].lower() in ("d", "draw")
    if words and words[0].lower() == "play" and len(words) > 1:
        del words[0]
    # A card in words is something said: only its short form plays it.
    with contextlib.suppress(RefereeError, IndexError):
        card = parse_card(words[0])
    text = " ".join(words[1:] if card or draw else words)
    knock = r"\bknock( once| twice|)\b"
    knocks = sum(_KNOCKS[times.lower()] for times in re.findall(knock, text, re.I))
    text, slaps = re.subn(r"\bslap\b", "", re.sub(knock, "", text, flags=re.I), flags=re.I)
    return Move(card, draw, " ".join(text.split()), knocks, bool(slaps))
