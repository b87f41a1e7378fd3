"""A learner's guess at a rule: how it was read, and whether it is right."""

import re
from dataclasses import dataclass

from referee.domain.words import to_words
from referee.errors import RefereeError
from referee.rules.explaining import explain
from referee.rules.guesses import is_right
from referee.rules.learnable import MATCH, TURN_ORDER
from referee.rules.ruleset import Ruleset
from referee.rules.sentences import parse_sentence

# Nobody adds these to a game, so the grammar of sentences lacks them. They are the first lesson.
_BASICS = {
    MATCH: (
        r"(?=.*\b(match\w*|same|follow)\b)(?=.*\bsuit)(?=.*\b(rank|number|value))",
        "A card must have the suit or the rank of the top card.",
    ),
    TURN_ORDER: (
        r".*\b(out of turn|in turns?|takes? turns|(on|for|wait) your turn)$",
        "A player may move only on their turn.",
    ),
}


@dataclass(frozen=True)
class Guess:
    sentence: str
    reading: str  # empty if it was not understood
    is_right: bool
    verdict: str


def judge(sentence: str, in_play: Ruleset) -> Guess:
    try:
        rule = parse_sentence(sentence)
    except RefereeError as error:
        for name, (pattern, reading) in _BASICS.items():
            if re.match(pattern, " ".join(to_words(sentence))):
                return _judged(sentence, reading, name in in_play.rules)
        return Guess(sentence, "", False, error.message)
    if rule.on == "called":
        return Guess(rule.about, "Something that only players could see.", False, "I cannot judge.")
    return _judged(rule.about, explain(rule), is_right(rule, in_play))


def _judged(sentence: str, reading: str, is_right: bool) -> Guess:
    if is_right:
        return Guess(sentence, reading, True, "Right. It is in your notebook.")
    return Guess(sentence, reading, False, "Wrong, for now. No rule of this round does just that.")
