"""Doubt about cards, turns, counts and wins."""

from dataclasses import replace

import pytest

from referee.domain import events
from referee.domain.cards import parse_card
from referee.domain.observations import (
    Cleared,
    Hovered,
    Landed,
    Lifted,
    Lost,
    Reached,
    Rearranged,
    Regained,
)
from referee.storage.table_profile import TableProfile
from referee.transcript.lines import as_data
from tests.support.table import PLAYERS


def test_a_wrong_card_costs_one_only_if_it_is_sure(table):
    assert table().play("Ann", "9C").penalties == [("Ann", "match")]
    assert table().play("Ann", "9C", sure=False).wait(8).penalties == []


def two_cards_from_ann(table, *cards):
    odds = tuple({parse_card(card): 1.0} for card in cards)
    return table().sense(Landed(0, odds, parse_card("5H"), seats={"Ann": 1}, no_move=0.002))


@pytest.mark.parametrize("cards", [("6D", "9H"), ("9H", "6D")])
def test_a_good_card_that_seems_to_come_with_another_costs_nothing(table, cards):
    game = two_cards_from_ann(table, *cards).say("thank you", 3)
    assert game.draw("Ann").draw("Ben").penalties == []


def test_two_cards_at_once_are_penalised_if_they_are_taken_back(table):
    game = two_cards_from_ann(table, "6H", "9H").sense(Lifted(0)).draw("Ann")
    assert game.penalties == [("Ann", "one-at-a-time")]


def test_a_sure_reading_is_doubted_on_a_deck_that_is_often_hard_to_read(table):
    def wrong_card_after(doubt):
        game = table(rules="core")
        for player, rank in zip(
            PLAYERS * 2, ["9", "2", "3", "4", "6", "10", "Q", "K"], strict=True
        ):
            game.pile.append(parse_card(f"{rank}H"))
            odds = {game.pile[-1]: 1 - doubt, parse_card("8H"): doubt}
            game.sense(Landed(0, (odds,), game.pile[-2], seats={player: 1}))
        return game.play("Ann", "9C")

    assert wrong_card_after(doubt=0).penalties == [("Ann", "match")]
    game = wrong_card_after(doubt=0.01)
    assert (game.penalties, game.suspicions) == ([], [("Ann", "match", "I misread a card")])


def test_an_arm_between_two_seats_is_the_arm_on_turn(table):
    assert table().play(None, "9H", seats={"Ann": 0.3, "Ben": 0.7}).penalties == []
    assert table().play("Ben", "9H").penalties == [("Ben", "turn-order")]


def test_the_first_two_moves_say_who_starts_and_which_way(table):
    game = table(first=None).play("Cy", "9H").play("Ben", "2H").play("Ann", "3H")
    assert game.play("Dee", "4H").penalties == []
    assert game.play("Ben", "6H").penalties == [("Ben", "turn-order")]


def test_a_flip_that_could_not_be_read_puts_nobody_out_of_turn(table):
    game = table(before_the_flip=Hovered(0)).play("Ben", "9H").play("Cy", "2H").play("Dee", "3H")
    assert game.penalties == [] and game.calls_a_wrong_card("Ann")


def test_a_penalty_that_the_table_ignores_brings_no_second(table):
    game = table().play("Ann", "9C").play("Ben", "2C").play("Cy", "3C").play("Dee", "3D").wait(9)
    assert game.penalties == [("Ann", "match")]


def test_a_card_given_by_the_players_is_no_draw_out_of_turn(table):
    game = table().play("Ann", "9H").say("thank you").draw("Dee").play("Ben", "2H").play("Cy", "3H")
    assert game.penalties == [] and game.round.player("Dee").hand.count == 8
    assert game.calls_a_wrong_card("Dee")


def test_one_reach_may_take_a_whole_forced_draw(table):
    game = table().play("Ann", "4H").say("paul").draw("Ben").play("Cy", "9H")
    assert game.penalties == [] and game.session.round.player("Ben").hand.count == 11


