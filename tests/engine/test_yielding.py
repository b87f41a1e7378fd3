"""Rules never freeze a round: the newest one in the way yields."""

import random
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from referee.bots.bot import Bot, play_out
from referee.bots.virtual_table import VirtualTable
from referee.domain.cards import DECK, parse_card
from referee.engine.round import Round
from referee.engine.setup import Setup
from referee.rules.loader import load_ruleset
from referee.rules.ruleset import make_rule
from referee.script import Script
from referee.transcript.archive import Archive
from tests.support.helpers import script, standing
from tests.support.journals import journal_of, that_stand


def refusing(when, **more):
    return {"when": when, "refuse": True} | more


LOWER = refusing("beneath.rank == 'five' and card.value > 5")
HIGHER = refusing("beneath.rank == 'five' and card.value <= 5")
NO_THREES = refusing("card.rank == 'three'")
JUST_DREW = "last_move.kind == 'draw' and last_move.player == player"
NO_DRAWING = {"on": "draw", "refuse": True}
THREE = Setup(("Ann", "Ben", "Cy"), first="Ann", hand=3)


def with_rules(*rules, base="core", add=()):
    ruleset = load_ruleset(base, add)
    for number, rule in enumerate(rules, 1):
        ruleset = ruleset.adding(f"rule-{number}", make_rule(rule))
    return ruleset


def played(events, ruleset, setup=THREE):
    return Script(ruleset, setup, script(events).events).judge()


def playable(game):
    return {str(card) for card in DECK if game.player(game.turn).may_play(card)}


FIVES = {"5S", "5H", "5D", "5C"}
LOW_HEARTS, HIGH_HEARTS = {"AH", "2H", "3H", "4H"}, {f"{n}H" for n in (6, 7, 8, 9, 10, *"JQK")}


@pytest.mark.parametrize(
    ("rules", "cards"),
    [
        ([LOWER, HIGHER], FIVES | LOW_HEARTS),
        ([HIGHER, LOWER], HIGH_HEARTS),
        ([LOWER, HIGHER, NO_THREES], FIVES | LOW_HEARTS - {"3H"}),
        ([LOWER, HIGHER, HIGHER], HIGH_HEARTS),  # one old rule yields sooner than two new ones
        ([LOWER, LOWER, HIGHER, HIGHER], FIVES | LOW_HEARTS),
        ([refusing(""), NO_THREES], FIVES | LOW_HEARTS - {"3H"} | HIGH_HEARTS),
        ([refusing("player == 'Ann'"), LOWER], FIVES | LOW_HEARTS),
        ([refusing("card.rank != 'nine'"), refusing("card.suit == beneath.suit")], {"9H"}),
        ([LOWER, refusing("card.suit != 'clubs'")], {"5C"}),  # one card is enough
    ],
)
def test_the_fewest_and_newest_rules_yield_and_cards_must_still_match(rules, cards):
    assert playable(played("0 flip 5H", with_rules(*rules))) == cards


def test_a_rule_yields_for_that_turn_only_and_costs_nothing_in_it():
    rules = with_rules(LOWER, refusing("card.value <= beneath.value"))
    game = played(
        "0 flip 5H; 1 Ann plays 2C; 2 Ann plays 9H; 3 Ann plays 4H; 4 Ben plays 3H", rules
    )
    assert standing(game) == [("Ann", "match"), ("Ann", "rule-1"), ("Ben", "rule-2")]


def test_the_top_card_is_in_no_hand_unless_there_is_a_second_deck():
    rules = with_rules(refusing("card != beneath"))
    assert "6H" in playable(played("0 flip 5H", rules))
    assert playable(played("0 flip 5H", rules, replace(THREE, stated_decks=2))) == {"5H"}


def test_a_joker_counts_where_the_deck_has_one():
    rules = with_rules(LOWER, HIGHER, add=["joker-plain"])
    with_jokers = replace(rules, customs=rules.customs.model_copy(update={"jokers": 2}))
    assert playable(played("0 flip 5H", rules)) == FIVES | LOW_HEARTS
    game = played("0 flip 5H", with_jokers)
    assert not playable(game) and game.player("Ann").may_play(parse_card("JK"))


