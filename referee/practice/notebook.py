"""A learner's right guesses: one for each rule, however it was worded."""

import datetime
import hashlib
from collections.abc import Iterable
from contextlib import suppress

from referee.errors import RefereeError
from referee.practice.learner_file import Discovery
from referee.rules.added import Credit
from referee.rules.guesses import judge_sentence
from referee.rules.ruleset import Ruleset, identity
from referee.rules.schema import Rule


def key_of(rule: Rule) -> str:
    """Two rules that only players can call may differ in nothing but their words."""
    if rule.on != "called":
        return identity(rule)
    return hashlib.sha256(f"{identity(rule)} {rule.about}".encode()).hexdigest()[:16]


def write_down(
    notebook: list[Discovery], rule: Rule, sentence: str, reading: str, credits: Iterable[Credit]
) -> bool:
    """False if the notebook has that rule already. It may still gain a number."""
    new = Discovery(
        sentence=sentence, reading=reading, date=datetime.date.today(), rule=key_of(rule)
    )
    if (entry := next((one for one in notebook if one.rule == new.rule), new)) is new:
        notebook.append(new)
    entry.numbers = sorted({*entry.numbers, *(credit.number for credit in credits)})
    return entry is new


def with_each_rule_once(notebook: list[Discovery], ruleset: Ruleset) -> list[Discovery]:
    """An entry that does not name one rule is judged again. If it fits none now, it is kept."""
    vague = {"", *(identity(rule) for rule in ruleset.rules.values() if rule.on == "called")}
    kept: list[Discovery] = []
    for one in notebook:
        with suppress(RefereeError):
            if one.rule in vague and (found := judge_sentence(one.sentence, ruleset).rules):
                one = one.model_copy(update={"rule": key_of(ruleset.rules[found[0]])})
        if one.rule in vague or all(one.rule != earlier.rule for earlier in kept):
            kept.append(one)
    return kept
