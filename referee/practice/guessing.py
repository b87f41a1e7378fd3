"""A learner's guess at a rule: how it was read, and whether it is right."""

import re
from dataclasses import dataclass

from referee.domain.words import to_words
from referee.errors import RefereeError
from referee.rules.explaining import explain
from referee.rules.guesses import is_right, is_true
from referee.rules.learnable import MATCH, TURN_ORDER
from referee.rules.ruleset import Ruleset
from referee.rules.sentences import parse_sentence

_WHO = "((you|we|players|a player|everyone|everybody) )?"
_MUST = "(must|should|have to|has to|need to|needs to)"
_MAY = f"({_MUST}|may|can)"
_MAY_NOT = "((must|may|can|do|should) not|mustnt|cannot|cant|dont|never|no)"
_MOVE = "(play|plays|playing|move|go|draw)( a card)?"
_OWN_TURN = "(your|their|our|my) (own )?turn"
_RANK = "(rank|number|value)s?"
# A word that is not listed, such as "not" or "both", may turn the meaning round.
_OF_MATCHING = (
    f"({_MAY}|{_RANK}|suits?|or|either|match|matches|matching|same|follow|follows|you|your|players?"
    "|a|an|the|each|every|cards?|one|top|last|previous|pile|play|played|lay|put|down|only|always"
    "|be|is|has|have|that|which|it|its|of|on|in|by|with|as)"
)
# Nobody adds these to a game, so the grammar of sentences lacks them. They are the first lesson.
_BASICS = {
    MATCH: (
        rf"(?=.*(match|same|follow))(?=.*(suit.* or .*{_RANK}|{_RANK} .*\bor .*suit))"
        f"{_OF_MATCHING}( {_OF_MATCHING})*",
        "A card must have the suit or the rank of the top card.",
    ),
    TURN_ORDER: (
        f"{_WHO}({_MAY_NOT} {_MOVE} out of turn"
        f"|({_MUST} )?(takes? (it in )?turns|waits? (for |until it is |until its )?{_OWN_TURN})"
        f"( to {_MOVE})?"
        f"|({_MAY} )?(only )?{_MOVE} (only )?(in turns?|(on|in|when it is|when its) {_OWN_TURN}))",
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
            if re.fullmatch(pattern, " ".join(to_words(sentence))):
                return _judged(sentence, reading, name in in_play.rules)
        return Guess(sentence, "", False, error.message)
    if rule.on == "called":
        return Guess(rule.about, "Something that only players could see.", False, "I cannot judge.")
    is_whole = is_right(rule, in_play)
    if not is_whole and is_true(rule, in_play):
        return Guess(rule.about, explain(rule), False, "True, but not a whole rule. Keep watching.")
    return _judged(rule.about, explain(rule), is_whole)


def _judged(sentence: str, reading: str, is_right: bool) -> Guess:
    if is_right:
        return Guess(sentence, reading, True, "Right. It is in your notebook.")
    return Guess(sentence, reading, False, "Wrong, for now. No rule of this round does just that.")
