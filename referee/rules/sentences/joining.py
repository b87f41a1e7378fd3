"""The meanings of the rules in statements.grammar that join statements into a whole rule."""

import re
from dataclasses import replace

from referee.rules.sentences import bans, cards, duties
from referee.rules.sentences.cards import Kind
from referee.rules.sentences.conditions import negation
from referee.rules.sentences.effect_lists import more_effects
from referee.rules.sentences.effects import (
    BANS,
    DUTIES,
    Amount,
    Effect,
    Effects,
    does,
)
from referee.rules.sentences.provisos import only_if, unless
from referee.rules.sentences.readings import Reading
from referee.rules.sentences.remembering import name_of_a_value
from referee.rules.sentences.statements import Statement, Statements, statement
from referee.rules.sentences.triggers import Trigger, after, the_card, when
from referee.rules.sentences.words import Word

_OVERRIDDEN = {"say", "skip", "draw", "knock", "slap"}  # by the same effect of a narrower trigger
_SPEECH_BANS = {"forbid", "forbid-all-but"}


def alone(one: Statement) -> Statements:
    return (one,)


def several(earlier: Statements, later: Statements) -> Statements | Reading | None:
    *others, last = earlier
    first, *rest = later
    first = replace(first, trigger=after(last.trigger.card, first.trigger))
    later = (first, *rest)
    if (
        _names_a_card(last)
        and not _names_a_card(first)
        and first.trigger.on in ("play", "table")
        and first.effects[0].settings.keys() & {"refuse", "forbid", "forbid-all-but", "clock"}
    ):
        doubt = "I cannot tell if the second part holds always, or only for that card."
        return Reading((*earlier, *later), 2, doubt)
    if first.trigger.is_a_stretch and first.trigger.tests == last.trigger.tests:
        return None  # after "second last card", "last card" is the other one
    if _narrows(first.trigger, last.trigger) or _is_another_case(first.trigger, last):
        narrower = _as_another_case(last, first.trigger, first.effects)
        return (*earlier, narrower, *rest) if narrower else None
    if "stack" in first.effects[-1].settings and last.effects[-1].settings.keys() == {"draw"}:
        return Reading((*earlier, *later), doubt="I cannot tell which of these cards stack.")
    is_a_run = first.trigger.test.startswith(f"streak({last.trigger.test})")
    is_narrower = is_a_run or set(last.trigger.tests) < set(first.trigger.tests)
    if (
        is_narrower
        and last.effects[-1].settings.keys() & first.effects[0].settings.keys() & _OVERRIDDEN
    ):
        # In "on a 7 say one thing, on a second 7 say another", the second says only the other.
        last = unless(last, first.trigger) or last
    return *others, last, *later


def _names_a_card(one: Statement) -> bool:
    return bool(re.search(r"(rank|suit|colour) (== '|in \[)|\.court|\.joker", one.trigger.test))


def _narrows(later: Trigger, earlier: Trigger) -> bool:
    """In "kings skip, and if it is red say hello", the second rule is about kings too."""
    is_a_rank = earlier.card and "rank" in earlier.card.facets and not earlier.refers_back
    return (
        later.refers_back and bool(is_a_rank) and not (later.card and "rank" in later.card.facets)
    )


def _is_another_case(later: Trigger, earlier: Statement) -> bool:
    """In "on a king say hi if it is red, and bye if it is black", both are about kings."""
    subjects = (re.search(r"\b(?!not\b)[a-z.]{3,}", test) for test in (later.test, earlier.proviso))
    first, second = (found and found[0].replace("suit", "colour") for found in subjects)
    return bool(first) and first == second and earlier.proviso != earlier.trigger.test


def _as_another_case(earlier: Statement, case: Trigger, effects: Effects) -> Statement | None:
    tests = tuple(test for test in earlier.trigger.tests if test not in earlier.proviso)
    return only_if(Statement(replace(earlier.trigger, tests=tests, card=None), effects), case)


def _likewise(earlier: Statements, trigger: Trigger, **settings: Amount) -> Statements | None:
    """The last effect again, with these settings, for another trigger."""
    last = earlier[-1]
    effects = (replace(last.effects[-1], settings=settings),)
    if _is_another_case(trigger, last):
        alike = _as_another_case(last, trigger, effects)
    else:
        alike = statement(after(last.trigger.card, trigger), effects)
    return (*earlier, alike) if alike else None


def _both_speak(first: Statement, second: Statement) -> bool:
    return "say" in first.effects[-1].settings and "say" in second.effects[0].settings


