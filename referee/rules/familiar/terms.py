"""Reduces a sentence to the terms of terms.toml, each followed by a space."""

import re
import tomllib
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from rapidfuzz.distance import OSA

from referee.domain.cards import RANK_WORDS, SUIT_WORDS
from referee.domain.words import Words, forms_of, to_words

SHORTEST_RESPELT = 6  # letters. In a shorter word, only two swapped letters are put right
_UNABLE = (
    "(?:STUCK |(?:CARD )?(?:NOTHING |NOT (?=MAY |PLAY |SAME |CARD |SUIT |RANK |GET ))"
    "(?:HAND |MAY |PLAY |SAME |CARD |SUIT |RANK |OR |TOP |ONE |TURN |GET )*(?<!OR ))"
)
_NO_DRAWING = "(CARD )?(NOT|NOTHING) (CARD )?MAY (DRAW|PASS) "  # a ban, and no inability
_ON_ITS_LIKE = (
    r"\b(?:an? )?(?P<{0}>{1})(?:e?s)? (?:can )?(?:go |goes )?on (?:an? )?(?P={0})(?:e?s)?\b"
)
_SUIT_EXAMPLE = _ON_ITS_LIKE.format("suit", "|".join(one[:-1] for one in SUIT_WORDS.values()))
_RANK_EXAMPLE = _ON_ITS_LIKE.format("rank", "|".join(RANK_WORDS.values()))
# Wordings whose meaning depends on their place, or on a word that is said twice.
_PLAINER = (
    (f"{_SUIT_EXAMPLE} (and |or )?{_RANK_EXAMPLE}", "same suit or rank"),
    (f"{_RANK_EXAMPLE} (and |or )?{_SUIT_EXAMPLE}", "same suit or rank"),
    (r"\b(one|single)\b(.*?) (and |but )?(no more|not two)$", r"\1\2"),
    (r"\b(the word|say|saying) (swear|curse|question)$", "that very word"),
    (r"\bcosts? you$", "is a penalty"),
    (r"\bor anything else\b", ""),
    (r"\banything (thats|that is|like) a question\b", "a question"),
    (r" (and )?anything else (is|gets you|costs) (a penalty|a foul|a card|illegal|wrong)$", ""),
)
# Runs of terms that act as one. A NOT that is left after these belongs to the whole sentence.
_COMPOUNDS = (
    ("(GET |DRAW )(ONE |CARD )?PENALTY (CARD )?|GET (ONE )?CARD |PENALTY CARD ", "PENALTY "),
    ("(?<=PENALTY )GET (?=$|MUST |SAY |THANK )", ""),
    ("NEITHER ((?:SUIT |RANK |OR )+)SAME ", r"MISMATCH \1"),
    ("SAME NEITHER |NEITHER (SAME )?(?=SUIT |RANK )", "MISMATCH "),
    ("DIFFERENT (SUIT|RANK) UNLESS SAME (?!\\1)(SUIT|RANK) ", "MISMATCH SUIT OR RANK "),
    ("DRAWMANY (ONE )?", "DRAW MANY "),  # as in "take two instead of one"
    ("DRAW (ONE |MANY |FOUR )?(TOP |CARD |STOCK )+", r"DRAW \1"),
    (
        f"(IF |^(?!{_NO_DRAWING})){_UNABLE}(?=((MUST|MAY|NOT|NEEDLESS|ONLY) )*(DRAW|PASS) )",
        "STUCK ",
    ),
    (f"DRAW (ONE |MANY )?((?:ONLY )?)IF {_UNABLE}$", r"\2DRAW \1STUCK "),
    ("(?<=PLAY CARD )(IF )?NOT SAME |(?<=IF )(CARD )?NOT SAME ", "MISMATCH "),
    ("(?<=PLAY CARD )UNLESS SAME ", "MISMATCH "),
    ("(?<=PLAY CARD )UNLESS ((?:SUIT |RANK |OR )+)SAME ", r"MISMATCH \1"),
    ("(?<=IF )(CARD )?NOTHING SAME ", "MISMATCH "),
    ("(?<!WAIT )(UNTIL |UNLESS )(IF )?TURN ", "OFFTURN "),
    ("UNLESS (IF )?DUE ", "UNLESSDUE "),
)


def to_terms(sentence: str) -> str:
    """Empty if some word has no term, or if one player must answer for another's deed."""
    text = " ".join(to_words(sentence.replace("/", " or ").replace("=", " means ")))
    for pattern, replacement in _PLAINER:
        text = re.sub(pattern, replacement, text)
    terms = list(_terms_of(tuple(map(_respelt, text.split()))))
    if "" in terms or {"YOU", "EVERYONE"} <= {*terms}:
        return ""
    text = "".join(f"{term} " for term in terms if term not in ("NONE", "YOU", "EVERYONE"))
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
