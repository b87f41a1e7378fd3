"""Learning a rule, making one in a pause, choruses, and the words of a pause."""

import pytest

from referee.errors import RefereeError
from referee.script import parse_script
from tests.support.helpers import json_lines, referee, script, standing


def test_a_winner_of_beatles_may_learn_a_rule_in_place_of_making_one(keyboard):
    game = keyboard("beatles", hand=1)("add anyway rule by Ben: on a nine say banana")
    game("Ann plays 6H; Ann says Norwegian Wood, mao; ; learn rule")
    assert "banana" in game.reply and not any("banana" in text for text in game.story)
    for line in ("learn rule", "add rule eights skip"):
        with pytest.raises(RefereeError, match=r"winner|not your turn"):
            game(line)
    with pytest.raises(RefereeError, match="nobody is told a rule"):
        keyboard(hand=1)("Ann plays 6H; Ann says mao; ; learn rule")


def test_in_dictator_a_rule_made_in_a_pause_holds_at_once_and_stays_secret():
    lines = "flip 5H; Ann says point of order; add rule by Cy: on a nine say banana; "
    lines += "Ben says point taken; Ann plays 9H; ; Cy plays 9D; Cy says banana"
    flags = ("--keyboard", "--rules", "dictator", "--players", "Ann,Ben,Cy", "--json")
    summary = json_lines(referee("play", *flags, typed=lines.replace("; ", "\n")))[-1]
    assert [(one["player"], one["rule"]) for one in summary["penalties"]] == [("Ann", "")]
    assert "secret rules" in referee("transcript", "--format", "mao", status=2).stderr
    exported = referee("transcript", "--format", "mao", "--reveal").stdout
    assert standing(parse_script(exported).judge()) == [("Ann", "house-one")]


def test_elsewhere_a_pause_gives_nobody_the_right_to_a_rule(keyboard):
    with pytest.raises(RefereeError, match="not your turn"):
        keyboard()("Ann says point of order; add rule nines skip")


SIXES = "0 flip 5H; 1 Ann plays 6H; 2 Cy plays 6C; 3 Ben plays 6D;"


@pytest.mark.parametrize("voices", ["?", "? ?", "? Ann Ben Cy", "Ann ? ? ? ?"])
def test_one_voice_or_several_meet_a_chorus(voices):
    said = "".join(f"3.5 {voice} says hail satan;" for voice in voices.split())
    game = script(f"{SIXES} {said} 9 end", "dictator", more="with: satan-chorus, unnecessary-call")
    assert standing(game.judge()) == []


@pytest.mark.parametrize(
    ("rules", "start", "end"),
    [
        ("catalina", "point of order", "end of the point of order"),
        ("catalina", "P of O", "point taken"),
        ("catalina", "wrong card, point of order", "point of order is over"),
        ("band-camp", "coffee break", "coffee break over"),
        ("band-camp", "coffee break", "end of coffee break"),
    ],
)
def test_the_usual_words_start_and_end_a_pause(rules, start, end):
    paused = f"0 flip 5H; 1 Cy says {start};"
    assert script(paused, rules).judge().paused
    game = script(f"{paused} 5 Cy says {end}; 6 Ann plays 6H; 9 end", rules).judge()
    assert standing(game) == []


def test_a_call_that_names_the_pause_starts_none():
    assert not script("0 flip 5H; 1 Cy says failure to say point of order").judge().paused
