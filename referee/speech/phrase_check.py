"""Judges whether a phrase was said, as a likelihood ratio: said against not said.

A small network weighs how close the recogniser's readings come to the phrase, by their scores and
by how they sound. So hearing "now" leaves "mao" in doubt, and hearing "pizza" does not. A phrase's
"forms" are its accepted wordings.
"""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace
from enum import StrEnum
from functools import lru_cache
from itertools import pairwise

import numpy as np

from referee.domain.observations import Heard, HeardCall, Reading, likeliest
from referee.domain.words import Words, find_phrases
from referee.speech import phonetics
from referee.storage.weights import log_odds

FAIR_MARGIN = 12.0  # dB of voice over noise, below which nothing heard can be held against anyone
SAID_ABOVE, NOT_SAID_BELOW = 4.0, 0.3  # odds
POSSIBLE = 0.2  # the odds from which a hearing may hold a phrase that would excuse it
MUFFLED = 0.5  # the least odds for words that were not heard clearly
SHORTEST_PHONEME = 0.06  # seconds: the least that a phoneme takes
LONGEST_PAUSE = 1.5  # seconds between two utterances that may be one phrase
# Both in log likelihood below the best reading, like `Reading.behind`.
CLOSE_BEHIND = 3.0  # a reading within this may well be the right one
FAR_BEHIND = 20.0  # a reading beyond this counts as absent
MOST_FORMS = 8  # only this many wordings of a phrase are scored, the closest first
_UNSTRESSED = ("a", "an", "the")  # people swallow these, and the recogniser loses them


class Verdict(StrEnum):
    SAID = "said"
    NOT_SAID = "not-said"
    UNSURE = "unsure"


def check_phrase(forms: Sequence[Words], hearings: Iterable[Heard]) -> Verdict:
    odds = phrase_odds(forms, list(hearings))
    if odds < NOT_SAID_BELOW:
        return Verdict.NOT_SAID
    return Verdict.SAID if odds > SAID_ABOVE else Verdict.UNSURE


def phrase_odds(forms: Sequence[Words], hearings: Sequence[Heard]) -> float:
    """The best odds in any one hearing, or two joined across a pause. With no hearings, 0."""
    spoken = pairwise(one for one in hearings if has_words(one) and not isinstance(one, HeardCall))
    pairs = (_joined(one, other) for one, other in spoken if other.at - one.until < LONGEST_PAUSE)
    return max((_odds(tuple(forms), heard) for heard in (*hearings, *pairs)), default=0.0)


def may_contain(heard: Heard, forms: Sequence[Words]) -> bool:
    return phrase_odds(forms, [heard]) >= POSSIBLE


def has_words(heard: Heard) -> bool:
    return bool(likeliest(heard.decoyed) or likeliest(heard.open))


def is_clear(heard: Heard) -> bool:
    return heard.reliable and heard.margin >= FAIR_MARGIN


def best_words(heard: Heard, phrases: Sequence[Words]) -> Words:
    """The best transcription: the grammar's if it holds a game phrase, else the open one."""
    if isinstance(heard, HeardCall):
        return heard.words
    readings = heard.decoyed
    near = [one.words for one in readings if one.behind <= readings[0].behind + CLOSE_BEHIND]
    only_phrases = [words for words in near if words and is_all_phrases(words, phrases)]
    for words in (*only_phrases[:1], *near[:1]):
        found = [words[span.start : span.stop] for span in find_phrases(words, phrases)]
        if found and phrase_odds(found, [heard]) > 1:
            return words
    # A phrase that reads less well is taken only if it was surely said: "mao" often reads as "now".
    further = (one.words for one in readings if one.behind < 2 * CLOSE_BEHIND)
    for words in (words for words in further if words in phrases):
        if phrase_odds([words], [heard]) > SAID_ABOVE:
            return words
    return likeliest(heard.open) or likeliest(heard.decoyed)


def is_all_phrases(words: Words, phrases: Sequence[Words]) -> bool:
    return len({index for span in find_phrases(words, phrases) for index in span}) == len(words)


def with_slurred(forms: Sequence[Words]) -> list[Words]:
    slurred = (tuple(word for word in form if word not in _UNSTRESSED) for form in forms)
    return list(dict.fromkeys((*forms, *filter(None, slurred))))


def evidence(heard: Heard, phrase: Words) -> list[float]:
    """The phrase network's input features. `models/README.md` says how it is trained."""
    decoyed, free = heard.decoyed or (Reading(()),), heard.open or (Reading(()),)
    readings = (*decoyed, *free)
    behind = np.array([one.behind for one in readings])
    # The same gap, but to the best reading of the same decoding.
    behind_own = np.array(
        [one.behind - decoding[0].behind for decoding in (decoyed, free) for one in decoding]
    )
    distances = np.array([phonetics.distance_within(one.words, phrase) for one in readings])
    phonemes, weights = phonetics.length(phrase), np.exp(-behind / CLOSE_BEHIND)
    nearest = float((distances + behind / 4).min())
    top_distances = distances[[0, len(decoyed)]]
    return [
        # How well the readings that contain the exact phrase score.
        min([*behind[distances == 0], FAR_BEHIND]),
        min([*behind_own[distances == 0], 8]),
        # How close the readings sound to the phrase.
        min(8, nearest),
        min(1, nearest / phonemes),
        min(8, (distances + behind_own / 3).min()),
        -math.log(np.average(np.exp(-1.5 * np.minimum(3, distances)), weights=weights)),
        *(min(4, one) for one in top_distances),
        *(min(1, one / phonemes) for one in top_distances),
        # How confident each decoding is.
        *(min(15, decoding[0].behind) for decoding in (decoyed, free)),
        *(math.log(np.exp(-decoding).sum()) for decoding in np.split(behind_own, [len(decoyed)])),
        # The lengths of the phrase and the utterance, and how clear the sound was.
        math.log(phonemes),
        math.log(2 + phonetics.length(readings[behind.argmin()].words)),
        math.log(max(0.1, heard.until - heard.at)),
        min(30, max(5, heard.margin)),
        heard.voice,
    ]


@lru_cache(maxsize=1024)  # the interpreter's hypotheses all ask the same questions
def _odds(forms: tuple[Words, ...], heard: Heard) -> float:
    if not forms:
        return 0.0

    def relative_distance(form: Words) -> float:
        decodings = (likeliest(heard.decoyed), likeliest(heard.open))
        return min(
            phonetics.distance_within(decoding, form) for decoding in decodings
        ) / phonetics.length(form)

    nearest = sorted(forms, key=relative_distance)[:MOST_FORMS]
    inputs = [evidence(heard, form) for form in with_slurred(nearest)]
    odds = math.exp(log_odds("phrase", inputs).max())
    if isinstance(heard, HeardCall) and not heard.is_cut:
        odds = min(1, odds)
    if is_clear(heard):
        return odds
    # Unclear speech may have been the phrase, unless it is complete and too short for that.
    share = (heard.until - heard.at) / (SHORTEST_PHONEME * min(map(phonetics.length, forms)))
    return max(odds, MUFFLED * (min(1, 2 * share) ** 6 if heard.reliable else 1))


def _joined(first: Heard, second: Heard) -> Heard:
    decoyed = (Reading(likeliest(first.decoyed) + likeliest(second.decoyed)),)
    free = (Reading(likeliest(first.open) + likeliest(second.open)),)
    return replace(first, until=second.until, decoyed=decoyed, open=free)
