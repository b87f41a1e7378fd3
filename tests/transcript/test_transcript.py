"""The journal, resuming from it, and what is made of it."""

import csv
import io
import json
import re
import shutil
import signal
from typing import get_args

import pytest

from referee.domain import observations, rulings
from referee.domain.cards import parse_card
from referee.errors import RefereeError
from referee.game.records import Crashed, Entry
from referee.game.status import scores
from referee.rules.loader import load_ruleset
from referee.script import read_script
from referee.storage.table_profile import load_profile
from referee.transcript.archive import Archive
from referee.transcript.exports import Format, export
from referee.transcript.lines import as_data, as_entry
from referee.transcript.stored_session import StoredSession
from referee.vision.taught_deck import TaughtDeck
from tests.support.helpers import ROOT, SAMPLES, Running, json_lines, referee, refusal, standing
from tests.support.sessions import type_into

EVENING = [
    "1 flip 5H", "3 Ann plays 9C", "4 Ann says thank you", "5 Ann draws", "7 Ann plays 5S",
    "11 Ann says thank you", "12 overrule Ann", "13 Ben plays 2S", "13.5 Ben says two of spades",
    "add anyway rule on a nine say purple elephant", "join Dee", "new round", "20 flip 9H",
    "22 Ben plays 9D", "26 Ben says thank you", "27 Ben draws", "28 Dee plays 2D",
    "29 Dee says thank you", "30 end",
]  # fmt: skip
START = ["play", "--keyboard", "--players", "Ann,Ben,Cy", "--json"]


def standings(folder):
    evening = Archive(folder).evening
    state = evening.round.copy_of_state()
    counts = {name: hand.count for name, hand in state.hands.items()}
    return (
        evening.number,
        scores(evening),
        evening.lineup.added,
        standing(evening.round),
        counts,
        state.turn,
    )


def carry_on(folder, lines):
    type_into(StoredSession.resumed(folder), lines)


@pytest.fixture
def evening(tmp_path):
    referee(*START, "--out", tmp_path / "whole", typed="\n".join(EVENING))
    return tmp_path / "whole"


def test_killed_after_any_line_it_resumes_to_the_same_rulings(evening, tmp_path):
    assert standings(evening)[3] == [("Ben", "house-one"), ("Dee", "turn-order")]
    # A kill runs no code, so it leaves the folder as a copy does. The last one is a real kill.
    last = len(EVENING) - 1
    with Running(*START, "--out", tmp_path / str(last)) as game:
        for place, line in enumerate(EVENING[:last], 1):
            game.type(f"{line}\nscores")
            game.expect("Ann: rounds won")
            if place < last:
                shutil.copytree(tmp_path / str(last), tmp_path / str(place))
        game.process.send_signal(signal.SIGKILL)
    for place in range(1, len(EVENING)):
        folder = tmp_path / str(place)
        with (folder / "journal.jsonl").open("a") as journal:
            journal.write('{"type": "event", "at": 9')
        carry_on(folder, EVENING[place:])
        assert standings(folder) == standings(evening), f"killed after {EVENING[place - 1]}"


def test_resume_on_the_command_line_keeps_secret_rules(tmp_path):
    referee(*START, "--secret", 1, "--seed", 1, typed="flip 5H\nAnn plays 9C\n")
    done = referee("play", "--keyboard", "--resume", "--json", typed="reveal\n")
    assert "When " in done.stderr
    assert json_lines(done)[-1]["penalties"][0]["offence"] == "wrong-card"
    assert "one round: Ann, Ben, Cy" in referee("transcript").stdout


def test_two_referees_cannot_share_a_session(tmp_path):
    with Running(*START, "--out", tmp_path / "s") as game:
        game.type("scores")
        game.expect("rounds won")
        message = refusal("play", "--keyboard", "--resume", "--out", tmp_path / "s")
        assert "Another referee" in message


def test_rules_stay_hidden_unless_revealed(evening):
    for kind in ("md", "html", "csv", "srt"):
        text = referee("transcript", evening, "--format", kind).stdout
        assert "failure to say purple elephant" in text
        assert not re.search("house-one|turn-order|on a nine", text)
    assert "on a nine say purple elephant" in referee("transcript", evening, "--reveal").stdout
    assert "--reveal" in refusal("transcript", evening, "--format", "mao")


