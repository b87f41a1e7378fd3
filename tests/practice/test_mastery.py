"""The curriculum, and what counts as mastery."""

import random
import re
import shutil
from dataclasses import replace
from itertools import pairwise

import pytest

from referee.practice.curriculum import TRY_A_FOUL
from referee.practice.practice_round import Move
from referee.practice.progress import read_progress, shows_mastery
from referee.rules.learnable import BASICS, learnable
from referee.rules.loader import load_ruleset
from referee.transcript.folders import list_sessions
from simulator.learner import adapting, erratic, fixed, inferring, knowing, naive, play_round
from tests.support.helpers import SAMPLES, referee, refusal
from tests.support.practice import mastered, opened, play_rounds

CATALINA = load_ruleset("catalina").rules


def record_after(lines, rule, player="Cy"):
    """At a real table, with Ann first."""
    typed = lines.replace("; ", "\n")
    referee("play", "--keyboard", "--players", "Ann,Ben,Cy", typed=typed)
    return read_progress(player, list_sessions()).record(CATALINA[rule])


def test_a_learner_who_sees_only_the_screen_masters_a_tradition():
    tutor = opened("mau-mau")
    learner = inferring(tutor, random.Random(0))
    for _ in range(25):
        play_round(tutor, learner)
        if mastered(tutor) == set(learnable(tutor.syllabus)):
            return
        tutor.next_round()
    pytest.fail(f"only {mastered(tutor)} were mastered")


def test_the_bots_do_not_pass_on_the_hand_that_was_stacked_for_the_learner():
    tutor = opened("no-name")
    play_rounds(tutor, knowing, 10)
    assert "pass-hands" in mastered(tutor)


@pytest.mark.parametrize("rules", ["mau-mau", "catalina"])
def test_matching_and_waiting_for_prompts_masters_nothing_else(rules):
    tutor = opened(rules, every_rule=True)
    play_rounds(tutor, naive(random.Random(0)), 4)
    assert mastered(tutor) == {"match"}


@pytest.mark.parametrize("patience", [fixed(3.3), fixed(4.8), erratic, adapting])
def test_moving_on_a_silence_masters_no_rule_about_turns(patience):
    tutor = opened("mau-mau")
    learner = naive(random.Random(0), patience)
    for _ in range(4):
        play_round(tutor, learner, thinks_for=0)
        assert mastered(tutor) <= {"match"}
        tutor.next_round()


def test_a_slow_learner_who_knows_whose_turn_it_is_masters_that():
    tutor = opened("baltimore")
    for _ in range(4):
        play_round(tutor, knowing, thinks_for=4)
        tutor.next_round()
    assert "turn-order" in mastered(tutor)


def test_naming_every_card_does_not_master_naming_spades():
    def name_every_card(tutor):
        move = knowing(tutor)
        if move and move.card and move.card.suit != "S":
            return replace(move, words=f"{move.words}, {move.card.spoken}")
        return move

    tutor = opened("catalina", every_rule=True)
    play_round(tutor, name_every_card)
    said = [one.words for one in tutor.screen.happenings if one.player == "Pat"]
    assert any("of spades" in words for words in said)
    assert set(tutor.progress.record(CATALINA["name-spades"])) == {None}


def test_reciting_every_phrase_before_each_move_masters_none():
    tutor = opened("nursery", every_rule=True)
    recital = ", ".join(map(" ".join, tutor.round.phrases))

    def recite(tutor):
        if (move := knowing(tutor)) and (move.card or move.draw):
            tutor.round.act(Move(words=recital.replace("point of order", "")))
            tutor.round.pass_time(10)
            tutor.round.act(replace(move, words=""))
            return None
        return move

    play_rounds(tutor, recite, 3)
    records = [tutor.progress.record(rule) for rule in tutor.syllabus.rules.values() if rule.say]
    assert {attempt for record in records for attempt in record} == {None}


