"""Things that people do which look like a turn, and must not make the next turn a foul."""

from referee.domain.cards import parse_card
from referee.domain.observations import Landed, Lifted


def test_a_card_that_is_lifted_and_put_back_is_not_played_again(table):
    game = table(rules="core").play("Ann", "9H").sense(Lifted(0, seats={"Ben": 1}))
    put_back = Landed(0, ({parse_card("9H"): 1.0},), parse_card("5H"), seats={"Ben": 1})
    game.sense(put_back, after=0.8).play("Ben", "2H").wait(3)
    assert game.penalties == game.suspicions == []
    assert [game.round.player(name).hand.count for name in ("Ann", "Ben")] == [6, 6]


def test_a_card_that_is_taken_after_a_long_wait_may_be_for_slow_play(table):
    game = table(rules="polar-bears").play("Ann", "9H").wait(4.5)
    assert game.draw("Ben").play("Ben", "2H").penalties == []


def test_a_second_card_from_one_player_is_called_only_once_it_is_taken_back(table):
    game = table(rules="core").play("Ann", "9H").play("Ann", "2H")
    assert game.penalties == [] and game.take_back().penalties == [("Ann", "turn-order")]


def test_while_play_is_followed_badly_only_a_card_that_goes_back_proves_a_foul(table):
    game = table(rules="core").play("Ann", "9H")
    game.pipeline.interpreter.history.following.doubts = 0.9
    assert game.play("Dee", "2H", after=1.4).draw("Dee", no_move=0.7).penalties == []


def test_a_card_that_the_table_has_played_on_from_is_not_called_after_all(table):
    game = table(rules="core").play("Ann", "9H")
    game.pipeline.interpreter.history.following.doubts = 0.21
    game.play("Ben", "KC").play("Cy", "2C", after=1.2)
    assert game.penalties == [] and game.suspicions[0][:2] == ("Ben", "match")


def test_another_players_look_beneath_a_suspected_card_does_not_prove_it_a_foul(table):
    game = table(rules="core").play("Ann", "9H").play("Ben", "2H").play("Dee", "3H", after=5)
    assert game.suspicions[0][:2] == ("Dee", "turn-order")
    assert game.sense(Lifted(0, seats={"Ann": 1})).penalties == []