def run_together(earlier: Statements, later: Statements) -> Statements | Reading | None:
    """With no comma, the end of a phrase could pass for a rule."""
    ends_in_a_phrase = "say" in earlier[-1].effects[-1].settings
    is_clear = _both_speak(earlier[-1], later[0]) or not ends_in_a_phrase
    may_end_in_a_card = earlier[-1].effects[-1].settings.keys() & {
        "refuse",
        "wild",
        "no-win",
        "answers",
    }
    return several(earlier, later) if is_clear and not may_end_in_a_card else None


def and_another_phrase(earlier: Statements, wording: str, trigger: Trigger) -> Statements | None:
    """As in "say hello on a king and goodbye on a queen"."""
    if re.match(r"(not|no|never|dont|doesnt|isnt|cant|only|same|also)\b", wording):
        return None  # it is more likely about the rule than a phrase
    return (
        _likewise(earlier, trigger, say=wording)
        if "say" in earlier[-1].effects[-1].settings
        else None
    )


def and_another_time(earlier: Statements, times: Amount, trigger: Trigger) -> Statements | None:
    """As in "knock once for red and twice for black"."""
    counted = dict.fromkeys(earlier[-1].effects[-1].settings.keys() & {"knock", "slap"}, times)
    return _likewise(earlier, trigger, **counted) if counted else None


def and_cancelled_by(earlier: Statements, trigger: Trigger) -> Statements | None:
    """As in "black jacks draw five, and a red jack cancels it"."""
    draws = any("draw" in effect.settings for effect in earlier[-1].effects)
    later = bans.cancels_any(after(earlier[-1].trigger.card, trigger)) if draws else None
    return (*earlier, later) if later else None


def for_the_chosen_rank(earlier: Statements, effects: Effects) -> Statements | None:
    has_chosen = earlier[-1].effects[-1].settings.get("choose") == "rank"
    later = statement(the_card(cards.CONSTANTS["chosen_rank"]), effects)
    return (*earlier, later) if later and has_chosen else None


def bans_the_chosen_rank(earlier: Statements) -> Statements | None:
    return for_the_chosen_rank(earlier, (does(refuse=True),))


def until_chosen_again(earlier: Statements, kind: Kind) -> Statements | None:
    """A choice lasts until the next one in any case."""
    has_chosen = any("choose" in effect.settings for effect in earlier[0].effects)
    return earlier if has_chosen and earlier[0].trigger.tests == kind.tests else None


def restated(earlier: Statements) -> Statements | None:
    is_a_ban = earlier[-1].effects[-1].settings.keys() & {"refuse", "no-win", "forbid", "next-card"}
    ends_the_turn = earlier[-1].effects[-1].settings.get("turn-draw") == "ends-turn"
    return earlier if is_a_ban or ends_the_turn else None


def nothing_is_drawn(earlier: Statements) -> Statements | None:
    """As in "an eight blocks a two, so you do not pick up"."""
    return earlier if "answers" in earlier[-1].effects[-1].settings else None


def for_good(earlier: Statements) -> Statements | None:
    """Some rules hold for the whole game in any case. Others would begin with their card."""
    last = earlier[-1]
    is_lasting = last.effects[-1].settings.keys() & {"counts-as", "counts-as-suit"}
    return earlier if is_lasting or last.trigger.on == "table" else None


def in_its_place(earlier: Statements) -> Statements | None:
    """As in "kings reverse, but black kings skip instead"."""
    if len(earlier) < 2 or not set(earlier[-2].trigger.tests) < set(earlier[-1].trigger.tests):
        return None
    *others, usual, special = earlier
    narrower = unless(usual, special.trigger)
    return (*others, narrower, special) if narrower else None


def with_an_example(earlier: Statements, *_cards: Word) -> Statements | None:
    """As in "colours must alternate, red black red"."""
    last = earlier[-1]
    return earlier if "refuse" in last.effects[-1].settings and not last.trigger.card else None


def at_either_moment(first: Trigger, second: Trigger, effects: Effects) -> Statements | None:
    """As in "knock on a seven or when you draw", which no one condition can tell."""
    one, other = statement(first, effects), statement(second, effects)
    return (one, other) if one and other and first.on != second.on else None


def on_a_draw_or_else(first: Trigger, second: Trigger, effects: Effects) -> Reading | None:
    """As in "knock when you draw or get a penalty"."""
    doubt = "I cannot tell if the penalty sets the rule off, or is what failing costs."
    fits = first.on == "draw" and second.on == "penalty"
    return Reading(at_either_moment(first, second, effects), doubt=doubt) if fits else None


