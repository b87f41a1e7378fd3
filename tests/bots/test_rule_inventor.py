"""Secret rules, invented and tried out on bots."""

import random

import pytest

from referee.bots.rule_inventor import PHRASES, Difficulty, Inventor, invent_rules, problems_with
from referee.domain.words import to_words
from referee.rules.loader import load_ruleset
from referee.rules.sentences import parse_sentence
from tests.support.helpers import referee, spawn


@pytest.mark.parametrize("difficulty", Difficulty)
def test_invented_rules_pass_their_checks_in_other_games_too(difficulty):
    ruleset = load_ruleset("catalina")
    for name, rule in invent_rules(ruleset, Inventor(difficulty, random.Random(1)), 3).items():
        ruleset = ruleset.adding(name, rule)
        assert problems_with(ruleset, name, seed=99) == []


@pytest.mark.parametrize(
    ("sentence", "problem"),
    [
        ("the fifth king in a row: knock", "fires on 0%"),
        ("red aces reverse", "contradicts"),
        ("on a nine say last cart", "like another"),
        ("on a spade say banana split", "same trigger"),
    ],
)
def test_a_poor_secret_is_found_out(sentence, problem):
    ruleset = load_ruleset("catalina").adding("x", parse_sentence(sentence))
    assert problem in " ".join(problems_with(ruleset, "x", 0))


def test_the_recogniser_knows_every_invented_phrase(recogniser):
    words = [word for phrase in PHRASES for word in to_words(phrase)]
    assert [word for word in words if not recogniser.knows(word)] == []


def test_invent_prints_the_same_playable_file_for_the_same_seed(tmp_path):
    text = referee("rules", "invent", "--seed", 7, "--count", 3).stdout
    assert text == spawn(["rules", "invent", "--seed", "7", "--count", "3"]).stdout
    (tmp_path / "secret.toml").write_text(text)
    assert len(load_ruleset(tmp_path / "secret.toml").ids - load_ruleset("core").ids) == 3
