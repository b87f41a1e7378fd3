"""Guesses at a hidden rule."""

import pytest

from referee.rules.guesses import is_right
from referee.rules.loader import load_ruleset
from referee.rules.sentences import parse_sentence


@pytest.mark.parametrize(
    ("guess", "right"),
    [
        ("when a heart or a diamond is played, say hello", True),
        ("say 'Hello!' on any card but a black card", True),
        ("on a heart say hello", False),
        ("on a red card say goodbye", False),
        ("red cards skip", False),
    ],
)
def test_a_guess_is_judged_by_what_it_would_do(guess, right):
    ruleset = load_ruleset("core").adding("x", parse_sentence("on a red card, say hello"))
    assert is_right(parse_sentence(guess), ruleset) is right


def test_every_effect_that_a_sentence_can_have_is_told_from_the_others():
    effects = ["pass hands left", "pass hands right", "call a suit", "everyone draws one"]
    effects += ["everyone draws two", "knock", "slap", "skip", "reverse", "play again"]
    rules = [parse_sentence(f"when a king is played, {effect}") for effect in effects]
    for rule in rules:
        ruleset = load_ruleset("core").adding("x", rule)
        assert [guess for guess in rules if is_right(guess, ruleset)] == [rule]
