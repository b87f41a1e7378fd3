"""Real groups' house rules, each as a sentence with the rule that it means."""

import json
import tomllib

from referee.rules.ruleset import make_rule
from tests.support.helpers import ROOT

REFERENCE_RULES = {
    row["sentence"]: make_rule(tomllib.loads(row["toml"]))
    for file in sorted((ROOT / "tests/rules/house_rules").glob("*.jsonl"))
    for row in map(json.loads, file.read_text(encoding="utf-8").splitlines())
}
