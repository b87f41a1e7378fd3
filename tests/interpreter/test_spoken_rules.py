"""Doubt about phrases, knocks and forbidden speech."""

from dataclasses import replace
from itertools import pairwise

import pytest

from referee.domain.cards import parse_card
from referee.domain.observations import (
    Background,
    Cleared,
    Heard,
    Landed,
    Lifted,
    Lost,
    Reading,
    Spoke,
    Thumped,
)
from referee.domain.words import to_words
from simulator.ideal_sensors import hearing
from tests.support.table import PLAYERS


@pytest.mark.parametrize(
    "excuse",
    [
        Lost(0, "hearing", "it is too loud"),
        Spoke(0, 5, "Ben: penalty."),
        replace(hearing(0, "some thing"), until=5, margin=6),
    ],
    ids=["deaf", "talked-over", "muffled"],
)
def test_a_phrase_that_may_have_been_said_costs_nothing(table, excuse):
    assert table().play("Ann", "5S").wait(4).penalties == [("Ann", "name-spades")]
    assert table().play("Ann", "5S").sense(excuse, 0.5).wait(8).penalties == []


def test_the_last_players_phrase_does_not_excuse_the_next(table):
    game = table(rules="dictator").play("Ann", "KH").say("salute the chair", 0.2, until=5.4)
    mover = game.session.round.turn
    assert game.wait(0.7).play(mover, "QH").wait(4).penalties == [(mover, "salute-chair")]


def test_a_clear_question_is_on_whoever_said_it_and_not_on_whoever_fetches_the_card(table):
    game = table().play("Ann", "9H").say("what did you just play", 3).wait(2.5)
    assert game.said == ["Whoever said that: asking a question. One card."]
    assert game.say("thank you").draw("Dee").penalties == [("?", "no-questions")]
    assert game.say("referee that was dee").penalties == [("Dee", "no-questions")]
    hand = game.wait(2).round.player("Dee").hand
    assert (hand.count, hand.owed) == (8, 0)


def test_once_play_has_gone_on_that_was_corrects_the_move_and_not_an_old_penalty(table):
    game = table().play("Ann", "9H").say("what did you just play", 3).wait(2.5).draw("Dee")
    game.play("Ben", "2H").play("Cy", "3H").say("referee that was dee")
    assert game.penalties == [("?", "no-questions")] and game.round.latest_move.player == "Dee"


def test_a_draw_on_turn_after_a_question_may_be_its_penalty(table):
    game = table(rules="dictator").play("Ann", "9H").say("what did you just play", 2).wait(2.5)
    mover = game.session.round.turn
    assert game.draw(mover).play(mover, "2H").penalties == [("?", "no-questions")]


def test_a_card_taken_after_any_talk_may_be_no_move(table):
    game = table(rules="polar-bears").play("Ann", "9H")
    mover = game.session.round.turn
    assert game.say("hmm well", 1, margin=5).draw(mover).play(mover, "2H").penalties == []
    game = table(rules="polar-bears").play("Ann", "9H").draw(mover).play(mover, "2H")
    assert game.penalties == [(mover, "turn-order")]


def test_weak_evidence_of_a_question_waits_for_the_table(table):
    game = table().play("Ann", "9H").say("why", 3).wait(2.5)
    assert game.penalties == []
    assert game.say("referee that was cy").penalties == [("Cy", "no-questions")]


def test_a_draw_out_of_turn_may_be_a_penalty_that_the_table_gave(table):
    game = table().play("Ann", "9H").draw("Dee")
    assert game.penalties == [] and game.suspicions[0][:2] == ("Dee", "turn-order")
    assert game.draw("Dee").said == ["Dee: drawing out of turn. One card."]
    game = table().play("Ann", "9H").say("that serves you right my friend").draw("Dee")
    assert game.penalties == []
    assert game.suspicions == [("Dee", "turn-order", "the table gave Dee a card")]


def test_a_wrong_card_does_not_wait_for_the_end_of_table_talk(table):
    game, card = table(), parse_card("9C")
    game.pipeline.observe(Landed(5, ({card: 1},), parse_card("5H"), seats={"Ann": 1}), "sight")
    game.pipeline.interpreter.run_ahead()
    assert game.said == ["Ann: wrong card. One card. Take it back."]
    game.pipeline.observe(replace(hearing(3, "this is going well"), until=11), "hearing")
    game.now = 7
    assert game.sense(Lifted(0)).draw("Ann").play("Ann", "9H").penalties == [("Ann", "match")]
    assert game.round.player("Ann").hand.count == 7 and len(game.said) == 1


