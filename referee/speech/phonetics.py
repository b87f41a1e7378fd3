"""How alike two runs of words sound, from the CMU pronouncing dictionary."""

import gzip
from functools import cache, lru_cache

from rapidfuzz.distance import Levenshtein

from referee.domain.words import Words
from referee.storage import weights

# Each phoneme is encoded as three letters: its manner, its timbre and its identity. Phonemes that
# are easily confused, such as m and n, then have a smaller edit distance than other pairs.
_MANNERS = (
    "AA AE AH AO AW AY EH ER EY IH IY OW OY UH UW",
    "M N NG",
    "B D G K P T",
    "CH DH F HH JH S SH TH V Z ZH",
    "L R W Y",
)
_TIMBRES = (
    "AA AE AH AO AW AY OW",
    "EH EY IH IY Y",
    "ER OY UH UW W R L",
    "M N NG B D G V DH",
    "K P T F TH HH",
    "CH JH S SH Z ZH",
)
_PHONEMES = " ".join(_MANNERS).split()
_CODE_LENGTH = 3


def length(words: Words) -> int:
    """The number of phonemes."""
    return len(_encoded(words)) // _CODE_LENGTH


def distance(words: Words, others: Words) -> float:
    """The edit distance in phonemes. Substituting a similar one costs less than 1."""
    return Levenshtein.distance(_encoded(words), _encoded(others)) / _CODE_LENGTH


def is_alike(words: Words, others: Words) -> bool:
    return distance(words, others) <= max(length(words), length(others)) / 3


@lru_cache(maxsize=4096)
def distance_within(words: Words, phrase: Words) -> float:
    return closest_run(words, phrase)[0]


def closest_run(words: Words, phrase: Words) -> tuple[float, range]:
    """The distance from the phrase to the closest run of consecutive words, and its place."""
    runs = (
        (distance(words[start:end], phrase), range(start, end))
        for start in range(len(words))
        for end in range(start + 1, min(len(words), start + len(phrase) + 2) + 1)
    )
    return min(runs, key=lambda run: run[0], default=(length(phrase), range(0)))


@lru_cache(maxsize=4096)
def _encoded(words: Words) -> str:
    """Encodes the words' phonemes. A word not in the dictionary gets one for each letter."""
    phonemes = (_pronunciation(word) for word in words)
    return "".join(map(_code_for, " ".join(phonemes).split()))


@cache
def _code_for(phoneme: str) -> str:
    manner, timbre = _group_number(phoneme, _MANNERS), _group_number(phoneme, _TIMBRES)
    identity = _PHONEMES.index(phoneme) if phoneme in _PHONEMES else len(_PHONEMES)
    return f"{manner}{chr(ord('a') + timbre)}{chr(ord('z') + identity)}"


def _group_number(phoneme: str, groups: tuple[str, ...]) -> int:
    return next((number for number, group in enumerate(groups) if phoneme in group.split()), 9)


@lru_cache(maxsize=4096)
def _pronunciation(word: str) -> str:
    lines, headword = _dictionary(), f"\n{word} "
    if (start := lines.rfind(headword)) < 0:
        return " ".join(word.upper())
    return lines[start + len(headword) : lines.index("\n", start + 1)]


@cache
def _dictionary() -> str:
    """Lines of a word and its phonemes. Even as a list they would take several times the memory."""
    text = gzip.decompress((weights.FOLDER / "cmudict-en-us.dict.gz").read_bytes()).decode()
    return "\n" + text.replace("'", "")
