"""Was this phrase said? The answer is yes, no or unsure, and only no costs a card."""

import math
from collections.abc import Iterable, Sequence
from enum import StrEnum

from rapidfuzz.distance import Indel

from referee.cards import RANK_WORDS, SUIT_WORDS
from referee.observations import Heard, Reading, likeliest
from referee.speech.decoys import EVERYDAY_WORDS
from referee.words import Words, contains, find_phrases

FAIR_MARGIN = 12.0  # dB of voice over noise, below which nothing heard can be held against anyone
# From this margin up: how far behind the likeliest reading a phrase may be and still get the
# benefit of the doubt, and what share of its letters must be there.
_DOUBTS = ((28.0, 3.2, 0.8), (16.0, 4.0, 0.74), (-math.inf, 5.0, 0.65))
SENTENCE = 4  # words
SHORTEST_NEAR_MATCH = 9  # letters
_CARD_WORDS = frozenset([*RANK_WORDS.values(), *SUIT_WORDS.values()])
_HOMOPHONES = {"to": "two", "too": "two", "for": "four", "ate": "eight"}
_MISHEARD_AS: dict[Words, Words] = {("mao",): ("no", "now", "know", "none")}
_COUNTED = ("very", "end")


class Verdict(StrEnum):
    SAID = "said"
    NOT_SAID = "not-said"
    UNSURE = "unsure"


def check_phrase(forms: Sequence[Words], hearings: Iterable[Heard]) -> Verdict:
    heard = list(hearings)
    if any(contains(likeliest(way), forms) for one in heard for way in _grammars_to_believe(one)):
        return Verdict.SAID
    if any(
        may_hold(h, forms) or _is_muffled(h) or _is_anyones_guess(h, forms) for h in heard
    ) or _across_a_breath(heard, forms):
        return Verdict.UNSURE
    return Verdict.NOT_SAID


def may_hold(heard: Heard, forms: Sequence[Words]) -> bool:
    doubt, nearly = next(limits for least, *limits in _DOUBTS if heard.margin >= least)
    if likeliest(heard.strict) == likeliest(heard.decoyed) == likeliest(heard.open):
        nearly = 0.9  # all agree on what it is, but all may have lost the same small word
    ways = [(heard.open, doubt), (heard.decoyed, 0.6 * doubt)]
    ways += [] if _is_ordinary_talk(heard) else [(heard.strict, doubt)]
    return any(
        _holds(reading, forms, allowed, nearly)
        for readings, allowed in ways
        for reading in readings
    )


def _grammars_to_believe(heard: Heard) -> list[tuple[Reading, ...]]:
    return [heard.decoyed] if _is_ordinary_talk(heard) else [heard.strict, heard.decoyed]


def _is_ordinary_talk(heard: Heard) -> bool:
    """A sentence in everyday words, in which the strict grammar is bound to find phrases."""
    free = likeliest(heard.open)
    return (
        len(free) >= SENTENCE
        and free == likeliest(heard.decoyed)
        and set(free) <= set(EVERYDAY_WORDS)
    )


def best_words(heard: Heard, phrases: Sequence[Words]) -> Words:
    """The strict grammar finds game phrases best, and also finds them in anything."""
    strict, decoyed, free = (likeliest(way) for way in (heard.strict, heard.decoyed, heard.open))
    in_phrases = {index for place in find_phrases(strict, phrases) for index in place}
    if strict and len(in_phrases) == len(strict) and abs(len(strict) - len(free)) <= 2:
        return strict
    if contains(decoyed, [phrase for phrase in phrases if len(phrase) > 1]) or not free:
        return decoyed
    return free


def has_words(heard: Heard) -> bool:
    return any(likeliest(way) for way in (heard.strict, heard.decoyed, heard.open))


def is_clear(heard: Heard) -> bool:
    return heard.reliable and heard.margin >= FAIR_MARGIN


def _is_muffled(heard: Heard) -> bool:
    return has_words(heard) and not is_clear(heard)


def _is_anyones_guess(heard: Heard, forms: Sequence[Words]) -> bool:
    """One word is due, and one was said that is a known mishearing, or on which none agree."""
    one_word = heard.until - heard.at < 0.6 and min(map(len, forms)) == 1
    guesses = {likeliest(way) for way in (heard.strict, heard.decoyed, heard.open)}
    mistaken = any((other,) in guesses for form in forms for other in _MISHEARD_AS.get(form, ()))
    return mistaken or (one_word and len(guesses) == 3)


def _across_a_breath(heard: list[Heard], forms: Sequence[Words]) -> bool:
    whole = Reading(tuple(word for one in heard for word in likeliest(one.strict)))
    return len(heard) > 1 and _holds(whole, forms, 0, 0.8)


def _holds(reading: Reading, forms: Sequence[Words], allowed: float, nearly: float) -> bool:
    if reading.behind > allowed:
        return False
    near_enough = reading.behind <= allowed / 2
    return contains(reading.words, forms) or (
        near_enough and any(_nearly(reading.words, form, nearly) for form in forms)
    )


def _nearly(words: Words, form: Words, share: float) -> bool:
    text = " ".join(form)
    # Something like a short phrase turns up in any long sentence.
    lost_in_talk = len(form) <= 2 and len(words) > len(form) + 1
    if len(text) < (12 if lost_in_talk else SHORTEST_NEAR_MATCH):
        return False
    lengths = range(max(1, len(form) - 1), len(form) + 2)
    runs = (
        words[start : start + length]
        for length in lengths
        for start in range(len(words) - length + 1)
    )
    return any(
        Indel.normalized_similarity(" ".join(run), text) >= share
        and not _is_another_phrase(run, form)
        for run in runs
    )


def _is_another_phrase(run: Words, form: Words) -> bool:
    """A card's name may be garbled, but not changed or left out. Each "very" counts."""
    said, wanted = (
        {_HOMOPHONES.get(word, word) for word in words} & _CARD_WORDS for words in (run, form)
    )
    garbled = said < wanted and len(run) == len(form) and run[-2:] == form[-2:]
    return (said != wanted and not garbled) or any(run.count(w) != form.count(w) for w in _COUNTED)