def test_turn_order_and_a_forced_draw_never_yield():
    rules = with_rules({"when": "card.rank == 'five'", "draw": 2}, LOWER, HIGHER)
    assert standing(played("0 flip 5H; 1 Ben plays 4H", rules)) == [("Ben", "turn-order")]
    assert not playable(played("0 flip 6H; 1 Ann plays 5H", rules))


def test_matching_yields_last_of_all_if_no_card_has_the_suit_in_force():
    rules = with_rules(
        {"when": "card.suit == 'hearts'", "counts-as-suit": "spades"}, add=["badger"]
    )
    calling = "0 flip 5C; 1 Ann plays JK; 1 Ann says that's the badger {}"
    assert len(playable(played(calling.format("hearts"), rules))) == 52
    assert len(playable(played(calling.format("clubs"), rules))) == 13


@pytest.mark.parametrize(
    ("rule", "foul", "fair"),
    [
        (refusing("seconds < 2"), "1 Ann plays 6H", "3 Ann plays 6H"),
        (refusing("seconds > 2"), "3 Ann plays 6H", "1 Ann plays 6H"),
        (refusing(JUST_DREW), "1 Ann draws; 2 Ann plays 6H", "1 Ann plays 6H"),
        (refusing(f"not ({JUST_DREW})"), "1 Ann plays 6H", "1 Ann draws; 2 Ann plays 6H"),
    ],
)
def test_a_rule_that_stops_every_card_for_only_a_part_of_the_turn_holds(rule, foul, fair):
    assert standing(played(f"0 flip 5H; {foul}", with_rules(rule))) == [("Ann", "rule-1")]
    assert standing(played(f"0 flip 5H; {fair}", with_rules(rule))) == []


@pytest.mark.parametrize(
    "ruleset",
    [
        with_rules(refusing(f"not ({JUST_DREW})"), add=["draw-ends-turn"]),
        with_rules(refusing(f"not ({JUST_DREW})"), NO_DRAWING),
        with_rules(refusing(JUST_DREW), refusing(f"not ({JUST_DREW})")),
    ],
)
def test_such_a_rule_yields_if_that_part_is_all_there_is(ruleset):
    assert standing(played("0 flip 5H; 1 Ann plays 6H", ruleset)) == []


def test_a_player_with_no_card_may_always_draw():
    rules = with_rules({"when": "card.rank == 'six'", "no-win": True, "again": True}, NO_DRAWING)
    moves = "0 flip 5H; 1 Ann plays 6H; 2 Ann draws"
    assert standing(played(moves, rules, replace(THREE, hand=1))) == []
    assert standing(played(moves, rules)) == [("Ann", "rule-2")]


def test_a_banned_draw_is_still_the_turn_s_draw_unless_any_card_could_be_played():
    moves = "0 flip 5H; 1 Ann draws; 2 Ben plays 6H"
    assert standing(played(moves, with_rules(NO_DRAWING))) == [("Ann", "rule-1")]
    game = played(moves, with_rules(NO_DRAWING, {"wild": True}))
    assert standing(game) == [("Ann", "rule-1"), ("Ben", "turn-order")]


NOT_ON_RED, NOT_ON_BLACK = (
    {"when": f"hand == 0 and card.colour == '{colour}'", "no-win": True}
    for colour in ("red", "black")
)


@pytest.mark.parametrize(
    ("rules", "winning"),
    [
        ([NOT_ON_RED], {"5S"}),
        ([NOT_ON_RED, NOT_ON_BLACK], {"5S"}),
        ([NOT_ON_BLACK, NOT_ON_RED], {"6H"}),
        ([refusing("card.colour == 'black'"), NOT_ON_RED], {"6H"}),
        ([{"when": "beneath.rank == 'five'", "no-win": True}], set()),  # another card will come
        ([{"when": "plays < 10", "no-win": True}], set()),
        ([{"on": "play-done", "when": "hand == 0", "gift": 1}], {"5S", "6H"}),
        ([NOT_ON_RED, {"when": "card.colour == 'black'", "penalise": True}], {"5S"}),
    ],
)
def test_some_last_card_can_always_win(rules, winning):
    ruleset, one_each = with_rules(*rules), replace(THREE, hand=1)
    games = {c: played(f"0 flip 5H; 1 Ann plays {c}", ruleset, one_each) for c in ("5S", "6H")}
    assert {card for card, game in games.items() if game.winners} == winning


