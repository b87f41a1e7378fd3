"""Doubt, and the table's spoken corrections. Observations go straight into the pipeline."""

from dataclasses import replace
from itertools import pairwise
from types import SimpleNamespace

import pytest

from referee import events
from referee.announcements import Announcement
from referee.cards import parse_card
from referee.engine.setup import Setup
from referee.observations import (
    Cleared,
    Hovered,
    Landed,
    Lifted,
    Lost,
    Reached,
    Rearranged,
    Regained,
    Spoke,
)
from referee.pipeline import Pipeline
from referee.rules.loader import load_ruleset
from referee.script import Script
from referee.simulator.senses import hearing, sensed_session
from referee.simulator.stage import Stage
from referee.speech.check import Verdict, check_phrase
from referee.table import TableProfile
from referee.transcript.records import to_record
from referee.vision.watcher import Watcher
from tests.helpers import standing

PLAYERS = ("Ann", "Ben", "Cy", "Dee")


class Table:
    """Each call happens two seconds after the last. The five of hearts is flipped."""

    def __init__(
        self,
        reader,
        rules="catalina",
        first="Ann",
        hand=7,
        profile=None,
        quiet=False,
        before_the_flip=None,
        options=(),
    ):
        script = Script(load_ruleset(rules, options), Setup(PLAYERS, first=first, hand=hand), ())
        profile = profile or Stage(PLAYERS).profile
        self.session, self.entries = sensed_session(script), []
        self.session.followers.append(self.entries.append)
        no_sound = SimpleNamespace(listen_for=lambda *_: None, unknown_words=frozenset())
        self.pipeline = Pipeline(self.session, profile, Watcher(profile, reader), no_sound, quiet)
        self.now, self.pile = 0.0, [None]
        if before_the_flip:
            self.sense(before_the_flip)
        self.play(None, "5H")

    def sense(self, observation, after=2.0):
        self.now += after
        self.pipeline.observe(replace(observation, at=self.now))
        return self

    def play(self, player, card, sure=True, seats=None, after=2.0):
        self.pile.append(parse_card(card))
        odds = {self.pile[-1]: 1.0 if sure else 0.7}
        seats = seats or ({player: 1} if player else {})
        return self.sense(Landed(0, (odds,), self.pile[-2], seats=seats), after)

    def take_back(self):
        self.pile.pop()
        return self.sense(Lifted(0))

    def draw(self, player, no_move=0):
        return self.sense(Reached(0, seats={player: 1}, no_move=no_move))

    def say(self, text, after=0.5, **changes):
        return self.sense(replace(hearing(self.now + after, text), **changes), after)

    def wait(self, seconds):
        self.now += seconds
        self.pipeline.interpreter.advance(self.now)
        return self

    @property
    def said(self):
        return [entry.text for entry in self.entries if isinstance(entry, Announcement)]

    @property
    def state(self):
        return self.session.round.state

    @property
    def suspicions(self):
        return [(p.player, p.rule, p.rival) for p in self.state.ledger.suspicions.values()]

    def calls_a_wrong_card(self, player):
        """So that "no penalty" cannot come from a referee that has stopped calling any."""
        before, top = self.penalties, self.state.face_up
        wrong = next(card for card in ("KD", "QC", "6H") if not set(card) & set(str(top)))
        return self.play(player, wrong).penalties == [*before, (player, "match")]

    @property
    def penalties(self):
        return standing(self.session.round)


@pytest.fixture
def table(reader):
    return lambda **how: Table(reader, **how)


def test_a_wrong_card_costs_one_only_if_it_is_sure(table):
    assert table().play("Ann", "9C").penalties == [("Ann", "match")]
    assert table().play("Ann", "9C", sure=False).wait(8).penalties == []


def test_an_arm_between_two_seats_is_the_arm_on_turn(table):
    assert table().play(None, "9H", seats={"Ann": 0.3, "Ben": 0.7}).penalties == []
    assert table().play("Ben", "9H").penalties == [("Ben", "turn-order")]