@pytest.mark.parametrize("number", [1, 2])
def test_each_round_as_a_script_is_judged_as_it_was_played(evening, tmp_path, number):
    file = tmp_path / "r.mao"
    referee("transcript", evening, "--round", number, "--reveal", "--out", file)
    played = Archive(evening).round(number).game
    assert read_script(file).judge().penalties == played.penalties
    assert "exists already" in refusal("transcript", evening, "--reveal", "--out", file)


def test_names_and_words_stay_text(tmp_path):
    typed = (
        "flip 5H\n+SUM(A1) says <script>x</script> [a](b);=1+1 {\\an8} \x1b[2J\n<b>Ben plays 9H\n"
    )
    referee(
        "play", "--keyboard", "--players", "+SUM(A1),<b>Ben", "--out", tmp_path / "s", typed=typed
    )
    archive = Archive(tmp_path / "s")
    texts = {kind: export(archive, kind) for kind in Format}
    cells = [cell for row in csv.reader(io.StringIO(texts[Format.CSV])) for cell in row]
    assert "'+SUM(A1)" in cells and not any(re.search(r"(^|;)[=+@-]", cell) for cell in cells)
    assert not re.search("<script|<b>", texts[Format.HTML])
    assert not re.search(r"(?<!\\)[<\[]", texts[Format.MD])
    assert not any("\x1b" in text for text in texts.values())
    subtitles = texts[Format.SRT]
    assert subtitles.startswith("1\n00:00:00,010 --> 00:00:03,010\nThe first card")
    assert not re.search("[<{]", subtitles)


def test_any_damaged_line_is_named_and_the_rest_is_read(tmp_path):
    lines = (SAMPLES / "session-1/journal.jsonl").read_text().splitlines()
    for number, line in list(enumerate(lines))[2:]:
        record = json.loads(line)
        for damage in ["\x00\x00{", *(json.dumps(record | {key: [None]}) for key in record)]:
            damaged = [*lines[:number], damage, *lines[number + 1 :]]
            (tmp_path / "journal.jsonl").write_text("\n".join(damaged))
            archive = Archive(tmp_path)
            assert archive.lines.damaged in ([], [number + 1])
            assert "Round 1" in export(archive, Format.MD)


def test_a_journal_from_a_later_version_is_refused(tmp_path):
    (tmp_path / "journal.jsonl").write_text('{"type": "session", "at": 0, "format": 4}\n')
    with pytest.raises(RefereeError, match="Update referee"):
        Archive(tmp_path)


def test_every_released_format_opens_whole(tmp_path):
    """The samples are never changed. A new version of a format gets a sample of its own."""
    shutil.copytree(SAMPLES / "session-1", tmp_path / "session")
    archive = Archive(tmp_path / "session")
    assert archive.damage == ""
    assert standing(archive.rounds[0].game) == [
        ("Cy", "match"),
        ("Ann", "last-card"),
        ("Ann", "turn-order"),
    ]
    carry_on(tmp_path / "session", ["new round"])
    assert Archive(tmp_path / "session").evening.wins == {"Ben": 1}

    game = read_script(SAMPLES / "script-1.mao").judge()
    assert (standing(game), game.winners) == ([("Ben", "nines"), ("Cy", "")], ["Ann"])
    rules = load_ruleset(SAMPLES / "rules-1.toml")
    assert rules.customs.hand == 5
    assert rules.rules["hand-limit"].number == 12
    assert rules.rules["last-card"].say == "one left"
    assert rules.rules["royal"].also[0].knock == "run" and "thank-you" not in rules.rules
    profile = load_profile(SAMPLES / "table-1.toml")
    assert profile.seats == {"Ann": 200, "Zoë": 20}
    assert profile.mirrored is True
    assert profile.zones.stock == (0.24, 0.31, 0.16, 0.38)
    assert TaughtDeck.load(SAMPLES / profile.deck).cards.tolist() == [0, 0]
    assert all(load_profile(file).seats for file in (ROOT / "calibration").glob("*.toml"))


