"""A damaged journal invents no penalty, and what it does not know is ignored."""

import csv
import io
import json
import os
import random
from collections import Counter
from contextlib import closing
from dataclasses import replace
from unittest import mock

import pytest

from referee.console import past_evenings
from referee.engine.setup import Setup
from referee.errors import RefereeError
from referee.game.group_files import load_group
from referee.game.plan import Plan
from referee.interpreter.interpreter import Interpreter
from referee.practice.tutor import Tutor, seating
from referee.rules.loader import load_ruleset
from referee.rules.vocabulary import vocabulary_of
from referee.runtime.typed_game import TypedGame
from referee.script import parse_script
from referee.transcript.archive import NoRoundError, read_archive
from referee.transcript.formats import Format, export
from referee.transcript.stored_session import StoredSession
from referee.transcript.summary import read_summary, read_tallies
from simulator.ideal_sensors import flawless
from simulator.learner import inferring
from tests.support import practice
from tests.support.helpers import SAMPLES, json_lines, penalties, referee, script, standing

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
SEEDS = range(int(os.environ.get("DAMAGE_SEEDS", 6)))


def new_session(folder):
    plan = Plan(load_ruleset("catalina"), Setup(("Ann", "Ben", "Cy"), first="Ann"), out=folder)
    return StoredSession.new(plan)


def type_into(stored, lines):
    with closing(stored):
        stored.open([])
        typed = TypedGame(stored.session)
        for line in lines:
            typed.type(line)
    return stored.session


def journal_of(folder, typed):
    type_into(new_session(folder), typed)
    return (folder / "journal.jsonl").read_bytes().splitlines()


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
    """The lines of each, by name. Those called "older" lack the round's number on each line."""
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
    folders |= {name: SAMPLES / name for name in SAMPLE_NAMES}
    found = {
        name: (folder / "journal.jsonl").read_bytes().splitlines()
        for name, folder in folders.items()
    }
    for name in KINDS:
        records = map(json.loads, found[name])
        older = ({key: one[key] for key in one if key != "round"} for one in records)
        found[f"older {name}"] = [json.dumps(one).encode() for one in older]
    return found


EVERY_JOURNAL = pytest.mark.parametrize(
    "name", [*KINDS, *(f"older {kind}" for kind in KINDS), *SAMPLE_NAMES]
)


def saved(folder, lines):
    folder.mkdir(exist_ok=True)
    (folder / "journal.jsonl").write_bytes(b"".join(line + b"\n" for line in lines if line))
    return folder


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
    games = ((past.number, past.replay()) for past in archive.rounds)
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
    archive = read_archive(saved(tmp_path, journals[name]))
    assert archive.damage == "" and that_stand(archive)


