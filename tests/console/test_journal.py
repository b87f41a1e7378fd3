"""What the console's taps leave in the journal, and the transcript that is made of it."""

import json
from contextlib import closing

import pytest

from referee.cli.printers import JsonPrinter
from referee.console.action import Slow
from referee.console.actions import parse_action
from referee.console.main_loop import MainLoop
from referee.console.views import current_view
from referee.demo import demo_options
from referee.domain.observations import Lost, Regained
from referee.engine.setup import Setup
from referee.errors import RefereeError
from referee.game.plan import Plan
from referee.rules.loader import load_ruleset
from referee.runtime.live_game import LiveGame
from referee.transcript.archive import read_archive
from referee.transcript.journal import delete_session
from referee.transcript.narrative import narrate, totals
from referee.transcript.stored_session import StoredSession
from tests.support.helpers import SAMPLES, penalties, referee

TAPS = [
    {"action": "top", "card": "5H"},
    {"action": "missed", "player": "Ann", "card": "9H"},
    {"action": "missed", "player": "Ben", "card": "9D"},
    {"action": "correct", "move_at": 0.002},
    {"action": "penalise", "player": "Cy"},
    {"action": "dispute", "player": "Cy", "ruling": 1},
    {"action": "overrule", "rulings": [1]},
    {"action": "undo"},
    {"action": "uphold", "ruling": 1},
    {"action": "count", "player": "Cy", "by": -1},
    {"action": "wins", "player": "Ben"},
    {"action": "add rule", "player": "Ben", "sentence": "on a nine say purple elephant"},
    {"action": "seat", "players": ["Ben", "Ann", "Mary Jo"]},
    {"action": "next round", "after": 1},
    {"action": "undo"},
]
STORY = [
    ("move", "The first card is 5♥."),
    ("withdrawn", "Ann plays 9♥."),
    ("move", "Ben plays 9♦."),
    ("move", "Correction: the move at 0:00 was never made."),
    ("withdrawn", "Cy: called by the table. One card."),
    ("table", "Cy disputes “Cy: called by the table. One card.”"),
    ("announcement", "Cy: penalty withdrawn."),
    ("correction", "The host undoes the overrule."),
    ("penalty", "Cy: called by the table. One card."),
    ("table", "The host upholds “Cy: called by the table. One card.”"),
    ("correction", "Correction: Cy holds six cards."),
    ("correction", "Correction: Ben holds no cards."),
    ("announcement", "Ben wins."),
    ("table", "Ben adds rule 1."),
    ("table", "Cy leaves the table."),
    ("table", "Mary-Jo joins, and sits after Ann."),
    ("table", "The players change seats: Ben, Ann, Mary-Jo."),
    ("correction", "The host undoes starting round 2."),
]


def tap(loop, fields):
    answer = parse_action(json.dumps(fields).encode()).do(loop)
    return answer.finish(answer.work()) if isinstance(answer, Slow) else answer


def story(folder):
    [narrative] = narrate(read_archive(folder), reveal=False)
    return [(line.kind, line.text) for line in narrative.lines if line.kind != "notice"]


@pytest.mark.parametrize("is_sure", [True, False])
def test_an_answer_is_cleared_only_when_a_device_recovers_from_a_real_fault(tmp_path, is_sure):
    plan = Plan(load_ruleset("catalina"), Setup(("Ann", "Ben")), out=tmp_path / "out")
    stored = StoredSession.new(plan)
    with closing(MainLoop(LiveGame(stored, demo_options(mute=True), []))) as loop:
        stored.session.publish(Lost(0, "hearing", "nothing is heard", is_sure))
        stored.session.say("It is Ann's turn.")
        stored.session.publish(Regained(0, "hearing"))
        assert (loop.current_table().log.current.answer is None) == is_sure


def test_an_evening_of_taps_is_told_whole_and_carries_on_as_it_stood(tmp_path, capsys):
    plan = Plan(load_ruleset("catalina"), Setup(("Ann", "Ben", "Cy")), out=tmp_path / "out")
    stored = StoredSession.new(plan)
    printer = JsonPrinter(stored.session)
    with closing(MainLoop(LiveGame(stored, demo_options(mute=True), [printer]))) as loop:
        for fields in TAPS[:11]:
            tap(loop, fields)
        with pytest.raises(RefereeError, match="not your turn to add a rule"):
            tap(loop, TAPS[11] | {"player": "Ann"})
        assert "remarks" not in tap(loop, TAPS[11] | {"only_read": True})
        for fields in TAPS[11:]:
            tap(loop, fields)
        before = current_view(loop, is_host=False)
        with pytest.raises(RefereeError, match="Another referee is using"):
            delete_session(plan.out)
    printer.finish()
    summary = json.loads(capsys.readouterr().out.splitlines()[-1])
    assert (penalties(summary), summary["winners"]) == ([("Cy", "called")], ["Ben"])
    assert story(plan.out) == STORY
    with closing(
        MainLoop(LiveGame(StoredSession.resumed(plan.out), demo_options(mute=True), []))
    ) as loop:
        after = current_view(loop, is_host=False)
    for view in (before, after):  # a restart forgets the undo stack, and its lines with it
        view["timeline"] = [one for one in view["timeline"] if one["kind"] != "correction"]
    assert after == before

    (plan.out / "recording-2019-wedding.mp4").write_text("mine")
    delete_session(plan.out)
    assert [file.name for file in plan.out.iterdir()] == ["recording-2019-wedding.mp4"]


def test_a_stored_evening_of_taps_opens_whole():
    folder = SAMPLES / "session-2-console"
    assert story(folder) == STORY
    rows = totals(narrate(read_archive(folder), reveal=False))
    assert [(row.player, row.wins, row.penalty_cards) for row in rows] == [
        ("Ben", 1, 0),
        ("Ann", 0, 0),
        ("Cy", 0, 1),
    ]
    text = referee("transcript", folder, "--format", "md").stdout
    assert (
        "| Penalty cards |" in text and "| Cy | 1 | 0 | 1 | 1 |" in text and "elephant" not in text
    )


def test_a_winner_keeps_the_right_to_a_rule_whatever_the_others_do_first():
    stored = StoredSession.new(Plan(load_ruleset("catalina"), Setup(("Ann", "Ben", "Cy"))))
    with closing(MainLoop(LiveGame(stored, demo_options(mute=True), []))) as loop:
        rule = {"action": "add rule", "sentence": "fours skip"}
        for fields in [
            TAPS[0],
            {"action": "wins", "player": "Ann"},
            rule | {"player": "Ann", "sentence": "sixes reverse"},
            {"action": "play on"},
            {"action": "wins", "player": "Ben"},
            {"action": "next round", "after": 1},
            rule | {"player": "Ben"},
        ]:
            tap(loop, fields)
        for player in ("Ann", "Ben"):
            with pytest.raises(RefereeError, match="not your turn"):
                tap(loop, rule | {"player": player})
        tap(loop, {"action": "wins", "player": "Ben"})
        view = current_view(loop, is_host=False)
    assert [rule["author"] for rule in view["added"]] == ["Ann", "Ben"]
    assert view["rule_maker"] == "Ben"
