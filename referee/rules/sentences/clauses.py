"""Turns a trigger and its effects into the clauses of a rule. None means that they do not fit."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain

from referee.rules.sentences import remembering
from referee.rules.sentences.conditions import (
    a_card_earlier,
    all_of,
    breach_of,
    deeper,
    is_about_the_card,
    negation,
    of_the_top_card,
)
from referee.rules.sentences.duties import EARLIEST
from referee.rules.sentences.effects import (
    DUTIES,
    LAST_PLAYER,
    LENGTH_OF_THE_RUN,
    NEIGHBOURS,
    NTH_PLAYER,
    THAT_MANY,
    TO_BE_CHOSEN,
    Effect,
)
from referee.rules.sentences.remembering import Clause
from referee.rules.sentences.triggers import GOING_OUT, HAND_BEFORE_A_DRAW, Trigger, when

TIME_AFTER_A_PENALTY = 6  # seconds
# These may be asked of, or done to, any player.
_PERSONAL = DUTIES | {
    "gift",
    "give-card",
    "swap-card",
    "penalise",
    "eliminate",
    "choose",
    "miss-turn",
}
# All else is about the card or the table, and only some may have a subject other than "you".
_OF_OTHERS = {
    "next": {"draw", "skip", "stack", "clock"},
    "everyone": {"pass-hands", "pass-card", "clock", "reverse", "jump-in", "together"},
    TO_BE_CHOSEN: {"jump-in", "together"},  # "anyone"
}
_BEFORE_IT_LANDS = {"refuse", "wild", "jump-in", "together"}  # when the card is still in the hand
# These are nonsense for every card.
_OF_SOME_CARDS = {"counts-as", "counts-as-suit", "refuse", "no-win", "eliminate", "penalise"}
_OTHER_RANK, _OTHER_SUIT = "card.rank != beneath.rank", "card.suit != beneath.suit"
_MUST_AGREE = ("on", "when", "who", "window", "cards", "takes-pile")


def clauses_of(trigger: Trigger, effects: Sequence[Effect]) -> list[Clause] | None:
    clauses: list[Clause] = []
    for effect in chain.from_iterable(map(_for_each_player, effects)):
        if not all(
            test in trigger.test for kind in effect.takes_for_granted for test in kind.tests
        ):
            return None
        if "call-suit" in effect.settings and trigger.tests == (_OTHER_SUIT,):
            return None  # both are "change the suit"
        is_a_plain_card = trigger.card and trigger.tests == trigger.card.tests
        if effect.is_for_a_fault and is_a_plain_card and not trigger.has_a_subject:
            return None
        is_on_the_next_card = effect.settings.keys() & {"next-card", "next-card-is-wild"}
        new = (
            _on_the_next_card(trigger, effect)
            if is_on_the_next_card
            else [_clause(trigger, effect), *_where_it_is_not_wild(trigger, effect)]
        )
        for clause in new:
            if clause is None:
                return None
            if fitting := next((other for other in clauses if _can_merge(other, clause)), None):
                fitting |= clause
            else:
                clauses.append(clause)
    return clauses if all(map(_settle_draws, clauses)) else None


def _for_each_player(effect: Effect) -> list[Effect]:
    sides = ("left", "right") if effect.who == NEIGHBOURS else (effect.who,)
    return [replace(effect, who=side) for side in sides]


def _clause(trigger: Trigger, effect: Effect) -> Clause | None:
    settings, test = dict(effect.settings), all_of([*trigger.tests, *effect.tests])
    settings.pop("never-on", "")
    if reason := settings.pop("called", ""):
        return {"on": "called", "reason": reason, **settings}
    if "turn-draw" in settings:
        fits = trigger.on == "draw" and not test
        return {"on": "table", "group": "draw", **settings} if fits else None
    if "forbid" in settings or "forbid-all-but" in settings:
        return _ban(trigger, settings) if effect.who in (None, "everyone", "player") else None
    is_played = trigger.card and (trigger.has_a_subject or trigger.has_beneath)
    if is_played and settings.pop("refuse-a-draw", False):
        settings["answers"] = True  # as in "play a three and you do not pick up"
    if settings.pop("refuse-a-draw", False):
        fits = trigger.on == "play" and bool(test)
        return {"on": "draw", "when": of_the_top_card(test), "refuse": True} if fits else None
    if settings == {"refuse": True} and GOING_OUT in trigger.tests:
        settings = {"does-not-win": True}
    if settings.pop("does-not-win", False):
        if GOING_OUT not in trigger.tests:
            return None
        return {"on": "play", "when": test, "no-win": True, **settings}
    is_own_draw = "draw" in settings and trigger.on == "draw" and effect.who in (None, "player")
    if (settings.pop("in-all", False) or trigger.is_yet_to_draw) and is_own_draw:
        if not isinstance(settings["draw"], int) or settings["draw"] < 2:
            return None
        settings["draw"] -= 1  # the turn's own draw is one of them
    if (aimed := _aimed(trigger, settings, effect.who)) is None:
        return None
    if trigger.on != "play" or "clock" in settings:
        test = of_the_top_card(test)
    if trigger.on != "play" and "{beneath." in aimed.get("say", ""):
        aimed["say"] = re.sub(r"\{.*?\}", lambda part: of_the_top_card(part[0]), aimed["say"])
    if settings.keys() & _BEFORE_IT_LANDS:
        test = test.replace(GOING_OUT, "hand == 1").replace(HAND_BEFORE_A_DRAW, "hand")
        test = re.sub(r"\bplays\b", "(plays + 1)", test)
    if settings.keys() & _OF_SOME_CARDS and not test and trigger.on == "play":
        return None
    if "refuse" in settings and not test:
        return None
    if "together" in settings and re.search(r"streak\(.*\) >= (?!1\b)", test):
        return None  # the run's second card would be refused before it got so far
    if "together" in settings and test and not is_about_the_card(test):
        return None
    if "together" in settings and "beneath" not in test:
        test = all_of([test, deeper(test)])
    if "no-win" in settings and GOING_OUT not in trigger.tests:
        test = all_of([GOING_OUT, test])
    if "eliminate" in settings:  # a hand can grow by several at once
        test = re.sub(r"^(hand|penalties) == (?!0)", r"\1 >= ", test)
    if trigger.on == "penalty" and settings.keys() & DUTIES:
        aimed.setdefault("window", [EARLIEST, TIME_AFTER_A_PENALTY])
    counted = _counting(test, aimed)
    return counted and {"on": _moment(trigger, aimed), "when": test, **counted}


def _where_it_is_not_wild(trigger: Trigger, effect: Effect) -> list[Clause | None]:
    """A jack matches a jack, so "jacks go on anything but a jack" must be a ban as well."""
    if beneath := effect.settings.get("never-on"):
        return [{"on": "play", "when": all_of([*trigger.tests, beneath]), "refuse": True}]
    if "wild" not in effect.settings or not (trigger.card and "rank" in trigger.card.facets):
        return []
    own = trigger.card.test
    on_its_like = {negation(deeper(own)): deeper(own), _OTHER_RANK: "card.rank == beneath.rank"}
    excepted = (on_its_like[one] for one in (*trigger.tests, *effect.tests) if one in on_its_like)
    return [{"on": "play", "when": all_of([own, test]), "refuse": True} for test in excepted]


def _on_the_next_card(trigger: Trigger, effect: Effect) -> list[Clause | None]:
    """A trigger such as "while a king is on top" is about that card's moment already."""
    if trigger.on == "draw" and not trigger.tests and effect.who in (None, "next"):
        trigger = when("last_move.kind == 'draw'")
    is_a_play = is_about_the_card(trigger.test)
    if trigger.on != "play" or not trigger.tests or effect.who not in (None, "player", "next"):
        return [None]
    if effect.who == ("player" if is_a_play else "next") and trigger.has_a_subject:
        return [None]
    earlier = a_card_earlier(trigger.tests) if is_a_play else trigger.test
    if earlier is None:
        return [None]
    if not (required := effect.settings.get("next-card")):
        return [{"on": "play", "when": all_of([earlier, *effect.tests]), "wild": True}]
    if "memory('rank')" not in required:
        return [{"on": "play", "when": all_of([earlier, negation(required)]), "refuse": True}]
    # A rank that was asked for need not match. The demand lapses once somebody has drawn.
    unmet = all_of([earlier, "last_move.kind == 'play'", breach_of(required)])
    return [
        {"on": "play", "when": unmet, "refuse": True},
        {"on": "play", "when": all_of([earlier, required]), "wild": True},
    ]