def test_the_first_two_moves_say_who_starts_and_which_way(table):
    game = table(first=None).play("Cy", "9H").play("Ben", "2H").play("Ann", "3H")
    assert game.penalties == []
    assert game.play("Ben", "6H").penalties == [("Ben", "turn-order")]


def test_a_flip_that_could_not_be_read_puts_nobody_out_of_turn(table):
    game = table(before_the_flip=Hovered(0)).play("Ben", "9H").play("Cy", "2H").play("Dee", "3H")
    assert game.penalties == [] and game.calls_a_wrong_card("Ann")


def test_a_penalty_that_the_table_ignores_brings_no_second(table):
    game = table().play("Ann", "9C").play("Ben", "2C").play("Cy", "3C").play("Dee", "3D").wait(9)
    assert game.penalties == [("Ann", "match")]


def test_a_card_given_by_the_players_is_no_draw_out_of_turn(table):
    game = table().play("Ann", "9H").say("thank you").draw("Dee").play("Ben", "2H").play("Cy", "3H")
    assert game.penalties == [] and game.state.hands["Dee"].count == 8
    assert game.calls_a_wrong_card("Dee")


def test_one_reach_may_take_a_whole_forced_draw(table):
    game = table().play("Ann", "4H").say("paul").draw("Ben").play("Cy", "9H")
    assert game.penalties == [] and game.session.round.state.hands["Ben"].count == 11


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
    mover = game.session.round.state.turn
    assert game.wait(0.7).play(mover, "QH").wait(4).penalties == [(mover, "salute-chair")]


def test_a_lost_sense_is_announced_once_and_the_game_is_picked_up(table):
    game = table().play("Ann", "9H")
    for _ in range(2):
        game.sense(Lost(0, "sight", "the camera has gone")).wait(30).sense(Regained(0, "sight"))
    assert game.play("Dee", "2C").penalties == []
    assert game.said == ["I cannot see, so I will not call cards or turns."]
    assert game.play("Ann", "3C").play("Ben", "6C").calls_a_wrong_card("Cy")


def test_a_clear_question_is_on_whoever_then_draws(table):
    game = table().play("Ann", "9H").say("what did you just play", 3).wait(2.5)
    assert game.said == ["Whoever said that: asking a question. One card."]
    assert game.say("thank you").draw("Dee").penalties == [("Dee", "no-questions")]


def test_a_draw_on_turn_after_a_question_may_be_its_penalty(table):
    game = table(rules="dictator").play("Ann", "9H").say("what did you just play", 2).wait(2.5)
    mover = game.session.round.state.turn
    assert game.draw(mover).play(mover, "2H").penalties == [(mover, "no-questions")]


def test_a_card_taken_after_any_talk_may_be_no_move(table):
    game = table(rules="polar-bears").play("Ann", "9H")
    mover = game.session.round.state.turn
    assert game.say("hmm well", 1, margin=5).draw(mover).play(mover, "2H").penalties == []
    game = table(rules="polar-bears").play("Ann", "9H").draw(mover).play(mover, "2H")
    assert game.penalties == [(mover, "turn-order")]


def test_a_card_taken_unheard_does_not_settle_the_direction(table):
    game = table().sense(Lost(0, "hearing", "too loud")).play("Ann", "9H").play("Ben", "2H").wait(3)
    assert game.draw("Ann").play("Dee", "3H").play("Ann", "6H").penalties == []
    assert game.play("Ben", "10H").calls_a_wrong_card("Cy")


def test_a_take_back_that_we_did_not_expect_shows_that_we_are_lost(table):
    game = table(rules="baltimore").play("Ann", "9H").play("Ben", "2H").take_back().draw("Ben")
    assert game.play("Ann", "3H").penalties == [] and game.suspicions[0][0] == "Ann"


