"""Undoing the latest move."""

from dataclasses import replace

import pytest

from referee.domain import events
from referee.domain.rulings import Penalty
from referee.engine.setup import Setup
from referee.rules.loader import load_ruleset, shipped_names
from simulator.script_generator import generate_script
from tests.support.helpers import script, standing


def judged(happenings, rules="catalina", more=""):
    return script(f"0 flip 5H; {happenings}", rules, more=more).judge()


def position(game):
    counts = [game.player(name).hand.count for name in game.setup.players]
    return game.top_card, game.turn, game.clockwise, counts, game.player(game.turn).must_draw


def test_it_takes_back_the_move_and_its_penalty_and_no_other():
    earlier = "1 Ann plays 9C; 2 Ann says thank you; 3 Ann draws; 4 Ann plays 6H"
    game = judged(f"{earlier}; 5 Ben plays 2D; 6 Cy says damn it fuck; 9 penalise Ann; 10 undo")
    assert standing(game) == [("Ann", "match"), ("Cy", "no-swearing"), ("Ann", "")]
    assert (str(game.top_card), game.turn, game.player("Ben").hand.count) == ("6H", "Ben", 7)


@pytest.mark.parametrize(
    "happenings",
    [
        "1 Ann plays 5S; 6 undo; 7 Ann plays 6H",
        "1 Ann plays 6H; 1.1 Ann says last card; 1.2 undo; 2 Ann plays 9H",
        "1 Ann plays 6H; 1.1 Ann says mao; 20 undo; 21 Ann plays 9H",
        "1 Ann plays JH; 2 Ann says clubs; 2.1 undo; 2.2 Ann plays JD; 2.3 Ann says hearts",
        "1 Ann plays 6H; 2 Ben plays 9H; 3 undo; 4 undo; 5 Ann plays 3H",
        "1 Ann plays 6H; 30 undo; 39 Ann plays 3H",
        "1 Ann plays 9C; 2 stands; 3 undo; 4 Ann plays 3H",
        "1 Ann draws 3; 2 undo; 3 Ann plays 3H",
        "1 end; 2 undo; 3 Ann plays 3H",
        "1 undo; 2 flip 9D; 3 Ann plays 9H",
    ],
)
def test_the_move_that_follows_is_judged_as_if_it_came_first(happenings):
    game = judged(happenings)
    game.advance(game.now + 5)
    assert (standing(game), game.turn, game.player("Ann").hand.count) == ([], "Ben", 6)
    assert game.player("Ben").situation().in_force.suit == "hearts"


def test_the_undone_moves_words_do_not_serve_the_next():
    game = judged("1 Ann plays 5S; 1.1 Ann says five of spades; 1.2 undo; 1.3 Ann plays 5S; 6 end")
    assert standing(game) == [("Ann", "name-spades")]


def test_thanks_and_a_pause_since_the_move_still_count():
    since = "6 Ann says thank you; 7 Ben says point of order; 8 undo"
    game = judged(f"1 Ann plays 5S; 5 Ben plays 5D; {since}")
    assert game.paused and game.open_duties() == []
    assert standing(game) == [("Ann", "name-spades")]


def test_a_player_who_had_drawn_may_still_play():
    game = judged("1 Ann draws; 2 Ann plays 6H; 30 undo; 31 Ann plays 9H", "core")
    assert (standing(game), str(game.top_card)) == ([], "9H")


def test_a_draw_that_also_collects_is_undone_whole():
    game = judged("1 Ann plays 9C; 2 Ann draws 2; 3 undo", "core")
    assert (game.player("Ann").hand.owed, game.latest_move.at) == (1, 1)


def test_a_win_is_undone():
    game = judged("1 Ann plays 6H; 2 Ann says mao; 9 undo", more="hand: 1")
    assert (game.winners, game.over, game.turn, standing(game)) == ([], False, "Ann", [])


def test_a_penalty_from_the_camera_goes_with_its_move():
    charge = "1 charge Ann wrong-card 1 under match refused since 1: wrong card"
    assert standing(judged(f"0 suspend rulings; 1 Ann plays 9C; {charge}; 3 undo")) == []


@pytest.mark.parametrize("rules", shipped_names())
def test_any_move_undone_leaves_the_table_as_it_was(rules):
    setup = Setup(("Ann", "Ben", "Cy"), hand=4)
    played = generate_script(load_ruleset(rules), setup, 2, fouls=0.3, most_moves=12)
    game = replace(played, events=()).judge()
    for event in played.events:
        game.advance(event.at)
        if isinstance(event, events.Play | events.Draw) and not game.over:
            twin = game.fork()
            twin.apply(event)
            rulings = twin.apply(events.Undo(event.at))
            assert not any(isinstance(ruling, Penalty) for ruling in rulings)
            assert (position(twin), twin.penalties) == (position(game), game.penalties)
        game.apply(event)