def _ban(trigger: Trigger, settings: Clause) -> Clause | None:
    """It holds while the trigger's card is on top."""
    if trigger.on not in ("play", "table"):
        return None
    # "Not an empty hand" would be true of a speaker who is not known.
    test = of_the_top_card(trigger.test).replace(negation(GOING_OUT), "hand > 0")
    if "forbid" in settings:
        return {"on": "speech", "when": test, **settings}
    return {"on": "speech", "when": all_of([test, "not excused"]), "reason": "talking", **settings}


def _moment(trigger: Trigger, settings: Clause) -> str:
    """A rule on the size of a hand looks once at a whole play, however many cards it has."""
    is_about_the_hand = trigger.tests and all(
        re.search(r"\bhand\b", one) and not is_about_the_card(one) for one in trigger.tests
    )
    if trigger.on == "play" and is_about_the_hand:
        if "eliminate" in settings:
            return "count"
        if settings.keys() & DUTIES:
            return "play-done"
    return "turn" if trigger.on in ("table", "move") and "clock" in settings else trigger.on


def _aimed(trigger: Trigger, settings: Clause, who: str | None) -> Clause | None:
    """What "draws two" or "misses a turn" comes to depends on who does."""
    if who == NTH_PLAYER:
        if not re.search(r"streak|beneath|count|last_move", trigger.test):
            return None
        who = "player"
    if who == LAST_PLAYER:
        who = "player" if "streak(" in trigger.test else "previous"
    is_on_a_play = trigger.on == "play"
    is_own = trigger.has_a_subject or not is_on_a_play
    if who is None and is_own and settings.keys() & {"draw", "miss-turn", "gift"}:
        who = "player"
    if is_on_a_play and who in (None, "next"):
        if settings.pop("miss-turn", False):
            settings["skip"] = 1
    elif "draw" in settings:
        settings["gift"] = settings.pop("draw")
    elif "skip" in settings and not (is_on_a_play and who == "player"):
        if settings.pop("skip") != 1:
            return None
        settings["miss-turn"] = True
    if "miss-turn" in settings and who in ("everyone", "others"):
        return None
    if "pass-card" in settings and who == "player":
        return {"give-card": True, "who": settings["pass-card"]}
    if settings.keys() & {"gift", "miss-turn"} and who == "player":
        return settings | {"who": "self"} if is_on_a_play else settings
    if who in (None, "player"):
        return settings
    if not settings.keys() & _PERSONAL:
        return settings if settings.keys() & _OF_OTHERS.get(who or "", set()) else None
    if who == TO_BE_CHOSEN:
        return None if "choose" in settings else settings | {"choose": "player", "who": "chosen"}
    return settings | {"who": who}


