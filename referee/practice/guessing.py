"""A learner's guess at a rule: how it was read, and whether it is right."""

from dataclasses import dataclass

from referee.rules.explaining import explain
from referee.rules.guesses import is_right
from referee.rules.ruleset import Ruleset
from referee.rules.sentences import parse_sentence


@dataclass(frozen=True)
class Guess:
    sentence: str
    reading: str
    is_right: bool
    verdict: str


def judge(sentence: str, in_play: Ruleset) -> Guess:
    rule = parse_sentence(sentence)
    if rule.on == "called":
        return Guess(rule.about, "Something that only players could see.", False, "I cannot judge.")
    if is_right(rule, in_play):
        return Guess(rule.about, explain(rule), True, "Right. It is in your notebook.")
    return Guess(rule.about, explain(rule), False, "Wrong. No rule in play does just that.")
