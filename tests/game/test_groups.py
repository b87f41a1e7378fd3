"""Groups from week to week, through the command line."""

import datetime

import pytest

from referee.game.group import Standing
from referee.game.group_files import group_file, holding, load_group, read_group
from referee.transcript.archive import read_archive
from referee.transcript.journal import list_sessions
from tests.support.helpers import SAMPLES, json_lines, referee, refusal

ANN_WINS = "flip 5H; Ann plays 6H; Ann says mao; "
SECRET = "a 9 on a heart, say banana split"


def evening(lines, *flags):
    typed = "\n".join(line.strip() for line in lines.split(";")) + "\n"
    return referee("play", "--keyboard", "--json", *flags, typed=typed)


def first_evening(more=""):
    flags = "--group Fridays --players Ann,Ben,Cy --hand 1".split()
    return evening(f"{ANN_WINS}; add rule {SECRET}; {more}", *flags)


def announced(done):
    return [line["text"] for line in json_lines(done) if line["type"] == "announcement"]


def test_last_weeks_secret_rule_catches_somebody():
    assert "It fires on: 9" in first_evening().stderr
    second = evening("flip 5H; Ben plays 9H; ; Ben says thank you", "--group", "fridays")
    assert announced(second) == ["Ben: failure to say banana split. One card."]
    assert len(list_sessions()) == 2
    shown = referee("group", "show", "Fridays").stdout
    assert f"Rule 1, by Ann, {datetime.date.today()}" in shown and "banana" not in shown
    rows = [line.split() for line in shown.splitlines()]
    assert rows[3:6] == [["Ann", "2", "1", "0"], ["Cy", "2", "0", "0"], ["Ben", "2", "0", "1"]]


def test_a_new_group_cards_a_phrase_that_is_not_due():
    first_evening()
    second = evening("flip 5H; Ben plays 6H; Ben says banana split; ", "--group", "Fridays")
    assert announced(second)[0] == "Ben: unnecessary call. One card."


def test_rules_are_listed_by_author_revealed_only_on_request_and_removed():
    first_evening("add anyway rule by Cy: bow on a face card")
    assert referee("group", "rules", "Fridays", "--by", "cy").stdout.startswith("Rule 2, by Cy")
    assert SECRET in referee("group", "rules", "Fridays", "--reveal").stdout
    assert referee("group", "remove", "Fridays", 1).stdout.startswith("Removed rule 1, by Ann")
    assert "Use one of: 2" in refusal("group", "remove", "Fridays", 1)
    assert announced(evening("flip 5H; Ben plays 9H; ", "--group", "Fridays")) == []


def test_a_rule_on_another_winners_trigger_replaces_nothing():
    first = first_evening("add anyway rule by Ben: a 9 on a heart, say rubber chicken")
    assert "Rule 1, by Ann, has the same trigger. Both apply." in first.stderr
    second = evening("flip 5H; Cy plays 9H; Cy says rubber chicken; ", "--group", "Fridays")
    assert announced(second)[0] == "Cy: failure to say banana split. One card."


def test_whoever_leaves_stays_in_the_league_and_is_expected_next_week():
    first_evening("new round; flip 5H; Ben plays 9C; Ben says thank you; leave Ben")
    group = load_group("Fridays")
    assert group.players == ("Ann", "Ben", "Cy")
    assert {row.player: row.penalties for row in group.league()}["Ben"] == 1


def test_a_group_moves_to_another_computer_whole(tmp_path, monkeypatch):
    first_evening()
    before, file = load_group("Fridays"), tmp_path / "sent.toml"
    referee("group", "export", "Fridays", "--out", file)
    assert "--replace" in refusal("group", "import", file)
    monkeypatch.setenv("REFEREE_HOME", str(tmp_path / "elsewhere"))
    referee("group", "import", file)
    assert load_group("Fridays") == before


def test_a_group_in_format_1_opens_whole():
    group = read_group(SAMPLES / "group-1.toml")
    assert [(one.author, one.number) for one in group.added.values()] == [("Ann", 1), ("Cy", 2)]
    assert group.league()[0] == Standing("Ann", evenings=2, wins=1, penalties=0)
    referee("group", "import", SAMPLES / "group-1.toml")
    second = evening("flip 5H; Ben plays 9H; ", "--group", group.name)
    assert announced(second)[0] == "Ben: failure to say banana split. One card."


@pytest.mark.parametrize(
    ("old", "new", "remedy"),
    [
        ("format = 1", "format = 2", "Update referee"),
        ("[rules.house-one]", "[rules.x]", "house-one"),
    ],
)
def test_a_group_file_that_cannot_be_used_says_why(tmp_path, old, new, remedy):
    text = (SAMPLES / "group-1.toml").read_text(encoding="utf-8")
    (tmp_path / "g.toml").write_text(text.replace(old, new), encoding="utf-8")
    assert remedy in refusal("group", "import", tmp_path / "g.toml")


def test_a_slip_in_the_name_starts_no_group_and_a_group_in_play_is_left_alone():
    referee("group", "new", "Fridays", "--players", "Ann,Ben")
    assert "Did you mean 'fridays'" in refusal("play", "--keyboard", "--group", "Fridys")
    assert not group_file("Fridys").exists()
    with holding("Fridays"):
        assert "playing now" in refusal("play", "--keyboard", "--group", "Fridays")


def test_resuming_passes_over_a_practice_names_the_evening_and_applies_flags_next_round():
    first_evening()
    referee("train", "--name", "Pat", "--mute", typed="quit\n")
    evening("scores", "--players", "Ed,Flo")
    lines = "new round; flip 5H; Dee plays 2H; Dee says mao; "
    resumed = evening(
        lines, "--resume", "--players", "Ann,Dee", "--with", "fuzzy-worms", "--hand", 3
    )
    notices = " ".join(one["text"] for one in json_lines(resumed) if one["type"] == "notice")
    assert "round 1 of Fridays's evening" in notices and "I ignore --hand" in notices
    assert "Dee: failure to say fuzzy worms. One card." in announced(resumed)
    assert len(load_group("Fridays").evenings) == 1


@pytest.mark.parametrize(
    ("flags", "stated", "decks"), [([], None, 2), (["--decks", 1], 1, 1), (["--decks", 3], 3, 3)]
)
def test_the_number_of_decks_holds_for_the_whole_evening(flags, stated, decks):
    evening("flip 5H; new round; flip 6H", "--players", "Ann,Ben", "--rules", "grandmaster", *flags)
    resumed = evening("new round; flip 7H", "--resume", "--decks", 5)
    assert "I ignore --decks" in resumed.stdout
    rounds = read_archive(*list_sessions()).rounds
    counts = [(one.setup.stated_decks, one.setup.decks(one.ruleset.customs)) for one in rounds]
    assert counts == [(stated, decks)] * 3


def test_flags_lose_neither_a_winners_rule_nor_the_one_that_it_replaced():
    first_evening("add anyway rule by Ben: uno; add anyway rule by Cy: aces skip two")
    assert "rule 2, by Ben" in refusal(
        "play", "--keyboard", "--group", "Fridays", "--with", "last-card"
    )
    assert "ace-skips" not in load_group("Fridays").rules
    evening("", "--group", "Fridays", "--without", "house-three")
    assert {"uno", "ace-skips"} <= load_group("Fridays").rules.keys()


def test_an_added_rule_is_called_by_its_number():
    done = first_evening("add anyway rule bow on a king; new round; flip 5H; Cy calls Ben 2")
    assert "Ben: failure to bow. One card." in announced(done)
