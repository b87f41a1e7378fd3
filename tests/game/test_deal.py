"""A deal needs cards enough, wherever it is set, and a change of deal can be taken back."""

from types import SimpleNamespace

import pytest

from referee.console.remembered import Choices
from referee.errors import RefereeError
from referee.game.group import Group
from referee.game.group_files import save_group
from referee.rules import loader
from tests.support.helpers import referee, refusal
from tests.support.keyboard import Keyboard
from tests.support.sessions import new_session, tap, type_into

EIGHT = ("Ann", "Ben", "Cy", "Dee", "Ed", "Flo", "Gil", "Hal")
PLAY = ("play", "--keyboard", "--players", ",".join(EIGHT))
TOO_FEW = "is 73 cards. With one deck there are 52. Deal 6 each at most, or use 2 decks."


@pytest.fixture
def nine_from_one(tmp_path):
    for sentence in ("nine cards each", "we use one deck"):
        referee("rules", "add", "--to", file := tmp_path / "ours.toml", sentence)
    return str(file)


def test_an_evening_or_a_group_does_not_start_with_too_few_cards(nine_from_one):
    assert TOO_FEW in refusal(*PLAY, "--hand", 9, "--decks", 1)
    assert TOO_FEW in refusal(*PLAY, "--rules", nine_from_one, "--group", "Ours")
    assert TOO_FEW in refusal("group", "new", "Ours", *PLAY[2:], "--rules", nine_from_one)
    start = {"action": "play", "players": EIGHT, "hand": 9, "decks": 1, "only_check": True}
    with pytest.raises(RefereeError, match=TOO_FEW):
        tap(SimpleNamespace(check_idle=lambda: None), start)
    referee(*PLAY, "--rules", nine_from_one, "--decks", 2)
    referee(*PLAY, "--hand", 20)  # they have not said how many decks they have


def test_a_ruleset_is_not_saved_with_a_deal_that_fits_no_table(nine_from_one):
    assert "Deal 25 each at most" in refusal("rules", "add", "--to", nine_from_one, "26 cards each")
    loop = SimpleNamespace(choices=Choices())
    tap(loop, {"action": "new tradition", "changes": {"name": "Big", "hand": 26, "decks": 1}})
    with pytest.raises(RefereeError, match="Deal 25 each at most"):
        tap(loop, {"action": "save tradition"})
    assert (loader.own_names(), loader.load_ruleset(nine_from_one).customs.hand) == ([], 9)


@pytest.mark.parametrize(
    "line", ["join Ed", "players Ann,Ben,Cy,Dee,Ed", "add anyway rule thirteen cards each"]
)
def test_no_change_in_an_evening_leaves_too_few_cards(line):
    game = Keyboard(hand=12)("add anyway rule we use one deck")
    before = game.session.evening.lineup
    with pytest.raises(RefereeError, match="With one deck there are 52"):
        game.tap("seat", players=line.split()[1].split(",")) if "," in line else game(line)
    assert game.session.evening.lineup == before


def test_what_was_stored_with_too_few_cards_plays_on_but_gets_no_worse(nine_from_one, tmp_path):
    save_group(Group.founded("Ours", EIGHT, nine_from_one))
    referee("play", "--keyboard", "--group", "Ours", typed="flip 5H\n")
    assert "Deal 6 each" in refusal("play", "--keyboard", "--group", "Ours", "--hand", 10)
    stored = new_session(folder := tmp_path / "old", players=EIGHT, hand=9, stated_decks=1)
    type_into(stored, ["flip 5H"])
    resume = ("play", "--keyboard", "--resume", "--out", folder)
    assert "Deal 5 each" in refusal(*resume, "--players", ",".join([*EIGHT, "Ivy"]))
    assert "Round 2" in referee(*resume, typed="leave Hal\nnew round\n").stdout


def test_cancel_rule_takes_back_changes_of_deal_and_rules_from_the_latest_on():
    game, lineups = Keyboard(hand=3), []
    for sentence in ("six cards each", "nines skip", "we play with two jokers", "four cards each"):
        lineups.append(game.session.evening.lineup)
        game(f"add anyway rule {sentence}")
    while lineups:
        assert game("cancel rule").session.evening.lineup == lineups.pop()
    assert game.aloud[-1] == "The change of deal is cancelled."
    with pytest.raises(RefereeError, match="No new rule is waiting"):
        game("cancel rule")
    assert game("new round").session.round.player("Ann").hand.count == 3


@pytest.mark.parametrize("sentence", ["six cards each", "nines skip"])
@pytest.mark.parametrize("delay", ["", "; new round"], ids=["at once", "a round late"])
def test_a_winner_who_cancels_may_make_another(sentence, delay):
    game = Keyboard("core", hand=1)(f"Ann plays 5S{delay}; add rule {sentence}; cancel rule")
    assert "rule 1, by Ann" in game("add rule tens skip").reply
