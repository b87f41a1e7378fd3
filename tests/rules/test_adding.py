"""Nothing is adopted unconfirmed or in doubt, and adding a rule tells nothing of another."""

import pytest

from referee.errors import RefereeError
from referee.game.commands import Command
from referee.game.lineup import Lineup
from referee.game.rule_drafts import draft_rule
from referee.rules.loader import load_ruleset
from referee.rules.read_back import Reading, read_back_sentence, reading_of
from referee.rules.ruleset import make_rule
from tests.support.helpers import referee, refusal
from tests.support.keyboard import Keyboard
from tests.support.terminal import terminal

IN_DOUBT = "on a queen say hello go again"
ASKS_ON_A_SIX = {"when": "card.rank == 'six'", "choose": "rank"}
ASKS = {"when": "card.rank == 'queen'", "choose": "rank"}
CORE = load_ruleset("core").rules
CLEARED = "\033[2J"


def added_to(file):
    return [rule for name, rule in load_ruleset(file).rules.items() if name not in CORE]


@pytest.fixture
def add(tmp_path):
    return "rules", "add", "--extends", "core", "--to", str(tmp_path / "ours.toml")


def test_with_no_terminal_a_plain_rule_is_added_and_one_in_doubt_is_refused(add, tmp_path):
    assert "(2) When a card is played" in refusal(*add, IN_DOUBT)
    assert "--called" in refusal(*add, "be nice on fridays")
    assert not (tmp_path / "ours.toml").exists()
    said = referee(*add, "on a king say zxqwibble").stdout
    assert "the player must say “zxqwibble”" in said and "not know the word 'zxqwibble'" in said
    referee(*add, "be nice on fridays", "--called")
    referee(*add, "bow on a face card")
    assert [(rule.on, rule.about) for rule in added_to(add[-1])] == [
        ("play", "on a king say zxqwibble"),
        ("called", "be nice on fridays"),
        ("called", "bow on a face card"),
    ]


def test_sentences_about_the_deal_change_the_deal(add):
    for sentence in ("five cards each", "we use three decks", "play goes counterclockwise"):
        referee(*add, sentence)
    customs = load_ruleset(add[-1]).customs
    assert (customs.hand, customs.decks, customs.direction) == (5, 3, "counterclockwise")
    assert added_to(add[-1]) == []


def test_at_a_terminal_the_command_asks_first(add, tmp_path):
    with terminal(*add, "eights skip") as type_and_read:
        assert "play skips one player" in type_and_read("", until="Is that your rule?")
        type_and_read("\n", until="Nothing is added.")
    assert not (tmp_path / "ours.toml").exists()
    with terminal(*add, IN_DOUBT) as type_and_read:
        shown = type_and_read("", until="Which do you mean?")
        number = 1 if "goes again" in shown.partition("(2)")[0] else 2
        type_and_read(f"{number}\n", until="Saved")
    [rule] = added_to(add[-1])
    assert (rule.say, rule.again) == ("hello", True)


def test_at_the_keyboard_a_rule_waits_for_yes_and_then_leaves_the_screen():
    with terminal("play", "--keyboard", "--players", "Ann,Ben") as type_and_read:
        type_and_read("add anyway rule on a nine say banana\n", until="Type yes or no")
        type_and_read("flip 5H\n", until="Type yes or no")
        assert CLEARED in type_and_read("no\n", until="The rules are as they were.")
        type_and_read("rules\n", until="No rule has been added.")
        type_and_read("add anyway rule on a nine say banana\n", until="Type yes or no")
        shown = type_and_read("yes\nrules\n", until="Rule 1, by the table")
        assert CLEARED in shown and "banana" not in shown.partition(CLEARED)[2]
        type_and_read("drop anyway rule 1\n", until="Remove rule 1 for good?")
        type_and_read("no\nrules\n", until="Rule 1, by the table")
        type_and_read("drop anyway rule 1\nyes\nrules\n", until="No rule has been added.")


def test_typed_lines_from_a_file_add_nothing_that_is_in_doubt():
    lines = f"add anyway rule {IN_DOUBT}\nrules\n"
    said = referee("play", "--keyboard", "--players", "Ann,Ben", typed=lines).stderr
    assert "Nothing is added." in said and "No rule has been added." in said


@pytest.mark.parametrize(
    "second", ["uno", "last-card-race", "eights reverse", "draw until you can play"]
)
@pytest.mark.parametrize("first", ["uno", "eights reverse", "draw until you can play"])
def test_a_new_rule_never_replaces_or_trips_over_another_players(first, second):
    lineup = Lineup(load_ruleset("catalina"), ("Ann", "Ben"))
    for sentence, author in ((first, "Ann"), (second, "Ben")):
        draft = draft_rule(lineup, read_back_sentence(sentence).readings[0])
        lineup = lineup.adopting(draft.name, draft.after, draft.replaced, author)
    assert [credit.author for credit in lineup.added_rules.values()] == ["Ann", "Ben"]
    for name in lineup.added_rules:
        assert len(lineup.dropping(name).added_rules) == 1


