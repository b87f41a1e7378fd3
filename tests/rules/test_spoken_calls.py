"""Which words are a call. The sentences in calls.csv are model-written and model-labelled."""

import csv
from pathlib import Path

import pytest

from referee.domain.words import contains, to_words
from referee.rules.loader import load_ruleset, shipped_names
from referee.rules.ruleset import make_rule
from referee.rules.spoken_calls import CallFinder, call_finder
from referee.rules.vocabulary import vocabulary_of

PLAYERS = ("Ann", "Ben", "Cy", "Dee")
ROWS = list(csv.DictReader(Path(__file__).with_name("calls.csv").read_text("utf-8").splitlines()))


def call_in(text, ruleset=None):
    return call_finder(ruleset or load_ruleset("catalina"), PLAYERS).find(to_words(text))


def test_each_wording_is_a_call_of_its_foul_and_leaves_its_phrase_unsaid():
    phrases = [to_words(row["phrase"]) for row in ROWS if row["phrase"]]
    finder = CallFinder(load_ruleset("catalina"), PLAYERS, phrases)
    for row in (row for row in ROWS if row["offence"]):
        call = finder.find(words := to_words(row["text"]))
        assert call and (row["offence"] in call.offences or not call.offences), row
        assert not (row["phrase"] and contains(words[: call.start], [to_words(row["phrase"])])), row


def test_table_talk_is_no_call():
    assert [row["text"] for row in ROWS if not row["offence"] and call_in(row["text"])] == []


@pytest.mark.parametrize(
    "text",
    [
        "I forgot to say mao",
        "penalty card",
        "Ben has one card",
        "last card for me",
        "that's not a wrong card",
        "not a bad call",
        "no, hearts",
        "you didn't say you were coming tonight",
        "are you talking to me",
        "do I take a card",
        "my dinner was a failure",
        "there are five of spades here",
        "so that is last card for me then",
    ],
)
def test_words_that_come_close_are_no_call(text):
    assert call_in(text) is None


@pytest.mark.parametrize(
    "text",
    [
        "no mao",
        "penalty, no mao, Ann",
        "I don't think you said mao",
        "I believe you forgot to say mao",
        "Ann, say mao",
        "you should say mao",
        "nobody heard a mao",
    ],
)
def test_a_phrase_that_is_denied_or_demanded_is_not_said(text):
    call = call_in(text)
    assert call.rules == {"say-mao"} and "mao" not in to_words(text)[: call.start]


def test_a_call_has_its_accused_and_its_rule_and_spares_the_phrase_before_it():
    call = call_in("last card, and Ben, you forgot to say mao")
    assert (call.start, call.accused, call.rules) == (2, "Ben", {"say-mao"})
    assert call.names("missing-phrase", "say-mao") and not call.names("missing-phrase", "last-card")
    assert not call.names("wrong-card", "match")


@pytest.mark.parametrize("name", shipped_names())
def test_no_phrase_of_a_tradition_is_a_call(name):
    ruleset = load_ruleset(name)
    finder = call_finder(ruleset, PLAYERS)
    assert [words for words in vocabulary_of(ruleset, PLAYERS).phrases if finder.find(words)] == []


def test_a_house_phrase_is_no_call_however_much_it_sounds_like_one():
    assert call_in("too slow")
    ruleset = load_ruleset("catalina").adding("nines", make_rule({"say": "too slow"}))
    assert call_in("too slow", ruleset) is None
    assert call_in("failure to say too slow", ruleset).rules == {"nines"}
    ruleset = load_ruleset("catalina").adding("nines", make_rule({"say": "failure"}))
    assert call_in("failure to say mao", ruleset).start == 0


@pytest.mark.parametrize(
    ("text", "accused", "offence"),
    [
        (
            "we are all still waiting to hear your last card, Cy, have another",
            "Cy",
            "missing-phrase",
        ),
        ("Dee, that is neither a heart nor a nine, have it back", "Dee", "wrong-card"),
        ("you jumped in ahead of somebody, Ben, one card", "Ben", "out-of-turn"),
    ],
)
def test_a_call_needs_no_known_opening(text, accused, offence):
    call = call_in(text)
    assert (call.is_guessed, call.accused, call.offences) == (True, accused, {offence})


def test_the_tables_own_words_may_name_a_foul_of_the_rules():
    assert call_in("that's a card for dithering").offences == {"called", "too-slow"}
    assert call_in("penalty for being smug").offences == {"called"}
