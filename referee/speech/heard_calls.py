"""Tells a player's call from other speech, in readings that may have its words a little wrong.

"Failure to say mao" holds the phrase that it says was missed. So whatever may be a call never shows
that a phrase was said, and a sure call of that phrase does not even excuse it.
"""

from collections.abc import Iterator
from dataclasses import fields, replace

from referee.domain.events import NOBODY
from referee.domain.observations import Heard, HeardCall, Reading, likeliest
from referee.domain.words import Words, contains, forms_of
from referee.rules.call_wordings import LISTENED_FOR, OF_ONESELF
from referee.rules.spoken_calls import CallFinder, SpokenCall
from referee.speech import phonetics
from referee.speech.phrase_check import CLOSE_BEHIND, best_words, is_all_phrases, is_clear

# These were set on calls by synthetic voices, against table talk and real speech.
NEAR_BEHIND, POSSIBLY_BEHIND = 7.0, 15.0  # in log likelihood, as `Reading.behind` is
LONG_OPENING = 8  # phonemes. A shorter one is easily something else misheard
# The share of an opening's phonemes that may differ in the open decoding:
IF_THE_GRAMMAR_AGREES, BY_SOUND_ALONE = 0.3, 0.17
MISHEARD_LEAD = 2  # words before an opening, which may be a name that was not recognised
MAY_BE_A_CALL = 0.1  # the probability from which a phrase in the words may be only quoted


def with_any_call(heard: Heard, finder: CallFinder) -> Heard:
    """A `HeardCall` in its place, if it is or may be a call."""
    best = best_words(heard, finder.phrases) if heard.open or heard.decoyed else ()
    if not best or is_all_phrases(best, finder.phrases):
        return heard
    same = {field.name: getattr(heard, field.name) for field in fields(Heard)}
    for words, is_likeliest in _readings(heard, finder):
        if not (call := finder.find(words)):
            continue
        opening = words[call.opening.start : call.opening.stop]
        is_long = phonetics.length(opening) >= LONG_OPENING - 1 or call.accused != NOBODY
        is_sure = is_likeliest and is_long and is_clear(heard)
        is_first = words in (likeliest(heard.open), likeliest(heard.decoyed))
        if not (is_sure and is_first if call.is_guessed else is_likeliest or is_long):
            continue  # some reading of nearly any talk is a call
        # With one microphone, any other call may hold a player's own phrase.
        if is_cut := is_sure and call.blames_another_for_a_phrase:
            before = (Reading(words[: call.opening.start]),)
            same |= {"decoyed": before, "open": before}
        rest = (Reading(words[: call.start] + words[call.stop :]),)
        beside = replace(heard, decoyed=rest, open=rest) if is_sure else heard
        return HeardCall(
            **same, words=words, is_sure=is_sure, is_cut=is_cut, beside_the_call=beside
        )
    return (
        HeardCall(**same, beside_the_call=heard)
        if _may_quote_a_phrase(heard, best, finder)
        else heard
    )


def _readings(heard: Heard, finder: CallFinder) -> Iterator[tuple[Words, bool]]:
    """What may have been said, the likeliest first, and whether it is among the very likeliest."""
    readings = sorted((*heard.open, *heard.decoyed), key=lambda one: one.behind)
    yield from ((one.words, True) for one in readings if one.behind <= CLOSE_BEHIND)
    free, decoyed = likeliest(heard.open), likeliest(heard.decoyed)
    if OF_ONESELF & set(free[:1]):
        return  # "I forgot to say" sounds much like a call
    if (call := finder.find(decoyed)) and not call.is_guessed:
        yield from ((words, True) for words in _mended(free, decoyed, call, IF_THE_GRAMMAR_AGREES))
    for opening in forms_of(LISTENED_FOR):
        if phonetics.length(opening) > LONG_OPENING and (call := finder.find(opening)):
            yield from ((words, False) for words in _mended(free, opening, call, BY_SOUND_ALONE))
    yield from ((one.words, False) for one in readings if one.behind <= NEAR_BEHIND)
    if len(free) > MISHEARD_LEAD and phonetics.length(free[:1]) <= LONG_OPENING / 2:
        yield free[1:], False


def _mended(free: Words, model: Words, call: SpokenCall, tolerance: float) -> Iterator[Words]:
    """The open decoding, with the model's opening in place of the words that sound like it."""
    opening = model[call.opening.start : call.opening.stop]
    if (sounds := phonetics.length(opening)) < LONG_OPENING - 1:
        return
    distance, place = phonetics.closest_run(free, opening)
    if distance <= tolerance * sounds:
        lead = model[: call.opening.start]
        if place.start <= len(lead) + MISHEARD_LEAD * phonetics.is_alike(free[: place.start], lead):
            yield (*lead, *opening, *free[place.stop :])
        yield (*free[: place.start], *opening, *free[place.stop :])


def _may_quote_a_phrase(heard: Heard, best: Words, finder: CallFinder) -> bool:
    readings = [one.words for one in (*heard.decoyed, *heard.open) if one.behind <= POSSIBLY_BEHIND]
    if not any(contains(words, finder.phrases) for words in (best, *readings)):
        return False
    likeliest_words = (best, likeliest(heard.open), likeliest(heard.decoyed))
    is_suggested = max(map(finder.probability, likeliest_words)) >= MAY_BE_A_CALL
    return is_suggested or any(map(finder.find, readings))