def otherwise(usual: Statement, effects: Effects) -> Statements | None:
    if not (denied := usual.proviso or usual.trigger.test):
        return None
    is_a_price = effects[0].settings.keys() & {"draw", "penalise"} and not effects[1:]
    if is_a_price and usual.effects[-1].settings.keys() & DUTIES:
        return None  # as in "knock, otherwise draw two"
    kept = [test for test in usual.trigger.tests if usual.proviso and test not in denied]
    other = statement(replace(usual.trigger, tests=(*kept, negation(denied))), effects)
    return (usual, other) if other else None


def otherwise_say(usual: Statement, wording: str) -> Statements | None:
    last = usual.effects[-1]
    is_a_phrase = "say" in last.settings
    return otherwise(usual, (replace(last, settings={"say": wording}),)) if is_a_phrase else None


def or_else_say(usual: Statement, wording: str, condition: Trigger) -> Statements | None:
    """As in "say north, or south if play is clockwise"."""
    if len(usual.effects) > 1 or "say" not in usual.effects[0].settings:
        return None
    return _instead(usual, usual.effects[0].having(say=wording), condition)


def or_so_often(usual: Statement, times: int, condition: Trigger) -> Statements | None:
    """As in "on a heart knock, twice if it is a face card"."""
    duty, *others = usual.effects
    if "say" in duty.settings:
        again = duties.say_repeatedly(duty.settings["say"], times)
    else:
        again = does(**dict.fromkeys(duty.settings.keys() & {"knock", "slap"}, times))
    fits = again and again.settings and not (others or usual.proviso)
    return _instead(usual, duty.having(**again.settings), condition) if again and fits else None


def _instead(usual: Statement, effect: Effect, condition: Trigger) -> Statements | None:
    other = replace(usual, effects=(effect,))
    first, second = unless(usual, condition), only_if(other, condition)
    return (first, second) if first and second else None


def mode(start: Trigger, body: Statement, end: Trigger | None = None) -> Statements | None:
    """The body holds from the card after `start`. With no `end`, it holds for the round."""
    if {start.on, end.on if end else "play"} != {"play"} or not start.tests:
        return None
    name = name_of_a_value("mode", start.test)
    is_on = f"memory('{name}')"
    if end and end.test in ("", start.test):  # "until the next one"
        switches = [Statement(start, (does(remember={name: negation(is_on)}),))]
        end = start
    else:
        settings = ((start, 1), (end, 0))
        switches = [Statement(one, (does(remember={name: on}),)) for one, on in settings if one]
    # "Everyone must say it" means each player in their turn.
    own = tuple(replace(e, who=None) if e.who == "everyone" else e for e in body.effects)
    is_on_a_card = body.trigger.on == "play" and not own[0].settings.keys() & _SPEECH_BANS
    lasting = when(is_on, *([negation(end.test)] if end and is_on_a_card else []))
    during = only_if(replace(body, effects=own), lasting)
    return (during, *switches) if during else None


def at_a_cost(earlier: Statements, price: Amount) -> Statements | None:
    priced = tuple(
        replace(one, effects=duties.costing(one.effects, price) or one.effects) for one in earlier
    )
    return priced if priced != earlier else None


def priced_ban(earlier: Statements, price: Amount) -> Statements | None:
    """As in "no jack on a jack, take two cards"."""
    return at_a_cost(earlier, price) if earlier[-1].effects[-1].settings.keys() & BANS else None


def and_also(earlier: Statements, effects: Effects) -> Statements | None:
    """As in "name your spades and knock". What follows a ban is about something else."""
    *others, last = earlier
    is_a_ban = last.effects[-1].settings.keys() & {"remember", *BANS}
    joined = None if is_a_ban or not last.trigger.card else more_effects(last.effects, effects[0])
    longer = joined and statement(last.trigger, (*joined, *effects[1:]))
    return (*others, longer) if longer else None


def and_more_words(earlier: Statements, more: str, *ranks: Kind) -> Reading | None:
    """As in "say have a nice day on a seven, and add a very for each seven"."""
    *others, last = earlier
    if len(last.effects) > 1 or "say" not in last.effects[0].settings:
        return None
    read = duties.say_with_more(last.effects[0].settings["say"], more, *ranks)
    longer = read and statement(last.trigger, (read.meaning,))
    return replace(read, meaning=(*others, longer)) if read and longer else None


def and_so_do(earlier: Statements, kind: Kind) -> Statements | None:
    last = earlier[-1]
    is_on_a_card = last.trigger.card and last.trigger.tests == last.trigger.card.tests
    kind = cards.filled_in(kind, last.trigger.card)
    alike = statement(the_card(kind), last.effects) if is_on_a_card and kind.tests else None
    return (*earlier, alike) if alike else None
