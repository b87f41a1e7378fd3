"""Fills the builder in from a rule, or from as much of one as a sentence gave."""

import ast
import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from referee.rules.builder import syntax
from referee.rules.builder.choices import choice_named, choices_of
from referee.rules.builder.forms import Part, Parts, Statement
from referee.rules.builder.matching import Trees, fit, part_or_as_written, patterns_of
from referee.rules.memories import with_plain_names
from referee.rules.schema import Rule, moments_for

Data = Mapping[str, Any]  # a clause, as a rule file has it
_NOT_OF_AN_EFFECT = {"on", "when", "also", "about", "group", "number", "adds", "words", "fallback"}


def form_of(rule: Rule) -> list[Statement]:
    data = with_plain_names(rule).as_data()
    clauses = [{"on": "play", "when": "true"} | one for one in (data, *data.get("also", ()))]
    for clause in clauses:
        if clause["on"] == "called":
            clause["about"] = rule.about or clause.get("reason", "")
        for name in clause.keys() & {"when", "play-on", "clock"} if rule.number else ():
            clause[name] = re.sub(r"\bnumber\b", f"{rule.number:g}", str(clause[name]))
    return form_of_clauses(clauses)


def form_of_clauses(clauses: Iterable[Data]) -> list[Statement]:
    """Whatever a clause lacks is a gap. Clauses with one trigger make one statement."""
    statements: dict[tuple[str, str | None], Statement] = {}
    for clause in clauses:
        on = clause.get("on") or next((m[0] for m in map(moments_for, clause) if m), "play")
        when = clause.get("when", "true" if on != "play" else None)
        trigger = Statement.model_construct(moment=_moment(on), tests=_tests(when), effects=[])
        statements.setdefault((on, when), trigger).effects.extend(effects_of({**clause, "on": on}))
    for statement in statements.values():
        statement.effects = statement.effects or [None]
    return list(statements.values())


def effects_of(clause: Data) -> Iterator[Part]:
    settings = {name: one for name, one in clause.items() if name not in _NOT_OF_AN_EFFECT}
    settings |= {"about": clause.get("about", "")} if clause["on"] == "called" else {}
    settings |= {"group": "draw"} if "turn-draw" in settings else {}
    who = settings.pop("who", "player")
    for pair in settings.pop("remember", {}).items():
        yield from parts_for("effect", {"remember": syntax.as_tree("remember", pair)})
    trees = {name: syntax.as_tree(name, value) for name, value in settings.items()}
    if who == "chosen" and settings.get("choose") == "player":  # who is chosen does not choose
        yield from parts_for("effect", {"who": ast.Constant("self"), "choose": trees.pop("choose")})
    # Where a rule file names nobody, these fall on the next player.
    aimed = {"give-card", "swap-card", *(("gift", "miss-turn") if clause["on"] == "play" else ())}
    for names, usual in ((trees.keys() - aimed, "self"), (trees.keys() & aimed, "next")):
        target = ast.Constant(usual if who == "player" else who)
        yield from parts_for("effect", {name: trees[name] for name in names} | {"who": target})


def parts_for(kind: str, trees: Trees) -> list[Part]:
    """Each setting goes to one choice. Only `who` and the details are shared among effects."""
    left, parts = dict(trees), []
    for pattern in patterns_of(kind):
        if part := fit(pattern, left):
            left = {n: one for n, one in left.items() if n == "who" or n not in pattern.trees}
            parts.append(part)
    for part in parts:
        for place, slot in enumerate(choice_named(kind, part.choice).slots):
            if slot.is_optional:
                part.slots[place] = [*parts_for(slot.kind, left)]
    return sorted(parts, key=lambda part: list(choices_of(kind)).index(part.choice))


def _moment(on: str) -> Parts:
    return [*parts_for("moment", {"on": ast.Constant(on)})]


def _tests(when: str | None) -> Parts:
    if when is None:
        return [None]
    tests = syntax.conjuncts(syntax.as_tree("when", when or "true"))
    return [part for test in tests for part in part_or_as_written("test", test)]
