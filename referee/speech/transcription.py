"""Judges whether a transcription is probably right, since a recogniser finds words in any sound."""

import math

import numpy as np

from referee.domain.observations import Heard, Reading, likeliest
from referee.domain.words import Words
from referee.speech import phonetics
from referee.speech.phrase_check import CLOSE_BEHIND, FAR_BEHIND
from referee.storage.weights import log_odds

PROBABLY = math.log(2)  # log odds: two chances in three


def is_probably_right(words: Words, heard: Heard) -> bool:
    """Right means that at most one word in four is wrong."""
    return float(log_odds("words", evidence(words, heard))) > PROBABLY


def evidence(words: Words, heard: Heard) -> list[float]:
    """The words network's input features. `models/README.md` says how it is trained."""
    decoyed, free = heard.decoyed or (Reading(()),), heard.open or (Reading(()),)
    readings, seconds = (*decoyed, *free), max(0.2, heard.until - heard.at)
    sounds = max(1, phonetics.length(words))
    behind = np.array([one.behind for one in readings])
    differences = np.array(
        [min(1, phonetics.distance(one.words, words) / sounds) for one in readings]
    )
    return [
        # How well these very words score, and how much their rivals differ.
        min([*behind[differences == 0], FAR_BEHIND]),
        *(np.average(differences, weights=np.exp(-behind / by)) for by in (1, CLOSE_BEHIND)),
        *differences[[0, len(decoyed)]],
        differences[len(decoyed) :].mean(),
        min(CLOSE_BEHIND, free[-1].behind - free[0].behind),
        len(free),
        # English fits the open decoding far better than the grammar does, and nonsense does not.
        *(min(30, decoding[0].behind / seconds) for decoding in (decoyed, free)),
        "unk" in likeliest(decoyed),
        # Nonsense is made of short words, and leaves some of the sound unexplained.
        math.log(1 + len(words)),
        min(8, sounds / max(1, len(words))),
        min(20, sounds / seconds),
        min(30, max(0, heard.margin)),
        heard.voice,
    ]
