"""How well each explanation fits what the senses reported."""

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from referee.domain.cards import Card
from referee.domain.observations import (
    CardOdds,
    Heard,
    HeardCall,
    Landed,
    Sighting,
    Spoke,
    Thumped,
    likeliest,
)
from referee.domain.words import Words, contains, to_words
from referee.engine.duties import Duty, Status, Utterance
from referee.engine.state import State
from referee.interpreter import priors
from referee.interpreter.sensor_history import SensorHistory
from referee.speech import phonetics
from referee.speech.phrase_check import (
    SAID_ABOVE,
    SHORTEST_PHONEME,
    best_words,
    has_words,
    is_clear,
    phrase_odds,
)


class Window(NamedTuple):
    opens: float
    card_at: float
    closes: float


def sharpened(probability: float, power: float) -> float:
    """Lowers a probability under one half, to correct a sensor that is too modest."""
    return float(min(probability, 0.5 * (2 * probability) ** power))


def no_move(seen: Sighting) -> float:
    """The odds against the sighting's move."""
    return seen.no_move / max(1e-3, 1 - seen.no_move)


def cards(odds: CardOdds, history: SensorHistory) -> dict[Card | None, float]:
    """A weight for each card that was read. The key None stands for any other card."""
    other = sharpened(max(0, 1 - sum(odds.values())), priors.CARD_POWER)
    other += history.misread
    weights: dict[Card | None, float] = {None: other}
    return {card: min(1, p * priors.RUNNER_UP) for card, p in odds.items()} | weights


def plays(seen: Landed, history: SensorHistory) -> dict[tuple[Card, ...], float]:
    """A weight for each reading of a landing. No cards stand for any other play."""
    lower = tuple(max(odds, key=lambda card: odds[card]) for odds in seen.odds[:-1] if odds)
    tops = cards(seen.odds[-1], history)
    readings = {(*lower, card) if card else (): weight for card, weight in tops.items()}
    if lower:  # the others may have been uncovered, held or misread
        alone = max(seen.no_move, priors.ONE_SEEMS_TWO)
        read = zip(seen.cards, seen.odds, strict=False)
        readings |= {(card,): alone * odds[card] for card, odds in read}
    return readings


def room_for_a_move(history: SensorHistory, at: float) -> float:
    """The odds of so long a wait since the last move, if another went unseen in it."""
    last, usual = history.pace(before=at)
    phrases = (one for one in history.between(Heard, last, at) if history.is_plain(one))
    speeches: list[Heard | Spoke] = [*phrases, *history.between(Spoke, last, at)]
    listening = sum(min(at, one.until) - max(last, one.at) for one in speeches)  # play waits
    free_time = max(0.1, at - last - listening * priors.WAITS_FOR_WORDS)

    def at_a_pace_of(gap: float) -> float:
        brevity = priors.TWO_MOVES_TAKE * gap / free_time
        return priors.LONG_GAP / (1 + math.pow(brevity, priors.SHARPNESS))

    latest = last - history.pace(before=last)[0]
    in_a_rush = min(1, at_a_pace_of(latest)) if latest < priors.ARM_LINGERS else 0
    return max(at_a_pace_of(usual), in_a_rush)


def two_moves_outlast(history: SensorHistory, at: float) -> float:
    """The probability that two moves would take longer than the wait so far."""
    last, usual = history.pace(before=at)
    return 1 / (1 + math.pow(max(0, at - last) / (2 * usual), priors.SHARPNESS / 2))


def phrase(
    forms: Sequence[Words],
    heard: Sequence[Heard],
    history: SensorHistory,
    deaf: bool = False,
    due: Window | None = None,
) -> float:
    """The odds of these hearings if the phrase was said. `due` is its window, if it has one."""
    if not forms:
        return 0.0
    in_the_clear = [one for one in heard if not one.interrupts]
    odds, words = phrase_odds(forms, in_the_clear), min(3, *map(len, forms))
    # A word that sounds like the phrase, just when it is due, is seldom there by chance.
    if odds > (1 if due else SAID_ABOVE):
        plainly = any(
            history.is_plain(one) and contains(likeliest(one.decoyed), forms) for one in heard
        )
        return priors.WORD_HEARD**words * (priors.CLEAR_PHRASE_BONUS if plainly else 1)
    is_unknown = any(word in history.unknown_words for form in forms for word in form)
    if deaf or in_the_clear != heard or (is_unknown and any(map(has_words, heard))):
        return 1.0
    remarks = [one for one in heard if not (_rules_out(one, forms, history) or _is_clatter(one))]
    misheard = sharpened(odds, priors.POWER_IN_TALK if remarks else priors.POWER_IF_PLAIN)
    hidden = sum(priors.MASKED_BY_A_REMARK * _would_cover(one, forms, due) for one in remarks)
    return min(1, history.unheard + misheard + hidden)