@pytest.mark.parametrize(("call", "penalties"), [("clubs", []), ("spades", [("Ben", "match")])])
def test_a_card_on_a_jack_waits_for_the_words_that_may_have_called_its_suit(table, call, penalties):
    game, card = table().play("Ann", "JH"), parse_card("9C")
    game.pipeline.observe(Landed(6, ({card: 1},), parse_card("JH"), seats={"Ben": 1}), "sight")
    game.pipeline.interpreter.run_ahead()
    assert game.penalties == []
    game.pipeline.observe(hearing(4.5, call), "hearing")
    game.pipeline.interpreter.advance(6.5)
    assert game.penalties == penalties


def test_a_suit_that_was_not_heard_clearly_stays_in_doubt_through_a_long_pause(table):
    game = table().play("Ann", "JH").say("some thing", margin=6).say("point of order", 4).wait(60)
    assert game.say("end point of order").play("Ben", "9C").penalties == []
    assert game.calls_a_wrong_card("Cy")


def test_a_missing_phrase_does_not_wait_for_a_hidden_pile(table):
    game = table().play("Ann", "5S")
    game.pipeline.interpreter.advance(7.5, "hearing")
    game.pipeline.interpreter.run_ahead()
    assert game.penalties == [("Ann", "name-spades")]


def test_the_next_deal_leaves_a_win_alone_and_loses_no_card_to_talk(table):
    game = table(rules="core", hand=1).play("Ann", "9H").sense(Cleared(0))
    for player in PLAYERS * 2:
        game.draw(player)
    cards = [None, *map(parse_card, ("KC", "KD"))]
    for at, (beneath, card) in enumerate(pairwise(cards), 30):
        game.pipeline.observe(Landed(at, ({card: 1},), beneath, seats={"Ben": 1}), "sight")
    game.pipeline.interpreter.advance(38)
    assert game.session.evening.wins == {"Ann": 1, "Ben": 1}
    assert (game.session.evening.number, game.round.top_card) == (2, cards[-1])


def test_muffled_talk_does_not_end_a_pause(table):
    game = table().play("Ann", "9H").say("point of order")
    for _ in range(20):
        game.say("who wants more tea", 3, margin=6)
    assert game.said == ["Play is paused."]
    assert game.play("Ben", "2H").said == ["Play is paused.", "Play on."]


def test_a_point_of_order_frees_talk_and_stops_the_clock(table):
    game = table().play("Ann", "9H").say("point of order").say("what did you just play", 3).wait(60)
    assert game.say("end point of order").play("Ben", "2H").penalties == []
    assert game.said == ["Play is paused.", "Play on."]


def test_a_remark_excuses_a_phrase_only_where_it_may_have_covered_it(table):
    remark = "somebody should open a window"
    assert table().play("Ann", "5S").say(remark, 2.6).wait(3).penalties == [("Ann", "name-spades")]
    game = table().play("Ann", "5S").say(remark, 0.1).wait(5)
    assert game.penalties == []
    assert game.suspicions == [("Ann", "name-spades", "Ann said it and I did not hear")]


def test_a_word_that_is_left_over_beside_one_phrase_may_be_the_other(table):
    readings = [Reading(to_words("have a nice day up")), Reading(to_words("have a nice day"), 2)]
    game = table(hand=1).play("Ann", "7H").say("have a nice day up", decoyed=tuple(readings))
    assert game.wait(6).penalties == []


def test_a_microphone_that_has_yet_to_hear_anything_holds_what_words_could_excuse(table):
    game = table().sense(Lost(0, "hearing", "nothing yet", is_sure=False)).play("Ann", "5S")
    assert game.wait(18).said == [] and game.calls_a_wrong_card("Ben")


def test_a_card_may_have_been_given_aloud_at_a_microphone_that_has_yet_to_hear_anything(table):
    game = table().sense(Lost(0, "hearing", "nothing yet", is_sure=False)).play("Ann", "9H")
    assert game.draw("Ann").penalties == []
    assert game.play("Ben", "9D").calls_a_wrong_card("Cy")


def test_a_cards_phrase_shows_that_it_was_played_unseen(table):
    def cy_plays(game):
        return game.play("Cy", "2S", after=1.2).say("two of spades").wait(4).penalties

    assert ("Cy", "match") in cy_plays(table().play("Ann", "9H").wait(1.5))
    assert cy_plays(table().play("Ann", "9H").say("nine of spades", 1.5)) == []


