"""Practising the rules that a group has added."""

import pytest

from referee.practice.curriculum import ROUNDS_FOR_ADDED, TRY_A_FOUL
from referee.rules.learnable import BASICS, learnable
from referee.rules.ruleset import make_rule
from simulator.learner import knowing, play_round
from tests.support.practice import opened_in_a_group


def play_the_basics(tutor):
    while "house-1" not in tutor.session.round.ruleset.ids:
        assert tutor.session.evening.number <= 3
        assert set(learnable(tutor.session.round.ruleset)) == set(BASICS)
        play_round(tutor, knowing)
        tutor.next_round()


def test_added_rules_come_first_and_soon_however_many_they_are():
    rules = [{"when": f"card.value == {value}", "say": "yes " * value} for value in range(2, 10)]
    rules += [{"forbid": "banana"}, {"on": "draw", "gift": 1}, {"on": "penalty", "say": "ouch"}]
    tutor = opened_in_a_group("catalina", map(make_rule, rules))
    added, basics = {name for name in tutor.syllabus.ids if "house" in name}, tutor.round.table.game
    assert not added & basics.ruleset.ids
    play_the_basics(tutor)
    for _ in range(ROUNDS_FOR_ADDED):
        in_force = tutor.session.round.ruleset.ids
        assert in_force - added == basics.ruleset.ids
        play_round(tutor, knowing)
        tutor.next_round()
    assert added <= in_force


@pytest.mark.parametrize(
    ("rule", "shown"),
    [
        ({"forbid": "banana"}, "says “banana”"),
        ({"when": "card.rank == 'jack' and beneath.rank == 'jack'", "refuse": True}, None),
        ({"when": "run >= 3", "say": "wow"}, "wow"),
        ({"when": "card.value == 9 and beneath.value == 13", "say": "woof"}, "woof"),
        ({"on": "penalty", "when": "penalties_this_turn == 2", "say": "ouch"}, "ouch"),
        (
            {
                "when": "memory('kings') >= 2 and card.value == 2",
                "say": "at last",
                "also": [
                    {"when": "card.value == 13", "remember": {"kings": "memory('kings') + 1"}}
                ],
            },
            "at last",
        ),
    ],
)
def test_a_rare_added_rule_comes_up_in_its_first_round(rule, shown):
    tutor = opened_in_a_group("catalina", [make_rule(rule)])
    play_the_basics(tutor)
    play_round(tutor, knowing)
    if shown:
        assert any(shown in one.text for one in tutor.screen.happenings if one.player != "Pat")
    if "say" not in rule:
        assert "house-1" in [penalty.rule for penalty in tutor.session.round.penalties]


def test_no_hint_tells_what_sets_an_added_rule_off(home, monkeypatch):
    hinted = []
    for trigger in ("penalty", "draw"):
        monkeypatch.setenv("REFEREE_HOME", str(home / trigger))
        tutor = opened_in_a_group("baltimore", [make_rule({"on": trigger, "say": "oops"})])
        hinted.append([])
        for _ in range(5):
            hinted[-1].append(any(TRY_A_FOUL in one.text for one in tutor.screen.happenings))
            play_round(tutor, knowing)
            tutor.next_round()
    assert hinted[0] == hinted[1] and any(hinted[0])
