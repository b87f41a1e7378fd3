"""How likely an utterance is to be a call of each offence, whatever its wording.

It is a logistic regression on the words and their pairs, which `models/calls` fits.
"""

import zlib
from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import combinations, pairwise

import numpy as np

from referee.domain.words import Words
from referee.storage.weights import stored

NAME, PHRASE = "NAME", "PHRASE"  # stand for any player's name, and any phrase that is a duty
NO_CALL = ""
FEATURES = 2**14
MOST_WORDS = 25  # the examples are no longer
_PAIRED_WITH_ANY_WORD = {NAME, PHRASE, "you", "card", "one"}
_STEM, _ENDING = 4, 3  # letters


@lru_cache(maxsize=1024)
def offence_odds(words: Words) -> Mapping[str, float]:
    """The probability of each offence. They add up to that of its being a call."""
    if len(words) > MOST_WORDS:
        return {}
    model = stored("calls")
    odds = np.exp(model["weights"][features(words)].sum(axis=0, dtype=float) + model["bias"])
    shares = zip(model["offences"].tolist(), (odds / odds.sum()).tolist(), strict=True)
    return {offence: share for offence, share in shares if offence != NO_CALL}


def features(words: Words) -> list[int]:
    return sorted({zlib.crc32(one.encode()) % FEATURES for one in _pieces(words)})


def _pieces(words: Words) -> Iterator[str]:
    yield from words
    yield from (f"{word[:_STEM]}-" for word in words if len(word) >= _STEM)
    yield from (f"-{word[-_ENDING:]}" for word in words if len(word) > _STEM)
    yield from map(" ".join, pairwise(("^", *words, "$")))
    apart = (pair for pair in combinations(words, 2) if _PAIRED_WITH_ANY_WORD & set(pair))
    yield from map(" .. ".join, apart)
