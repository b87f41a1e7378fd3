"""Damage to a journal is always noticed, and never brings a penalty that was not announced."""

import csv
import io
import json
import os
import random

import pytest

from referee.errors import RefereeError
from referee.script import parse_script
from referee.transcript.archive import Archive, NoRoundError
from referee.transcript.exports import Format, export
from referee.transcript.lines import read_lines
from referee.transcript.summary import read_summary, read_tallies
from tests.support.helpers import standing
from tests.support.journals import (
    SAMPLE_NAMES,
    place_of,
    that_stand,
    without,
)
from tests.support.sessions import saved, story_of

KINDS = ["typed", "camera", "practice"]
SEEDS = range(int(os.environ.get("DAMAGE_SEEDS", 6)))


EVERY_JOURNAL = pytest.mark.parametrize("name", [*KINDS, *SAMPLE_NAMES])


def announced(lines):
    """Read from the whole journal with none of the product's code."""
    found, number = set(), 0
    for record in map(json.loads, lines):
        number += (record["type"] == "round") - (record["type"] == "round-cancelled")
        if record.get("what") in ("penalty", "assigned"):
            penalty = record.get("penalty", record)
            found.add((number, penalty["id"], penalty["player"], penalty["cards"]))
    return found


def damaged(line, rng):
    place = rng.randrange(len(line))
    digits = [place for place, byte in enumerate(line) if chr(byte).isdigit()]
    digit = rng.choice(digits)
    return rng.choice(
        [
            b"",
            line[:place],
            line[:place] + b"\xff\x00\xfe" + line[place + 3 :],
            line[:place] + rng.choice("abcxyzABCHS 0159").encode() + line[place + 1 :],
            line[:digit] + str(rng.randrange(10)).encode() + line[digit + 1 :],
            line.replace(b"Ann", b"Ben").replace(b"Pat", b"Bo") if b"text" not in line else b"{}",
        ]
    )


@EVERY_JOURNAL
def test_a_whole_journal_is_replayed_as_it_is(journals, tmp_path, name):
    archive = Archive(saved(tmp_path, journals[name]))
    assert archive.damage == "" and that_stand(archive) and not archive.is_in_doubt


def changed(line, rng):
    place = rng.randrange(len(line))
    other = rng.choice([byte for byte in b'aS059 ",\xff' if byte != line[place]])
    return line[:place] + bytes([other]) + line[place + 1 :]


@pytest.mark.parametrize("name", ["typed", "camera", "session-3", "session-3-practice"])
def test_any_changed_lost_doubled_or_swapped_line_is_noticed(journals, tmp_path, name):
    whole, rng = journals[name], random.Random(name)
    expected, replayed = Archive(saved(tmp_path, whole)), rng.sample(range(1, len(whole) - 1), 8)
    for place, line in enumerate(whole[:-1]):
        before, after, other = whole[:place], whole[place + 1 :], rng.randrange(len(whole))
        for lines in ([*before, changed(line, rng), *after], [*before, *after]):
            assert read_lines(b"\n".join(lines)).damaged == [place + 1]
            if place in replayed:
                archive = Archive(saved(tmp_path, lines))
                assert f"line {place + 1}. Round" in archive.damage
                assert that_stand(archive) <= announced(whole)
        swapped, far = list(whole), other if other != place else place + 1
        swapped[place], swapped[far] = whole[far], line
        for lines in (swapped, [*whole[:other], line, *whole[other:]]):
            assert read_lines(b"\n".join(lines)).damaged
            if place in replayed:
                archive = Archive(saved(tmp_path, lines))
                assert archive.damage.endswith("Everything else was read.")
                assert story_of(archive.evening) == story_of(expected.evening)
    assert Archive(saved(tmp_path, [*whole[:-1], changed(whole[-1], rng)])).damage
    assert not Archive(saved(tmp_path, whole[:-1])).evening.is_closed  # as after a crash


def test_an_editor_s_line_endings_are_no_damage(journals, tmp_path):
    (tmp_path / "journal.jsonl").write_bytes(b"\xef\xbb\xbf" + b"\r\n\r\n".join(journals["typed"]))
    assert Archive(tmp_path).damage == ""