@pytest.mark.parametrize(
    ("strict", "others", "seconds"),
    [("the", "no", 0.3), ("hard days night mao", "hard days night now", 1.3)],
)
def test_one_short_word_gets_the_benefit_of_the_doubt(strict, others, seconds):
    heard = replace(hearing(0, others), strict=hearing(0, strict).strict, until=seconds)
    assert check_phrase([("mao",)], [heard]) is not Verdict.NOT_SAID
    assert check_phrase([("uno", "uno")], [heard]) is Verdict.NOT_SAID


def test_weak_evidence_of_a_question_waits_for_the_table(table):
    game = table().play("Ann", "9H").say("why", 3).wait(2.5)
    assert game.penalties == []
    assert game.say("referee that was cy").penalties == [("Cy", "no-questions")]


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


def test_a_player_who_is_slow_while_the_pile_is_tidied_gets_the_time_again(table):
    game = table().play("Ann", "9H").sense(Rearranged(0, parse_card("9H"), no_move=1), 9).wait(5)
    assert game.penalties == [] and game.wait(7).penalties == [("Ben", "slow-play")]


def test_a_draw_out_of_turn_is_called_unless_talk_may_explain_it(table):
    assert table().play("Ann", "9H").draw("Dee").said == ["Dee: drawing out of turn. One card."]
    game = table().play("Ann", "9H").say("flinching my friend").draw("Dee")
    assert game.penalties == []
    assert game.suspicions == [("Dee", "turn-order", "the table gave Dee a card")]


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
        to_record(e) for e in game.entries if type(e).__name__ in ("Suspicion", "Penalty")
    )
    assert suspicion["penalty"]["rival"] in ("Ben drew unseen", "Ben played unseen")
    assert suspicion["penalty"]["probability"] < 0.99 <= penalty["probability"]
    assert suspicion["penalty"]["id"] == penalty["id"]


def test_two_faults_of_one_card_are_one_announcement(table):
    assert table().play("Ann", "9H").play("Dee", "2C").said == [
        "Dee: wrong card. Playing out of turn. Two cards. Take it back."
    ]


def test_a_wrong_card_does_not_wait_for_the_end_of_table_talk(table):
    game, card = table(), parse_card("9C")
    game.pipeline.observe(Landed(5, ({card: 1},), parse_card("5H"), seats={"Ann": 1}), "sight")
    game.pipeline.interpreter.run_ahead()
    assert game.said == ["Ann: wrong card. One card. Take it back."]
    game.pipeline.observe(replace(hearing(3, "this is going well"), until=11), "hearing")
    game.now = 7
    assert game.sense(Lifted(0)).draw("Ann").play("Ann", "9H").penalties == [("Ann", "match")]
    assert game.state.hands["Ann"].count == 7 and len(game.said) == 1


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


def test_a_misread_card_is_corrected_by_what_is_played_on_it(table):
    odds = {parse_card("9H"): 0.8, parse_card("5C"): 0.15}
    game = table().sense(Landed(0, (odds,), parse_card("5H"), seats={"Ann": 1}))
    game.play("Ben", "2C")
    assert events.CorrectCard(6, parse_card("5C"), 4) in game.entries
    assert game.penalties == [] and game.state.face_up == parse_card("2C")


def test_a_good_card_taken_back_unasked_returns_the_turn_and_the_count(table):
    game = table().play("Ann", "9H").play("Ben", "AH").take_back()
    assert (game.state.turn, game.state.hands["Ben"].count) == ("Ben", 7)
    assert game.play("Ben", "2H").play("Cy", "3H").calls_a_wrong_card("Dee")


def test_a_card_that_one_deck_has_in_the_pile_already_is_not_held_against_anyone(table):
    game = table().play("Ann", "5C").play("Ben", "2C")
    old = Landed(0, ({parse_card("5H"): 1},), parse_card("2C"), seats={"Cy": 1}, no_move=0.01)
    assert game.sense(old).penalties == [] and game.state.face_up == parse_card("2C")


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
    assert len(game.said) == 1 and "corners show" in game.said[0]


