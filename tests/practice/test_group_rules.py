"""Practising the rules that a group has added."""

import random
from dataclasses import replace

import pytest

from referee.game.group import Group
from referee.game.group_files import save_group
from referee.game.rule_drafts import draft_rule
from referee.practice.curriculum import NEWS, ROUNDS_FOR_ADDED, TRY_A_FOUL
from referee.practice.tutor import Tutor
from referee.rules.learnable import BASICS, learnable
from referee.rules.read_back import read_back_sentence
from referee.rules.ruleset import make_rule
from referee.transcript.attempts import Tally
from simulator.learner import knowing, naive, play_round
from tests.support.helpers import referee
from tests.support.practice import opened_in_a_group, plan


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


def group_with(sentence):
    """As at a table, the rule may take the place of one of the tradition's."""
    lineup = Group.founded("Fridays", ("Ann", "Pat"), "catalina").lineup
    draft = draft_rule(lineup, read_back_sentence(sentence).readings[0])
    return Group.of("Fridays", lineup.adopting(draft.name, draft.after, draft.replaced, "Ann"))


def test_no_total_tells_what_kind_of_rule_was_added_until_it_is_guessed(home, monkeypatch):
    before, after = set(), []
    for sentence in ("nines skip", "never say banana", "aces skip two players"):
        monkeypatch.setenv("REFEREE_HOME", str(home / sentence))
        save_group(group := group_with(sentence))
        referee("play", "--keyboard", "--group", "Fridays", typed="flip 5H")
        at_the_table = referee("progress", "Pat").stdout
        (tutor := Tutor(replace(plan("catalina"), ruleset=group.ruleset, group=group))).open()
        before.add((tutor.headline, at_the_table, referee("progress", "Pat").stdout))
        tutor.note_down(tutor.judging(sentence)())
        after.append(tutor.headline)
    total = "0 of 11 rules mastered"
    assert before == {(f"{total}, 0 of 1 added rule guessed", *[f"Pat: {total}.\n"] * 2)}
    assert after == [
        f"0 of {count} rules mastered, 1 of 1 added rule guessed" for count in (12, 11, 11)
    ]


def test_the_tradition_comes_in_at_the_same_pace_whatever_was_added(home, monkeypatch):
    courses = []
    for number, rule in enumerate([{"say": "hello"}, {"on": "draw", "gift": 1}, {"forbid": "oi"}]):
        monkeypatch.setenv("REFEREE_HOME", str(home / str(number)))
        tutor = opened_in_a_group("catalina", [make_rule(rule)])
        play_the_basics(tutor)
        play_round(tutor, knowing)
        tutor.next_round()
        has_news = any(NEWS in one.text for one in tutor.screen.happenings)
        courses.append((tutor.session.round.ruleset.ids, has_news))
    assert courses[0] == courses[1] == courses[2]


def test_the_curve_takes_in_a_secret_rule_only_once_it_has_penalised():
    tutor = opened_in_a_group("baltimore", [make_rule({"say": "hello"})], every_rule=True)
    key = tutor.syllabus.identities["house-1"]
    play_round(tutor, knowing)
    assert tutor.round.tally.attempts[key] and tutor.round.tally.untold == {key}
    tutor.next_round()
    play_round(tutor, naive(random.Random(0)))
    assert None in tutor.round.tally.attempts[key] and not tutor.round.tally.untold
    assert Tally(attempts={"a": [0.1, None], "b": [0.1]}, untold=frozenset("b")).share_kept == 0.5
