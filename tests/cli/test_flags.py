"""A flag works in a command's every mode, or is refused there. None is ignored."""

import shlex
from unittest import mock

import pytest
import typer

from referee.cli.app import app
from referee.cli.unused_flags import MODES, SUBCOMMAND
from referee.demo import SCRIPT
from referee.rules.loader import load_ruleset
from referee.transcript.archive import Archive
from referee.transcript.folders import list_sessions
from tests.support.helpers import call_main

CONSOLE = ["--lan", "--network eth0", "--port 0"]
INPUTS = ["--camera 0", "--microphone USB"]
UNUSED = {
    "--version {}": [*CONSOLE, "--no-browser"],
    "{} play --keyboard --players Ann,Ben": [*CONSOLE, "--no-browser"],
    "{} rules list": ["--lan"],
    "play --players Ann,Ben --video game.mp4 {}": [
        *INPUTS, *CONSOLE, "--resume", "--keyboard", "--seed 0", "--difficulty medium"
    ],
    "play --players Ann,Ben --video game.mp4 --secret 0 {}": ["--seed 1"],
    "play --players Ann,Ben --keyboard {}": [
        *INPUTS, *CONSOLE, "--speaker HDMI", "--record", "--table table.toml"
    ],
    "play --keyboard --resume {}": ["--camera 0"],
    "play --keyboard --group Fridays {}": ["--table table.toml"],
    "play --players Ann,Ben --mute {}": ["--speaker HDMI"],
    "demo --mute {}": ["--speaker HDMI"],
    "train --mute {}": [*CONSOLE, "--speaker HDMI", "--speech-model model"],
    "train --group Fridays {}": ["--rules knock", "--with uno", "--without match", "--phrase a=b"],
    "calibrate --players Ann,Ben --video table.mp4 {}": ["--speaker HDMI"],
    "calibrate --players Ann,Ben --mute {}": ["--speaker HDMI"],
    "teach --video deck.mp4 {}": ["--speaker HDMI", "--camera 0"],
    "teach --mute {}": ["--speaker HDMI"],
    "transcript {}": ["--round 1", "--reveal"],
    "rules add --called 'be kind' {}": ["--speech-model model"],
}  # fmt: skip
TYPED = "play --keyboard --players Ann,Ben,Cy"
BEGAN_WITH = "--first Ben --dealer Ann --direction ccw --hand 3 --decks 2 --learner Cy=kind"
TWO_ROUNDS = "flip 5H\nBen plays 6H\nnew round\nflip 9C\n"
PROFILE = shlex.quote(str(SCRIPT.with_suffix(".toml")))


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(line, typed="", status=0):
    done = call_main(shlex.split(line), typed)
    assert done.returncode == status, done.stderr
    return done


def refusal(line):
    done = run(line, status=2)
    [message] = done.stderr.splitlines()
    assert not done.stdout
    return message


def evening():
    return Archive(*list_sessions()).evening


def contents(folder):
    return {file: file.read_bytes() for file in folder.rglob("*") if file.is_file()}


@pytest.mark.parametrize(("line", "flag"), [(line, one) for line in UNUSED for one in UNUSED[line]])
def test_a_flag_that_would_do_nothing_is_refused_before_anything_is_made(tmp_path, line, flag):
    message = refusal(line.format(flag))
    assert message in [mode.message.format(flag.split()[0]) for mode in MODES]
    assert not any(tmp_path.iterdir())


def test_a_refusal_names_each_such_flag_and_the_remedy():
    assert refusal(f"{TYPED} --record --mute --lan") == (
        "A typed game has no picture, sound or console. "
        "Leave out --record and --lan, or --keyboard."
    )


def test_the_table_names_only_flags_that_its_commands_have():
    root = typer.main.get_command(app)
    commands = {"referee": root, **root.commands, "add": root.commands["rules"].commands["add"]}
    for mode in MODES:
        named = set(f"{mode.when} {mode.unless} {mode.unused}".split()) - {SUBCOMMAND}
        for command in mode.commands.split():
            assert named <= {one.opts[0] for one in commands[command].params}


