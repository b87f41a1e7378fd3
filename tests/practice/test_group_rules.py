"""Practising the rules that a group has added."""

import random
from dataclasses import replace

import pytest

from referee.domain.events import SetTop
from referee.domain.observations import Heard, Reading
from referee.game.group import Group
from referee.game.group_files import save_group
from referee.game.rule_drafts import draft_rule
from referee.practice.curriculum import NEWS, ROUNDS_FOR_ADDED, TRY_A_FOUL
from referee.practice.practice_round import Move
from referee.practice.tutor import Tutor
from referee.rules.learnable import BASICS, learnable
from referee.rules.read_back import read_back_sentence
from referee.rules.ruleset import make_rule
from referee.rules.sentences import parse_sentence
from referee.transcript.attempts import Tally
from simulator.learner import knowing, naive, play_round
from tests.support.helpers import referee
from tests.support.practice import (
    given,
    opened_in_a_group,
    own_penalties,
    plan,
    wait_for_the_prompt,
)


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


def slow_players(tutor):
    return [one.player for one in tutor.session.round.penalties if one.offence == "too-slow"]


@pytest.mark.parametrize(
    "sentence", ["you have two seconds to play", "after a king the next player has 3 seconds"]
)
def test_one_bot_runs_over_an_added_time_limit_and_nobody_else_does(sentence):
    tutor = opened_in_a_group("catalina", [parse_sentence(sentence)])
    play_the_basics(tutor)
    play_round(tutor, knowing)
    assert slow_players(tutor) in (["Ada"], ["Bo"])
    excused = [one for one in tutor.session.round.suspicions if one.rule == "house-1"]
    wrong_cards = [one for one in tutor.screen.happenings if one.kind == "back"]
    assert len(excused) <= len(wrong_cards)  # those lie for a while, for the learner to call


@pytest.mark.parametrize(
    ("rules", "times"), [([{"on": "turn", "clock": 15, "repeats": True}], 1), ([], 0)]
)
def test_a_learner_who_sits_still_is_too_slow_once_and_only_by_an_added_rule(rules, times):
    tutor = opened_in_a_group("catalina", map(make_rule, rules), every_rule=True)
    wait_for_the_prompt(tutor)
    tutor.round.pass_time(300)
    assert slow_players(tutor).count("Pat") == times and tutor.round.is_prompted


def test_a_gesture_is_acted_out_by_the_bots_and_typed_by_the_learner():
    rules = ["on a red card the player touches their nose", "no pointing", "no smiling"]
    tutor = opened_in_a_group("baltimore", map(parse_sentence, rules), every_rule=True)
    for card, words in ("5H", "I touch my nose"), ("6H", ""):
        wait_for_the_prompt(tutor)
        tutor.session.apply(SetTop(tutor.session.now, given(tutor, card)))
        tutor.round.act(Move(given(tutor, card), words=words))
        tutor.round.pass_time(7)
        assert own_penalties(tutor) == ([] if words else ["house-1"])
    shown = " ".join(one.text for one in tutor.screen.happenings)
    assert "does this: *touch your nose*." in shown and "“touch your nose”" not in shown
    for guess in ("touch your nose on a red card", "don't point", "smiling is banned"):
        tutor.note_down(tutor.judging(guess)())
    assert tutor.headline.endswith("of 4 rules mastered, 3 of 3 added rules guessed")


def test_the_microphone_confirms_no_secret_phrase_before_somebody_else_has_said_it():
    tutor = opened_in_a_group("catalina", [make_rule({"say": "banana"})], every_rule=True)

    def is_shown(*words):
        readings, before = (Reading(words, 0),), len(tutor.screen.happenings)
        tutor.round.hear(Heard(0, 0, readings, readings))
        return [one.words for one in tutor.screen.happenings[before:]] == [" ".join(words)]

    assert is_shown("last", "card") and not is_shown("banana")
    while not any("banana" in one.words for one in tutor.screen.happenings):
        tutor.round.wait()
    assert is_shown("banana")
