"""What a learner is told of a guess, and what their notebook keeps."""

import json

import pytest

from referee.practice.guessing import WRONG_GUESSES, why_not
from referee.rules.guesses import judge_sentence
from referee.rules.loader import load_ruleset
from referee.rules.sentences import parse_sentence
from simulator.learner import knowing, play_round
from tests.support.practice import opened, opened_in_a_group

HELLO = "on a red card, say hello"
RIGHT, KNOWN = "Right. It is in your notebook.", "Right. You have it in your notebook already."


def told(tutor, sentence):
    return tutor.note_down(tutor.judging(sentence)())


@pytest.mark.parametrize(
    ("rules", "sentence", "verdict"),
    [
        ("catalina", "Cards must match suit or rank", "Right"),
        ("polar-bears", "Cards must match suit or rank", "Wrong"),
        ("catalina", "you can only play on your turn", "Right"),
        ("catalina", "you must wait for your turn to play", "Right"),
        ("catalina", "Don't play out of turn", "Right"),
        ("catalina", "play a card of the same number or the same suit", "Right"),
        ("catalina", "cards must not match suit or rank", "Wrong"),
        ("catalina", "you don't have to wait for your turn", "Wrong"),
        ("catalina", "cards have to match", "True, but"),
        ("catalina", "you can play a jack on anything", "True, but"),
        ("catalina", "on the ace of spades, skip", "True, but"),
        ("evansville", "say mao on your last card", "Nearly"),  # a jack has longer chants
        ("catalina", "spades skip", "Wrong"),
        ("catalina", "fours make the next player draw four", "Wrong"),  # only with a name
        ("catalina", "flibber jabber", "I did not follow"),
    ],
)
def test_a_guess(rules, sentence, verdict):
    found = judge_sentence(sentence, load_ruleset(rules))
    assert ("Right" if found.is_right else why_not(found)).startswith(verdict)


def test_the_notebook_holds_a_rule_once():
    tutor = opened("catalina")
    wordings = ["aces skip", "no questions"]
    wordings += ["on a black ace or a red ace, skip", "don't ask anything"]
    assert [told(tutor, one).verdict for one in wordings] == [RIGHT, RIGHT, KNOWN, KNOWN]
    assert [one.sentence for one in tutor.course.notebook] == wordings[:2]


def test_an_older_notebook_loses_only_what_is_certainly_in_it_twice(home):
    opened("catalina").close()
    [file] = (home / "learners").glob("*.json")
    sentences = ["aces skip", "nines skip", "on a black ace or a red ace, skip", "on a nine, skip"]
    notebook = [{"sentence": one, "reading": one, "date": "2026-01-01"} for one in sentences]
    courses = {"catalina": {"notebook": notebook}}
    file.write_text(json.dumps({"format": 1, "name": "Pat", "courses": courses}))
    tutor = opened("catalina")
    assert told(tutor, "an ace skips the next player").verdict == KNOWN
    assert [one.sentence for one in tutor.course.notebook] == [*sentences[:2], sentences[3]]


def test_an_exact_guess_at_a_groups_rule_is_right_before_it_has_come_in():
    rules = [HELLO, "never say banana", "on a king everyone must touch their nose"]
    tutor = opened_in_a_group("baltimore", map(parse_sentence, rules))
    assert "house-1" not in tutor.session.round.ruleset.ids
    assert [told(tutor, one).verdict for one in rules] == [
        f"Right. That is rule {number}, by Ann. It is in your notebook." for number in (1, 2, 3)
    ]
    assert tutor.notebook[1].reading.startswith("Rule 2, by Ann: When anybody speaks")


def test_only_a_right_guess_tells_anything_of_a_groups_rule(home, monkeypatch):
    probes = ["on a heart, say hello", "flibber jabber", "on a red card, skip", "no questions"]
    probes += ["on a diamond, say hello", HELLO, "nines skip"]
    answers = []
    for secret in (HELLO, "nines skip"):
        monkeypatch.setenv("REFEREE_HOME", str(home / secret))
        tutor = opened_in_a_group("baltimore", [parse_sentence(secret)])
        answers.append([told(tutor, one) for one in probes])
    assert answers[0] == answers[1]
    assert [one.sentence for one in answers[0] if one.verdict == RIGHT] == ["no questions"]


def test_wrong_guesses_at_a_groups_rules_return_with_a_round_and_not_with_a_restart():
    tutor = opened_in_a_group("baltimore", [parse_sentence(HELLO)])
    for _ in range(WRONG_GUESSES):
        told(tutor, "nines skip")
    tutor.close()
    tutor = opened_in_a_group("baltimore", [parse_sentence(HELLO)])
    assert "again in the next round" in told(tutor, HELLO).verdict
    play_round(tutor, knowing)
    tutor.next_round()
    assert told(tutor, HELLO).verdict.startswith("Right.")


def test_a_later_rule_that_repeats_a_guessed_one_is_not_given_away():
    tutor = opened_in_a_group("baltimore", [parse_sentence(HELLO)])
    told(tutor, HELLO)
    tutor.close()
    tutor = opened_in_a_group("baltimore", [parse_sentence(HELLO)] * 2)
    assert "1 of 2 added" in tutor.headline and "Rule 2" not in tutor.notebook[0].reading
    assert "rule 1, by Ann, and rule 2, by Ann" in told(tutor, HELLO).verdict
    assert "2 of 2 added" in tutor.headline and len(tutor.notebook) == 1