def test_thanks_show_that_the_table_has_carded_a_suspected_foul(table):
    card = Landed(0, ({parse_card("9C"): 0.9},), parse_card("5H"), seats={"Ann": 1})
    game = table().sense(card)
    assert game.penalties == []
    assert game.say("thank you", 1.5).wait(1).penalties == [("Ann", "match")]


def test_one_saying_does_not_serve_two_players(table):
    game = table(rules="dictator").play("Ann", "KH").say("salute the chair", 0.2)
    mover = game.round.turn
    assert game.play(mover, "QH", after=1.2).wait(4).penalties == [(mover, "salute-chair")]


def test_under_music_silence_counts_only_against_a_player_who_has_been_heard(table):
    game = table().sense(Background(0, hides_soft_voices=True))
    game.play("Ann", "5S").say("five of spades").play("Ben", "9S").wait(4)
    assert game.penalties == []
    game.play("Cy", "9H").play("Dee", "2H").play("Ann", "2S").wait(4)
    assert game.penalties == [("Ann", "name-spades")]


def test_a_player_who_was_heard_before_the_music_began_may_be_lost_in_it(table):
    game = table().play("Ann", "5S").say("five of spades").play("Ben", "5C").play("Cy", "2C")
    game.sense(Background(0, hides_soft_voices=True), 0.1).play("Dee", "2H").play("Ann", "2S")
    assert game.wait(4).penalties == [] and game.calls_a_wrong_card("Ben")


def test_silence_is_weak_evidence_where_some_voices_are_barely_heard(table):
    game = table().say("pass", margin=5, voice=0.6).wait(3).play("Ann", "5S").wait(5)
    assert game.penalties == [] and game.calls_a_wrong_card("Ben")


@pytest.mark.parametrize(
    "words", ["what did you just play", "point of order", "clubs", "referee penalty on ben"]
)
def test_what_is_heard_under_its_own_voice_accuses_nobody(table, words):
    game = table().play("Ann", "JH").say("hearts").say(words, 3, reliable=False, interrupts=True)
    assert game.play("Ben", "2H").wait(4).said == [] and game.calls_a_wrong_card("Cy")


def test_thanks_said_over_the_announcement_count(table):
    def penalised():
        return table().play("Ann", "9C").sense(Spoke(0, 6, "Ann: wrong card."), 0.1)

    assert penalised().take_back().draw("Ann").wait(9).penalties[:2] == [
        ("Ann", "match"),
        ("Ann", "thank-you"),
    ]
    game = penalised().say("thank you", reliable=False, interrupts=True)
    assert ("Ann", "thank-you") not in game.take_back().draw("Ann").wait(9).penalties


@pytest.mark.parametrize(
    ("words", "is_called"),
    [("that was close", True), ("have a nice day", True), ("yes", False), ("ha ha ha ha", False)],
)
def test_talking_is_called_but_not_on_one_short_word_or_a_laugh(table, words, is_called):
    game = table(rules="polar-bears").play("Ann", "9H").say(words, 5).wait(3)
    assert (("?", "no-talking") in game.penalties) == is_called


def test_a_knock_that_is_left_out_is_called_though_the_phrase_is_said(table):
    def pair():
        return table(rules="polar-bears").play("Ann", "5S").say("five of spades five polar bears")

    assert ("Ann", "knock-on-pair") in pair().wait(4).penalties
    assert pair().say("well", reliable=False, interrupts=True).wait(4).penalties == []
    assert ("Ann", "knock-on-pair") not in pair().sense(Thumped(0, "unsure"), 0.2).wait(4).penalties


def test_a_clatter_that_is_no_voice_cannot_have_covered_a_phrase(table):
    def penalties(voice):
        game = table().play("Ann", "5S")
        return game.sense(Heard(0, game.now + 2, margin=25, voice=voice), 0.3).wait(4).penalties

    assert penalties(voice=0.7) == [("Ann", "name-spades")]
    assert penalties(voice=1.0) == []


def test_in_noise_a_question_is_penalised_only_if_both_decodings_hear_one(table):
    def penalties(decoyed):
        readings = (Reading(tuple(decoyed.split()), 10),)
        game = table().play("Ann", "9H").wait(3)
        return game.say("how long is this game", margin=16, decoyed=readings).wait(3).penalties

    assert len(penalties("how long is this came")) == 1
    assert penalties("hail i am king") == []
