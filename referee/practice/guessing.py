"""A learner's guess at a rule: how it was read, and what they are told.

The rules that a group's players have added are secret, as at the table: a learner is told of one
only by a right guess, and has few wrong ones. Of all other rules they may ask what they like.
"""

from collections.abc import Collection
from dataclasses import dataclass, replace

from referee.rules.guesses import NEARLY, Judgement, judge_sentence
from referee.rules.ruleset import Ruleset

WRONG_GUESSES = 3  # in a round, after which a group's added rules are left out
RIGHT, KNOWN = "Right. It is in your notebook.", "Right. You have it in your notebook already."
PART, ALMOST = "True, but not a whole rule. Keep watching.", "Nearly. It has exceptions."
WRONG = "Wrong. No rule does just that."
NOT_OF_THE_TRADITION = "No rule of the tradition does just that."


@dataclass(frozen=True)
class Guess:
    sentence: str
    reading: str  # empty if it was not understood
    verdict: str
    rule: str = ""  # the identity of the rule that it is right about
    without_secrets: "Guess | None" = None  # if that rule is secret

    @property
    def is_right(self) -> bool:
        return bool(self.rule)


def judge(sentence: str, ruleset: Ruleset, secret: Collection[str] = ()) -> Guess:
    """It takes up to a few seconds, so the console has it done in another process."""
    known = {name: rule for name, rule in ruleset.rules.items() if name not in secret}
    guess = _judged(sentence, replace(ruleset, rules=known))
    if secret and not guess.is_right and (with_secrets := _judged(sentence, ruleset)).is_right:
        return replace(with_secrets, without_secrets=guess)
    return guess


def with_guesses_left(guess: Guess, left: int) -> Guess:
    """What a learner in a group is told, who had so many wrong guesses left before this one."""
    if not left:
        guess = guess.without_secrets or guess
    if guess.is_right or not guess.reading:
        return guess
    verdict = NOT_OF_THE_TRADITION if guess.verdict == WRONG and not left else guess.verdict
    if left > 1:
        limit = f"Wrong guesses left this round at the group's added rules: {left - 1}."
    else:
        limit = "You can guess at the group's added rules again in the next round."
    return replace(guess, verdict=f"{verdict} {limit}")


def _judged(sentence: str, ruleset: Ruleset) -> Guess:
    found = judge_sentence(sentence, ruleset)
    identity = ruleset.identities[found.rules[0]] if found.is_right else ""
    return Guess(" ".join(sentence.split()), found.reading, _verdict(found), identity)


def _verdict(found: Judgement) -> str:
    if found.problem or found.is_right:
        return found.problem or RIGHT
    return PART if found.share_true == 1 else ALMOST if found.share_true >= NEARLY else WRONG