@pytest.mark.parametrize(
    ("line", "begins"),
    [
        ("play --players A,B --video v.mp4 --secret 1 --seed 1", "cli.play._referee_a_video"),
        ("play --players A,B --video v.mp4 --speaker HDMI --record", "cli.play._referee_a_video"),
        ("play --players A,B --seed 1 --camera 0 --lan --port 80", "runtime.live_game.LiveGame"),
        ("train --console --lan --port 80", "runtime.practice_game.PracticeGame"),
        ("train --speak --speech-model model", "runtime.practice_game.PracticeGame"),
        ("train --microphone USB --speech-model model", "runtime.practice_game.PracticeGame"),
        ("transcript --format md --round 1 --reveal", "cli.transcript.find_session"),
        ("--lan --port 80 --no-browser", "cli.play.serve_console"),
    ],
)
def test_the_same_flags_are_taken_where_they_work(line, begins):
    with mock.patch(f"referee.{begins}", side_effect=SystemExit(0)) as began:
        run(line)
    began.assert_called_once()


@pytest.mark.parametrize(("flags", "may_speak"), [("", True), ("--speaker HDMI", False)])
def test_the_page_leaves_the_speaking_to_a_loudspeaker_that_is_named(flags, may_speak):
    with (
        mock.patch("referee.runtime.practice_game.open_voice", return_value=None),
        mock.patch("referee.cli.train.serve_console", return_value=[]) as serve,
    ):
        run(f"train --console {flags}")
    practice_game = serve.call_args.args[0]
    practice_game.close()
    assert practice_game.page_may_speak is may_speak


@pytest.mark.parametrize("before", [TYPED, None])
def test_a_typed_game_stores_that_no_evidence_is_kept(before):
    if before:
        run(before, TWO_ROUNDS)
        assert evening().modes.evidence
    run(f"{TYPED} --mute --no-evidence {'--resume' if before else ''}", TWO_ROUNDS)
    assert not evening().modes.evidence


@pytest.mark.parametrize("flag", ["--quiet", "--players-call"])
def test_the_players_may_call_the_fouls(flag):
    run(f"{TYPED} {flag}", TWO_ROUNDS)
    assert evening().modes.quiet


def test_a_typed_game_takes_its_players_from_a_profile_also_when_resumed(tmp_path):
    run("play --keyboard --players Dee,Ed", "flip 5H\n")
    run(f"play --keyboard --resume --table {PROFILE}")
    assert sorted(evening().lineup.players) == ["Ann", "Ben", "Cy"]
    (tmp_path / "empty.toml").write_text("[zones]\npile = [0, 0, 1, 1]\n")
    assert "names no players" in refusal("play --keyboard --resume --table empty.toml")


@pytest.mark.parametrize(
    ("began", "again"),
    [
        (BEGAN_WITH, BEGAN_WITH),
        (BEGAN_WITH, "--first ben --direction anticlockwise --learner cy=KIND"),
        ("--first Ben", "--dealer Cy --direction clockwise --hand 7"),
    ],
)
def test_resuming_takes_flags_that_say_what_the_evening_began_with(began, again):
    run(f"{TYPED} {began}", TWO_ROUNDS)
    done = run(f"{TYPED} {again} --resume")
    assert "Carrying on with round 2" in done.stderr and "--" not in done.stderr


@pytest.mark.parametrize(
    ("began", "flags"),
    [
        (BEGAN_WITH, ["--first Cy", "--dealer Ben", "--direction cw", "--hand 0", "--decks 1"]),
        (BEGAN_WITH, ["--learner Cy", "--learner Ann=kind"]),
        ("", ["--first Ann", "--dealer Ann", "--direction cw", "--hand 3", "--decks 1"]),
    ],
)
def test_resuming_refuses_those_that_differ_and_changes_nothing(home, began, flags):
    run(f"{TYPED} --group Fridays {began}", TWO_ROUNDS)
    run("play --keyboard --resume")
    before = contents(home)
    for flag in flags:
        assert f"Leave out {flag.split()[0]}," in refusal(f"play --resume --with uno {flag}")
    assert "Zed is not playing" in refusal("play --resume --learner Zed")
    assert contents(home) == before
    run("play --keyboard --resume")  # no lock is left held


def test_progress_refuses_a_session_that_would_not_count():
    run(f"{TYPED} --out ours", TWO_ROUNDS)
    run("play --keyboard --players Dee,Ben --out theirs", TWO_ROUNDS)
    run("progress Ben --session ours --session theirs")
    assert "Ann did not play in it" in refusal("progress Ann --session ours --session theirs")


def test_extends_may_be_repeated_but_not_changed(home):
    run("rules add 'no swearing' --extends knock")
    run("rules add uno --extends Knock")
    run("rules add 'holy cow'")
    before = contents(home)
    assert "extends knock already" in refusal("rules add 'fuzzy worms' --extends catalina")
    assert contents(home) == before
    assert {"wild-ducks", "uno", "holy-cow"} <= load_ruleset("house").ids
