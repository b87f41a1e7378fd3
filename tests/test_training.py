"""Practice games, the curriculum, progress and secret rules."""

import json
import random
import re
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from referee.announcements import Announcement, Feedback, Notice
from referee.cli.printers import JsonPrinter, TextPrinter
from referee.console.desk import Desk
from referee.console.views import view_of_desk
from referee.errors import RefereeError
from referee.practising import Practising
from referee.rules.loader import load_ruleset, shipped_names
from referee.rules.sentences import parse_sentence
from referee.simulator.learner import move_for
from referee.sitting import Plan
from referee.training.guessing import is_right
from referee.training.inventing import PHRASES, Difficulty, Inventor, invent_rules, problems_with
from referee.training.moves import parse_move
from referee.training.practice import Move, Practice, seating
from referee.training.progress import learnable, read_progress
from referee.transcript import exports
from referee.transcript.archive import read_archive
from referee.transcript.journal import list_sessions
from referee.transcript.page import as_page
from referee.transcript.story import tell
from referee.words import respelt, to_words
from tests.helpers import Running, referee

CORE = load_ruleset("core")


def plan(rules, seed=0, feedback=Feedback.CALL, secret=0):
    return Plan(
        load_ruleset(rules),
        seating("Pat", 2, 5),
        {"Pat": feedback},
        secret,
        Inventor(chance=random.Random(seed)),
    )


def finish(practice, chance, slips=0.0, after=lambda: None):
    for _ in range(1500):
        if practice.is_over:
            return
        practice.act(move_for(practice, chance, slips))
        after()
    raise AssertionError("the round never ended")


@pytest.mark.parametrize("rules", shipped_names())
def test_a_learner_who_knows_the_rules_is_never_penalised(rules):
    practice = Practice(plan(rules), [], every_rule=True)
    finish(practice, random.Random(0))
    assert [
        penalty for penalty in practice.session.round.penalties if penalty.player == "Pat"
    ] == []


def test_rules_come_in_as_others_are_mastered_and_progress_is_kept():
    practice, in_force = Practice(plan("catalina"), []), []
    for _ in range(7):
        in_force.append(set(learnable(practice.session.round.ruleset)))
        finish(practice, random.Random(0))
        practice.next_round()
    practice.close()
    assert in_force[0] == set(learnable(CORE))
    assert all(earlier <= later for earlier, later in pairwise(in_force))
    assert len(in_force[-1]) >= len(in_force[0]) + 4
    assert read_progress("pat", list_sessions()).headline(practice.syllabus) == practice.headline
    shown = referee("progress", "Pat").stdout
    assert practice.headline in shown and "ace-skips" not in shown
    assert re.search(
        r"ace-skips +\d+ chances +0 slips  mastered", referee("progress", "Pat", "--reveal").stdout
    )


def test_thanks_are_not_missed_before_they_could_be_given_and_a_bot_has_no_progress():
    practice = Practice(plan("catalina"), [], every_rule=True)
    practice.act(
        Move(next(card for card in practice.hand if not practice.table.is_legal("Pat", card)))
    )
    practice.act(Move(words="thank you thank you"))
    assert {p.rule for p in practice.session.round.penalties if p.player == "Pat"} <= {
        "match",
        "turn-order",
        "must-draw",
    }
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
    assert read_progress("Pat", list_sessions()).record(
        load_ruleset("catalina"), "name-spades"
    ) == [False, True]


@settings(max_examples=8)
@given(st.sampled_from(shipped_names()), st.sampled_from(Feedback), st.integers(0, 1000))
def test_nothing_that_a_learner_sees_gives_a_rule_away(capsys, rules, feedback, seed):
    spoken, chance = [], random.Random(seed)
    practising = Practising(plan(rules, seed, feedback, secret=1), [], every_rule=True)
    session, desk, practice = practising.session, Desk(practising), practising.practice
    session.followers += [TextPrinter(session), JsonPrinter(session)]
    session.followers.append(
        lambda entry: isinstance(entry, Announcement | Notice) and spoken.append(entry.text)
    )
    for _ in range(40):
        if not practice.is_over:
            practice.act(move_for(practice, chance, slips=0.4))
            spoken.append(json.dumps(view_of_desk(desk, is_host=False)))
    for line in (
        "guess gibberish",
        "guess nines skip",
        "drop rule secret",
        "add rule secret",
        "stop calling secret",
    ):
        try:
            spoken.append(practising.host.do(line))
        except RefereeError as error:
            spoken.append(str(error))
    session.followers[-2].finish()
    desk.close()
    archive = read_archive(practice.sitting.folder)
    chapters = tell(archive, reveal=False)
    spoken += [
        exports.as_markdown(archive, chapters),
        exports.as_csv(chapters),
        exports.as_subtitles(chapters),
        as_page(archive, chapters),
    ]
    with pytest.raises(RefereeError, match="--reveal"):
        exports.as_script(archive.rounds[0], reveal=False)

    shown = "\n".join([*spoken, capsys.readouterr().out])
    assert "Pat: " in shown
    for name, rule in practice.syllabus.rules.items():
        # An id of one word may also be the rule's own phrase, which bots do say.
        secrets = [
            rule.about,
            rule.when if " " in rule.when else "",
            name if "-" in name else f'"{name}"',
        ]
        assert [secret for secret in secrets if secret and secret in shown] in (
            [],
            ["point-of-order"],
        )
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


@pytest.mark.parametrize("difficulty", Difficulty)
def test_invented_rules_pass_their_checks_in_other_games_too(difficulty):
    ruleset = load_ruleset("catalina")
    for name, rule in invent_rules(ruleset, Inventor(difficulty, random.Random(1)), 3).items():
        ruleset = ruleset.adding(name, rule)
        assert problems_with(ruleset, name, seed=99) == []


@pytest.mark.parametrize(
    ("sentence", "problem"),
    [
        ("the fifth king in a row: knock", "fires on 0%"),
        ("red aces reverse", "contradicts"),
        ("on a nine say last cart", "like another"),
        ("on a spade say banana split", "same trigger"),
    ],
)
def test_a_poor_secret_is_found_out(sentence, problem):
    assert problem in " ".join(
        problems_with(load_ruleset("catalina").adding("x", parse_sentence(sentence)), "x", 0)
    )


def test_the_recogniser_knows_every_invented_phrase(recogniser):
    assert [
        word for phrase in PHRASES for word in to_words(phrase) if not recogniser.knows(word)
    ] == []


def test_invent_prints_the_same_playable_file_for_the_same_seed(tmp_path):
    text = referee("rules", "invent", "--seed", 7, "--count", 3).stdout
    assert text == referee("rules", "invent", "--seed", 7, "--count", 3).stdout
    (tmp_path / "secret.toml").write_text(text)
    assert len(load_ruleset(tmp_path / "secret.toml").ids - CORE.ids) == 3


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
    assert (
        is_right(
            parse_sentence(guess), CORE.adding("x", parse_sentence("on a red card, say hello"))
        )
        is right
    )
