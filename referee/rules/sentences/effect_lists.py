"""The meanings of the rules in effect_lists.grammar, in which one effect follows another."""

import re
from collections.abc import Sequence
from dataclasses import replace

from referee.rules.sentences import cards, descriptions, phrases
from referee.rules.sentences.cards import Kind
from referee.rules.sentences.effects import (
    BANS,
    DUTIES,
    LAST_PLAYER,
    TO_BE_CHOSEN,
    Effect,
    Effects,
    does,
    stack,
)
from referee.rules.sentences.readings import Reading
from referee.rules.sentences.words import NUMBERS, Token, Word, plain_words, typed

NO_COMMA = 3  # the cost of one effect straight after another


def one_effect(effect: Effect) -> Effects:
    return (effect,)


def more_effects(earlier: Effects, effect: Effect) -> Effects | None:
    is_pointed_out = re.search(
        r"\b(some\w+|player|person)\b", earlier[-1].settings.get("called", "")
    )
    if is_pointed_out and not effect.who:
        return None  # it may be for a player whom only a gesture picks
    if earlier[-1].who in ("everyone", "others") and effect.who in ("previous", LAST_PLAYER):
        return None  # "everyone slaps, and the last player draws" is a race
    if "wild" in earlier[-1].settings and effect.settings == {"say": "{card.suit}"}:
        effect = replace(effect, settings={"call-suit": "player"})  # "and you name the suit"
    if earlier[-1].is_subject and not effect.who and earlier[-1].who != "player":
        effect = replace(effect, who=earlier[-1].who, is_subject=True)
    is_own_draw = "draw" in effect.settings and effect.who in (None, "player")
    if is_own_draw and earlier[-1].settings.keys() & BANS:
        return None  # it is what breaking the ban costs
    if "jump-in" in earlier[-1].settings and effect.settings.keys() & DUTIES:
        effect = replace(effect, tests=("jumped",))
    is_for_the_next = earlier[-1].who == "next" and effect.who in (None, "next")
    if (
        is_for_the_next
        and earlier[-1].settings.keys() == {"gift"}
        and "miss-turn" in effect.settings
    ):
        return *earlier[:-1], replace(earlier[-1], settings={"draw": earlier[-1].settings["gift"]})
    if any(_says_again(effect, one) for one in earlier):
        return earlier  # it is said twice, and is not to be done twice
    is_chosen = earlier[-1].settings == {"choose": "player"}
    if (
        is_chosen
        and effect.who in (None, "chosen")
        and effect.settings.keys() & {"draw", "miss-turn"}
    ):
        return *earlier[:-1], replace(effect, who=TO_BE_CHOSEN, is_subject=True)
    return *earlier, effect


def _says_again(later: Effect, earlier: Effect) -> bool:
    if earlier.settings == {"skip": 1} and later.settings == {"miss-turn": True}:
        return later.who in (None, "next")
    is_same_player = later.who == earlier.who or not later.settings.keys() & {
        *DUTIES,
        "draw",
        "gift",
    }
    return later.settings == earlier.settings and (
        is_same_player or not (later.who and earlier.who)
    )


def with_no_comma(earlier: Effects, effect: Effect, *, tokens: Sequence[Token]) -> Reading | None:
    """ "Say hello go again" may be one phrase, but "say hello next player draws two" is not."""
    if (
        effect.who == TO_BE_CHOSEN
        or "refuse" in effect.settings
        or effect.settings == {"penalise": True}
        or "called" in effect.settings
        or earlier[-1].settings.keys() & {"called", "counts-as"}
    ):
        return None
    effects, words = more_effects(earlier, effect), plain_words(tokens)
    if "say" not in earlier[-1].settings:
        return Reading(effects, NO_COMMA) if effects != earlier else None
    if effect.settings.keys() & {"eliminate", "counts-as", "counts-as-suit", "say"}:
        is_a_reply = effect.is_subject and effect.who != "player" and "say" in effect.settings
        return Reading(effects, NO_COMMA) if is_a_reply else None
    if not descriptions.may_run_on(" ".join(words[1:])):
        return None
    is_clear = effect.is_subject and effect.who != "player"
    return Reading(effects, NO_COMMA, "" if is_clear else phrases.may_run_on(typed(tokens)))


def stacking(earlier: Effects, *parts: Kind | Word) -> Effects | None:
    """The parts are the ranks that pass the draw on, and what it then comes to."""
    draws = [one.settings["draw"] for one in earlier if "draw" in one.settings]
    totals = (NUMBERS[one.text] for one in parts if isinstance(one, Word))
    if not all(one.tests for one in parts if isinstance(one, Kind)):
        return None
    if not draws or any(total != 2 * draws[0] for total in totals):
        return None
    return more_effects(earlier, stack(*(one for one in parts if isinstance(one, Kind))))


def losing_the_turn(earlier: Effects) -> Effects | None:
    """As in "the next player takes two and cannot play"."""
    is_drawn = earlier[-1].settings.keys() & {"draw", "gift"} and earlier[-1].who in (None, "next")
    return more_effects(earlier, does(miss_turn=True)) if is_drawn else None


def at_the_same_time(earlier: Effects, duty: Effect) -> Effects | None:
    """As in "say hello as you knock"."""
    is_a_sound = duty.settings.keys() & {"knock", "slap"} and "say" in earlier[-1].settings
    return more_effects(earlier, duty) if is_a_sound else None


def wild_anyway(earlier: Effects) -> Effects | None:
    return earlier if "wild" in earlier[-1].settings else None


def both_at_once(earlier: Effects) -> Effects | None:
    return earlier if len(earlier) > 1 else None


def cancelling_too(earlier: Effects) -> Effects | None:
    return earlier if "answers" in earlier[-1].settings else None


def the_player_too(earlier: Effects) -> Effects | None:
    return earlier if earlier[-1].who == "everyone" else None


def but_not_the_player(earlier: Effects) -> Effects | None:
    *rest, last = earlier
    return (*rest, replace(last, who="others")) if last.who == "everyone" else None


def naming_them(earlier: Effects) -> Effects | None:
    return earlier if earlier[-1].who == TO_BE_CHOSEN else None


def not_calling(earlier: Effects) -> Effects | None:
    """As in "jacks are wild, but you cannot change the suit"."""
    *others, last = earlier
    return (*others, does(wild=True)) if "wild" in last.settings else None


def demanding(earlier: Effects, who: str = "next") -> Effects | None:
    """As in "ask for a number, and the next player must play it"."""
    if who != "next":
        return None
    demand = does(next_card=cards.CONSTANTS["chosen_rank"].test)
    if "call-suit" in earlier[-1].settings or earlier[-1] == demand:
        return earlier
    return (*earlier, demand) if earlier[-1].settings.get("choose") == "rank" else None


def demand_a_rank() -> Effects | None:
    return demanding((does(choose="rank"),))