def test_a_lost_sense_is_announced_once_and_the_game_is_picked_up(table):
    game = table().play("Ann", "9H")
    for _ in range(2):
        game.sense(Lost(0, "sight", "the camera has gone")).wait(30).sense(Regained(0, "sight"))
    assert game.play("Dee", "2C").penalties == []
    assert game.said == ["I cannot see, so I will not call cards or turns."]
    assert game.play("Ann", "3C").play("Ben", "6C").calls_a_wrong_card("Cy")


def test_a_card_taken_unheard_does_not_settle_the_direction(table):
    game = table().sense(Lost(0, "hearing", "too loud")).play("Ann", "9H").play("Ben", "2H").wait(3)
    assert game.draw("Ann").play("Dee", "3H").play("Ann", "6H").penalties == []
    assert game.play("Ben", "10H").calls_a_wrong_card("Cy")


def test_a_take_back_that_we_did_not_expect_shows_that_we_are_lost(table):
    game = table(rules="baltimore").play("Ann", "9H").play("Ben", "2H").take_back().draw("Ben")
    assert game.play("Ann", "3H").penalties == [] and game.suspicions[0][:2] == (
        "Ann",
        "turn-order",
    )


def test_a_slow_player_is_called_at_once_but_not_one_who_may_have_drawn(table):
    assert table().play("Ann", "9H").wait(10.4).penalties == [("Ben", "slow-play")]
    assert table().play("Ann", "9H").draw("Ben", no_move=0.8).wait(9).penalties == []
    assert table().wait(30).penalties == []


def test_under_a_short_clock_a_slow_player_may_have_drawn_unseen(table):
    game = table(rules="grandmaster").play("Ann", "9H").wait(6.5)
    assert game.penalties == [] and game.suspicions == [("Ben", "keep-moving", "Ben moved unseen")]
    assert game.wait(3).penalties == [("Ben", "keep-moving")]


def test_an_unsure_take_back_may_have_been_a_play(table):
    game = table().play("Ann", "9H").sense(Lifted(0, seats={"Ben": 1}, no_move=0.1))
    assert game.play("Cy", "2C").penalties == [] and game.calls_a_wrong_card("Dee")


def test_a_twin_of_the_top_card_that_was_surely_laid_hands_the_turn_on(table):
    game = table(decks=2).play("Ann", "9H")
    game.sense(Rearranged(0, parse_card("9H"), seats={"Ben": 1}, no_move=0)).play("Cy", "3H")
    assert (game.penalties, game.round.turn) == ([], "Dee")


def test_a_player_who_is_slow_while_the_pile_is_tidied_gets_the_time_again(table):
    game = table().play("Ann", "9H").sense(Rearranged(0, parse_card("9H"), no_move=1), 9).wait(5)
    assert game.penalties == [] and game.wait(7).penalties == [("Ben", "slow-play")]


def test_a_short_draw_is_suspected_and_called_when_its_player_goes_back_for_more(table):
    game = (
        table().play("Ann", "4H").say("paul").draw("Ben").draw("Ben").draw("Ben").play("Cy", "9H")
    )
    assert game.suspicions == [("Ben", "must-draw", "Ben took several cards at once")]
    assert game.penalties == [] and game.draw("Ben").draw("Ben").penalties == [("Ben", "must-draw")]


def test_a_play_out_of_turn_is_only_suspected_if_there_was_time_for_a_draw(table):
    assert table().play("Ann", "9H").play("Cy", "2H").penalties == [("Cy", "turn-order")]
    game = table().play("Ann", "9H").play("Cy", "2H", after=5)
    assert game.penalties == [] and [one[:2] for one in game.suspicions] == [("Cy", "turn-order")]
    assert game.take_back().said == ["Cy: playing out of turn. One card."]

    suspicion, penalty = (
        as_data(e) for e in game.entries if type(e).__name__ in ("Suspicion", "Penalty")
    )
    assert suspicion["penalty"]["rival"] in ("Ben drew unseen", "Ben played unseen")
    assert suspicion["penalty"]["probability"] < 0.99 <= penalty["probability"]
    assert suspicion["penalty"]["id"] == penalty["id"]