def test_it_is_no_foul_to_take_a_card_that_has_yielded():
    rules = with_rules({"who": "self", "gift": 1})
    game = played("0 flip 5H; 1 Ann plays 6H; 2 Ann draws", rules)
    assert (standing(game), game.player("Ann").hand.count) == ([], 3)
    game = played("0 flip 5H; 1 Ann plays 6H; 2 Ann draws; 3 Ann draws", rules)
    assert standing(game) == [("Ann", "turn-order")]


@pytest.mark.parametrize(
    "rules",
    [
        [refusing("")],
        [refusing("hand == 1")],
        [LOWER, HIGHER],
        [{"no-win": True}],
        [{"when": "players > 1", "no-win": True}],
        [{"who": "self", "gift": 1}],
        [{"on": "move", "gift": 1}],
        [{"on": "play-done", "when": "hand == 0", "who": "fewest-cards", "gift": 1}],
        [{"on": "count", "when": "hand == 1", "gift": 2}],
        [{"skip": "players - 1"}],
        [{"on": "move", "who": "everyone", "miss-turn": True}],
        [{"on": "count", "who": "others", "miss-turn": True}],
    ],
)
def test_a_round_is_won_under_rules_that_would_freeze_it(rules):
    table = VirtualTable(Round(with_rules(*rules), THREE), random.Random(1))
    table.deal(0)
    play_out(table)
    assert table.game.winners and not table.game.penalties


TESTS = [
    *(f"{card}.{test}" for card in ("card", "beneath") for test in (
        "colour == 'red'", "suit == 'spades'", "court", "value > 5", "value < 9", "rank == 'five'",
    )),
    "card.value > beneath.value", "card.suit == beneath.suit", "card.rank == beneath.rank",
    "card.rank == memory('rank')", "even(card.value)", "run > 1", "hand == 1", "odd(plays)",
    "player == 'Ben'", "matches",
]  # fmt: skip
tests = st.builds("{}({})".format, st.sampled_from(["", "not "]), st.sampled_from(TESTS))
refusals = st.lists(tests, min_size=1, max_size=2).map(
    lambda all_of: refusing(" and ".join(all_of))
)
DEMAND = {"when": "card.rank == 'jack'", "choose": "rank"}


@settings(max_examples=40)
@given(
    st.lists(refusals, min_size=1, max_size=5),
    st.sampled_from(["core", "mau-mau", "polar-bears", "wonderland"]),
    st.integers(0, 10**6),
)
def test_some_card_can_always_be_played(rules, base, seed):
    game = Round(with_rules(DEMAND, *rules, base=base), THREE)
    table = VirtualTable(game, random.Random(seed))
    table.deal(0)
    for at in range(1, 13):
        if game.over:
            break
        bot = Bot(table, game.turn)
        in_other_hands = (card for card in DECK if card != game.top_card)
        assert bot.seat.must_draw or any(map(bot.seat.may_play, in_other_hands))
        bot.move(at)
        bot.do_duties(at)


def test_a_journal_from_before_rules_yielded_keeps_its_penalties(tmp_path, monkeypatch):
    typed = [
        "add anyway rule no cards on a five", "new round", "flip 5H", "Ben plays 4H",
        "Ben says thank you", "Ben draws", "Cy plays 9H", "Cy says thank you",
    ]  # fmt: skip
    with monkeypatch.context() as earlier:
        earlier.setattr("referee.engine.legality._yielding", lambda state: frozenset())
        journal_of(tmp_path, typed)
        stored = that_stand(Archive(tmp_path))
    archive = Archive(tmp_path)
    assert (that_stand(archive), archive.damage) == (stored, "") and len(stored) == 3
