"""Damage to a journal is always noticed, and never brings a penalty that was not announced."""

import csv
import io
import json
import os
import random
from contextlib import closing
from dataclasses import replace
from unittest import mock

import pytest

from referee.console import past_evenings
from referee.errors import RefereeError
from referee.game.group_files import load_group
from referee.interpreter.interpreter import Interpreter
from referee.practice.tutor import Tutor, seating
from referee.rules.vocabulary import vocabulary_of
from referee.script import parse_script
from referee.transcript.archive import Archive, NoRoundError
from referee.transcript.exports import Format, export
from referee.transcript.lines import read_lines, signed
from referee.transcript.stored_session import StoredSession
from referee.transcript.summary import read_summary, read_tallies
from simulator.ideal_sensors import flawless
from simulator.learner import inferring
from tests.support import practice, sessions
from tests.support.helpers import SAMPLES, json_lines, penalties, referee, script, standing
from tests.support.sessions import lines_of, saved, story_of, type_into
from tests.support.table import Table

TYPED = [
    "flip 5H", "Ann plays 6H", "Ben plays 9H", "Cy plays 2C", "Cy says thank you", "Cy draws",
    "Cy plays 9S", "Cy says nine of spades", "Ann plays 4S", "", "Ann says thank you",
    "overrule Ann", "Ben plays 4D", "Ann plays 3D", "Ann says thank you", "Ann draws",
    "Cy plays 10D", "? says what is that", "penalise Ben", "Ben says thank you", "Ben draws",
    "set count Ann 1", "Ann plays 5D", "Ann says mao", "",
    "add anyway rule on a nine say purple elephant", "join Dee", "new round",
    "flip 9C", "Ben plays 3C", "Cy plays 9D", "Cy says thank you", "undo", "Cy plays 9H", "undo",
    "Cy plays 4C", "Dee plays 4H", "Ann plays 9H", "", "Ann says thank you", "Ann draws",
    "new round", "flip 2D", "Cy plays 3D", "Dee plays KC", "Dee says thank you", "Dee draws",
    "Dee plays 3H", "Ann plays 6H",
]  # fmt: skip
FILMED = (
    "1 flip 5H; 3 Ann plays 6H; 5 Ben plays 9H; 7 Cy plays 2C; 9 take-back; 10 Cy says thank you;"
    "11 Cy draws; 13 Cy plays 9S; 18 Cy says thank you; 19 Cy draws; 20 Ann plays 9D; 22 end"
)
KINDS = ["typed", "camera", "practice"]
SAMPLE_NAMES = ["session-1", "session-2", "session-2-console", "session-2-practice"]
SAMPLE_NAMES += ["session-3", "session-3-demo"]
SEEDS = range(int(os.environ.get("DAMAGE_SEEDS", 6)))


def new_session(folder):
    return sessions.new_session(folder, first="Ann")


def journal_of(folder, typed):
    type_into(new_session(folder), typed)
    return lines_of(folder)


def film_into(stored):
    game, session = script(FILMED), stored.session
    with closing(stored):
        stored.open([])
        interpreter = Interpreter(session)
        interpreter.history.vocabulary = vocabulary_of(game.ruleset, game.setup.players)
        for start in (0, 30):
            if start:
                session.next_round()
                interpreter.begin_round()
            shifted = ";".join(
                f"{int(at) + start} {line}"
                for at, line in (one.split(maxsplit=1) for one in FILMED.split(";"))
            )
            for seen in flawless(script(shifted)):
                interpreter.advance(seen.at)
                session.publish(seen)
                interpreter.observe(seen)
            interpreter.advance(start + 23)


@pytest.fixture(scope="module")
def journals(tmp_path_factory):
    """The lines of each, by name."""
    root = tmp_path_factory.mktemp("whole")
    with mock.patch.dict(os.environ, REFEREE_HOME=str(root)):
        type_into(new_session(root / "typed"), TYPED)
        film_into(new_session(root / "camera"))
        plan = replace(practice.plan("catalina"), setup=seating("Pat", 2, 2))
        with closing(Tutor(plan, every_rule=True)) as tutor:
            tutor.open()
            practice.play_rounds(tutor, inferring(tutor, random.Random(0)), 2)
    folders = {"typed": root / "typed", "camera": root / "camera"}
    folders |= {"practice": tutor.stored_session.folder}
    folders |= {name: SAMPLES / name for name in (*SAMPLE_NAMES, "session-3-practice")}
    return {name: lines_of(folder) for name, folder in folders.items()}


EVERY_JOURNAL = pytest.mark.parametrize("name", [*KINDS, *SAMPLE_NAMES])


def place_of(lines, text):
    return next(place for place, line in enumerate(lines) if text.encode() in line)


def without(lines, *texts):
    places = [place_of(lines, text) for text in texts]
    return [line for place, line in enumerate(lines) if place not in places]


def announced(lines):
    """Read from the whole journal with none of the product's code."""
    found, number = set(), 0
    for record in map(json.loads, lines):
        number += (record["type"] == "round") - (record["type"] == "round-cancelled")
        if record.get("what") in ("penalty", "assigned"):
            penalty = record.get("penalty", record)
            found.add((number, penalty["id"], penalty["player"], penalty["cards"]))
    return found


def that_stand(archive):
    games = ((log.number, log.game) for log in archive.rounds)
    return {(n, one.id, one.player, one.cards) for n, game in games for one in game.penalties}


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


def test_a_damaged_round_of_practice_counts_for_nothing(journals, tmp_path):
    lines = journals["practice"]
    whole = read_tallies(saved(tmp_path / "whole", lines))["pat"]
    first, second = read_tallies(saved(tmp_path, without(lines, "Ada plays")))["pat"]
    assert whole[0].attempts and not first.attempts and second == whole[1]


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


@pytest.mark.parametrize("name", [*KINDS, "session-1", "session-2-console"])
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
