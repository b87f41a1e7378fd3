"""The rules on a journal's line. Every round repeats them, so each is checked only once."""

import hashlib
import json
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache

from referee.rules.added import Credit
from referee.rules.ruleset import Ruleset, make_rule
from referee.rules.schema import Customs, Rule
from referee.transcript.known_fields import known_fields, known_rules
from referee.transcript.lines import DAMAGED_LINE_ERRORS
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


def credit_in(record: Record) -> dict[str, Credit]:
    """The rule's id and its credit. Empty for any other record, or a damaged one."""
    if record["type"] == "credit":
        with suppress(*DAMAGED_LINE_ERRORS):
            return {record["rule"]: Credit.model_validate(known_fields(Credit, record["credit"]))}
    return {}


@lru_cache(maxsize=64)
def _rules_from_json(text: str) -> StoredRules:
    data, rules, identities = json.loads(text), {}, {}
    for name, rule in known_rules(data["rules"]).items():
        rules[name], identities[name] = _rule_from_json(json.dumps(rule))
    customs = Customs.model_validate(known_fields(Customs, data["customs"]))
    return StoredRules(Ruleset(customs, rules), identities)


@lru_cache(maxsize=1024)
def _rule_from_json(text: str) -> tuple[Rule, str]:
    rule = make_rule(json.loads(text))
    return rule, identity(rule)