def test_two_faults_of_one_card_are_one_announcement(table):
    assert table().play("Ann", "9H").play("Dee", "2C").said == [
        "Dee: wrong card. Playing out of turn. Two cards. Take it back."
    ]


def test_a_misread_card_is_corrected_by_what_is_played_on_it(table):
    odds = {parse_card("9H"): 0.8, parse_card("5C"): 0.15}
    game = table().sense(Landed(0, (odds,), parse_card("5H"), seats={"Ann": 1}))
    game.play("Ben", "2C")
    assert events.CorrectCard(6, parse_card("5C"), 4) in game.entries
    assert game.penalties == [] and game.round.top_card == parse_card("2C")


def test_a_good_card_taken_back_unasked_returns_the_turn_and_the_count(table):
    game = table().play("Ann", "9H").play("Ben", "AH").take_back()
    assert (game.round.turn, game.round.player("Ben").hand.count) == ("Ben", 7)
    assert game.play("Ben", "2H").play("Cy", "3H").calls_a_wrong_card("Dee")


def test_a_card_that_one_deck_has_in_the_pile_already_is_not_held_against_anyone(table):
    game = table().play("Ann", "5C").play("Ben", "2C")
    old = Landed(0, ({parse_card("5H"): 1},), parse_card("2C"), seats={"Cy": 1}, no_move=0.01)
    assert game.sense(old).penalties == [] and game.round.top_card == parse_card("2C")


def test_after_a_gap_nobody_wins_on_the_next_players_word(table):
    game = table(hand=2).play("Ann", "9H").say("last card").play("Ben", "2H").say("last card")
    game.sense(Lost(0, "sight", "the camera has gone")).wait(20).sense(Regained(0, "sight"))
    game.play("Ann", "3H").play("Ben", "6H").say("mao").wait(8)
    assert "Ann" not in game.session.round.winners and game.penalties == []


def test_after_a_gap_a_players_own_words_show_their_count(table):
    game = table().play("Ann", "9H").sense(Lost(0, "sight", "the camera has gone")).wait(20)
    game.sense(Regained(0, "sight")).play("Ann", "3H").say("last card")
    for player, card in (("Ben", "2H"), ("Cy", "6H"), ("Dee", "10H"), ("Ann", "KH")):
        game.play(player, card)
    assert game.say("mao").wait(4).session.round.winners == ["Ann"]


def test_when_it_is_lost_for_several_moves_it_says_so_once(table):
    game = table()
    for player in PLAYERS * 2:
        game.sense(Landed(0, ({},), parse_card("5H"), seats={player: 1}, no_move=0.3))
        game.pipeline.readiness.say_if_lost()
    assert len(game.said) == 1 and "corners show" in game.said[0]


def test_a_player_over_the_hand_limit_is_out(table):
    game = table(options=["hand-limit"], hand=14).draw("Ann")
    assert game.said == ["Ann is out."] and game.play("Ben", "9H").calls_a_wrong_card("Cy")


def test_a_card_played_in_a_pause_goes_back_at_no_cost_where_the_table_has_it_so(table):
    game = table(rules="evansville").play("Ann", "9H").say("point of order").play("Ben", "2H")
    assert game.said == ["Play is paused.", "Ben: Take it back."] and game.penalties == []


def test_a_card_that_may_lie_on_an_unreported_one_is_only_suspected(table):
    game = table(rules="core").play("Ann", "9H")
    queen = Landed(0, ({parse_card("QC"): 1},), parse_card("9H"), seats={"Cy": 1})
    assert game.sense(replace(queen, covers_unseen=0.1)).penalties == []
    assert table(rules="core").play("Ann", "9H").sense(queen).penalties