def _counting(test: str, settings: Clause) -> Clause | None:
    """Fills in the numbers that depend on the trigger."""
    run = re.search(r"streak\((?:[^()]|\([^()]*\))*\)(?= >= )", test)
    is_one_card = not re.search(r"\b(beneath|pile|hand|streak|count|plays|penalties)\b", test)
    total = remembering.value_for("total", test)
    numbers = {
        LENGTH_OF_THE_RUN: run[0] if run and "beneath" not in run[0] else f"streak({test})",
        THAT_MANY: "card.value" if is_one_card else "",
        remembering.RUNNING_TOTAL: total,
        remembering.SOME_TOTAL: total if is_one_card else "",
        remembering.RUNNING_COUNT: remembering.value_for("count", test),
    }
    for name, value in settings.items():
        for mark, number in numbers.items():
            if isinstance(value, str) and mark in value:
                if not number:
                    return None
                settings[name] = value = value.replace(mark, number)
    return settings


def _can_merge(first: Clause, second: Clause) -> bool:
    shared = first.keys() & second.keys() - {*_MUST_AGREE, "choose", "call-suit", "stack"}
    return not shared and all(first.get(key) == second.get(key) for key in _MUST_AGREE)


def _settle_draws(clause: Clause) -> bool:
    """False if it stacks and has no draw."""
    if "draw" in clause and clause.get("skip") == 1:
        del clause["skip"]  # a forced draw costs the turn already
    if clause.get("stack") and "draw" in clause:
        clause["draw"] = f"{clause['draw']} * stack"
    return "draw" in clause or "stack" not in clause