def test_format_2_opens_whole_and_can_be_carried_on_by_typing(tmp_path):
    shutil.copytree(SAMPLES / "session-2", tmp_path / "session")
    archive = Archive(tmp_path / "session")
    fouls = [("Cy", "match"), ("Ann", "last-card"), ("Ann", "turn-order")]
    for game in (archive.rounds[0].game, read_script(SAMPLES / "script-2.mao").judge()):
        assert (standing(game), game.winners) == (fouls, ["Ben"])
        assert all(0.99 <= penalty.probability < 1 and penalty.rival for penalty in game.penalties)
    assert archive.damage == ""
    carry_on(tmp_path / "session", ["play-on", "set turn Cy", "Ann plays QS"])
    assert standing(Archive(tmp_path / "session").rounds[0].game) == [*fouls, fouls[-1]]


def test_each_kind_of_record_keeps_the_name_and_fields_of_format_1():
    def fields_by_kind(records):
        return {(r["type"], r["what"]): set(r) for r in records if "what" in r}

    penalty = rulings.Penalty(1, 1, "Ann", "wrong-card", 1, "match", "wrong card", 1)
    entries = [
        observations.Landed(1, ({parse_card("7H"): 0.99, parse_card("7D"): 0.01},)),
        observations.Lifted(1),
        observations.Reached(1),
        observations.Heard(1, 2),
        penalty,
        rulings.Suspicion(1, penalty),
        rulings.Withdrawn(1, penalty),
        rulings.Won(1, "Ann"),
    ]
    records = [json.loads(json.dumps(as_data(entry))) for entry in entries]
    assert (records[0]["cards"], records[0]["sure"]) == (["7H"], True)
    assert records[0]["odds"] == [{"7H": 0.99, "7D": 0.01}]
    lines = (SAMPLES / "session-1/journal.jsonl").read_text(encoding="utf-8").splitlines()
    released, written = fields_by_kind(map(json.loads, lines)), fields_by_kind(records)
    assert len(released) > 4
    assert all(names - {"strict"} <= written[kind] for kind, names in released.items())


def holds(written, stored):
    """Fields may be added, at any depth."""
    if not isinstance(stored, dict):
        return written == stored
    return all(name in written and holds(written[name], one) for name, one in stored.items())


def test_format_3_has_every_type_and_each_is_written_as_the_sample_has_it():
    """So a class or a field cannot be renamed by accident."""
    place = ("round", "seq", "decision", "settings", "more", "previous", "check")
    kinds = set()
    for folder in SAMPLES.glob("session-3*"):
        archive = Archive(folder)
        assert archive.damage == ""
        for line in archive.lines.sound:
            entry = as_entry(line.data, ("Ann", "Ben", "Cy", "Ada", "Bo", "Pat"))
            stored = {name: value for name, value in line.data.items() if name not in place}
            assert holds(json.loads(json.dumps(as_data(entry))), stored)
            kinds |= set(type(entry).__mro__)
    assert set(get_args(Entry)) - kinds == {Crashed}


def test_every_observation_and_ruling_comes_back_as_it_was_written():
    card, odds = parse_card("7H"), {"seats": {"Ann": 0.9}, "bearing": 20.5, "arm": (1.0, 2.0)}
    penalty = rulings.Penalty(1, 1, "Ann", "wrong-card", 1, "match", "wrong card", 1)
    o, readings = observations, (observations.Reading(("last", "card"), 1.5),)
    entries = [
        *(o.Landed(1, ({card: 0.9},), card, **odds), o.Rearranged(1, card), o.Thumped(1, "slap")),
        *(kind(1, **odds) for kind in (o.Lifted, o.Hovered, o.Cleared, o.Reached)),
        *(o.ViewChanged(1, "knocked", 3), o.Heard(1, 2, readings, readings), o.Spoke(1, 2, "Ann")),
        *(o.Background(1, True), o.Lost(1, "sight", "dark"), o.Regained(1, "sight"), penalty),
        *(kind(1, penalty) for kind in (rulings.Suspicion, rulings.Withdrawn, rulings.Assigned)),
        *(kind(1, "Ann") for kind in (rulings.Refused, rulings.Eliminated, rulings.Won)),
        *(rulings.Paused(1), rulings.Resumed(1)),
    ]
    assert [as_entry(json.loads(json.dumps(as_data(one)))) for one in entries] == entries
    families = (o.Observation, o.Sighting, rulings.Ruling)
    every = {kind for family in families for kind in family.__subclasses__()} - {o.Sighting}
    assert set(map(type, entries)) == every