def test_a_player_over_the_hand_limit_is_out(table):
    game = table(options=["hand-limit"], hand=14).draw("Ann")
    assert game.said == ["Ann is out."] and game.play("Ben", "9H").calls_a_wrong_card("Cy")


def test_a_card_played_in_a_pause_goes_back_at_no_cost_where_the_table_has_it_so(table):
    game = table(rules="evansville").play("Ann", "9H").say("point of order").play("Ben", "2H")
    assert game.said == ["Play is paused.", "Ben: Take it back."] and game.penalties == []


def test_a_win_is_provisional_and_a_bare_table_starts_the_next_round(table):
    game = table(rules="core", hand=1).play("Ann", "9H")
    assert game.session.round.winners == ["Ann"]
    assert game.play("Ben", "2H").session.round.winners == ["Ann"]
    assert game.play("Cy", "3H").play("Dee", "6H").session.round.winners == []
    game = table(rules="core", hand=1).play("Ann", "9H").sense(Cleared(0))
    game.pile.append(None)
    game.play("Ann", "KC")
    assert game.session.evening.number == 2 and game.session.round.state.face_up == parse_card("KC")


def test_a_wrong_card_whose_player_is_in_doubt_goes_to_whoever_draws(table):
    game = table(first=None).play("Ann", "9H").play(None, "2C", seats={"Ben": 0.5, "Dee": 0.5})
    assert game.said == ["Whoever did that: wrong card. One card. Take it back."]
    assert game.take_back().draw("Dee").play("Dee", "2H").penalties == [("Dee", "match")]


def test_with_no_profile_a_wrong_card_is_still_called(table):
    game = table(profile=TableProfile()).play(None, "9H").play(None, "2C")
    assert [rule for _, rule in game.penalties] == ["match"]


def test_in_quiet_mode_it_speaks_only_when_asked(table):
    game = table(quiet=True).play("Ann", "9C")
    assert (game.penalties, game.said) == ([], [])
    assert game.say("referee was that a foul").said == [
        "It looked like this to me. Ann: wrong card."
    ]


@pytest.mark.parametrize(
    ("command", "answer", "left"),
    [
        ("overrule", "Ben: penalty withdrawn.", []),
        ("stop calling that", "I will not call that again tonight.", []),
        ("that was ann", "That was Ann.", []),
        ("whose turn", "Ann to play.", [("Ben", "turn-order")]),
        ("say again", "Ben: playing out of turn. One card. Take it back.", [("Ben", "turn-order")]),
        (
            "penalty on cy",
            "Cy: called by the table. One card.",
            [("Ben", "turn-order"), ("Cy", "")],
        ),
        (
            "penalty on cy for flinching",
            "Cy: flinching. One card.",
            [("Ben", "turn-order"), ("Cy", "flinching")],
        ),
        ("ben has four cards", "Ben has four cards.", [("Ben", "turn-order")]),
        ("pause", "Play is paused.", [("Ben", "turn-order")]),
    ],
)
def test_a_command_is_obeyed_confirmed_and_no_offence(table, command, answer, left):
    game = table().play("Ben", "9H").say(f"referee {command}").wait(2.5)
    assert answer in game.said[1:]
    assert game.penalties == left


def test_a_corrected_top_card_withdraws_its_penalty(table):
    game = table().play("Ann", "6C").say("referee top card is the six of hearts").wait(8)
    assert game.penalties == [] and game.session.round.state.turn == "Ben"


def test_a_correction_withdraws_only_the_rulings_that_rested_on_it(table):
    game = table().play("Ann", "5S").wait(4).draw("Ann").play("Ben", "2D")
    assert game.penalties == [("Ann", "name-spades"), ("Ben", "match")]
    assert game.say("referee top card is the five of clubs").penalties == [("Ann", "name-spades")]

    game = table().play("Ann", "9H").wait(10.5)
    assert game.penalties == [("Ben", "slow-play")]
    assert game.say("referee top card is the ace of hearts").penalties == []

    game = table(rules="core", hand=1, first=None).play("Ann", "9H").say("referee that was ben")
    assert game.session.round.winners == ["Ben"]


