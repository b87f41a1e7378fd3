"""Tells a player's call from other speech, in readings that may have its words a little wrong.

"Failure to say mao" holds the phrase that it says was missed. So whatever may be a call never shows
that a phrase was said, and a sure call of that phrase does not even excuse it.
"""

from collections.abc import Iterator, Sequence
from dataclasses import fields, replace

import numpy as np

from referee.domain.events import NOBODY
from referee.domain.observations import Heard, HeardCall, Reading, likeliest
from referee.domain.words import Words, contains, forms_of
from referee.rules.call_wordings import FILLERS, LISTENED_FOR, OF_ONESELF
from referee.rules.spoken_calls import CallFinder, SpokenCall
from referee.speech import phonetics
from referee.speech.phrase_check import (
    CLOSE_BEHIND,
    best_words,
    is_all_phrases,
    is_clear,
    phrase_odds,
    with_slurred,
)

# These were set on calls by synthetic voices, against table talk and real speech.
NEAR_BEHIND = 7.0  # in log likelihood, as `Reading.behind` is
LONG_OPENING = 8  # phonemes. A shorter one is easily something else misheard
# The share of an opening's phonemes that may differ in the open decoding:
IF_THE_GRAMMAR_AGREES, BY_SOUND_ALONE = 0.3, 0.17
MISHEARD_LEAD = 2  # words before an opening, which may be a name that was not recognised
READINGS_WEIGHED = 5  # of each decoding
# For words with no known opening, the probability of a call from which they:
SURE_CALL = 0.75  # are evidence of its foul
LIKELY_CALL = 0.4  # break no ban, and are the call that some near reading plainly is
MAY_QUOTE_A_PHRASE = 0.05  # do not show that an awaited phrase was said


def with_any_call(heard: Heard, finder: CallFinder, awaited: Sequence[Words]) -> Heard:
    """A `HeardCall` in its place, if it is or may be a call.

    `awaited` are the phrases that somebody may be calling, since they are owed.
    """
    best = best_words(heard, finder.phrases) if heard.open or heard.decoyed else ()
    if not best or is_all_phrases(best, finder.phrases):
        return heard
    if call := _by_its_opening(heard, finder):
        return call
    probability = call_probability(heard, finder)
    if probability >= LIKELY_CALL:
        for words in (best, *(one.words for one in _readings_within(NEAR_BEHIND, heard))):
            if guess := finder.find(words):
                is_sure = probability >= SURE_CALL and is_clear(heard)
                return _sure_call(heard, words, guess) if is_sure else _as_a_call(heard, words)
        return _as_a_call(heard)
    may_quote = (
        probability >= MAY_QUOTE_A_PHRASE
        and (contains(best, awaited) or phrase_odds(awaited, [heard]) > 1)
        and not is_all_phrases(best, [*with_slurred(awaited), *forms_of(FILLERS)])
    )
    return _as_a_call(heard) if may_quote else heard


def call_probability(heard: Heard, finder: CallFinder) -> float:
    """That it is a call, by the average log odds of each decoding's best readings."""
    averages = []
    for decoding in filter(None, (heard.open, heard.decoyed)):
        readings = decoding[:READINGS_WEIGHED]
        odds = np.array([finder.probability(one.words) for one in readings]).clip(1e-6, 1 - 1e-6)
        weights = [np.exp((readings[0].behind - one.behind) / CLOSE_BEHIND) for one in readings]
        averages.append(np.average(np.log(odds / (1 - odds)), weights=weights))
    return float(1 / (1 + np.exp(-np.mean(averages))))


def _by_its_opening(heard: Heard, finder: CallFinder) -> HeardCall | None:
    """The call in the first reading that has one. Nearly any talk has a poor reading with a short
    opening, so that counts only if it is among the likeliest.
    """
    for words, is_likeliest in _readings(heard, finder):
        if call := finder.by_its_opening(words):
            opening = words[call.opening.start : call.opening.stop]
            is_long = phonetics.length(opening) >= LONG_OPENING - 1 or call.accused != NOBODY
            if is_likeliest and is_long and is_clear(heard):
                return _sure_call(heard, words, call)
            if is_likeliest or is_long:
                return _as_a_call(heard, words)
    return None


def _as_a_call(heard: Heard, words: Words = ()) -> HeardCall:
    same = {field.name: getattr(heard, field.name) for field in fields(Heard)}
    return HeardCall(**same, words=words, beside_the_call=heard)


def _sure_call(heard: Heard, words: Words, call: SpokenCall) -> HeardCall:
    beside = _read_as(heard, words[: call.start] + words[call.stop :])
    # With one microphone, any other call may hold a player's own phrase.
    if is_cut := call.blames_another_for_a_phrase:
        heard = _read_as(heard, words[: call.opening.start])
    return replace(_as_a_call(heard, words), is_sure=True, is_cut=is_cut, beside_the_call=beside)


def _read_as(heard: Heard, words: Words) -> Heard:
    return replace(heard, decoyed=(Reading(words),), open=(Reading(words),))


def _readings_within(behind: float, heard: Heard) -> list[Reading]:
    near = (one for one in (*heard.open, *heard.decoyed) if one.behind <= behind)
    return sorted(near, key=lambda one: one.behind)


def _readings(heard: Heard, finder: CallFinder) -> Iterator[tuple[Words, bool]]:
    """What may have been said, the likeliest first, and whether it is among the very likeliest."""
    yield from ((one.words, True) for one in _readings_within(CLOSE_BEHIND, heard))
    free, decoyed = likeliest(heard.open), likeliest(heard.decoyed)
    if OF_ONESELF & set(free[:1]):
        return  # "I forgot to say" sounds much like a call
    if call := finder.by_its_opening(decoyed):
        yield from ((words, True) for words in _mended(free, decoyed, call, IF_THE_GRAMMAR_AGREES))
    for opening in forms_of(LISTENED_FOR):
        if phonetics.length(opening) > LONG_OPENING and (call := finder.by_its_opening(opening)):
            yield from ((words, False) for words in _mended(free, opening, call, BY_SOUND_ALONE))
    yield from ((one.words, False) for one in _readings_within(NEAR_BEHIND, heard))
    if len(free) > MISHEARD_LEAD and phonetics.length(free[:1]) <= LONG_OPENING / 2:
        yield free[1:], False


def _mended(free: Words, wording: Words, call: SpokenCall, tolerance: float) -> Iterator[Words]:
    """The open decoding, with the wording's opening in place of the words that sound like it."""
    opening = wording[call.opening.start : call.opening.stop]
    if (sounds := phonetics.length(opening)) < LONG_OPENING - 1:
        return
    distance, place = phonetics.closest_run(free, opening)
    if distance <= tolerance * sounds:
        lead = wording[: call.opening.start]
        if place.start <= len(lead) + MISHEARD_LEAD * phonetics.is_alike(free[: place.start], lead):
            yield (*lead, *opening, *free[place.stop :])
        yield (*free[: place.start], *opening, *free[place.stop :])
