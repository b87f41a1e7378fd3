"""Practice games, the curriculum and progress."""

import json
import random
import re
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from referee.bots.rule_inventor import Inventor
from referee.cli.printers import JsonPrinter, TextPrinter
from referee.console.main_loop import MainLoop
from referee.console.views import current_view
from referee.domain.words import respelt
from referee.errors import RefereeError
from referee.game.announcements import Announcement, Feedback, Notice
from referee.game.plan import Plan
from referee.practice.progress import learnable, read_progress
from referee.practice.tutor import Move, Tutor, seating
from referee.practice.typed_moves import parse_move
from referee.rules.loader import load_ruleset, shipped_names
from referee.runtime.practice_game import PracticeGame
from referee.simulator.learner import move_for
from referee.transcript import exports
from referee.transcript.archive import read_archive
from referee.transcript.journal import list_sessions
from referee.transcript.narrative import narrate
from referee.transcript.page import as_page
from tests.support.helpers import Running, referee

CORE = load_ruleset("core")


def plan(rules, seed=0, feedback=Feedback.CALL, secret=0):
    return Plan(
        load_ruleset(rules),
        seating("Pat", 2, 5),
        {"Pat": feedback},
        secret,
        Inventor(rng=random.Random(seed)),
    )


def finish(tutor, rng, slips=0.0, after=lambda: None):
    for _ in range(1500):
        if tutor.is_over:
            return
        tutor.act(move_for(tutor, rng, slips))
        after()
    raise AssertionError("the round never ended")


@pytest.mark.parametrize("rules", shipped_names())
def test_a_learner_who_knows_the_rules_is_never_penalised(rules):
    tutor = Tutor(plan(rules), [], every_rule=True)
    finish(tutor, random.Random(0))
    assert [penalty for penalty in tutor.session.round.penalties if penalty.player == "Pat"] == []


def test_rules_come_in_as_others_are_mastered_and_progress_is_kept():
    tutor, in_force = Tutor(plan("catalina"), []), []
    for _ in range(7):
        in_force.append(set(learnable(tutor.session.round.ruleset)))
        finish(tutor, random.Random(0))
        tutor.next_round()
    tutor.close()
    assert in_force[0] == set(learnable(CORE))
    assert all(earlier <= later for earlier, later in pairwise(in_force))
    assert len(in_force[-1]) >= len(in_force[0]) + 4
    assert read_progress("pat", list_sessions()).headline(tutor.syllabus) == tutor.headline
    shown = referee("progress", "Pat").stdout
    assert tutor.headline in shown and "ace-skips" not in shown
    revealed = referee("progress", "Pat", "--reveal").stdout
    assert re.search(r"ace-skips +chances: \d+ +slips: 0 +mastered", revealed)


def test_thanks_are_not_missed_before_they_could_be_given_and_a_bot_has_no_progress():
    tutor = Tutor(plan("catalina"), [], every_rule=True)
    tutor.act(Move(next(card for card in tutor.hand if not tutor.table.is_legal("Pat", card))))
    tutor.act(Move(words="thank you thank you"))
    broken = {p.rule for p in tutor.session.round.penalties if p.player == "Pat"}
    assert broken <= {"match", "turn-order", "must-draw"}
    assert read_progress("Ada", list_sessions()).syllabus is None


def test_a_real_game_counts_towards_progress_and_a_learner_gets_more_time():
    typed = (
        "0 flip 5H\n1 Pat plays 5S\n6 Pat says five of spades\n"
        "7 Ben plays 2S\n7 Ben says two of spades\n8 Pat plays 3S\n15 end"
    )
    done = referee(
        "play", "--keyboard", "--players", "Pat,Ben", "--learner", "pat=kind", typed=typed
    )
    assert re.findall(">> (.*)", done.stdout) == ["Pat: something was not said. One card."]
    progress = read_progress("Pat", list_sessions())
    assert progress.record(load_ruleset("catalina"), "name-spades") == [False, True]


@settings(max_examples=8)
@given(st.sampled_from(shipped_names()), st.sampled_from(Feedback), st.integers(0, 1000))
def test_nothing_that_a_learner_sees_gives_a_rule_away(capsys, rules, feedback, seed):
    spoken, rng = [], random.Random(seed)
    practice_game = PracticeGame(plan(rules, seed, feedback, secret=1), [], every_rule=True)
    session, loop, tutor = practice_game.session, MainLoop(practice_game), practice_game.tutor
    session.subscribers += [TextPrinter(session), JsonPrinter(session)]
    session.subscribers.append(
        lambda entry: isinstance(entry, Announcement | Notice) and spoken.append(entry.text)
    )
    for _ in range(40):
        if not tutor.is_over:
            tutor.act(move_for(tutor, rng, slips=0.4))
            spoken.append(json.dumps(current_view(loop, is_host=False)))
    for line in (
        "guess gibberish",
        "guess nines skip",
        "drop rule secret",
        "add rule secret",
        "stop calling secret",
    ):
        try:
            spoken.append(practice_game.commands.do(line))
        except RefereeError as error:
            spoken.append(str(error))
    session.subscribers[-2].finish()
    loop.close()
    archive = read_archive(tutor.stored_session.folder)
    narratives = narrate(archive, reveal=False)
    spoken += [
        exports.as_markdown(archive, narratives),
        exports.as_csv(narratives),
        exports.as_subtitles(narratives),
        as_page(archive, narratives),
    ]
    with pytest.raises(RefereeError, match="--reveal"):
        exports.as_script(archive.rounds[0], reveal=False)

    shown = "\n".join([*spoken, capsys.readouterr().out])
    assert "Pat: " in shown
    for name, rule in tutor.syllabus.rules.items():
        # An id of one word may also be the rule's own phrase, which bots do say.
        secrets = [
            rule.about,
            rule.when if " " in rule.when else "",
            name if "-" in name else f'"{name}"',
        ]
        leaked = [secret for secret in secrets if secret and secret in shown]
        assert leaked in ([], ["point-of-order"])
    if feedback is not Feedback.CALL:
        assert not re.search('Pat: [^\n"]*failure to', shown)


def test_a_newcomer_finishes_a_game_from_the_prompt_alone():
    with Running("train", "--seed", 3, "--hand", 3) as game:
        game.expect("Type a card to play it")
        for _ in range(200):
            line = game.expect("")
            while not re.search("Pile: |rules mastered", line):
                line = game.expect("")
            if "mastered" in line:
                break
            top = re.search(r"Pile: (\S+)", line)[1]
            hand = game.expect("You hold").split()[2:]
            fitting = [card for card in hand if card[:-1] == top[:-1] or card[-1] == top[-1]]
            waited_for = any("looks at you" in line for line in game.lines[-4:])
            game.type((fitting[0] if fitting else "d") if waited_for else "")
        assert any(" wins." in line for line in game.lines)
        assert not any("Newcomer: " in line for line in game.lines)


def test_a_typed_move():
    assert parse_move("7h have a nice day") == Move(parse_move("7♥").card, words="have a nice day")
    assert parse_move("D thank you knock twice slap") == Move(
        draw=True, words="thank you", knocks=2, slap=True
    )
    assert parse_move("seven of spades") == parse_move("play 7 s") == parse_move("7S")
    assert parse_move("draw a card") == Move(draw=True)
    assert respelt("three of Spdaes", [("of", "spades")]) == "three of spades"
    with pytest.raises(RefereeError, match="not a card"):
        parse_move("4x")