def test_a_first_card_that_may_lie_on_an_unreported_one_is_not_penalised(table):
    assert table(rules="core", first=None).lay(270, "QC", covers_unseen=0.2).penalties == []


@pytest.mark.parametrize(("stays", "penalties"), [(1, []), (2.5, [("Ben", "match")])])
def test_a_card_that_only_seemed_let_go_and_goes_straight_back_is_a_flinch(table, stays, penalties):
    game = table(rules="core").play("Ann", "9H")
    queen = {parse_card("QC"): 1}
    game.sense(Landed(0, (queen,), parse_card("9H"), seats={"Ben": 1}, no_move=0.005))
    assert game.sense(Lifted(0), stays).draw("Ben").penalties == penalties


def test_a_second_surprise_in_a_row_is_not_blamed_on_the_player(table):
    game = table(rules="core").play("Ann", "9H").play("Ben", "2H")
    game.sense(Reached(0, seats={"Ann": 1}), after=8)
    assert game.play("Dee", "3H", after=1.4).penalties == []


def test_a_win_is_provisional_and_a_bare_table_starts_the_next_round(table):
    game = table(rules="core", hand=1).play("Ann", "9H")
    assert game.session.round.winners == [] and game.wait(6).session.round.winners == ["Ann"]
    assert game.play("Ben", "2H").session.round.winners == ["Ann"]
    assert game.play("Cy", "3H").play("Dee", "6H").session.round.winners == []
    game = table(rules="core", hand=1).play("Ann", "9H").sense(Cleared(0))
    game.pile.append(None)
    game.play("Ann", "KC")
    assert game.session.evening.number == 2 and game.session.round.top_card == parse_card("KC")


def test_a_wrong_card_whose_player_is_in_doubt_goes_to_whoever_draws(table):
    game = table(first=None).play("Ann", "9H").play(None, "2C", seats={"Ben": 0.5, "Dee": 0.5})
    assert game.said == ["Whoever did that: wrong card. One card. Take it back."]
    assert game.take_back().draw("Dee").play("Dee", "2H").penalties == [("Dee", "match")]


def test_with_no_profile_a_wrong_card_is_still_called(table):
    game = table(profile=TableProfile()).play(None, "9H").play(None, "2C")
    assert [rule for _, rule in game.penalties] == ["match"]


def test_a_win_ruled_ahead_of_the_camera_is_announced_once_and_the_next_flip_follows(table):
    game = table(rules="wonderland", hand=1).play("Ann", "9H").say("no")
    game.pipeline.interpreter.advance(20, "hearing")
    game.pipeline.interpreter.run_ahead()
    game.pipeline.observe(Cleared(5, no_move=1), "sight")
    game.wait(20).play("Ann", "KC")
    assert game.said.count("Ann wins.") == 1 and game.session.evening.number == 2


def test_play_goes_on_after_a_win_where_the_table_has_it_so(table):
    game = table(rules="core", hand=1, options=["play-on=2"]).play("Ann", "9H").play("Ben", "2H")
    assert game.said == ["Ann wins.", "Ben wins."] and game.round.over


def test_a_deal_after_a_win_that_went_unnoticed_may_go_either_way_round(table):
    game = table(rules="core", options=["eight-reverses"]).play("Ann", "8H").draw("Dee")
    game.sense(Cleared(0)).wait(9).pile.append(None)
    game.lay(None, "KC").play("Ben", "2C").play("Cy", "3C").play("Dee", "4C").play("Ann", "6C")
    game.play("Ben", "7C")
    assert game.penalties == [] and game.calls_a_wrong_card("Cy")


def test_nobody_is_slow_while_the_pile_is_cleared_away_however_long_the_break(table):
    game = table(rules="core", options=["slow-play"]).play("Ann", "9H").play("Ben", "2H")
    assert game.sense(Cleared(0)).wait(3600).penalties == []
