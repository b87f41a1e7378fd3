"""A player leaves in the middle of a round."""

import random
from dataclasses import replace

import pytest

from referee.domain import events
from referee.engine.setup import Setup
from referee.rules.loader import load_ruleset, shipped_names
from referee.script import format_script, parse_script
from simulator.script_generator import generate_script
from tests.support.helpers import script, standing
from tests.support.sessions import new_session, type_into

FORCED = 'rule: twos = { when = "card.value == 2", draw = 2 }'
OFFER = 'rule: twos = { when = "card.value == 2", draw = 2, if-said = "take two" }'
COFFEE = 'rule: pause = { pause = "coffee", resume = "done", opener = "dealer", closer = "dealer" }'


@pytest.mark.parametrize(
    ("rules", "more", "happenings"),
    [
        pytest.param("core", "", "2 Ann plays 6H; 3 Ben leaves; 4 Cy plays 9H", id="on turn"),
        pytest.param("core", "", "1 Ben leaves; 2 Ann plays 6H; 4 Cy plays 9H", id="next"),
        pytest.param("core", "", "2 Ann plays 6H; 3 Ben draws; 4 Ben leaves; 5 Cy plays 9H"),
        pytest.param("core", "", "2 Ann draws; 3 Ben leaves; 4 Cy plays 9H", id="after a drawer"),
        pytest.param("core", FORCED, "2 Ann plays 2H; 3 Ben leaves; 4 Cy plays 9H", id="forced"),
        pytest.param("core", FORCED, "2 Ann plays 2H; 3 Ben draws; 4 Ben leaves; 5 Cy plays 9H"),
        pytest.param(
            "core", OFFER, "2 Ann plays 2H; 3 Ben leaves; 3.5 Ann says take two; 4 Cy plays 9H"
        ),
        pytest.param("catalina", "", "2 Ann draws; 3 Ben plays 5S; 4 Ben leaves; 9 Cy plays 5C"),
        pytest.param("catalina", "", "2 Ann draws; 3 Ben plays JH; 4 Ben leaves; 9 Cy plays 9H"),
        pytest.param("catalina", "", "2 Ann plays 6H; 11 Ben leaves; 20 Cy plays 9H", id="clock"),
        pytest.param(
            "core",
            "",
            "2 Ann plays 6H; 3 Ben says point of order; 4 Ben leaves;"
            "5 Ann says end point of order; 6 Cy plays 9H",
            id="having paused",
        ),
        pytest.param(
            "core",
            f"dealer: Ben\nwithout: point-of-order\n{COFFEE}",
            "2 Ann plays 6H; 3 Ben says coffee; 4 Ben leaves; 5 Ann says done; 6 Cy plays 9H",
            id="as dealer",
        ),
    ],
)
def test_play_goes_on_with_no_penalty(rules, more, happenings):
    game = script(f"0 flip 5H; {happenings}", rules, more=more).judge()
    game.advance(game.now + 5)
    assert (standing(game), game.winners, game.paused) == ([], [], False)
    assert (game.still_in, game.turn, game.player("Cy").hand.owed) == (["Ann", "Cy"], "Ann", 0)


def test_the_first_player_leaves_before_the_flip():
    game = script("0 Ann leaves; 1 flip 5H; 2 Ben plays 6H").judge()
    assert (standing(game), game.turn) == ([], "Cy")


def test_a_forced_draw_outlasts_the_player_who_laid_it():
    game = script("0 flip 5H; 2 Ann plays 2H; 3 Ann leaves", "core", more=FORCED).judge()
    assert game.player("Ben").must_draw


def test_the_leaver_keeps_their_penalties_and_owes_no_thanks():
    game = script("0 flip 5H; 1 Ann plays 9C; 2 Ann leaves; 9 Ben plays 6H; 12 end").judge()
    assert standing(game) == [("Ann", "match")]


@pytest.mark.parametrize("leaver", ["Ann", "Ben"])
def test_with_two_players_the_round_ends_and_nobody_wins(leaver):
    last_card = f"0 flip 5H; 1 Ann plays 6H; 2 {leaver} leaves; 60 end"
    game = script(last_card, players="Ann, Ben", more="hand: 1").judge()
    assert (game.over, game.winners, standing(game)) == (True, [], [])


def test_the_deal_passes_to_the_left_of_a_dealer_who_left():
    setup = Setup(("Ann", "Ben", "Cy", "Dee"), dealer="Ben")
    session = type_into(new_session(rules="core", **vars(setup)), ["leave Ben", "new round"])
    assert session.round.dealer == "Cy"


def test_a_correction_or_an_undo_does_not_bring_the_leaver_back():
    for line in ("correct card 9H", "undo"):
        game = script(f"0 flip 5H; 1 Ann plays 6H; 2 Ben leaves; 3 {line}").judge()
        assert game.still_in == ["Ann", "Cy"]


def test_the_camera_follows_a_table_that_somebody_has_left(table):
    game = table().play("Ann", "6H")
    game.type("Ben leaves")
    game.play("Cy", "9H").play("Dee", "3H").play("Ann", "4H").play("Cy", "10H")
    assert (game.penalties, game.suspicions) == ([], []) and game.calls_a_wrong_card("Dee")


@pytest.mark.parametrize("rules", shipped_names())
def test_leaving_at_any_moment_costs_nothing_and_is_written_out(rules):
    ruleset, setup = load_ruleset(rules), Setup(("Ann", "Ben", "Cy", "Dee"), hand=4)
    played, rng = generate_script(ruleset, setup, 1, fouls=0.3, most_moves=12), random.Random(1)
    for cut in rng.sample(range(1, len(played.events)), 4):
        before = replace(played, events=played.events[:cut])
        game, leaver = before.judge(), rng.choice(setup.players)
        leaving = events.Leaves(game.now, leaver)
        assert game.apply(leaving) == []
        assert game.over or leaver not in (game.turn, *game.still_in)
        later = [*game.advance(game.now + 60)]
        assert leaver not in {getattr(ruling, "player", None) for ruling in later}
        again = parse_script(format_script(ruleset, setup, [*before.events, leaving])).judge()
        again.advance(game.now)
        assert again.penalties == game.penalties
