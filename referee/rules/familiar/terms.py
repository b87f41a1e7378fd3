"""Reduces a sentence to the terms of terms.toml, each followed by a space."""

import re
import tomllib
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from rapidfuzz.distance import OSA

from referee.domain.words import Words, forms_of, to_words

SHORTEST_RESPELT = 6  # letters. In a shorter word, only two swapped letters are put right
_UNABLE = (
    "(?:STUCK |(?:CARD )?(?:NOTHING |NOT (?=MAY |PLAY |SAME |CARD |SUIT |RANK |GET ))"
    "(?:MAY |PLAY |SAME |CARD |SUIT |RANK |OR |TOP |ONE |TURN |GET )*(?<!OR ))"
)
# Runs of terms that act as one. A NOT that is left after these belongs to the whole sentence.
_COMPOUNDS = (
    ("(GET |DRAW )(ONE |CARD )?PENALTY (CARD )?|GET (ONE )?CARD |PENALTY CARD ", "PENALTY "),
    ("(?<=PENALTY )GET (?=$|MUST |SAY |THANK )", ""),
    ("SAME NEITHER |NEITHER (SAME )?(?=SUIT |RANK )", "MISMATCH "),
    ("DIFFERENT (SUIT|RANK) UNLESS SAME (?!\\1)(SUIT|RANK) ", "MISMATCH SUIT OR RANK "),
    ("DRAW (ONE |MANY |FOUR )?(TOP |CARD |STOCK )+", r"DRAW \1"),
    (f"(IF |^){_UNABLE}(?=((MUST|MAY|NOT|NEEDLESS|ONLY) )*(DRAW|PASS) )", "STUCK "),
    (f"DRAW (ONE |MANY )?((?:ONLY )?)IF {_UNABLE}$", r"\2DRAW \1STUCK "),
    ("(?<=PLAY CARD )(IF )?NOT SAME |(?<=IF )(CARD )?NOT SAME ", "MISMATCH "),
    ("(?<=PLAY CARD )UNLESS (?=SAME )SAME ", "MISMATCH "),
    ("(?<!WAIT )(UNTIL |UNLESS )(IF )?TURN ", "OFFTURN "),
    ("UNLESS (IF )?DUE ", "UNLESSDUE "),
)


def to_terms(sentence: str) -> str:
    """Empty if some word has no term."""
    words = to_words(sentence.replace("/", " or ").replace("=", " means "))
    terms = list(_terms_of(tuple(map(_respelt, words))))
    if "" in terms:
        return ""
    text = "".join(f"{term} " for term in terms if term != "NONE")
    for pattern, replacement in _COMPOUNDS:
        text = re.sub(pattern, replacement, text)
    return text


def _terms_of(words: Words) -> Iterator[str]:
    known, start = _terms_by_wording(), 0
    while start < len(words):
        ends = range(len(words), start, -1)
        end = next((end for end in ends if words[start:end] in known), start + 1)
        yield known.get(words[start:end], "")
        start = end


def _respelt(word: str) -> str:
    if word in _vocabulary():
        return word
    near = [one for one in _vocabulary() if one[0] == word[0] and OSA.distance(one, word) == 1]
    if len(word) < SHORTEST_RESPELT:
        near = [one for one in near if sorted(one) == sorted(word)]
    return min(near, default=word)


@cache
def _terms_by_wording() -> dict[Words, str]:
    terms = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
    return {form: term for term, wording in terms.items() for form in forms_of(wording)}


@cache
def _vocabulary() -> frozenset[str]:
    return frozenset(word for wording in _terms_by_wording() for word in wording)
