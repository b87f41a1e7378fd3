"""How alike two runs of words sound, from the pronouncing dictionary that pocketsphinx carries."""

from functools import cache, lru_cache
from pathlib import Path

import pocketsphinx
from rapidfuzz.distance import Levenshtein

from referee.domain.words import Words

# Each sound is written as three letters: how it is made, where, and which one it is. Sounds that
# a room confuses, such as m and n, then differ by fewer letters than those that it does not.
_MANNERS = (
    "AA AE AH AO AW AY EH ER EY IH IY OW OY UH UW",
    "M N NG",
    "B D G K P T",
    "CH DH F HH JH S SH TH V Z ZH",
    "L R W Y",
)
_COLOURS = (
    "AA AE AH AO AW AY OW",
    "EH EY IH IY Y",
    "ER OY UH UW W R L",
    "M N NG B D G V DH",
    "K P T F TH HH",
    "CH JH S SH Z ZH",
)
_SOUNDS = " ".join(_MANNERS).split()
_LETTERS = 3


def length(words: Words) -> int:
    """In sounds."""
    return len(_spelt(words)) // _LETTERS


def distance(words: Words, others: Words) -> float:
    """The fewest sounds to change. One that is changed for its like counts as part of a sound."""
    return Levenshtein.distance(_spelt(words), _spelt(others)) / _LETTERS


def distance_within(words: Words, phrase: Words) -> float:
    """From the phrase to whichever run of these words is most like it."""
    runs = (
        words[start:end]
        for start in range(len(words))
        for end in range(start + 1, min(len(words), start + len(phrase) + 2) + 1)
    )
    return min((distance(run, phrase) for run in runs), default=length(phrase))


@lru_cache(maxsize=4096)
def _spelt(words: Words) -> str:
    """A word that is not in the dictionary is taken to have a sound for each letter."""
    sounds = (_dictionary().get(word, " ".join(word.upper())) for word in words)
    return "".join(map(_letters, " ".join(sounds).split()))


@cache
def _letters(sound: str) -> str:
    manner, colour = (
        next((number for number, group in enumerate(groups) if sound in group.split()), 9)
        for groups in (_MANNERS, _COLOURS)
    )
    own = _SOUNDS.index(sound) if sound in _SOUNDS else len(_SOUNDS)
    return f"{manner}{chr(ord('a') + colour)}{chr(ord('z') + own)}"


@cache
def _dictionary() -> dict[str, str]:
    file = Path(pocketsphinx.get_model_path("en-us/cmudict-en-us.dict"))
    entries = (line.partition(" ") for line in file.read_text("utf-8").splitlines())
    return {word.replace("'", ""): sounds for word, _, sounds in entries}
