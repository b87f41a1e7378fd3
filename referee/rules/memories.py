"""The names under which a rule remembers and marks. All rules share them, so each needs its own.

Two players may each keep a "total", mark somebody "it", or ask for a rank. Neither rule may change
or read the other's, so an added rule's names end in a hash of its id.
"""

import re
import zlib
from collections.abc import Callable
from typing import Any

from referee.rules.ruleset import make_rule
from referee.rules.schema import Rule

CHOICES = ("rank", "player")  # the engine keeps the latest of each, whichever rule asked for it
_HASH = re.compile(r"-[0-9a-f]{8}$")
_IN_AN_EXPRESSION = re.compile(
    r"""(?<=memory\()\s*['"]([^'"]*)['"]\s*(?=\))|['"]([^'"]*)['"](?=\s+(?:not\s+)?in\s+marks\b)"""
)


def with_own_names(rule: Rule, rule_name: str) -> Rule:
    """A choice that it asks for is copied to a name of its own as soon as it is made."""
    plain, ending = with_plain_names(rule), f"{zlib.crc32(rule_name.encode()):08x}"
    asked = {clause.choose for clause in (plain, *plain.also)}
    shared = set(CHOICES) - asked
    names = {name: f"{name}-{ending}" for name in _names(plain) if name not in shared}
    data = _renamed(plain.as_data(), names)
    for clause in _clauses(data):
        if (kind := clause.get("choose")) in names:
            clause.setdefault("remember", {})[names[kind]] = f"memory('{kind}')"
    return make_rule(data) if names else rule


def with_plain_names(rule: Rule) -> Rule:
    names: dict[str, str] = {}
    for name in (name for name in _names(rule) if _HASH.search(name)):
        stem = _HASH.sub("", name)
        names[name] = f"{stem}-{len(names) + 1}" if stem in names.values() else stem
    data = _renamed(rule.as_data(), names)
    for clause in _clauses(data):
        clause.get("remember", {}).pop(clause.get("choose"), None)
    return make_rule(data) if names else rule


def _clauses(data: dict[str, Any]) -> list[dict[str, Any]]:
    return [data, *data.get("also", ())]


def _names(rule: Rule) -> list[str]:
    found: list[str] = []

    def note(name: str) -> str:
        found.append(name)
        return name

    _each_name(rule.as_data(), note)
    return list(dict.fromkeys(found))


def _renamed(data: dict[str, Any], names: dict[str, str]) -> dict[str, Any]:
    renamed: dict[str, Any] = _each_name(data, lambda name: names.get(name, name))
    return renamed


def _each_name(value: Any, change: Callable[[str], str], setting: str = "") -> Any:
    if setting == "remember":
        return {change(name): _each_name(one, change) for name, one in value.items()}
    if isinstance(value, dict):
        return {key: _each_name(one, change, key) for key, one in value.items()}
    if isinstance(value, list | tuple):
        return [_each_name(one, change) for one in value]
    if not isinstance(value, str) or setting == "about":
        return value
    if setting in ("mark", "unmark"):
        return change(value)
    return _IN_AN_EXPRESSION.sub(lambda found: repr(change(found[1] or found[2] or "")), value)
