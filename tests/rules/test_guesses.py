"""Guesses at a hidden rule."""

import tomllib
from pathlib import Path

import pytest

from referee.rules.familiar import read_familiar
from referee.rules.guesses import RuleGuess, judge_sentence
from referee.rules.loader import load_ruleset
from referee.rules.ruleset import make_rule
from referee.rules.sentences import called_rule, parse_sentence


def is_right(guess, ruleset):
    judged = RuleGuess(guess, ruleset)
    return any(judged.is_all_of(rule, ruleset) for rule in ruleset.rules.values())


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


def test_a_familiar_rule_is_known_in_many_wordings_and_not_in_its_opposites():
    wordings = tomllib.loads(Path(__file__).with_name("familiar_guesses.toml").read_text("utf-8"))
    for tradition, by_rule in wordings.items():
        ruleset = load_ruleset(tradition)
        for meant, sentences in by_rule.items():
            for sentence in sentences:
                read, rules = read_familiar(sentence), ruleset.rules.items()
                found = [name for name, rule in rules if read and read.is_all_of(rule, ruleset)]
                assert (found or ["no-rule"]) == [meant], sentence


@pytest.mark.parametrize(
    ("rules", "sentence", "rule"),
    [
        ("catalina", "if you can't play, draw a card", "overdraw"),
        ("catalina", "no questions", "no-questions"),
        ("catalina", "same suit or same number as the one before", "match"),
        ("catalina", "swearing is fine", ""),
        ("catalina", "asking questions is totally fine", ""),
        ("catalina", "the person who penalised you says thank you", ""),
        ("catalina", "say thank you before you get a penalty", ""),
        ("catalina", "take two cards if you swear", ""),
        ("catalina", "no swearing, no talking", ""),
        ("catalina", "never say damn", ""),  # one word of many
        ("catalina", "on a four say banana and the next player draws four", ""),
        ("dictator", "sevens stack, the next player draws two for each", "sevens-two-each"),
        ("no-name", "sevens stack, the next player draws two for each", ""),
        ("dictator", "we take turns going clockwise", ""),
    ],
)
def test_a_sentence_is_judged_against_a_tradition(rules, sentence, rule):
    judged = judge_sentence(sentence, load_ruleset(rules))
    assert judged.reading and "".join(judged.rules) == rule


def test_a_reworded_rule_is_not_guessed_by_its_usual_words():
    ruleset = load_ruleset("catalina").rewording("thank-you", "much obliged")
    assert not judge_sentence("thank the dealer for a penalty", ruleset).is_right
    assert judge_sentence("say much obliged when you get a penalty", ruleset).is_right


@pytest.mark.parametrize(
    ("real", "near_miss"),
    [
        ({"when": "card.joker", "skip": 1}, {"when": "card.joker", "skip": 2}),
        ({"when": "plays == 99", "say": "old"}, {"when": "plays == 98", "say": "old"}),
        (
            {"when": "card.suit == 'hearts' and beneath.rank == 'king'", "wild": True},
            {"when": "card.suit == 'hearts' and beneath.rank == 'king' and matches", "wild": True},
        ),
    ],
)
def test_a_rule_that_ordinary_play_never_shows_can_be_guessed(real, near_miss):
    ruleset = load_ruleset("core").adding("x", make_rule(real))
    assert is_right(make_rule(real | {"about": "In other words"}), ruleset)
    assert not is_right(make_rule(near_miss), ruleset)


@pytest.mark.parametrize(
    ("rule", "right", "wrong"),
    [
        (
            "touch your nose on a king",
            "whoever plays a king touches their nose; kings: you have to touch your nose",
            "touch your nose on a queen; touch your ear on a king; touch your nose; "
            "don't touch your nose on a king; touch your nose if it's not a king; "
            "on a king you don't have to touch your nose; on a king you may touch your nose; "
            "on a king everyone touches their nose; touch your nose on a red king",
        ),
        (
            "no pointing",
            "don't point; pointing isn't allowed; you're not allowed to point; pointing is a foul",
            "pointing is allowed; you must point; no pointing after a king; no laughing",
        ),
        ("clap for a jack on a queen", "on a jack on a queen, clap", "clap for a queen on a jack"),
        ("bow on a face card", "picture cards: bow", "bow on a card; bow on a red card"),
        ("on a nine say hello", "say hello when you play a 9", "on a nine say goodbye"),
    ],
)
def test_a_rule_that_players_call_is_guessed_in_other_words(rule, right, wrong):
    ruleset = load_ruleset("core").adding("x", called_rule(rule))
    guesses = f"{right}; {wrong}".split("; ")
    assert [one for one in guesses if judge_sentence(one, ruleset).is_right] == right.split("; ")


def test_a_guess_with_the_right_phrase_and_the_wrong_gesture_is_wrong():
    ruleset = load_ruleset("core").adding("x", parse_sentence("on a king salute and say yes sir"))
    assert judge_sentence("salute and say yes sir on a king", ruleset).is_right
    assert not judge_sentence("on a king bow and say yes sir", ruleset).is_right
