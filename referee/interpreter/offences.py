"""How strong the evidence of forbidden speech is. It is weighed over all near readings."""

import math
from collections.abc import Sequence

from referee.domain.observations import Heard, likeliest
from referee.domain.words import Words
from referee.interpreter import priors
from referee.rules.bans import breaks
from referee.rules.ruleset import ActiveClause
from referee.rules.situation import Situation
from referee.speech import phonetics
from referee.speech.phrase_check import may_contain, phrase_odds

# Whoever says one of these is probably giving a penalty, talking to the referee, or laughing.
_NO_OFFENCE = frozenset("referee penalty failure thank thanks ha haha heh huh hm".split())


def probability(
    ban: ActiveClause, heard: Heard, situation: Situation, may_be_due: Sequence[Words]
) -> float:
    """The probability that these clear words break the ban, and are no phrase that is due."""
    proven, credible, doubtful = priors.FORBIDDEN
    readings = (*heard.decoyed, *heard.open)
    spread = 1 if heard.margin >= priors.VERY_CLEAR_MARGIN else priors.SPREAD_IN_NOISE
    weights = [(one.words, math.exp(-one.behind / spread)) for one in readings]
    best = max(weights, key=lambda one: one[1])[0]
    # A breath before the words is often read as one more, which is no other sentence.
    weights = [(best if words[1:] == best else words, weight) for words, weight in weights]
    share = sum(weight for words, weight in weights if breaks(ban, words, situation))
    share /= sum(weight for _, weight in weights)
    is_innocent = _NO_OFFENCE & {*likeliest(heard.decoyed), *likeliest(heard.open)}
    if is_innocent or phrase_odds(may_be_due, [heard]) > 1 or share < priors.SUSPECTED:
        return doubtful
    is_sure = share >= priors.NEARLY_ALL_READINGS and heard.voice >= priors.SURE_VOICE_SCORE
    return proven if is_sure and _is_unmistakable(ban, heard, situation) else credible


def is_recited(heard: Heard, phrases: Sequence[Words]) -> bool:
    """Whether one of the phrases was said, and is too long to be something else misheard."""
    long_enough = [words for words in phrases if phonetics.length(words) >= priors.WORD_PHONEMES]
    is_said = phrase_odds(long_enough, [heard]) >= priors.FORBIDDEN_WORD_ODDS
    return is_said and heard.voice >= priors.SURE_VOICE_SCORE


def as_long_as(heard: Heard, phrases: Sequence[Words]) -> list[Words]:
    """The phrases that are long enough to be the whole utterance, misheard."""
    sounds = phonetics.length(likeliest(heard.open))
    return [phrase for phrase in phrases if 2 * phonetics.length(phrase) >= sounds]


def _is_unmistakable(ban: ActiveClause, heard: Heard, situation: Situation) -> bool:
    """Asks for enough speech, since every reading may turn a short noise into the same word."""
    decoyed, free = likeliest(heard.decoyed), likeliest(heard.open)
    sounds = max(phonetics.length(free), phonetics.length(decoyed) * (not heard.decoyed[0].behind))
    if ban.does.forbid_all_but:
        allowed = as_long_as(heard, ban.forms(ban.does.forbid_all_but, situation))
        is_alike = phonetics.distance(decoyed, free) <= sounds / 2
        is_words = sounds >= priors.SENTENCE_PHONEMES or (
            is_alike and sounds >= priors.WORD_PHONEMES
        )
        return is_words and not may_contain(heard, allowed)
    if ban.does.opening_after:
        # In noise the open search drops the readings that would cast doubt, so both must agree.
        is_agreed = heard.margin >= priors.VERY_CLEAR_MARGIN or breaks(ban, decoyed, situation)
        return is_agreed and sounds >= priors.SENTENCE_PHONEMES
    return phrase_odds(ban.forms(ban.does.forbid, situation), [heard]) >= priors.FORBIDDEN_WORD_ODDS