@EVERY_JOURNAL
def test_whatever_lines_are_damaged_only_announced_penalties_stand(journals, tmp_path, name):
    whole = journals[name]
    for seed in SEEDS:
        rng, lines = random.Random(f"{name} {seed}"), list(whole)
        count, start = rng.choice([1, 2, 4, len(lines) // 5]), rng.randrange(len(lines))
        block = range(start, min(start + count, len(lines)))
        for place in rng.choice([block, rng.sample(range(len(lines)), count)]):
            lines[place] = damaged(lines[place], rng)
        folder = saved(tmp_path / str(seed), lines)
        try:
            archive = Archive(folder)
        except RefereeError as error:
            assert isinstance(error, NoRoundError) or "Update referee" in str(error)
            continue
        stand = that_stand(archive)
        assert {one[1:3] for one in stand} <= {one[1:3] for one in announced(whole)}, seed
        if b'"check"' in whole[0]:  # in an older journal, a garbled digit leaves no trace
            assert stand <= announced(whole), seed
        log = rng.choice(archive.rounds)
        if (times := [step.event.at for step in log.game.steps]) == sorted(times):
            judged = parse_script(export(archive, Format.MAO, log.number, reveal=True)).judge()
            assert standing(judged) == standing(log.game), seed
        rows = csv.DictReader(io.StringIO(export(archive, Format.CSV)))
        assert sum(row["kind"] == "penalty" for row in rows) <= len(stand), seed
        assert read_summary(folder).last_round == archive.evening.number, seed


@pytest.mark.parametrize("name", ["typed", "session-1"])
def test_a_lost_move_loses_no_penalty_and_no_win(journals, tmp_path, name):
    whole = journals[name]
    expected = Archive(saved(tmp_path, whole))
    stand, wins = that_stand(expected), expected.evening.wins
    for place, line in enumerate(whole):
        if any(mark in line for mark in (b" plays ", b" draws", b'"flip ', b'"overrule ')):
            archive = Archive(saved(tmp_path, [*whole[:place], *whole[place + 1 :]]))
            assert (that_stand(archive), archive.evening.wins) == (stand, wins), line


@pytest.mark.parametrize("lost", ['"overrule Ann', '"what": "withdrawn"'])
def test_either_line_is_enough_to_keep_a_penalty_withdrawn(journals, tmp_path, lost):
    expected = that_stand(Archive(saved(tmp_path, journals["typed"])))
    assert that_stand(Archive(saved(tmp_path, without(journals["typed"], lost)))) == expected


@pytest.mark.parametrize("name", ["typed", "session-1"])
def test_a_penalty_that_a_crash_kept_from_being_announced_does_not_stand(journals, tmp_path, name):
    lines = journals[name]
    for back in (0, 1):
        end = place_of(lines, '"what": "penalty"') - back
        assert not that_stand(Archive(saved(tmp_path, lines[: end + 1])))


@pytest.mark.parametrize("name", KINDS)
@pytest.mark.parametrize("also", [(), ("Round 2.",)])
def test_a_round_whose_line_is_lost_stays_a_round_of_its_own(journals, tmp_path, name, also):
    expected = Archive(saved(tmp_path / "whole", journals[name]))
    archive = Archive(saved(tmp_path, without(journals[name], '"number": 2, "setup"', *also)))
    assert that_stand(archive) == that_stand(expected)
    assert [(log.number, log.game.setup.players) for log in archive.rounds] == [
        (log.number, log.game.setup.players) for log in expected.rounds
    ]
    assert "2 may lack moves" in archive.damage


def test_the_first_round_outlives_its_line_unless_it_is_the_only_one(journals, tmp_path):
    expected = that_stand(Archive(saved(tmp_path, journals["typed"])))
    lines = without(journals["typed"], '"type": "round"')
    assert that_stand(Archive(saved(tmp_path, lines))) == expected
    with pytest.raises(NoRoundError, match="text editor shows the moves"):
        Archive(saved(tmp_path, lines[: place_of(lines, '"type": "round"')]))


def test_a_damaged_round_of_practice_counts_for_nothing(journals, tmp_path):
    lines = journals["practice"]
    whole = read_tallies(saved(tmp_path / "whole", lines))["pat"]
    first, second = read_tallies(saved(tmp_path, without(lines, "Ada plays")))["pat"]
    assert whole[0].attempts and not first.attempts and second == whole[1]
