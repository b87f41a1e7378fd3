"""Groups from week to week, through the command line."""

import datetime

import pytest

from referee.errors import RefereeError
from referee.game.group import Standing
from referee.game.group_files import group_file, holding, load_group, read_group, save_group
from referee.transcript.archive import Archive
from referee.transcript.folders import list_sessions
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
    assert "banana split" in first_evening().stderr
    second = evening("flip 5H; Ben plays 9H; ; Ben says thank you", "--group", "fridays")
    assert announced(second) == ["Ben: failure to say banana split. One card."]
    assert len(list_sessions()) == 2
    shown = referee("group", "show", "Fridays").stdout
    assert f"Rule 1, by Ann, {datetime.date.today()}" in shown and "banana" not in shown
    rows = [line.split() for line in shown.splitlines()]
    assert [" ".join(row) for row in rows[3:6]] == [
        "Ann 2 1 0 0 0",
        "Cy 2 0 0 0 0",
        "Ben 2 0 1 0 0",
    ]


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
    assert "Ann" not in first.stderr.partition("rule 2, by Ben")[2]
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


def test_a_beatles_group_in_format_1_gains_the_songs_and_the_custom_for_good():
    referee("group", "import", SAMPLES / "group-1-beatles.toml")
    for _ in range(2):
        done = evening("flip 5H; Ann plays 9H; Ann says Norwegian Wood; ", "--group", "Fab")
        assert "failure" not in str(announced(done))
        assert load_group("Fab").customs.next_round.may_learn


