"""Each rule of docs/examples/house-rules.toml by itself: obeyed, broken, and not set off."""

from dataclasses import replace

import pytest

from referee.rules.loader import load_ruleset
from tests.support.helpers import ROOT, script, standing

HOUSE = load_ruleset(ROOT / "docs/examples/house-rules.toml").rules
CORE = load_ruleset("core")
SEATS = ("Ann", "Ben", "Cy", "Dee")

# The pile from the flip up, what its last card asks for, and a like pile that asks for nothing.
PHRASES = {
    "new-coat": ("5H 5S", "new coat", "5H 5H"),
    "indivisible": ("4H JH", "indivisible", "4H AH"),
    "lucky-pair": ("4H 9H", "lucky pair", "4H 5H"),
    "members-only": ("4H 4C", "members only", "4C 5C"),
    "monochrome": ("2H 5H 5D 9D KD", "monochrome", "5S 5H 5D 9D KD"),
    "step-up": ("4H 5H", "step up", "5H 4H"),
    "onward": ("KH AH", "onward", "AH KH"),
    "family-feud": ("KH JH", "family feud", "KH QH"),
    "escaped": ("7H 2H", "escaped", "7H 7S"),
    "full-court": ("JH QH KH", "full court", "10H QH KH"),
    "stripes": ("5H 5S 5D", "stripes", "5H 5S 5C"),
    "climbing": ("2H 6H KH", "climbing", "2H 6H 6S"),
    "home-rank": ("9H 2H 9H", "nine", "9H 2H 2S"),
    "percent": ("10H QH", "one hundred and twenty percent", "QH 10H"),
    "long-jump": ("10H 2H", "long jump", "9H 2H"),
    "echo": ("3H 8H 3H KH", "echo", "3H 8H 3H 8H"),
    "heartbreak": ("3H 8H 8S", "heartbreak", "8D 8H 8S"),
    "that-is-me": ("9H 3H", "that is me", "9H 2H"),
    "compass": ("4H 8H", "south", "4H 7H"),
}

# A game with the rule obeyed, one with it broken, and who then pays under which rule.
GAMES = {
    "oh-well": ("5H; 1 Ann draws; 2 Ann says oh well", "5H; 1 Ann draws", [("Ann", "oh-well")]),
    "me-too": (
        "5H; 1 Ann draws; 2 Ben draws; 3 Ben says me too",
        "5H; 1 Ann draws; 2 Ben draws",
        [("Ben", "me-too")],
    ),
    "just-in-time": (
        "5H; 1 Ann draws; 2 Ann plays 6H; 2 Ann says just in time; 3 Ben plays 7H",
        "5H; 1 Ann draws; 2 Ann plays 6H",
        [("Ann", "just-in-time")],
    ),
    "hurry": (
        "5H; 1 Ann plays KH; 2.9 Ben plays 2H",
        "5H; 1 Ann plays KH; 3.1 Ben plays 2H",
        [("Ben", "hurry")],
    ),
    "knock-the-changes": (
        "5H; 1 Ann plays 5S; 1 Ann knocks; 6 Ben plays 5D; 6 Ben knocks; 7 Ben knocks",
        "5H; 1 Ann plays 5S; 1 Ann knocks; 6 Ben plays 5D; 6 Ben knocks",
        [("Ben", "knock-the-changes")],
    ),
    "third-of-a-suit": (
        "5H; 1 Ann plays 6H; 2 Ben plays 9H; 3 Ben plays 2H; 4 Cy plays 3H",
        "5H; 1 Ann plays 6H; 2 Ben plays 9H; 3 Cy plays 2H",
        [("Cy", "turn-order")],
    ),
    "queen-across": (
        "5H; 1 Ann plays QH; 2 Cy plays 2H; 3 Ben plays 3H",
        "5H; 1 Ann plays QH; 2 Dee plays 2H",
        [("Dee", "turn-order")],
    ),
    "one-two": (
        "5H; 1 Ann plays 5D; 2 Ann says one; 3 Ben says two",
        "5H; 1 Ann plays 5D; 2 Ann says one two",
        [("Ben", "one-two")],
    ),
    "four-on-six": ("6H; 1 Ann plays 4S", "6H; 1 Ann plays 6S", [("Ann", "four-on-six")]),
    "all-rise": (
        "5H; 1 Ann plays JH" + "".join(f"; 2 {name} says all rise" for name in SEATS),
        "5H; 1 Ann plays JH" + "".join(f"; 2 {name} says all rise" for name in SEATS[:3]),
        [("Dee", "all-rise")],
    ),
}


def judged(name, events, more=""):
    game = script(f"0 flip {events}; 40 end", "core", ", ".join(SEATS), more)
    return standing(replace(game, ruleset=CORE.adding(name, HOUSE[name])).judge())


def laying(pile):
    flip, *cards = pile.split()
    plays = [f"{5 * n + 1} {SEATS[n]} plays {card}" for n, card in enumerate(cards)]
    return "; ".join([flip, *plays])


def test_every_rule_has_a_test():
    assert {*PHRASES, *GAMES, "not-my-day"} == set(HOUSE) - CORE.ids
    assert len(set(HOUSE) - CORE.ids) == 30


@pytest.mark.parametrize("name", PHRASES)
def test_a_phrase_is_owed_only_when_its_card_is_played(name):
    pile, phrase, look_alike = PHRASES[name]
    last = len(pile.split()) - 2
    assert judged(name, f"{laying(pile)}; {5 * last + 2} {SEATS[last]} says {phrase}") == []
    assert judged(name, laying(pile)) == [(SEATS[last], name)]
    assert judged(name, laying(look_alike)) == []


@pytest.mark.parametrize("name", GAMES)
def test_a_rule_about_moves_and_turns(name):
    obeyed, broken, penalties = GAMES[name]
    assert judged(name, obeyed) == []
    assert judged(name, broken) == penalties


def test_the_compass_follows_the_direction():
    backwards = "direction: counterclockwise"
    assert judged("compass", "4H; 1 Ann plays 8H; 2 Ann says north", backwards) == []
    wrong_way = judged("compass", "4H; 1 Ann plays 8H; 2 Ann says south", backwards)
    assert wrong_way == [("Ann", "compass")]


def test_a_second_penalty_in_one_turn_is_lamented():
    twice = "5H; 1 Ann plays 2S; 2 Ann plays 3S"
    assert judged("not-my-day", f"{twice}; 3 Ann says not my day") == [("Ann", "match")] * 2
    assert judged("not-my-day", twice) == [("Ann", "match")] * 2 + [("Ann", "not-my-day")]
