"""Gestures in a practice. Nobody can be seen to bow there, so a player types the deed instead.

A rule that players call holds only its author's sentence and its call, "failure to bow". The
sentence is read again with a phrase in place of the deed, to find out when that is due.
"""

import re

from referee.domain.words import to_words
from referee.rules.called_words import stem
from referee.rules.ruleset import make_rule
from referee.rules.schema import Rule
from referee.rules.sentences import LONGEST_SENTENCE, read_sentence

_CALL, _STAND_IN = "failure to ", "gesture"
_OWNERS = ("your", "my", "their", "his", "her")


def acted_out(rule: Rule) -> Rule | None:
    """The rule with its deed as a phrase. None unless it is sure what is to be done, and when."""
    if rule.on != "called" or rule.also or not rule.reason.startswith(_CALL):
        return None
    deed = to_words(rule.reason.removeprefix(_CALL))
    pattern = r"\W+".join(rf"{re.escape(stem(word))}\w*" for word in deed)
    sentence, found = re.subn(rf"\b{pattern}", f'say "{_STAND_IN}"', rule.about, flags=re.I)
    if found != 1 or len(sentence) > LONGEST_SENTENCE:
        return None
    read = read_sentence(sentence)
    if read.doubt or len(read.rules) != 1 or read.rules[0].say != _STAND_IN or read.rules[0].also:
        return None
    wording = " ".join("/".join(_OWNERS) if word in _OWNERS else word for word in deed)
    own = {"say": wording, "about": rule.about, "reason": rule.reason, "cards": rule.cards}
    return make_rule(read.rules[0].as_data() | own)
