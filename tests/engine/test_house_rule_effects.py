"""Remembered values, choices, missed turns, single cards and undue phrases, in played rounds."""

import random

import pytest

from referee.bots.bot import play_out
from referee.bots.virtual_table import VirtualTable
from referee.engine.round import Round
from referee.engine.setup import Setup
from referee.rules.loader import load_ruleset
from referee.rules.ruleset import make_rule
from referee.rules.sentences import parse_sentence
from referee.script import Script
from tests.support.helpers import script, standing

MODE = "after a king, say hail until a queen"
RANK = "on an ace pick a rank, and that rank is wild"
VICTIM = "on a king pick a player to miss a turn"
COUNT = "on a 10 say how many cards you have left"
SENTENCES = [
    MODE,
    RANK,
    VICTIM,
    "count the hearts out loud",
    "on a queen say the suit of the last king",
    "on a jack you miss your next turn",
    "on a 4 say something",
    "queens count as spades",
    "on a 6 give one of your cards to the next player",
    "on a 5 swap a card with any player",
    "on a 7 everyone passes a card left",
]


def played(rule, moves, options=()):
    """Each move or remark comes a second after the last. The five of hearts is flipped."""
    timed = (f"{at} {line}" for at, line in enumerate(f"flip 5H;{moves}".split(";")))
    written = script(";".join([*timed, "60 end"]), "core")
    house = parse_sentence(rule) if isinstance(rule, str) else make_rule(rule)
    ruleset = load_ruleset("core", options).adding("house", house)
    return Script(ruleset, written.setup, written.events).judge()


@pytest.mark.parametrize(
    ("sentence", "moves", "culprits"),
    [
        (MODE, "Ann plays 6H; Ben plays KH; Cy plays 2H; Ann plays QH; Ben plays 3H", ["Cy"]),
        (MODE, "Ann plays KH; Ben plays 2H; Ben says hail; Cy plays QH; Ann plays 3H", []),
        (RANK, "Ann plays AH; Ann says nines; Ben plays 9C", []),
        (RANK, "Ann plays AH; Ann says nines; Ben plays 8C", ["Ben"]),
        (RANK, "Ann plays AH", ["Ann"]),
        (VICTIM, "Ann plays KH; Ann says cy; Ben plays 2H; Ann plays 3H; Ben plays 4H", []),
        (VICTIM, "Ann plays KH; Ann says cy; Ben plays 2H; Cy plays 3H", ["Cy"]),
        (VICTIM, "Ann plays KH; Ann says ben; Cy plays 2H; Ann plays 3H; Ben plays 4H", []),
        ("count the hearts", "Ann plays 2H; Ann says one; Ben plays 3H; Ben says two", []),
        ("count the hearts", "Ann plays 2H; Ann says one; Ben plays 3H; Ben says one", ["Ben"]),
        ("on a 2 say the suit of the last 5", "Ann plays 5S; Ben plays 2S; Ben says spades", []),
        ("on a 2 say the suit of the last 5", "Ann plays 5S; Ben plays 2S", ["Ben"]),
        ("on a 2 you miss a go", "Ann plays 2H; Ben plays 3H; Cy plays 4H; Ben plays 6H", []),
        ("on a 4 say something", "Ann plays 4H; Ann says lovely weather", []),
        ("on a 4 say something", "Ann plays 4H; Ann knocks", ["Ann"]),
        ("queens count as spades", "Ann plays 5S; Ben plays QH; Cy plays 2S", []),
        ("queens count as spades", "Ann plays QH", ["Ann"]),
        (COUNT, "Ann plays 9C; Ann plays 10H; Ann says six", ["Ann"]),  # for the wrong card alone
        (COUNT, "Ann plays 9C; Ann plays 10H; Ann says seven", ["Ann"]),
    ],
)
def test_the_rule_catches_just_those_who_break_it(sentence, moves, culprits):
    assert [player for player, _ in standing(played(sentence, moves))] == culprits


@pytest.mark.parametrize(
    ("sentence", "counts"),
    [
        ("on a 6 give one of your cards to the next player", [5, 8, 7]),
        ("on a 6 swap a card with the next player", [6, 7, 7]),
        ("on a 6 everyone passes a card left", [6, 7, 7]),
        ("if you play a 6 you pick up two", [8, 7, 7]),
    ],
)
def test_single_cards_move_between_hands(sentence, counts):
    game = played(sentence, "Ann plays 6H")
    assert [game.player(name).hand.count for name in game.setup.players] == counts


@pytest.mark.parametrize(("foul", "asked"), [("Ann plays 9C", "Ben"), ("Cy plays 6H", "Ann")])
def test_after_a_penalty_the_next_player_is_never_the_offender(foul, asked):
    game = played({"on": "penalty", "who": "next", "say": "shame"}, foul)
    assert standing(game)[1] == (asked, "house")


@pytest.mark.parametrize(
    ("moves", "culprits"),
    [
        ("Ann plays KH; Ann says long live the king", []),
        ("Ann plays 6H; Ann says long live the king", ["Ann"]),
        ("Ann plays 6S; Ann says long live the king", ["Ann"]),  # for the card alone
        ("Ann plays 6H; Ann says i once heard a man shout long live the king in the street", []),
        ("Ann plays KH; Ann says long live the king; Ann says long live the king", []),
        ("Ann plays 6H; Ann says thank you", []),
    ],
)
def test_a_phrase_that_is_not_due_costs_a_card_only_with_the_option(moves, culprits):
    rule = "on a king say long live the king"
    strict = standing(played(rule, moves, ["undue-phrases"]))
    assert [player for player, _ in strict] == culprits
    assert standing(played(rule, moves)) == [one for one in strict if one[1] != "undue-phrases"]


@pytest.mark.parametrize(
    ("rule", "word"), [("on a 2 say its suit", "clubs"), ("on a 2 say the dealer's name", "Cy")]
)
def test_a_suit_or_a_name_by_itself_is_only_talk(rule, word):
    assert standing(played(rule, f"Ann plays 6H; Ann says {word}", ["undue-phrases"])) == []


@pytest.mark.parametrize("sentence", SENTENCES)
def test_perfect_players_are_never_penalised_and_hold_what_the_engine_counts(sentence):
    ruleset = load_ruleset("catalina", ["undue-phrases"]).adding("house", parse_sentence(sentence))
    fired = 0
    for seed in range(6):
        game = Round(ruleset, Setup(("Ann", "Ben", "Cy", "Dee")[: 2 + seed % 3]))
        table = VirtualTable(game, random.Random(seed))
        table.deal(0)
        play_out(table)
        assert standing(game) == []
        counted = {name: game.player(name).hand for name in table.hands}
        assert {name: hand.count - hand.owed for name, hand in counted.items()} == {
            name: len(cards) for name, cards in table.hands.items()
        }
        fired += game.times_fired["house"]
    assert fired
