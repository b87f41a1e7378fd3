"""Practice in the terminal, what a learner keeps, and what must not be given away."""

import re
import shutil

import pytest

from referee.cli import practice_terminal
from referee.errors import RefereeError
from referee.practice.learner_file import LearnerFile
from referee.rules.guesses import judge_sentence
from referee.rules.loader import load_ruleset, shipped_names
from tests.support.helpers import ROOT, SAMPLES, Running, referee, refusal
from tests.support.practice import opened
from tests.support.terminal import terminal


def test_in_a_terminal_the_bots_move_by_themselves():
    with terminal("train", "--mute", "--seed", "1") as use:
        assert "Type a card to play it" in use("", until="Press Enter to begin")
        use("\r", until="Ada plays")
        use("hello there\r", until="Newcomer says “hello there”")
        use("quit\r", until="rules mastered. See more")


def test_a_newcomer_finishes_a_round_from_the_prompt_alone():
    with Running("train", "--seed", 3, "--hand", 3, "--mute") as game:
        while not (line := game.expect("")).endswith("rules mastered."):
            if top := re.search(r"Pile: (\S+)", line):
                top, hand = top[1], game.expect("You hold").split()[2:]
                fitting = [card for card in hand if card[:-1] == top[:-1] or card[-1] == top[-1]]
                waited_for = any("looks at you" in line for line in game.lines[-4:])
                game.type((fitting[0] if fitting else "d") if waited_for else "")
        assert any(" wins." in line for line in game.lines)
        assert not any("Newcomer: " in line for line in game.lines)


def test_a_name_a_secret_and_a_right_guess_survive_a_restart():
    first = opened("catalina", secret=1)
    [secret] = first.course.secrets.values()
    first.close()
    typed = f"guess {secret.about}\nguess: nines reverse\nd\nreplay\n"
    shown = referee("train", "--mute", typed=typed).stdout
    [right, wrong] = re.findall(r"I read that as: (.*)\n +(\w+)", shown)
    assert (right[1], wrong[1]) == ("Right", "Wrong") and "nine" in wrong[0]
    assert shown.count("Pat: drawing out of turn") == 2
    shown = referee("train", "--mute", typed="notebook\nreveal\nreveal\n").stdout
    assert right[0] in shown and wrong[0] not in shown
    assert secret.about in shown and "You have no secret rule" in shown


def test_a_name_may_have_a_space_in_it():
    referee("train", "--name", "Mary Ann", "--mute", typed="d\n")
    for name in ("Mary Ann", "mary-ann"):
        assert "Mary-Ann: 0 of" in referee("progress", name).stdout


def test_two_practices_under_one_name_lose_nothing():
    first, second = opened("catalina"), opened("baltimore", secret=1)
    for tutor in (second, first):
        tutor.note_down(tutor.judging("match the suit or the number")())
    courses = LearnerFile.of("Pat").courses.values()
    assert [(len(one.secrets), len(one.notebook)) for one in courses] == [(0, 1), (1, 1)]


def test_a_learner_file_of_the_first_format_opens_whole_and_a_damaged_one_is_named(home):
    opened("catalina").close()
    [file] = (home / "learners").glob("*.json")
    shutil.copy(SAMPLES / "learner-1.json", file)
    course = LearnerFile.of("PAT").courses["catalina"]
    assert [one.sentence for one in course.notebook] == ["aces skip"]
    assert course.secrets.keys() <= opened("catalina").session.round.ruleset.ids
    assert len(course.secrets) == 1
    file.write_text("{")
    with pytest.raises(RefereeError, match=r"cut short.*move it away"):
        LearnerFile.of("Pat")
    assert "cut short" in refusal("progress")
    assert file.read_text() == "{"


def test_a_groups_rules_are_practised_unrevealed_and_the_group_is_left_alone(home):
    referee("group", "new", "Fridays", "--players", "Ann,Ben", "--rules", "baltimore")
    rule = "on a red card, say purple elephant"
    referee("play", "--keyboard", "--group", "Fridays", typed=f"add anyway rule {rule}\n")
    [file] = (home / "groups").glob("*.toml")
    before = file.read_text()
    typed = "\n" * 4 + "reveal\n"
    shown = referee("train", "--group", "Fridays", "--all-rules", "--mute", typed=typed).stdout
    assert " of 3 rules mastered, 0 of 1 added" in shown and "red card" not in shown
    assert file.read_text() == before
    assert "its own rules" in refusal("train", "--group", "Fridays", "--rules", "knock")


def test_bare_rules_show_asks_first_but_only_in_a_terminal():
    with terminal("rules", "show") as use:
        assert "ace-skips" not in use("", until="Show them?")
        use("y\r", until="ace-skips")
    assert "ace-skips" in referee("rules", "show").stdout


def test_no_example_that_a_newcomer_meets_is_a_real_rule():
    page = (ROOT / "referee/console/static/practice_sheets.js").read_text()
    examples = [
        *re.findall(r"guess (on [^,]*)", practice_terminal.HELP),
        *re.findall(r"Such as: ([^.]*)", page),
        *re.findall(r'Such as "([^"]*)', referee("rules", "add", "--help").stdout),
        *re.findall(r"such as: (.*)", refusal("rules", "add", "?")),
        *re.findall(r"`guess ([^`]*)", (ROOT / "docs/training.md").read_text()),
    ]
    assert len(examples) >= 5
    for ruleset in map(load_ruleset, shipped_names()):
        assert not any(judge_sentence(example, ruleset).is_right for example in set(examples))
    assert judge_sentence("eights skip", load_ruleset("evansville")).is_right
