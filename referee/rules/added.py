"""Rules that a table adds to its ruleset: who added each, and how it takes its place."""

import datetime
from collections.abc import Collection, Mapping
from typing import Annotated

from pydantic import Field

from referee.errors import RefereeError
from referee.rules import loader
from referee.rules.overlaps import superseded_by
from referee.rules.ruleset import Ruleset, identity
from referee.rules.schema import MOST_RULES, Name, Rule
from referee.storage.toml_files import TomlTable

# Authors who are not players. No player's name has a space in it.
THE_TABLE, THE_REFEREE = "the table", "the referee"


class Credit(TomlTable):
    """The record of one added rule. Its number names it without giving it away."""

    number: Annotated[int, Field(ge=1, le=99_999)]
    author: Annotated[str, Field(min_length=1, max_length=30)]
    date: datetime.date
    # The ruleset's own rules that made way for it, and that return if it is removed.
    replaced: dict[Name, Rule] = Field(default={}, max_length=MOST_RULES)

    @property
    def label(self) -> str:
        return f"rule {self.number}, by {self.author}"


def with_added(
    ruleset: Ruleset, name: str, rule: Rule, credits: Mapping[str, Credit]
) -> tuple[Ruleset, dict[str, Rule]]:
    """The ruleset with this rule, and the rules that it replaced.

    It replaces no added rule, and none makes it fail, or its author would learn of that rule.
    """
    if any(rule.group == old.group for n, old in ruleset.rules.items() if n in credits):
        rule = rule.model_copy(update={"group": ""})
    own = _without(ruleset, credits)
    changed = loader.defining(own, name, rule)
    same = (old for old, one in own.identities.items() if one == identity(rule) and old != name)
    if not is_shipped(name) and (old := next(same, None) or superseded_by(own, rule)):
        changed = _without(changed, [old])
    gone = {old: one for old, one in own.rules.items() if old == name or old not in changed.rules}
    kept = _without(ruleset, gone).rules
    if len(rules := {**kept, **_without(changed, kept).rules}) > MOST_RULES:
        raise RefereeError(f"A ruleset holds at most {MOST_RULES} rules. Drop some first.")
    return Ruleset(ruleset.customs, rules), gone


def without_added(ruleset: Ruleset, name: str, credit: Credit) -> Ruleset:
    ruleset = loader.without_rule(ruleset, name)
    groups = {rule.group for rule in ruleset.rules.values() if rule.group and not rule.fallback}
    for old_name, old in credit.replaced.items():
        if old.group not in groups:  # or it would replace a later rule in its turn
            ruleset = ruleset.adding(old_name, old)
    return ruleset


def is_shipped(name: str) -> bool:
    """A stored group may have an added rule under a shipped rule's id."""
    return name in loader.catalogue()


def numbered(number: int, credits: Mapping[str, Credit]) -> str:
    """The id of the added rule with this number."""
    for name, credit in credits.items():
        if credit.number == number:
            return name
    numbers = ", ".join(str(credit.number) for credit in credits.values())
    remedy = f"Use one of: {numbers}." if credits else "No rule has been added."
    raise RefereeError(f"There is no rule {number}. {remedy}")


def listing(credits: Mapping[str, Credit], revealed: Ruleset | None = None) -> str:
    """A line for each added rule, which says what the rule is only if the ruleset is given."""
    lines = []
    for name, credit in credits.items():
        words = f": {revealed.rules[name].about or name}" if revealed else ""
        lines.append(f"Rule {credit.number}, by {credit.author}, {credit.date}{words}")
    return "\n".join(lines) or "No rule has been added."


def _without(ruleset: Ruleset, names: Collection[str]) -> Ruleset:
    kept = {name: rule for name, rule in ruleset.rules.items() if name not in names}
    return Ruleset(ruleset.customs, kept)