@EVERY_JOURNAL
def test_whatever_lines_are_damaged_only_announced_penalties_stand(journals, tmp_path, name):
    whole = journals[name]
    calls = {json.loads(line).get("text") for line in whole}
    for seed in SEEDS:
        rng, lines = random.Random(f"{name} {seed}"), list(whole)
        count, start = rng.choice([1, 2, 4, len(lines) // 5]), rng.randrange(len(lines))
        block = range(start, min(start + count, len(lines)))
        for place in rng.choice([block, rng.sample(range(len(lines)), count)]):
            lines[place] = damaged(lines[place], rng)
        folder = saved(tmp_path / str(seed), lines)
        try:
            archive = read_archive(folder)
        except RefereeError as error:
            assert isinstance(error, NoRoundError) or "Update referee" in str(error)
            continue
        stand = that_stand(archive)
        assert {one[1:] for one in stand} <= {one[1:] for one in announced(whole)}, seed
        if name in KINDS:  # an older journal may lose every sign of a round's start
            assert stand <= announced(whole), seed
        by_player = Counter(player for _, _, player, _ in stand)
        assert archive.evening().penalties == by_player, seed
        past = rng.choice(archive.rounds)
        if [one.at for one in past.events] == sorted(one.at for one in past.events):
            judged = parse_script(export(archive, Format.MAO, past.number, reveal=True)).judge()
            assert standing(judged) == standing(past.replay()), seed
        rows = csv.DictReader(io.StringIO(export(archive, Format.CSV, None, reveal=False)))
        told = [row["text"] for row in rows if row["kind"] == "penalty"]
        assert len(told) <= len(stand), seed
        assert sum(text not in calls for text in told) <= count, seed
        assert read_summary(folder).rounds == len(archive.rounds), seed


@pytest.mark.parametrize("name", ["typed", "session-1"])
def test_a_lost_move_or_ruling_loses_no_penalty_and_no_win(journals, tmp_path, name):
    whole = journals[name]
    expected = read_archive(saved(tmp_path, whole))
    stand, wins = that_stand(expected), expected.evening().wins
    marks = (b" plays ", b" draws", b'"flip ', b'"type": "ruling"', b'"overrule ')
    for place, line in enumerate(whole):
        if any(mark in line for mark in marks):
            archive = read_archive(saved(tmp_path, [*whole[:place], *whole[place + 1 :]]))
            assert (that_stand(archive), archive.evening().wins) == (stand, wins), line


@pytest.mark.parametrize("correction", ["undo", "top card is 7H"])
def test_correcting_a_lost_move_leaves_the_penalty_before_it(tmp_path, correction):
    typed = ["flip 5H", "Ann plays 2C", "Ann says thank you", "Ann plays 6H", correction]
    lines = journal_of(tmp_path, typed)
    archive = read_archive(saved(tmp_path, without(lines, "Ann plays 6H")))
    assert that_stand(archive) == {(1, 1, "Ann", 1)}


def test_an_announcement_is_enough_to_keep_a_penalty_withdrawn(journals, tmp_path):
    expected = that_stand(read_archive(saved(tmp_path, journals["typed"])))
    lines = without(journals["typed"], '"overrule Ann', '"what": "withdrawn"')
    assert that_stand(read_archive(saved(tmp_path, lines))) == expected


def test_the_same_announcement_twice_at_one_moment_is_no_damage(tmp_path):
    journal_of(tmp_path, ["flip 5H", "pause", "resume", "it is Ben to play", "resume"])
    assert read_archive(tmp_path).damage == ""


def test_half_a_last_line_stays_harmless_once_the_evening_has_gone_on(tmp_path):
    lines = journal_of(tmp_path, ["flip 5H", "Ann plays 6H"])
    (tmp_path / "journal.jsonl").write_bytes(b"\n".join(lines)[:-9])
    type_into(StoredSession.resumed(tmp_path), ["Ben plays 9H"])
    session = type_into(StoredSession.resumed(tmp_path), ["Cy plays KC"])
    assert standing(session.round) == [("Cy", "match")]
    assert read_archive(tmp_path).damage.endswith("Everything else was read.")


def test_the_host_is_told_that_a_new_rule_may_be_lost(tmp_path):
    lines = journal_of(tmp_path, ["flip 5H", "end", "add anyway rule nines skip"])
    lines[place_of(lines, '"type": "evening"')] = b"\0"
    assert "change of rules" in StoredSession.resumed(saved(tmp_path, lines)).notices[-1]


def test_an_evening_that_has_lost_its_first_line_is_still_its_group_s(home):
    play = ["play", "--keyboard", "--group", "Friday"]
    referee(*play, "--players", "Ann,Ben", "--first", "Ann", typed="flip 5H\n")
    [journal] = home.glob("sessions/*/journal.jsonl")
    journal.write_bytes(journal.read_bytes()[9:])
    done = referee(*play, "--resume", typed="Ann plays 2C\nAnn says thank you\n")
    assert "round 1 of the evening (Ann, Ben)" in done.stderr and "learners is lost" in done.stderr
    assert load_group("Friday").evenings[0].penalties["Ann"] == 1


def test_a_penalty_that_a_crash_kept_from_being_announced_does_not_stand(journals, tmp_path):
    lines = journals["typed"]
    for end in ("Cy plays 2C", '"what": "penalty"'):
        assert not that_stand(read_archive(saved(tmp_path, lines[: place_of(lines, end) + 1])))


@pytest.mark.parametrize("name", ["typed", "older typed", "older camera", "older practice"])
@pytest.mark.parametrize("also", [(), ("Round 2.",)])
def test_a_round_whose_line_is_lost_stays_a_round_of_its_own(journals, tmp_path, name, also):
    expected = read_archive(saved(tmp_path / "whole", journals[name]))
    archive = read_archive(saved(tmp_path, without(journals[name], '"number": 2, "setup"', *also)))
    assert that_stand(archive) == that_stand(expected)
    assert [(past.number, past.setup.players) for past in archive.rounds] == [
        (past.number, past.setup.players) for past in expected.rounds
    ]
    assert "2 may lack moves" in archive.damage
    assert read_summary(tmp_path).rounds == len(expected.rounds)


def test_the_first_round_outlives_its_line(journals, tmp_path):
    expected = that_stand(read_archive(saved(tmp_path, journals["typed"])))
    archive = read_archive(saved(tmp_path, without(journals["typed"], '"type": "round"')))
    assert that_stand(archive) == expected


def test_so_does_a_player_who_left_after_it(tmp_path):
    typed = ["flip 5H", "Cy plays 6H", "Cy says thank you", "end", "leave Cy", "new round"]
    lines = without(journal_of(tmp_path, typed), '"type": "round"')
    assert that_stand(read_archive(saved(tmp_path, lines))) == {(1, 1, "Cy", 1)}
    with pytest.raises(NoRoundError, match="text editor shows the moves"):
        read_archive(saved(tmp_path, without(lines, '"type": "round"')))


def older_journal(folder, typed):
    return [line.replace(b', "round": ', b', "other": ') for line in journal_of(folder, typed)]


@pytest.mark.parametrize("moves", [[], ["Ann plays 7H", "Cy plays 2C"]])
def test_a_card_turned_up_too_early_begins_no_round(tmp_path, moves):
    lines = older_journal(tmp_path, ["flip 5H", "end", "flip 6H", "new round", "flip 6H"])
    flip = place_of(lines, "flip 6H")
    # An older referee journalled moves after the end, which this one refuses.
    lines[flip + 1 : flip + 1] = [lines[flip].replace(b"flip 6H", one.encode()) for one in moves]
    archive = read_archive(saved(tmp_path, lines))
    assert (len(archive.rounds), archive.damage) == (2, "")


def test_a_round_with_no_ruling_outlives_its_line_and_its_announcement(tmp_path):
    lines = older_journal(tmp_path, ["flip 5H", "end", "new round", "flip 6H", "Ben plays 9H"])
    lines[place_of(lines, '"number": 2, "setup"')] = b"\0"
    assert len(read_archive(saved(tmp_path, without(lines, "Round 2."))).rounds) == 2


def test_a_damaged_round_is_followed_and_not_judged_until_the_table_says_so(tmp_path):
    start = ["flip 5H", "Ann plays 2C", "Ann says thank you", "Ann draws", "Ann plays 6H"]
    lines = journal_of(tmp_path, [*start, "Ben plays 6D", "Cy plays 3D", "Ann plays 3C"])
    saved(tmp_path, without(lines, "Ben plays 6D", "Ann plays 3C"))
    resume = ["play", "--keyboard", "--resume", "--json", "--out", tmp_path]
    typed = "Ben plays 4C\nCy plays 4H\nrestore all\nAnn plays KD\nAnn says thank you\n"
    done = referee(*resume, typed=typed)
    assert "Round 1 may lack moves" in done.stdout and "restore all" in done.stdout
    assert penalties(json_lines(done)[-1]) == [("Ann", "wrong-card")] * 2
    done = referee(*resume, typed="withdraw 1\n")
    [left] = json_lines(done)[-1]["penalties"]
    assert [one.at for one in read_archive(tmp_path).rounds[0].replay().penalties] == [
        pytest.approx(left["at"], abs=0.001)
    ]
    view = past_evenings.read_result(tmp_path).view
    assert sum(row["penalties"] for row in view["scores"]) == 1 and "damaged" in view["warning"]


def test_a_damaged_round_of_practice_counts_for_nothing(journals, tmp_path):
    lines = journals["practice"]
    whole = read_tallies(saved(tmp_path / "whole", lines))["pat"]
    first, second = read_tallies(saved(tmp_path, without(lines, "Ada plays")))["pat"]
    assert whole[0].attempts and not first.attempts and second == whole[1]


@pytest.mark.parametrize("name", [*KINDS, "session-1", "session-2-console"])
@pytest.mark.parametrize("extra", [{"later": {"a": [1]}}, {"later": 7}])
def test_unknown_fields_are_ignored_at_any_depth(journals, tmp_path, name, extra):
    def add_to_all(table):
        return table | extra

    records = [json.loads(line, object_hook=add_to_all) for line in journals[name]]
    for record in records:
        if record["type"] in ("event", "notice"):  # these names mean something on other lines
            record |= {"what": "heard", "rulings": 1, "parsed": 1, "number": 9, "format": 9}
    records.insert(3, {"type": "weather"})
    whole = read_archive(saved(tmp_path / "whole", journals[name]))
    archive = read_archive(saved(tmp_path, [json.dumps(one).encode() for one in records]))
    assert archive.damage == ""
    for kind in (Format.MD, Format.MAO):
        assert export(archive, kind, None, reveal=True) == export(whole, kind, None, reveal=True)
