"""Guesses at a real table."""

from referee.rules.guesses import is_right
from referee.rules.ruleset import Ruleset
from referee.rules.sentences import parse_sentence


def judge_guess(sentence: str, ruleset: Ruleset) -> str:
    guess = parse_sentence(sentence)
    if guess.on == "called":
        return "I cannot judge such a rule. Ask whoever made it."
    return "Right." if is_right(guess, ruleset) else "Wrong."
