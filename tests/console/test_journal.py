"""What the console's taps leave in the journal, and the transcript that is made of it."""

import json
from contextlib import closing
from dataclasses import replace

import pytest

from referee.cli.printers import JsonPrinter, TextPrinter
from referee.console import past_evenings
from referee.console.main_loop import MainLoop
from referee.console.views import current_view
from referee.demo import demo_options
from referee.domain import events
from referee.domain.observations import Lost
from referee.errors import RefereeError
from referee.game.evening import totals
from referee.game.group_files import load_group
from referee.runtime.live_game import LiveGame
from referee.transcript.archive import Archive
from referee.transcript.exports import Format, export
from referee.transcript.folders import delete_session, list_sessions
from referee.transcript.stored_session import StoredSession
from tests.support.helpers import SAMPLES, penalties, referee
from tests.support.sessions import lines_of, new_session, saved, story_of, tap

TAPS = [
    {"action": "top", "card": "5H"},
    {"action": "missed", "player": "Ann", "card": "9H"},
    {"action": "missed", "player": "Ben", "card": "9D"},
    {"action": "correct", "move": "Ann's"},
    {"action": "penalise", "player": "Cy"},
    {"action": "dispute", "player": "Cy", "rulings": [1]},
    {"action": "overrule", "rulings": [1]},
    {"action": "undo"},
    {"action": "uphold", "rulings": [1]},
    {"action": "count", "player": "Cy", "by": -1},
    {"action": "wins", "player": "Ben"},
    {"action": "add rule", "player": "Ben", "sentence": "on a nine say purple elephant"},
    {"action": "seat", "players": ["Ben", "Ann", "Mary Jo"]},
    {"action": "next round", "number": 1},
    {"action": "undo"},
]
STORY = [
    ("move", "The first card is 5♥."),
    ("withdrawn", "Ann plays 9♥."),
    ("move", "Ben plays 9♦."),
    ("correction", "Correction: the move at 0:00 was never made."),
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


def at_the_console(stored, *subscribers, **options):
    game = LiveGame(stored, replace(demo_options(mute=True), **options), subscribers)
    return closing(MainLoop(game))


def test_an_evening_of_taps_is_told_whole_and_carries_on_as_it_stood(tmp_path, capsys):
    stored = new_session(out := tmp_path / "out")
    printer = JsonPrinter(stored.session)
    with at_the_console(stored, printer) as loop:
        for fields in TAPS[:11]:
            moves = [seq for seq, _ in stored.session.evening.log.moves()]
            tap(loop, fields | ({"move": moves[1]} if "move" in fields else {}))
        with pytest.raises(RefereeError, match="not your turn to add a rule"):
            tap(loop, TAPS[11] | {"player": "Ann"})
        for fields in TAPS[11:]:
            tap(loop, fields)
        before = current_view(loop, is_host=False)
        with pytest.raises(RefereeError, match="Another referee is using"):
            delete_session(out)
    printer.finish()
    summary = json.loads(capsys.readouterr().out.splitlines()[-1])
    assert (penalties(summary), summary["winners"]) == ([("Cy", "called")], ["Ben"])
    told_aloud = ("announcement", "Cy: the penalty stands.")  # which the samples lack
    assert story_of(Archive(out).evening) == [*STORY[:10], told_aloud, *STORY[10:]]
    with at_the_console(StoredSession.resumed(out)) as loop:
        after = current_view(loop, is_host=False)
        assert tap(loop, {"action": "undo"}) == "I have undone the change of seats."
    assert after == before

    (out / "recording-2019-wedding.mp4").write_text("mine")
    delete_session(out)
    assert [file.name for file in out.iterdir()] == ["recording-2019-wedding.mp4"]


@pytest.mark.parametrize("sample", ["session-2-console", "session-3"])
def test_a_stored_evening_of_taps_opens_whole(sample):
    archive = Archive(folder := SAMPLES / sample)
    assert (story_of(archive.evening), archive.damage) == (STORY, "")
    rows = totals(archive.rounds)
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
    stored = new_session()
    with at_the_console(stored) as loop:
        rule = {"action": "add rule", "sentence": "fours skip"}
        for fields in [
            TAPS[0],
            {"action": "wins", "player": "Ann"},
            rule | {"player": "Ann", "sentence": "sixes reverse"},
            {"action": "play on"},
            {"action": "wins", "player": "Ben"},
            {"action": "next round", "number": 1},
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


def test_a_kill_loses_no_mode_debt_dispute_or_owed_rule_and_does_not_look_like_the_end(tmp_path):
    with at_the_console(stored := new_session(), evidence=False) as loop:
        for fields in [
            *(TAPS[0], {"action": "wins", "player": "Ann"}, {"action": "next round"}, TAPS[0]),
            *({"action": "penalise", "player": "Cy"}, TAPS[5], {"action": "quiet", "on": True}),
            *({"action": "count", "player": "Ben", "by": 1}, {"action": "pause"}),
        ]:
            tap(loop, fields)
        before, killed = current_view(loop, is_host=True), lines_of(stored.folder)
    assert not past_evenings.read_result(stored.folder).view["interrupted"]
    saved(stored.folder, killed)
    assert past_evenings.read_result(stored.folder).view["interrupted"]
    assert "(interrupted)" in referee("transcript").stdout
    assert "was interrupted" in referee("transcript", "--format", "md").stdout
    with at_the_console(StoredSession.resumed(stored.folder)) as loop:
        after = current_view(loop, is_host=True)
        tap(loop, {"action": "penalise", "player": "Ben"})
        assert not any('"evidence"' in str(line[:20]) for line in lines_of(stored.folder))
        tap(loop, {"action": "add rule", "player": "Ann", "sentence": "fours skip"})
    of_the_devices = {"notices": [], "calls": []}  # the senses must prove themselves again
    assert after | of_the_devices == before | of_the_devices
    assert (after["quiet"], after["owed_a_rule"], after["players"][2]["owed"]) == (True, "Ann", 1)
    assert [one["disputed_by"] for one in after["timeline"] if one["kind"] == "penalty"] == [
        ("Cy",)
    ]


def test_an_error_interrupts_the_evening_and_does_not_end_it():
    with pytest.raises(ZeroDivisionError), at_the_console(stored := new_session()):
        raise ZeroDivisionError
    assert not Archive(stored.folder).evening.is_closed


def test_the_story_tells_who_changed_what_and_has_no_notice(capsys):
    with at_the_console(stored := new_session()) as loop:
        game = loop.current_table()
        game.session.subscribers.append(TextPrinter(game.session))
        tap(loop, TAPS[0])
        game.pipeline.observe(Lost(1, "sight", "the camera has gone"))
        game.session.apply(events.SetCount(2, "Ann", 5))
        tap(loop, {"action": "count", "player": "Ben", "by": 1})
        tap(loop, {"action": "undo"})
        host, phone = (current_view(loop, is_host) for is_host in (True, False))
    story = story_of(Archive(stored.folder).evening)
    assert story == [
        ("move", "The first card is 5♥."),
        ("rethink", "The referee changes its mind: Ann holds five cards."),
        ("correction", "Correction: Ben holds eight cards."),
        ("correction", "The host undoes the change to Ben's count."),
    ]
    assert [(one["kind"], one["text"]) for one in host["timeline"]] == story[::-1]
    printed = [line[7:] for line in capsys.readouterr().out.splitlines() if ">>" not in line]
    assert printed == [text for _, text in story]
    assert len(phone["timeline"]) == 3 and host["notices"][0]["text"] == "The camera has gone."


@pytest.mark.parametrize(
    ("taps", "rounds", "wins"),
    [
        ([{"action": "wins", "player": "Ann"}], 1, 1),
        ([TAPS[0], {"action": "wins", "player": "Ann"}, {"action": "next round"}], 1, 1),
        ([TAPS[0], {"action": "seat", "players": ["Ann", "Dee"]}, {"action": "next round"}], 1, 0),
        ([], 0, 0),
        ([TAPS[0], {"action": "undo"}], 0, 0),
    ],
    ids=[
        "no first card",
        "no second round",
        "a newcomer who never played",
        "no card at all",
        "a first card that is undone",
    ],
)
def test_the_final_scores_the_league_the_list_and_the_transcript_agree(taps, rounds, wins):
    referee("play", "--keyboard", "--group", "Fri", "--players", "Ann,Ben")
    with at_the_console(StoredSession.resumed(*list_sessions())) as loop:
        for fields in [*taps, {"action": "stop"}]:
            tap(loop, fields)
    for view in (loop.result.view, past_evenings.read_result(loop.result.folder).view):
        scores = {row["player"]: (row["rounds"], row["wins"]) for row in view["scores"]}
        league = {row["player"]: (row["evenings"], row["wins"]) for row in view["group"]["league"]}
        assert scores == league and scores["Ann"] == (rounds, wins) and view["rounds"] == rounds
    text = export(Archive(loop.result.folder), Format.MD)
    assert f"| Ann | {rounds} | {wins} |" in text and text.count("## Round") == rounds
    assert load_group("Fri").evenings[0].rounds == rounds