def test_the_next_deal_leaves_a_win_alone_and_loses_no_card_to_talk(table):
    game = table(rules="core", hand=1).play("Ann", "9H").sense(Cleared(0))
    for player in PLAYERS * 2:
        game.draw(player)
    cards = [None, *map(parse_card, ("KC", "KD"))]
    for at, (beneath, card) in enumerate(pairwise(cards), 30):
        game.pipeline.observe(Landed(at, ({card: 1},), beneath, seats={"Ben": 1}), "sight")
    game.pipeline.interpreter.advance(33)
    assert game.session.evening.wins == {"Ann": 1, "Ben": 1}
    assert (game.session.evening.number, game.state.face_up) == (2, cards[-1])


def test_a_win_ruled_ahead_of_the_camera_is_announced_once_and_the_next_flip_follows(table):
    game = table(rules="wonderland", hand=1).play("Ann", "9H").say("no")
    game.pipeline.interpreter.advance(20, "hearing")
    game.pipeline.interpreter.run_ahead()
    game.pipeline.observe(Cleared(5, no_move=1), "sight")
    game.wait(20).play("Ann", "KC")
    assert game.said.count("Ann wins.") == 1 and game.session.evening.number == 2


def test_muffled_talk_does_not_end_a_pause(table):
    game = table().play("Ann", "9H").say("point of order")
    for _ in range(20):
        game.say("who wants more tea", 3, margin=6)
    assert game.said == ["Play is paused."]
    assert game.play("Ben", "2H").said == ["Play is paused.", "Play on."]


def test_the_clock_waits_while_the_table_speaks_to_the_referee(table):
    game = table().play("Ann", "9H").say("referee whose turn", 8).wait(5)
    assert game.penalties == [] and game.wait(5).penalties == [("Ben", "slow-play")]


def test_quiet_mode_records_what_the_players_card(table):
    game = table(quiet=True).play("Ann", "9C").take_back()
    assert game.penalties == [] and game.draw("Ann").penalties == [("Ann", "match")]
    assert game.state.hands["Ann"].count == 8
    assert not any(entry.aloud for entry in game.entries if isinstance(entry, Announcement))


@pytest.mark.parametrize(("doubt", "penalties"), [("", [("Ann", "match")]), (" unsure", [])])
def test_a_typed_play_is_judged_as_typed_even_after_a_gap(table, doubt, penalties):
    game = table().sense(Lost(0, "sight", "the camera has gone")).sense(Regained(0, "sight"))
    game.pipeline.host.do(f"Ann plays 9C{doubt}")
    assert game.penalties == penalties and len(game.suspicions) == 1 - len(penalties)


def test_a_typed_suit_call_outranks_the_microphone(table):
    game = table().play("Ann", "JH")
    game.pipeline.host.do("Ann says clubs")
    assert game.play("Ben", "9C").state.turn == "Cy" and game.calls_a_wrong_card("Cy")


def test_play_goes_on_after_a_win_where_the_table_has_it_so(table):
    game = table(rules="core", hand=1, options=["play-on=2"]).play("Ann", "9H").play("Ben", "2H")
    assert game.said == ["Ann wins.", "Ben wins."] and game.state.over


def test_a_warm_up_calls_fouls_and_gives_no_cards(table):
    game = table().say("referee warm up").play("Ann", "9C")
    assert game.said[-1] == "Ann: wrong card. No card. Take it back."


def test_a_point_of_order_frees_talk_and_stops_the_clock(table):
    game = table().play("Ann", "9H").say("point of order").say("what did you just play", 3).wait(60)
    assert game.say("end point of order").play("Ben", "2H").penalties == []
    assert game.said == ["Play is paused.", "Play on."]
