"""Makes a rule of a form that has been filled in."""

import ast
import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

from referee.domain.words import rule_id, to_words
from referee.errors import RefereeError
from referee.rules.builder import syntax
from referee.rules.builder.choices import (
    TYPED,
    choice_named,
    choices_of,
    detail_settings,
    is_a_fragment,
)
from referee.rules.builder.forms import Part, Parts, Statement
from referee.rules.builder.wording import form_in_words, in_words
from referee.rules.expression import parse_expression
from referee.rules.ruleset import make_rule
from referee.rules.schema import LONGEST_ABOUT, Rule, moments_for
from referee.storage.files import straighten

Data = dict[str, Any]  # a clause, as a rule file has it
LARGEST_COUNT = 60
_COUNTS = {"knock", "slap", "skip", "draw", "gift", "cards", "caught-cards", "clock"}
_BANS = ("forbid", "forbid-all-but", "unless")  # in these, words with commas are a list
_MAY_BE_AIMED_AT_THE_NEXT = {"gift", "miss-turn", "give-card", "swap-card"}


def rule_of(form: Sequence[Statement]) -> Rule:
    clauses = [clause for statement in form for clause in _clauses(statement)]
    # A rule is listed and compared by its first clause, so that should be one that is judged.
    first, *others = sorted(clauses, key=lambda clause: clause["on"] == "called")
    whole = {name: one.pop(name) for one in clauses for name in ("about", "group") if name in one}
    if "about" not in whole and any(clause["on"] == "called" for clause in clauses):
        raise RefereeError("Say what the players are to judge. Add that to what happens.")
    about = whole.get("about") or form_in_words(form)
    return make_rule(first | whole | {"about": about[:LONGEST_ABOUT], "also": others})


def fitting_moments(settings: Sequence[str]) -> list[str]:
    """The moments at which an effect with these settings can happen."""
    moments = [ast.literal_eval(choice.code["on"]) for choice in choices_of("moment").values()]
    if "about" in settings:
        return ["called"]
    needs = [fitting for name in settings if (fitting := moments_for(name))]
    unfit = () if needs else ("table",) if "eliminate" in settings else ("table", "called")
    usual = [on for on in moments if on not in unfit]
    return [on for on in dict.fromkeys(usual) if all(on in fitting for fitting in needs)]


def _clauses(statement: Statement) -> list[Data]:
    moment, clauses = _settings("moment", statement.moment[0]), list[Data]()
    tests = [moment.get("when"), *(_code("test", test) for test in statement.tests)]
    for part in statement.effects:
        effect = _settings("effect", part)
        given = [name for name, value in effect.items() if value is not None]
        if moment["on"] not in fitting_moments(given):
            raise RefereeError(
                f"“{in_words('effect', part)}” does not go with “when "
                f"{in_words('moment', statement.moment[0])}”. Change one of them."
            )
        _place(
            effect | {"on": moment["on"], "when": _all_of([*tests, effect.get("when")])}, clauses
        )
    return list(map(_as_written, clauses))


def _all_of(tests: Sequence[str | None]) -> str:
    trees = (one for test in tests if test for one in syntax.conjuncts(syntax.parsed(test)))
    kept = dict.fromkeys(text for text in map(ast.unparse, trees) if text != "true")
    return syntax.as_expression(syntax.parsed(f"all([{', '.join(kept)}])")) if kept else ""


def _place(effect: Data, clauses: list[Data]) -> None:
    """Effects share a clause where they can, so that a phrase sees what has just been counted."""
    shared = {"on", "when", "who", *_all_detail_settings()}
    for clause in clauses:
        if all(name in shared and clause[name] == effect[name] for name in clause.keys() & effect):
            with suppress(RefereeError):  # such as a refusal with another effect
                make_rule(_as_written(clause | effect))
                clause |= effect
                return
    clauses.append(effect)


def _all_detail_settings() -> Iterator[str]:
    return (name for effect in choices_of("effect").values() for name in detail_settings(effect))


def _as_written(clause: Data) -> Data:
    data = {name: value for name, value in clause.items() if value is not None}
    if data.get("who") == "self" and not data.keys() & _MAY_BE_AIMED_AT_THE_NEXT:
        del data["who"]
    return data


def _settings(kind: str, part: Part | None) -> Data:
    """A detail that was not given is None, since it must not be taken from another effect."""
    part = _filled(part)
    choice = choice_named(kind, part.choice)
    fills, settings = _fills(kind, part), Data.fromkeys(detail_settings(choice))
    for name, code in choice.code.items():
        settings[name] = syntax.as_value(name, syntax.parsed(code.format(*fills)))
    for name in settings.keys() & _COUNTS:
        _check_count(name, settings[name])
    for name in _BANS:
        if (words := settings.get(name)) and "{" not in words:
            settings[name] = " | ".join(filter(None, map(str.strip, words.split(","))))
    for slot, details in zip(choice.slots, part.slots, strict=True):
        for detail in details if slot.is_optional else ():
            settings |= _settings(slot.kind, detail)
    return settings


def _check_count(setting: str, value: object) -> None:
    least = 0 if setting == "cards" else 1  # a slip may be free
    if isinstance(value, int | float) and value not in range(least, LARGEST_COUNT + 1):
        raise RefereeError(f"{value} will not do. Type a whole number, {least} to {LARGEST_COUNT}.")


def _code(kind: str, part: Part | None) -> str:
    part = _filled(part)
    if kind in TYPED:
        return _typed(kind, part.text)
    code = choice_named(kind, part.choice).code[""].format(*_fills(kind, part))
    return code if is_a_fragment(kind) else f"({code})"


def _fills(kind: str, part: Part) -> list[str]:
    slots = choice_named(kind, part.choice).slots
    lengths = zip(slots, map(len, part.slots), strict=False)
    if len(slots) != len(part.slots) or any(n > 1 and not slot.is_a_list for slot, n in lengths):
        raise _unfinished()
    return [
        "" if slot.is_optional else _listed(slot.kind, parts)
        for slot, parts in zip(slots, part.slots, strict=True)
    ]


def _listed(kind: str, parts: Parts) -> str:
    return ", ".join(_code(kind, part) for part in parts or [None])


def _typed(kind: str, text: str) -> str:
    if kind == "written":
        return ast.unparse(parse_expression(text))
    if kind == "count":
        return str(_number(text))
    if not to_words(text):
        raise RefereeError(f"“{text}” has no words in it. Type some.")
    words = syntax.plain_words(straighten(text))
    return repr(rule_id(words) if kind == "name" else words)


def _number(text: str) -> float:
    with suppress(ValueError):
        if math.isfinite(number := float(text.replace(",", "."))):
            return int(number) if number.is_integer() else number
    raise RefereeError(f"“{text}” is not a number. Type one in digits, such as 3.")


def _filled(part: Part | None) -> Part:
    if part is None:
        raise _unfinished()
    return part


def _unfinished() -> RefereeError:
    return RefereeError("The rule still has a gap. Tap it, and choose what goes there.")
