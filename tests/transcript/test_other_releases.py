"""A journal reads the same whichever release wrote it, and however the engine now rules."""

import json

import pytest

from referee.script import parse_script
from referee.transcript.archive import Archive
from referee.transcript.exports import Format, export
from referee.transcript.lines import signed
from referee.transcript.summary import read_tallies
from tests.support.journals import journal_of, that_stand
from tests.support.sessions import lines_of, saved

SLOW = ["0 flip 5H", "1 Ann plays 2C", "2 Ann says thank you", "3 Ann draws", "14.5 Ann plays 6H"]
SLOW += ["15 Ann says thank you", "25 Ben says thank you", "26 Ben plays 9H", "27 Cy plays 4H"]


def slips(tallies):
    attempts = {name: tally.attempts for name, [tally] in tallies.items()}
    return {name: {rule for rule in own if None in own[rule]} for name, own in attempts.items()}


@pytest.mark.parametrize("grace", [0.0, 9.0])
def test_an_engine_that_now_rules_otherwise_finds_no_damage(tmp_path, monkeypatch, grace):
    journal_of(whole := tmp_path / "whole", SLOW)
    expected, tallies = Archive(whole), read_tallies(whole)
    monkeypatch.setattr("referee.engine.consequences.GRACE", grace)
    judged = parse_script(export(expected, Format.MAO)).judge()
    assert judged.penalties != expected.evening.round.penalties
    archive = Archive(saved(tmp_path, lines_of(whole)))
    assert (archive.damage, that_stand(archive)) == ("", that_stand(expected))
    assert export(archive, Format.MD) == export(expected, Format.MD)
    assert slips(read_tallies(tmp_path)) == slips(tallies) and slips(tallies)["ann"]
    assert all(tally.attempts for [tally] in read_tallies(tmp_path).values())


def test_a_stricter_engine_takes_no_win_away_and_gives_no_penalty(journals, tmp_path, monkeypatch):
    expected = Archive(saved(tmp_path, journals["typed"]))
    monkeypatch.setattr("referee.engine.legality._matches", lambda card, top: card.suit == top.suit)
    archive = Archive(tmp_path)
    assert (that_stand(archive), archive.evening.wins) == (that_stand(expected), {"Ann": 1})
    assert archive.damage == "" and archive.is_in_doubt


@pytest.mark.parametrize("name", ["typed", "camera", "practice", "session-1", "session-2-console"])
def test_a_later_release_s_types_and_fields_are_ignored(journals, tmp_path, name):
    def with_more(table):
        is_a_record = table.keys() & {"at", "customs", "about", "players", "author", "when"}
        return table | {"later": {"a": [1]}} if is_a_record else table

    records = [json.loads(line, object_hook=with_more) for line in journals[name]]
    records.insert(-1, records[-1] | {"type": "weather"})
    lines, check = [], ""
    for seq, record in enumerate(records, 1):
        if record.pop("check", None):
            line, check = signed(record | {"seq": seq}, check)
        lines.append(line.strip() if check else json.dumps(record).encode())
    whole = Archive(saved(tmp_path / "whole", journals[name]))
    archive = Archive(saved(tmp_path, lines))
    assert archive.damage == ""
    for kind in (Format.MD, Format.MAO):
        assert export(archive, kind, reveal=True) == export(whole, kind, reveal=True)