@pytest.mark.parametrize(
    ("old", "new", "remedy"),
    [
        ("format = 1", "format = 3", "Update referee"),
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
        lines, "--resume", "--players", "Ann,Dee", "--with", "fuzzy-worms", "--hand", 1
    )
    notices = " ".join(one["text"] for one in json_lines(resumed) if one["type"] == "notice")
    assert "round 1 of Fridays's evening" in notices
    assert "Dee: failure to say fuzzy worms. One card." in announced(resumed)
    assert len(load_group("Fridays").evenings) == 1


@pytest.mark.parametrize(
    ("flags", "stated", "decks"), [([], None, 2), (["--decks", 1], 1, 1), (["--decks", 3], 3, 3)]
)
def test_the_number_of_decks_holds_for_the_whole_evening(flags, stated, decks):
    evening("flip 5H; new round; flip 6H", "--players", "Ann,Ben", "--rules", "grandmaster", *flags)
    assert "Leave out --decks" in refusal("play", "--keyboard", "--resume", "--decks", 5)
    evening("new round; flip 7H", "--resume")
    games = [log.game for log in Archive(*list_sessions()).rounds]
    counts = [(one.setup.stated_decks, one.setup.decks(one.ruleset.customs)) for one in games]
    assert counts == [(stated, decks)] * 3


def test_flags_lose_neither_a_winners_rule_nor_the_one_that_it_replaced():
    first_evening("add anyway rule by Ben: uno; add anyway rule by Cy: aces skip two")
    assert "by Ben" not in evening("", "--group", "Fridays", "--with", "last-card").stderr
    evening("", "--group", "Fridays", "--without", "uno")  # by its name, which is Ben's secret
    assert "uno" not in refusal("play", "--keyboard", "--group", "Fridays", "--without", "unu")
    assert "ace-skips" not in load_group("Fridays").rules
    evening("", "--group", "Fridays", "--without", "house-three")
    rules = load_group("Fridays").rules
    assert rules["house-two"].say == "uno" and "ace-skips" in rules


def test_an_added_rule_is_called_by_its_number():
    done = first_evening("add anyway rule bow on a king; new round; flip 5H; Cy calls Ben 2")
    assert "Ben: failure to bow. One card." in announced(done)


def test_a_group_in_format_2_opens_whole():
    group = read_group(SAMPLES / "group-2.toml")
    assert [credit.author for credit in group.added.values()] == ["Ann"]
    assert group.evenings[0].followed_to and group.league()[0] == Standing("Ann", 1, 1, 0)


def test_an_export_that_is_cut_anywhere_is_refused_with_the_cause(tmp_path):
    lines = (SAMPLES / "group-2.toml").read_text(encoding="utf-8").splitlines(keepends=True)
    for text in [lines[0][:9], *("".join(lines[:end]) for end in range(1, len(lines)))]:
        (tmp_path / "g.toml").write_text(text, encoding="utf-8")
        with pytest.raises(RefereeError, match="is cut short"):
            read_group(tmp_path / "g.toml")


@pytest.mark.parametrize("words", ["boo [[[[[[[[[[[[[", "it's {{{{{{{{{{{{{ \\ # boo", "a \x1b b"])
def test_a_rule_with_any_signs_in_it_is_saved_and_opens_again(words):
    done = first_evening(f'add anyway called rule: on a nine say "{words}"')
    assert "try again" not in done.stdout and len(load_group("Fridays").added) == 2


def test_a_group_that_could_not_be_read_back_leaves_the_old_file():
    first_evening()
    before = load_group("Fridays")
    with pytest.raises(RefereeError, match="was left as it was"):
        save_group(before.model_copy(update={"rules": {}}))
    assert load_group("Fridays") == before


def stale_after(lines):
    """The group's file stays as it was at the evening's start, as a full disk leaves it."""
    evening("flip 5H", "--group", "Fridays", "--players", "Ann,Ben,Cy", "--hand", 1)
    stale = group_file("Fridays").read_bytes()
    evening(lines, "--resume")
    whole = load_group("Fridays")
    group_file("Fridays").write_bytes(stale)
    return whole


@pytest.mark.parametrize("then", [["--resume"], ["--group", "Fridays"]])
def test_the_journal_outranks_a_stale_file(then):
    whole = stale_after(f"Ann plays 6H; Ann says mao; ; add rule {SECRET}; join Dee")
    assert "Rule 1, by Ann" in referee("group", "show", "Fridays").stdout
    evening("", *then)
    group = load_group("Fridays")
    assert (group.rules, group.added, group.league()) == (whole.rules, whole.added, whole.league())


def test_an_evening_on_which_no_save_worked_is_taken_from_its_journal(monkeypatch):
    def full_disk(group):
        raise RefereeError("There is no room.")

    first_evening()
    with monkeypatch.context() as patch:
        patch.setattr("referee.transcript.group_keeper.save_group", full_disk)
        evening("flip 5H; add anyway rule fours skip", "--group", "Fridays", "--rules", "dictator")
    greeting = evening("", "--group", "Fridays").stdout
    assert "two evenings so far" in greeting and "dictator, two added rules" in greeting


def test_a_new_group_takes_nothing_from_an_old_one_of_its_name_or_from_its_original(tmp_path):
    first_evening()
    referee("group", "export", "Fridays", "--out", tmp_path / "sent.toml")
    referee("group", "import", tmp_path / "sent.toml", "--name", "Copy")
    evening("add anyway rule fours skip", "--resume")
    assert "Rule 2" not in referee("group", "rules", "Copy").stdout
    group_file("Fridays").unlink()
    referee("group", "new", "Fridays", "--players", "Dee,Eli")
    assert "a new group" in referee("group", "show", "Fridays").stdout


def test_a_second_import_keeps_the_first_one_s_backup():
    first_evening()
    before = group_file("Fridays").read_text()
    for _ in range(2):
        referee("group", "import", SAMPLES / "group-1.toml", "--name", "Fridays", "--replace")
    assert group_file("Fridays").with_suffix(".bak").read_text() == before


def test_a_rule_that_was_stopped_and_added_again_outlasts_a_restart():
    lines = "flip 5H; Ann plays 5S; ; stop calling that; add anyway rule name-spades"
    evening(lines, "--group", "Fridays", "--players", "Ann,Ben")
    evening("", "--resume")
    assert "name-spades" in load_group("Fridays").rules


def test_a_rule_that_the_group_has_removed_since_stays_removed():
    first_evening()
    referee("group", "remove", "Fridays", 1)
    second = evening("new round; flip 5H; Ben plays 9H; Ben says mao; ", "--resume")
    assert announced(second)[1:] == ["Ben wins."]
    assert load_group("Fridays").added == {}


def test_a_rule_that_comes_back_late_takes_no_later_rule_s_place(tmp_path):
    stale_after("add anyway rule by Ann: fours skip")
    [folder] = list_sessions()
    folder.rename(tmp_path / "rescued")
    evening("add anyway rule by Ben: sixes reverse", "--group", "Fridays")
    evening("", "--resume", "--out", tmp_path / "rescued")
    lines = referee("group", "rules", "Fridays", "--reveal").stdout.splitlines()
    assert [(line[:14], line.split(": ")[1]) for line in lines] == [
        ("Rule 1, by Ben", "sixes reverse"),
        ("Rule 2, by Ann", "fours skip"),
    ]


def test_carrying_an_earlier_evening_on_keeps_whoever_has_joined_since():
    first_evening()
    [folder] = list_sessions()
    evening("join Dee; new round; flip 5H", "--group", "Fridays")
    evening("new round; flip 5H", "--resume", "--out", folder)
    group = load_group("Fridays")
    assert group.players == ("Ann", "Ben", "Cy", "Dee") and group.evenings[0].rounds == 2


def test_an_evening_on_which_nothing_was_played_keeps_no_joiner_out():
    first_evening()
    evening("", "--group", "Fridays")
    evening("join Dee; new round; flip 5H", "--resume")
    assert load_group("Fridays").players == ("Ann", "Ben", "Cy", "Dee")


def test_an_evening_whose_group_has_gone_makes_it_again_and_says_so():
    first_evening()
    before = load_group("Fridays")
    group_file("Fridays").unlink()
    assert "made it again" in evening("", "--resume").stdout
    assert (load_group("Fridays").added, load_group("Fridays").league()) == (
        before.added,
        before.league(),
    )


def test_a_group_is_locked_before_it_is_read(monkeypatch):
    def read_under_the_lock(file):
        with pytest.raises(RefereeError, match="playing now"), holding("Fridays"):
            pass
        reads.append(file)
        return read_group(file)

    first_evening()
    reads = []
    monkeypatch.setattr("referee.game.group_files.read_group", read_under_the_lock)
    evening("", "--group", "Fridays")
    referee("group", "remove", "Fridays", 1)
    assert len(reads) > 2
