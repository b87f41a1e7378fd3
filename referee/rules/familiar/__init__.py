"""Reads a guess at one of the rules that nobody adds to a game, and so the grammar lacks.

These are the basics, the usual bans, thanks for a penalty and a few more. `terms.py` reduces a
sentence to terms, `stances.py` parts what is done from whether it must, may or may not be done, and
`topics.py` lists the things that can be done, with the rule that each stance on them describes:

    if you don't match the suit or number you get a card
    IF MISMATCH SUIT OR RANK PENALTY
    may not: MISMATCH SUIT OR RANK

People often say a rule twice over, as in "keep it clean, no swearing", so each clause is tried by
itself first. A word that has no term may turn the meaning round, so a sentence that holds one is
not read here. To teach it a wording, add it to terms.toml.
"""

import re
from dataclasses import dataclass

from referee.rules.familiar.stances import stances_in
from referee.rules.familiar.terms import to_terms
from referee.rules.familiar.topics import TOPICS, Statement
from referee.rules.ruleset import Ruleset
from referee.rules.schema import Rule

_IS_A_CONDITION = re.compile(r"\W*(if|when|whenever|do ?n.?t|forget\w*|fail\w*|not)\b", re.I)


@dataclass(frozen=True)
class FamiliarGuess:
    statements: tuple[Statement, ...]

    @property
    def words(self) -> str:
        return " ".join(dict.fromkeys(one.words for one in self.statements))

    def is_all_of(self, rule: Rule, ruleset: Ruleset) -> bool:
        others = [one for one in self.statements if not one.is_all_of(rule, ruleset)]
        is_said_whole = len(others) < len(self.statements)
        return is_said_whole and all(one.is_part_of(rule, ruleset) for one in others)

    def denies(self, rule: Rule, ruleset: Ruleset) -> bool:
        return any(one.denies(rule, ruleset) for one in self.statements)

    def share_true(self, ruleset: Ruleset) -> float:
        def holds(one: Statement) -> bool:
            rules = ruleset.rules.values()
            return any(one.is_all_of(r, ruleset) or one.is_part_of(r, ruleset) for r in rules)

        return float(all(map(holds, self.statements)))


def read_familiar(sentence: str) -> FamiliarGuess | None:
    whole = to_terms(sentence)
    parts = [to_terms(one) for one in re.split(r"[,;.!] | - ", sentence.strip())]
    if parts[1:] == ["PENALTY "] and "NOT " in parts[0] and not _IS_A_CONDITION.match(sentence):
        del parts[1]  # "swearing is banned, you get a card" only says what a ban is
    clauses = list(map(_statement_in, parts))
    # In "no match, draw one" the first clause is a condition, and no rule.
    if all(clauses) and "STUCK" not in whole:
        return FamiliarGuess(tuple(filter(None, clauses)))
    return FamiliarGuess((statement,)) if (statement := _statement_in(whole)) else None


def _statement_in(terms: str) -> Statement | None:
    for stance, act in stances_in(terms):
        for topic in TOPICS:
            if topic.is_about(act):
                return Statement(topic, stance)
    return None