def test_a_learner_who_only_draws_still_meets_new_rules():
    tutor = opened("baltimore")
    play_rounds(tutor, lambda tutor: Move(draw=True) if tutor.round.is_prompted else None, 3)
    assert "say-mao" in tutor.session.round.ruleset.ids


def test_rules_keep_coming_in_and_progress_is_kept():
    tutor, in_force, calls = opened("catalina"), [], []
    tutor.screen.watchers.append(lambda happening: calls.append(happening.text))
    for _ in range(9):
        in_force.append(set(learnable(tutor.session.round.ruleset)))
        play_round(tutor, knowing)
        tutor.next_round()
    tutor.close()
    assert in_force[0] == set(BASICS) and in_force[-1] == set(learnable(tutor.syllabus))
    assert all(earlier <= later for earlier, later in pairwise(in_force))
    assert any(TRY_A_FOUL in text for text in calls)  # they never slip, so never owe thanks
    shown = referee("progress").stdout
    assert f"Pat: {tutor.headline}" in shown and "ace-skips" not in shown
    revealed = referee("progress", "pat", "--reveal").stdout
    assert re.search(r"ace-skips +chances: \d+ +slips: 0 +mastered", revealed)
    assert "has not played" in refusal("progress", "Ada")


@pytest.mark.parametrize(
    ("lines", "player", "record"),
    [
        ("3 Ann plays AH; 5 Cy plays 2H", "Cy", [0.5]),
        ("1 Ann plays AH; 3 Cy plays 2H", "Cy", []),  # she may move after any silence of 2 s
        ("1 Ann plays AH; 9 Cy plays 2H", "Cy", []),  # the silence has given it away
        ("1 Ann plays AH; 3 Cy plays 2H", "Ben", []),  # waiting shows nothing
        ("1 Ann plays AH; 3 Ben plays 2H", "Ben", [None]),
        ("1 Ann plays 3H; 3 Ben plays 2H", "Ben", []),  # the rule never applied
    ],
)
def test_a_skip_is_shown_only_by_moving_unprompted(lines, player, record):
    assert record_after(f"0 flip 5H; {lines}; 15 end", "ace-skips", player) == record


@pytest.mark.parametrize(
    ("record", "is_mastered"),
    [
        ("rr", False),
        ("sssrrr", True),
        ("sssrrrs", True),
        ("sssrrrss", False),
        ("s" * 12 + "rrr", False),
        ("s" * 99 + "rrrr", True),
        ("s" * 12 + "rrrrsrrr", True),  # the run before a forgiven slip still counts
    ],
)
def test_a_run_must_be_longer_after_many_slips(record, is_mastered):
    """Each r is right, as it would be by luck one time in ten, and each s is a slip."""
    assert shows_mastery({"r": 0.1, "s": None}[one] for one in reversed(record)) == is_mastered


def test_a_real_game_counts_towards_progress_and_a_learner_gets_more_time():
    typed = (
        "0 flip 5H\n1 Pat plays 5S\n6 Pat says five of spades\n"
        "7 Ben plays 2S\n7 Ben says two of spades\n8 Pat plays 3S\n15 end"
    )
    done = referee(
        "play", "--keyboard", "--players", "Pat,Ben", "--learner", "pat=kind", typed=typed
    )
    assert re.findall(">> (.*)", done.stdout) == ["Pat: something was not said. One card."]
    assert read_progress("Pat", list_sessions()).record(CATALINA["name-spades"]) == [0.1, None]


def test_a_practice_with_no_hands_in_its_journal_still_counts(tmp_path):
    folder = shutil.copytree(SAMPLES / "session-2-practice", tmp_path / "old")
    progress = read_progress("Newcomer", [folder])
    assert progress.record(CATALINA["turn-order"]).count(None) >= 1
    assert progress.headline(progress.last_lineup().ruleset) == "0 of 12 rules mastered"