def _rules_out(heard: Heard, forms: Sequence[Words], history: SensorHistory) -> bool:
    """Whether it is all game phrases, with no word left over that may be this one misheard."""
    if not history.is_plain(heard):
        return False
    phrases = best_words(heard, history.vocabulary.phrases)
    left_over = phonetics.length(likeliest(heard.decoyed)) - phonetics.length(phrases)
    return 2 * left_over < min(map(phonetics.length, forms))


def _is_clatter(heard: Heard) -> bool:
    """Whether it is a clear sound with no words and no sure voice in it, such as a knock."""
    return is_clear(heard) and not has_words(heard) and heard.voice < priors.FAINT_VOICE_SCORE


def _would_cover(remark: Heard, forms: Sequence[Words], due: Window | None) -> float:
    """The probability that the phrase began at a moment from which the remark covered it."""
    last_start = remark.until - SHORTEST_PHONEME * min(map(phonetics.length, forms))
    if due is None:
        return last_start > remark.at
    first_start, last_start = max(remark.at, due.opens), min(last_start, due.closes)
    earliest, latest = (due.card_at + seconds for seconds in priors.USUALLY_SAID)
    in_the_usual_time = max(0, min(latest, last_start) - max(earliest, first_start))
    at_any_time = priors.SAID_AT_ANOTHER_TIME * max(0, last_start - first_start)
    return min(1, in_the_usual_time + at_any_time)


def phrase_between(
    forms: Sequence[Words], since: float, until: float, history: SensorHistory
) -> float:
    deaf = history.may_be_deaf(since, until) or any(history.between(Spoke, since, until))
    return phrase(forms, list(history.between(Heard, since, until)), history, deaf)


def suit(name: str, since: float, until: float, history: SensorHistory) -> float:
    """The odds that the suit was called. Naming a card, as in "six of spades", is no call."""
    said = [likeliest(one.decoyed) for one in history.between(Heard, since, until)]
    mentions = [before for words in said for before, word in pairwise(("", *words)) if word == name]
    return 1.0 if set(mentions) == {"of"} else phrase_between(((name,),), since, until, history)


def duty_done(duty: Duty, state: State, history: SensorHistory) -> float:
    """The odds of what was heard in its window, if the duty was done."""
    since, until = duty.opens, state.time.now
    heard = [
        one
        for one in history.between(Heard, since, until)
        if one.at >= since or one.until > duty.set_at - priors.SAID_WITH_THE_CARD
        if not (history.is_plain(one) and _was_for_another_duty(one, duty, state))
    ]
    deaf = history.may_be_deaf(since, until, duty.set_at) or any(
        _talked_over(duty, spoke) for spoke in history.between(Spoke, since, until)
    )
    if not duty.spoken:  # knocks may be counted short, or taken for slaps
        deaf |= any(history.between(Thumped, duty.set_at - priors.SAID_WITH_THE_CARD, until))
        if not (deaf or any(one.interrupts for one in heard)):
            talk = sum(min(until, one.until) - max(duty.set_at, one.at) for one in heard)
            return priors.SOUND_MISSED + priors.KNOCK_UNDER_WORDS * max(0, talk)
    elif duty.penalty is not None:  # thanks are mumbled, in any number of ways
        deaf |= any(has_words(one) or isinstance(one, HeardCall) for one in heard)
    elif duty.any_words:
        deaf |= bool(heard)
    # Words that met another duty may excuse this one, but must not count as evidence twice.
    is_spent = any(_is_spent(one, duty) for one in state.heard if one.at >= since)
    odds = phrase(duty.forms, heard, history, deaf, Window(since, duty.set_at, until))
    return min(1 if is_spent else priors.MOST_PHRASE_ODDS, odds + history.too_soft(duty.player))


def _is_spent(utterance: Utterance, duty: Duty) -> bool:
    return contains(utterance.words, duty.forms) and not utterance.find(duty.forms)


def _was_for_another_duty(heard: Heard, duty: Duty, state: State) -> bool:
    """Whether the phrase in this hearing has already been used to meet another duty."""
    for utterance in state.heard:
        if utterance.at == heard.at and _is_spent(utterance, duty):
            met = [other for other in state.duties if other.status is Status.MET]
            speakers = {other.player for other in met if other.met_by[0] == utterance.sequence}
            came_earlier = heard.at < duty.set_at - priors.SAID_WITH_THE_CARD
            return came_earlier or speakers <= {duty.player}
    return False


def _talked_over(duty: Duty, spoke: Spoke) -> bool:
    """Whether an announcement may have masked the phrase. Thanks normally wait for its end."""
    return duty.penalty is None or contains(to_words(spoke.text), duty.forms)
