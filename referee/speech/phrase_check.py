"""Was this phrase said? The answer is odds: of hearing this if it was, against if it was not.

A small network weighs how near the recogniser's readings come to the phrase, by their scores and
by how they sound. So "now" leaves "mao" in doubt, and "pizza" does not, for any phrase at all.
"""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace
from enum import StrEnum
from functools import lru_cache
from itertools import pairwise

import numpy as np

from referee.domain.observations import Heard, Reading, likeliest
from referee.domain.words import Words, find_phrases
from referee.speech import network, phonetics

FAIR_MARGIN = 12.0  # dB of voice over noise, below which nothing heard can be held against anyone
SAID_ABOVE, NOT_SAID_BELOW = 4.0, 0.2  # odds
MUFFLED = 0.5  # the least odds for words that were not heard clearly
QUICKEST_SOUND, BREATH = 0.06, 1.5  # seconds
CLOSE_BEHIND = 3.0  # a reading this near the likeliest may well be the right one
FAR_BEHIND = 20.0  # and one this far is as good as absent
MOST_FORMS = 8  # that are weighed, the nearest first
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
    """In any of these hearings, or across a breath between two. With none, the odds are 0."""
    spoken = pairwise(filter(has_words, hearings))
    pairs = (_in_a_row(one, other) for one, other in spoken if other.at - one.until < BREATH)
    return max((_odds(tuple(forms), heard) for heard in (*hearings, *pairs)), default=0.0)


def may_hold(heard: Heard, forms: Sequence[Words]) -> bool:
    return phrase_odds(forms, [heard]) >= NOT_SAID_BELOW


def has_words(heard: Heard) -> bool:
    return bool(likeliest(heard.decoyed) or likeliest(heard.open))


def is_clear(heard: Heard) -> bool:
    return heard.reliable and heard.margin >= FAIR_MARGIN


def best_words(heard: Heard, phrases: Sequence[Words]) -> Words:
    """The grammar finds game phrases best, and the open decoding all else."""
    near = [
        one.words for one in heard.decoyed if one.behind <= heard.decoyed[0].behind + CLOSE_BEHIND
    ]
    whole = [words for words in near if words and is_all_phrases(words, phrases)]
    for words in (*whole[:1], *near[:1]):
        found = [words[place.start : place.stop] for place in find_phrases(words, phrases)]
        if found and phrase_odds(found, [heard]) > 1:
            return words
    return likeliest(heard.open) or likeliest(heard.decoyed)


def is_all_phrases(words: Words, phrases: Sequence[Words]) -> bool:
    return len({index for place in find_phrases(words, phrases) for index in place}) == len(words)


def evidence(heard: Heard, phrase: Words) -> list[float]:
    """What the network is given. `models/README.md` says how it is fitted."""
    decoyed, free = heard.decoyed or (Reading(()),), heard.open or (Reading(()),)
    readings = (*decoyed, *free)
    behind = np.array([one.behind for one in readings])
    behind_its_own = np.array(
        [one.behind - way[0].behind for way in (decoyed, free) for one in way]
    )
    apart = np.array([phonetics.distance_within(one.words, phrase) for one in readings])
    sounds, shares = phonetics.length(phrase), np.exp(-behind / CLOSE_BEHIND)
    nearest = float((apart + behind / 4).min())
    return [
        min([*behind[apart == 0], FAR_BEHIND]),
        min([*behind_its_own[apart == 0], 8]),
        min(8, nearest),
        min(1, nearest / sounds),
        min(8, (apart + behind_its_own / 3).min()),
        -math.log(np.average(np.exp(-1.5 * np.minimum(3, apart)), weights=shares)),
        *(min(4, one) for one in apart[[0, len(decoyed)]]),
        *(min(1, one / sounds) for one in apart[[0, len(decoyed)]]),
        *(min(15, way[0].behind) for way in (decoyed, free)),
        *(math.log(np.exp(-way).sum()) for way in np.split(behind_its_own, [len(decoyed)])),
        math.log(sounds),
        math.log(2 + phonetics.length(readings[behind.argmin()].words)),
        math.log(max(0.1, heard.until - heard.at)),
        min(30, max(5, heard.margin)),
        heard.voice,
    ]


@lru_cache(maxsize=1024)  # each hypothesis asks the same
def _odds(forms: tuple[Words, ...], heard: Heard) -> float:
    if not forms:
        return 0.0

    def apart(form: Words) -> float:
        ways = (likeliest(heard.decoyed), likeliest(heard.open))
        return min(phonetics.distance_within(way, form) for way in ways) / phonetics.length(form)

    nearest = sorted(forms, key=apart)[:MOST_FORMS]
    slurred = (tuple(word for word in form if word not in _UNSTRESSED) for form in nearest)
    inputs = [evidence(heard, form) for form in {*nearest, *filter(None, slurred)}]
    odds = math.exp(network.log_odds("phrase", inputs).max())
    if is_clear(heard):
        return odds
    # Words that were cut off may have been any, but a faint blip is no long phrase.
    share = (heard.until - heard.at) / (QUICKEST_SOUND * min(map(phonetics.length, forms)))
    return max(odds, MUFFLED * (min(1, 2 * share) ** 6 if heard.reliable else 1))


def _in_a_row(first: Heard, second: Heard) -> Heard:
    decoyed, free = (
        (Reading(likeliest(one) + likeliest(other)),)
        for one, other in ((first.decoyed, second.decoyed), (first.open, second.open))
    )
    return replace(first, until=second.until, decoyed=decoyed, open=free)
