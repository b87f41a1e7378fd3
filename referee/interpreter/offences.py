"""How strong the evidence of forbidden speech is. One decoder alone is never enough."""

from referee.observations import Heard, likeliest
from referee.rules.bans import breaks
from referee.rules.ruleset import ActiveClause
from referee.rules.situation import Situation
from referee.speech.check import is_clear, may_hold
from referee.words import Words

LEAST_MARGIN = 16.0  # dB
CLOSE_BEHIND = 1.5  # readings this near the likeliest must all break the ban too
SEVERAL_WORDS = 4
# Whoever says one of these is probably giving a penalty, or talking to the referee.
_TABLE_BUSINESS = frozenset("referee penalty failure order thank thanks".split())


def is_credible(ban: ActiveClause, heard: Heard, situation: Situation) -> bool:
    """Worth confirming if somebody then takes a card."""
    return any(breaks(ban, likeliest(way), situation) for way in (heard.decoyed, heard.open))


def is_proven(
    ban: ActiveClause, heard: Heard, situation: Situation, game_phrases: tuple[Words, ...]
) -> bool:
    free, decoyed = likeliest(heard.open), likeliest(heard.decoyed)
    if not is_clear(heard) or heard.margin < LEAST_MARGIN or _TABLE_BUSINESS & {*free, *decoyed}:
        return False
    contenders = [reading.words for reading in heard.open if reading.behind <= CLOSE_BEHIND]
    if not all(breaks(ban, words, situation) for words in (decoyed, *contenders)):
        return False
    if not (ban.does.opening_after or ban.does.forbid_all_but):
        # Any short sound can come out as one short word, so there must be a sentence around it.
        return len(free) >= 3 and not _could_be_asked_for(
            heard, ban.forms(ban.does.forbid, situation), game_phrases
        )
    shared = sum(word in decoyed for word in free)
    longer_phrases = [phrase for phrase in game_phrases if len(phrase) > 1]
    return (
        len(free) >= SEVERAL_WORDS - (free == decoyed)
        and shared >= 0.6 * len(free)
        and not may_hold(heard, longer_phrases)
    )


def _could_be_asked_for(
    heard: Heard, forbidden: tuple[Words, ...], game_phrases: tuple[Words, ...]
) -> bool:
    """A duty that we lost track of, such as a last card's, may account for the words."""
    banned_words = {word for form in forbidden for word in form}
    return may_hold(heard, [phrase for phrase in game_phrases if banned_words & set(phrase)])
