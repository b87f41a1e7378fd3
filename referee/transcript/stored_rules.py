"""The rules on a journal's line. Every round repeats them, so each is checked only once."""

import hashlib
import json
from dataclasses import dataclass
from functools import lru_cache

from referee.rules.ruleset import Ruleset, make_rule
from referee.rules.schema import Customs, Rule
from referee.transcript.records import Record


@dataclass(frozen=True)
class StoredRules:
    ruleset: Ruleset
    identities: dict[str, str]  # by the rule's name


def identity(rule: Rule) -> str:
    """A hash of what the rule does. Names will not serve: each evening has its own secret-1."""
    data = {key: value for key, value in rule.as_data().items() if key != "about"}
    return hashlib.sha256(json.dumps(data, sort_keys=True).encode()).hexdigest()[:16]


def read_rules(data: Record) -> StoredRules:
    return _rules_from_json(json.dumps(data))


@lru_cache(maxsize=64)
def _rules_from_json(text: str) -> StoredRules:
    data, rules, identities = json.loads(text), {}, {}
    for name, rule in data["rules"].items():
        rules[name], identities[name] = _rule_from_json(json.dumps(rule))
    return StoredRules(Ruleset(Customs.model_validate(data["customs"]), rules), identities)


@lru_cache(maxsize=1024)
def _rule_from_json(text: str) -> tuple[Rule, str]:
    rule = make_rule(json.loads(text))
    return rule, identity(rule)
