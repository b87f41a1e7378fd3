"""An evening goes on after damage to its journal, and nothing that rests on it is judged."""

from contextlib import closing

import pytest

from referee.console import past_evenings
from referee.game.group_files import load_group
from referee.transcript.archive import Archive
from referee.transcript.stored_session import StoredSession
from tests.support.helpers import json_lines, penalties, referee, standing
from tests.support.journals import journal_of, new_session, without
from tests.support.sessions import lines_of, saved, type_into
from tests.support.table import Table


def test_half_a_last_line_stays_harmless_once_the_evening_has_gone_on(tmp_path):
    lines = journal_of(tmp_path, ["flip 5H", "Ann plays 6H"])
    (tmp_path / "journal.jsonl").write_bytes(b"\n".join(lines)[:-9])
    assert Archive(tmp_path).damage.endswith("Everything else was read.")
    type_into(StoredSession.resumed(tmp_path), ["Ben plays 9H"])
    session = type_into(StoredSession.resumed(tmp_path), ["Cy plays KC"])
    assert standing(session.round) == [("Cy", "match")]
    assert Archive(tmp_path).damage == ""


def test_an_older_journal_s_lines_are_checked_once_it_has_been_carried_on(journals, tmp_path):
    type_into(StoredSession.resumed(saved(tmp_path, journals["session-2"])), ["new round"])
    assert Archive(tmp_path).damage == ""
    assert Archive(saved(tmp_path, without(lines_of(tmp_path), "Ann plays 6H"))).damage


@pytest.mark.parametrize("restarts", [0, 1])
def test_after_a_lost_change_of_rules_it_goes_quiet_until_the_table_says_so(tmp_path, restarts):
    journal_of(tmp_path, ["flip 5H", "end", "add anyway rule nines skip"])
    for _ in range(restarts):
        type_into(StoredSession.resumed(tmp_path), ["quiet on", "quiet off"])
    saved(tmp_path, without(lines_of(tmp_path), '"type": "evening"'))
    skipping = "new round\nflip 5H\nBen plays 9H\nAnn plays 4H\n"
    typed = f"{skipping}quiet off\nBen plays KC\nBen says thank you\n"
    done = referee("play", "--keyboard", "--resume", "--json", "--out", tmp_path, typed=typed)
    assert "A change of rules, players or modes is lost" in done.stdout
    assert penalties(json_lines(done)[-1]) == [("Ben", "wrong-card")]


@pytest.mark.parametrize("later", [[], ["new round", "flip 5H"]])
def test_a_lost_line_never_ends_quiet_mode_or_brings_evidence_back(tmp_path, later):
    with closing(stored := new_session(tmp_path)):
        stored.open([], quiet=True, evidence=False)
    type_into(StoredSession.resumed(tmp_path), ["flip 5H", *later])
    saved(tmp_path, without(lines_of(tmp_path), '"type": "modes"'))
    session = type_into(StoredSession.resumed(tmp_path), ["new round", "flip 5H", "Ann plays 9C"])
    assert (session.quiet, session.evening.modes.evidence) == (True, False)
    assert session.round.suspicions and not session.round.penalties


def test_fouls_stay_off_or_on_in_a_damaged_round_as_the_table_left_them(tmp_path):
    lines = journal_of(tmp_path, ["flip 5H", "Ann plays 6H", "Ben plays 6C"])
    saved(tmp_path, without(lines, "Ben plays 6C"))

    def is_held_after(*typed):
        return "all" in type_into(StoredSession.resumed(tmp_path), typed).round.suspended

    assert is_held_after("new round", "undo") and is_held_after()
    assert not is_held_after("quiet off") and not is_held_after()
    saved(tmp_path, without(lines_of(tmp_path), "Ann plays 6H"))
    assert is_held_after()


def test_a_damaged_round_that_goes_on_after_its_win_brings_no_penalty(tmp_path):
    lines = journal_of(tmp_path, ["flip 5H", "Ann plays 6H", "Ben plays 6C", "Cy has no cards"])
    saved(tmp_path, without(lines, "Ben plays 6C"))
    session = type_into(StoredSession.resumed(tmp_path), ["undo", "Cy plays 4C"])
    assert not (session.round.over or session.round.penalties)


def test_an_evening_that_has_lost_its_first_line_is_still_its_group_s(home):
    play = ["play", "--keyboard", "--group", "Friday"]
    referee(*play, "--players", "Ann,Ben", "--first", "Ann", typed="flip 5H\n")
    [journal] = home.glob("sessions/*/journal.jsonl")
    journal.write_bytes(journal.read_bytes()[9:])
    done = referee(*play, "--resume", typed="Ann plays 2C\nAnn says thank you\n")
    assert "round 1 of Friday's evening (Ann, Ben)" in done.stderr
    assert "learners is lost" in done.stderr
    assert load_group("Friday").evenings[0].penalties["Ann"] == 1


def test_an_altered_move_brings_no_penalty_until_the_table_has_put_the_round_right(tmp_path):
    start = ["flip 5H", "Ann plays 2C", "Ann says thank you", "Ann draws", "Ann plays 6H"]
    lines = journal_of(tmp_path, [*start, "Ben plays 6C"])
    saved(tmp_path, [line.replace(b"plays 6C", b"plays 6D") for line in lines])
    resume = ["play", "--keyboard", "--resume", "--json", "--out", tmp_path]
    typed = "Cy plays 4C\nAnn plays 4H\nquiet off\nBen plays KD\nBen says thank you\n"
    done = referee(*resume, typed=typed)
    assert "Round 1 may lack moves" in done.stdout and "I call no fouls" in done.stdout
    assert penalties(json_lines(done)[-1]) == [("Ann", "wrong-card"), ("Ben", "wrong-card")]
    view = past_evenings.read_result(tmp_path).view
    assert sum(row["penalties"] for row in view["scores"]) == 2 and "damaged" in view["warning"]


def test_nor_does_one_at_a_camera_until_the_next_round(tmp_path, reader):
    lines = journal_of(tmp_path, ["flip 5H", "Ann plays 6H", "Ben leaves"])
    with closing(stored := StoredSession.resumed(saved(tmp_path, without(lines, "Ben leaves")))):
        stored.open([], "live")
        game = Table(reader, session=stored.session)
        for player, card in zip("Cy Ann Cy Ann Cy".split(), "9H 2H 3H 4H KC".split(), strict=True):
            game.play(player, card)
        assert game.penalties == [] and game.suspicions
        game.type("new round").play(None, "5H").play("Ben", "6H").play("Cy", "6D")
        assert game.calls_a_wrong_card("Ann")
