"""The names under which a rule remembers. All rules share one memory, so each needs its own."""

import re
import zlib
from collections.abc import Callable
from typing import Any

from referee.rules.ruleset import make_rule
from referee.rules.schema import Rule

_MARK = re.compile(r"-[0-9a-f]{8}$")
_READ = re.compile(r"""memory\(\s*(['"])(.*?)\1\s*\)""")


def with_own_names(rule: Rule, rule_name: str) -> Rule:
    """Two players may each keep a "total", and neither may change or read the other's."""
    mark = f"{zlib.crc32(rule_name.encode()):08x}"
    return _renamed(with_plain_names(rule), lambda name: f"{name}-{mark}")


def with_plain_names(rule: Rule) -> Rule:
    plain: dict[str, str] = {}
    for name in _names(rule):
        stem = _MARK.sub("", name)
        plain[name] = f"{stem}-{len(plain) + 1}" if stem in plain.values() else stem
    return _renamed(rule, plain.__getitem__)


def _names(rule: Rule) -> list[str]:
    return list(dict.fromkeys(name for clause in (rule, *rule.also) for name in clause.remember))


def _renamed(rule: Rule, new_name: Callable[[str], str]) -> Rule:
    names = {name: new_name(name) for name in _names(rule)}

    def changed(value: Any, setting: str = "") -> Any:
        if isinstance(value, dict):
            keys = names if setting == "remember" else {}
            return {keys.get(key, key): changed(one, key) for key, one in value.items()}
        if isinstance(value, list | tuple):
            return list(map(changed, value))
        if isinstance(value, str):
            return _READ.sub(lambda read: f"memory('{names.get(read[2], read[2])}')", value)
        return value

    return make_rule(changed(rule.as_data())) if names else rule