def test_two_players_who_each_keep_a_total_do_not_share_it():
    game = Keyboard("core")
    for author in ("Ann", "Ben"):
        game(f"add anyway rule by {author}: on a heart say the running total")
    game("new round; flip 5H; Ann plays 3H")
    assert [duty.forms[0] for duty in game.session.round.open_duties()] == [("three",)] * 2


def test_a_winners_deal_outranks_the_set_ups_even_if_it_is_the_traditions_own():
    game = Keyboard("core", hand=3)("add anyway rule seven cards each; new round")
    assert game.session.round.player("Ann").hand.count == 7


def test_a_typed_guess_may_be_one_players():
    game = Keyboard()("add anyway rule nines skip" + "; guess by Ben: eights reverse" * 3)
    with pytest.raises(RefereeError, match="Ben has no guess left"):
        game("guess by Ben: nines skip")
    assert game("guess by Cy: nines skip").reply.startswith("Right.")


def test_a_right_guess_is_told_the_number_and_author_of_each_rule_that_it_fits():
    game = Keyboard()
    for author, sentence in ("Ben", "tens skip"), ("Ann", "nines skip"), ("Dee", "on a 9, skip"):
        game(f"add anyway rule by {author}: {sentence}")
    guesses = ["a ten skips", "a nine skips", "aces skip"]
    assert [game(f"guess {one}").reply.splitlines()[0] for one in guesses] == [
        "Right. That is rule 1, by Ben.",
        "Right. That is rule 2, by Ann, and rule 3, by Dee.",
        "Right.",
    ]


def with_rules(*rules, tradition="core"):
    """A round with each rule, as a rule file has it, added by the next player in turn."""
    game = Keyboard(tradition)
    for author, data in zip(("Ann", "Ben"), rules, strict=False):
        draft = draft_rule(game.session.evening.lineup, Reading("", make_rule(data)))
        game.commands.run(Command("add-rule", author, draft=draft, anyway=True))
    return game("new round; flip 5H")


def test_one_players_marks_and_choices_set_off_no_rule_of_anothers():
    game = with_rules(
        {"when": "card.rank == 'six'", "who": "next", "mark": "it", "also": [ASKS_ON_A_SIX]},
        {"when": "'it' in marks or card.rank == memory('rank')", "refuse": True, "also": [ASKS]},
    )
    assert game("Ann plays 6H; Ann says nine; Ben plays 9H").penalties == []
    game("Cy plays QH; Cy says two; Dee plays 2H")
    assert game.penalties == [("Dee", "house-two")]
    game("Dee plays QD; ; Ann plays 2D")  # a choice that is missed leaves none in force
    assert [player for player, _ in game.penalties] == ["Dee", "Dee"]


def test_a_player_chosen_for_one_rule_is_not_the_target_of_another():
    for_the_chosen = {"when": "card.rank == 'queen'", "who": "chosen", "gift": 2}
    game = with_rules(
        {"when": "card.rank == 'six'", "choose": "player", "also": [for_the_chosen]},
        {"when": "card.rank == 'nine'", "choose": "player", "who": "chosen", "gift": 1},
    )
    game("Ann plays 6H; Ann says Dee; Ben plays 9H; Ben says Ann; Cy plays QH")
    owed = {name: game.session.round.player(name).hand.owed for name in ("Ann", "Dee")}
    assert (owed, game.penalties) == ({"Ann": 1, "Dee": 2}, [])


@pytest.mark.parametrize(
    "data", [{"when": "'house-one' in active", "knock": 1}, {"replaces": ["secret-1"]}]
)
def test_a_rule_cannot_name_an_added_rule_whether_or_not_there_is_one(data):
    with pytest.raises(RefereeError, match="cannot name another added rule"):
        with_rules(data)


@pytest.mark.parametrize("name", ["no-swearing", "match"])
def test_a_rule_that_the_tradition_has_is_added_and_dropped_without_harm(name):
    game = Keyboard("catalina")
    before = game.session.evening.lineup.ruleset
    after = game(f"add anyway rule by Ann: {name}").session.evening.lineup.ruleset
    assert sorted(after.identities.values()) == sorted(before.identities.values())
    lineup = game("drop anyway rule 1").session.evening.lineup
    assert not lineup.added_rules and lineup.ruleset.rules == before.rules


def test_a_rule_on_the_size_of_a_hand_is_set_off_neither_by_the_deal_nor_by_its_own_penalty():
    game = with_rules({"on": "count", "say": "hello"})("Ann plays 6H; ; ; ")
    assert game.penalties == [("Ann", "house-one")]
    game = with_rules({"on": "count", "when": "hand_before == 5 and hand == 6", "knock": 1})
    assert game("Ann draws; ; Ben plays 6H; ").penalties == [("Ann", "house-one")]


def test_a_rule_that_gives_a_card_for_every_card_is_warned_of():
    assert "may never end" in reading_of(make_rule({"who": "next", "gift": 1})).warnings[0]
    assert not reading_of(make_rule({"when": "card.court", "gift": 1})).warnings
