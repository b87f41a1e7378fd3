"""Turns a trigger and its effects into the clauses of a rule. None means that they do not fit."""

import re
import zlib
from collections.abc import Iterator, Sequence
from typing import Any

from referee.rules.sentences.comparisons import LAST_OF_A_RANK
from referee.rules.sentences.conditions import all_of, can_go_deeper, deeper, negation
from referee.rules.sentences.effects import EARLIEST, LENGTH_OF_THE_RUN, TO_BE_CHOSEN, Effect
from referee.rules.sentences.phrases import RUNNING_COUNT, RUNNING_TOTAL
from referee.rules.sentences.triggers import GOING_OUT, Trigger
from referee.rules.situation import RANK_NAMES

Clause = dict[str, Any]

TIME_AFTER_A_PENALTY = 6  # seconds
_DUTIES = {"say", "say-anything", "knock", "slap"}
# These may be asked of, or done to, any player. All else is about the card or the table.
_PERSONAL = _DUTIES | {"gift", "give-card", "swap-card", "penalise", "eliminate", "choose"}
_BEFORE_IT_LANDS = {"refuse", "wild", "jump-in", "together"}  # when the card is still in the hand
_OF_SOME_CARDS = {"counts-as", "counts-as-suit", "refuse", "no-win"}  # nonsense for every card
_MUST_AGREE = ("on", "when", "who", "window", "cards", "takes-pile")


def clauses_of(trigger: Trigger, effects: Sequence[Effect]) -> list[Clause] | None:
    clauses: list[Clause] = []
    for effect in effects:
        if (clause := _clause(trigger, effect)) is None:
            return None
        if fitting := next((other for other in clauses if _can_merge(other, clause)), None):
            fitting |= clause
        else:
            clauses.append(clause)
    return clauses if all(map(_settle_draws, clauses)) else None


def remembering_last_cards(clauses: list[Clause]) -> Iterator[Clause]:
    """The clauses that "the last king" needs."""
    for rank in RANK_NAMES:
        if any(LAST_OF_A_RANK.format(rank) in str(one) for c in clauses for one in c.values()):
            yield {"when": f"card.rank == '{rank}'", "remember": {f"last-{rank}": "card"}}


def name_of_a_value(kind: str, test: str) -> str:
    """Rules with other triggers must not share it."""
    return f"{kind}-{zlib.crc32(test.encode()):08x}"


def _clause(trigger: Trigger, effect: Effect) -> Clause | None:
    settings, test = dict(effect.settings), trigger.test
    if reason := settings.get("called"):
        return {"on": "called", "reason": reason}
    if required := settings.get("next-card"):
        when = all_of([deeper(test), negation(required)])
        fits = trigger.on == "play" and can_go_deeper(test)
        return {"on": "play", "when": when, "refuse": True} if fits else None
    if "turn-draw" in settings:
        return (
            {"on": "table", "group": "draw", **settings} if trigger == Trigger(on="draw") else None
        )
    if "forbid" in settings or "forbid-all-but" in settings:
        return _ban(trigger, settings)
    if (aimed := _aimed(trigger, settings, effect.who)) is None:
        return None
    if settings.keys() & _BEFORE_IT_LANDS:
        test = test.replace(GOING_OUT, "hand == 1")
    if settings.keys() & _OF_SOME_CARDS and not test:
        return None
    if "together" in settings and "beneath" not in test:
        test = all_of([test, deeper(test)])
    if "no-win" in settings:
        test = all_of([GOING_OUT, test])
    if "eliminate" in settings:
        test = re.sub(r"^hand == (?!0)", "hand >= ", test)  # a hand can grow by several at once
    if trigger.on == "penalty" and settings.keys() & _DUTIES:
        aimed.setdefault("window", [EARLIEST, TIME_AFTER_A_PENALTY])
    return {"on": _moment(trigger, aimed), "when": test, **_counting(test, aimed)}


def _ban(trigger: Trigger, settings: Clause) -> Clause | None:
    """It holds while the trigger's card is on top."""
    if trigger.on not in ("play", "table"):
        return None
    if "forbid" in settings:
        return {"on": "speech", "when": trigger.test, **settings}
    when = all_of([trigger.test, "not excused"])
    return {"on": "speech", "when": when, "offence": "talking", **settings}


def _moment(trigger: Trigger, settings: Clause) -> str:
    """A rule on the size of a hand looks once at a whole play, however many cards it has."""
    is_about_the_hand = trigger.tests and all(re.match(r"hand\b", one) for one in trigger.tests)
    if trigger.on == "play" and is_about_the_hand:
        if "eliminate" in settings:
            return "count"
        if settings.keys() & _DUTIES:
            return "play-done"
    return "turn" if trigger.on in ("table", "move") and "clock" in settings else trigger.on


def _aimed(trigger: Trigger, settings: Clause, who: str | None) -> Clause | None:
    """What "draws two" or "misses a turn" comes to depends on who does."""
    is_on_a_play = trigger.on == "play"
    if who is None and "draw" in settings and (trigger.has_a_subject or not is_on_a_play):
        who = "player"
    falls_on_the_next = is_on_a_play and who in (None, "next")
    if "draw" in settings and not falls_on_the_next:
        settings["gift"] = settings.pop("draw")
    if "skip" in settings and not falls_on_the_next:
        if settings.pop("skip") != 1 or who in ("everyone", "others"):
            return None
        settings["miss-turn"] = True
    if "pass-card" in settings and who == "player":
        return {"give-card": True, "who": settings["pass-card"]}
    if settings.keys() & {"gift", "miss-turn"} and who == "player":
        return settings | {"who": "self"} if is_on_a_play else settings
    if who in (None, "player") or not settings.keys() & {*_PERSONAL, "miss-turn"}:
        return settings
    if who == TO_BE_CHOSEN:
        return None if "choose" in settings else settings | {"choose": "player", "who": "chosen"}
    return settings | {"who": who}


def _counting(test: str, settings: Clause) -> Clause:
    """Fills in the numbers that depend on the trigger."""
    for name in ("knock", "slap"):
        if settings.get(name) == LENGTH_OF_THE_RUN:
            settings[name] = f"streak({test})"
    for kind, source, step in (("total", RUNNING_TOTAL, "card.value"), ("count", RUNNING_COUNT, 1)):
        if source in settings.get("say", ""):
            name = name_of_a_value(kind, test)
            settings["say"] = settings["say"].replace(source, f"memory('{name}')")
            settings["remember"] = {name: f"memory('{name}') + {step}"}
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
