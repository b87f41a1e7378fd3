"""A learner's guess at a rule: how it was read, and what they are told.

The rules that a group's players have added are secret, as at the table: a learner is told of one
only by a right guess, and has few wrong ones. Of all other rules they may ask what they like.
"""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace

from referee.rules.guesses import NEARLY, Judgement, judge_sentence
from referee.rules.ruleset import Ruleset
from referee.rules.schema import Rule

WRONG_GUESSES = 3  # in a round, after which a group's added rules are left out
NOTED, KNOWN = "It is in your notebook.", "You have it in your notebook already."
PART, ALMOST = "True, but not a whole rule. Keep watching.", "Nearly. It has exceptions."
WRONG = "Wrong. No rule does just that."
NOT_OF_THE_TRADITION = "No rule of the tradition does just that."


@dataclass(frozen=True)
class Guess:
    sentence: str
    openly: Judgement  # against the rules that are no secret
    in_full: Judgement  # against them all
    rules: Mapping[str, Rule]  # those that either found. The round may have changed since


@dataclass(frozen=True)
class Reply:
    sentence: str
    reading: str  # empty if it was not understood
    verdict: str


def judge(sentence: str, ruleset: Ruleset, secret: Collection[str] = ()) -> Guess:
    """It takes up to a few seconds, so the console has it done in another process."""
    known = {name: rule for name, rule in ruleset.rules.items() if name not in secret}
    openly = judge_sentence(sentence, replace(ruleset, rules=known))
    in_full = judge_sentence(sentence, ruleset) if secret else openly
    found = {name: ruleset.rules[name] for name in (*openly.rules, *in_full.rules)}
    return Guess(" ".join(sentence.split()), openly, in_full, found)


def why_not(found: Judgement, left: int | None = None) -> str:
    """`left`: the wrong guesses that a learner in a group had before this one."""
    if found.problem:
        return found.problem
    verdict = PART if found.share_true == 1 else ALMOST if found.share_true >= NEARLY else WRONG
    if left is None:
        return verdict
    if left > 1:
        return f"{verdict} Wrong guesses left this round at the group's added rules: {left - 1}."
    verdict = NOT_OF_THE_TRADITION if verdict == WRONG and not left else verdict
    return f"{verdict} You can guess at the group's added rules again in the next round."
