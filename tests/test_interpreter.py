"""Doubt, and the table's spoken corrections. Observations go straight into the pipeline."""

import random
from dataclasses import replace

import pytest

from referee.announcements import Announcement
from referee.cards import parse_card
from referee.engine.setup import Setup
from referee.observations import Cleared, Hovered, Landed, Lifted, Lost, Reached, Regained, Spoke
from referee.pipeline import Pipeline
from referee.rules.loader import load_ruleset
from referee.script import Script
from referee.simulator import mishaps
from referee.simulator.rehearsal import rehearse
from referee.simulator.senses import Trials, flawless, hearing, sensed_session
from referee.simulator.stage import Stage
from referee.speech.check import Verdict, check_phrase
from referee.speech.listener import Listener
from referee.table import TableProfile
from referee.vision.watcher import Watcher
from tests.helpers import standing

PLAYERS = ("Ann", "Ben", "Cy", "Dee")


class Table:
    """Each call happens two seconds after the last. The five of hearts is flipped."""

    def __init__(
        self,
        models,
        rules="catalina",
        first="Ann",
        hand=7,
        profile=None,
        quiet=False,
        before_the_flip=None,
    ):
        script = Script(load_ruleset(rules), Setup(PLAYERS, first=first, hand=hand), ())
        profile = profile or Stage(PLAYERS).profile
        self.session, self.said = sensed_session(script), []
        self.session.followers.append(
            lambda entry: isinstance(entry, Announcement) and self.said.append(entry.text)
        )
        self.pipeline = Pipeline(
            self.session, profile, Watcher(profile, models[0]), Listener(models[1]), quiet
        )
        self.now, self.pile = 0.0, [None]
        if before_the_flip:
            self.sense(before_the_flip)
        self.play(None, "5H")

    def sense(self, observation, after=2.0):
        self.now += after
        self.pipeline.observe(replace(observation, at=self.now))
        return self

    def play(self, player, card, sure=True, seats=None):
        self.pile.append(parse_card(card))
        odds = {self.pile[-1]: 1.0 if sure else 0.7}
        seats = seats or ({player: 1} if player else {})
        return self.sense(Landed(0, (odds,), self.pile[-2], seats=seats))

    def take_back(self):
        self.pile.pop()
        return self.sense(Lifted(0))

    def draw(self, player):
        return self.sense(Reached(0, seats={player: 1}))

    def say(self, text, after=0.5, **changes):
        return self.sense(replace(hearing(self.now + after, text), **changes), after)

    def wait(self, seconds):
        self.now += seconds
        self.pipeline.interpreter.advance(self.now)
        return self

    @property
    def penalties(self):
        return standing(self.session.round)


@pytest.fixture
def table(reader, recogniser):
    return lambda **how: Table((reader, recogniser), **how)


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
    assert table(before_the_flip=Hovered(0)).play("Ben", "9H").penalties == []


def test_a_penalty_that_the_table_ignores_brings_no_second(table):
    game = table().play("Ann", "9C").play("Ben", "2C").play("Cy", "3C").play("Dee", "3D").wait(9)
    assert game.penalties == [("Ann", "match")]


def test_a_card_given_by_the_players_is_no_draw_out_of_turn(table):
    game = table().play("Ann", "9H").say("thank you").draw("Dee").play("Ben", "2H").play("Cy", "3H")
    assert game.penalties == []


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


def test_a_clear_question_is_on_whoever_then_draws(table):
    game = table().play("Ann", "9H").say("what did you just play", 3).wait(2.5)
    assert game.said == ["Whoever said that: asking a question. One card."]
    assert game.say("thank you").draw("Dee").penalties == [("Dee", "no-questions")]


def test_a_draw_on_turn_after_a_question_may_be_its_penalty(table):
    game = table(rules="dictator").play("Ann", "9H").say("what did you just play", 2).wait(2.5)
    mover = game.session.round.state.turn
    assert game.draw(mover).play(mover, "2H").penalties == [("?", "no-questions")]


def test_a_card_taken_after_any_talk_may_be_no_move(table):
    game = table(rules="polar-bears").play("Ann", "9H")
    mover = game.session.round.state.turn
    assert game.say("hmm well", 1, margin=5).draw(mover).play(mover, "2H").penalties == []


def test_a_card_taken_unheard_does_not_settle_the_direction(table):
    game = table().sense(Lost(0, "hearing", "too loud")).play("Ann", "9H").play("Ben", "2H").wait(3)
    assert game.draw("Ann").play("Dee", "3H").play("Ann", "6H").penalties == []


def test_a_take_back_that_we_did_not_expect_shows_that_we_are_lost(table):
    game = table(rules="baltimore").play("Ann", "9H").play("Ben", "2H").take_back().draw("Ben")
    assert game.play("Ann", "3H").penalties == []


@pytest.mark.parametrize(
    ("strict", "others", "seconds"),
    [("the", "no", 0.3), ("hard days night mao", "hard days night now", 1.3)],
)
def test_one_short_word_gets_the_benefit_of_the_doubt(strict, others, seconds):
    heard = replace(hearing(0, others), strict=hearing(0, strict).strict, until=seconds)
    assert check_phrase([("mao",)], [heard]) is not Verdict.NOT_SAID


def test_weak_evidence_of_a_question_waits_for_the_table(table):
    game = table().play("Ann", "9H").say("why", 3).wait(2.5)
    assert game.penalties == []
    assert game.say("referee that was cy").penalties == [("Cy", "no-questions")]


def test_a_slow_player_is_called_but_not_one_whose_draw_went_unseen(table):
    assert table().play("Ann", "9H").wait(15).penalties == [("Ben", "slow-play")]
    assert table().play("Ann", "9H").wait(9.5).play("Cy", "2H").wait(5).penalties == []


def test_a_win_is_provisional_and_a_bare_table_starts_the_next_round(table):
    game = table(rules="core", hand=1).play("Ann", "9H")
    assert game.session.round.winners == ["Ann"]
    assert game.play("Ben", "2H").play("Cy", "3H").session.round.winners == []
    game = table(rules="core", hand=1).play("Ann", "9H").sense(Cleared(0))
    game.pile.append(None)
    game.play("Ann", "KC")
    assert game.session.evening.number == 2 and game.session.round.state.face_up == parse_card("KC")


def test_with_no_profile_a_wrong_card_is_still_called(table):
    assert table(profile=TableProfile()).play(None, "9H").play(None, "2C").penalties == [
        ("?", "match")
    ]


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


def test_a_warm_up_calls_fouls_and_gives_no_cards(table):
    game = table().say("referee warm up").play("Ann", "9C")
    assert game.said[-1] == "Ann: wrong card. No card. Take it back."


def test_a_point_of_order_frees_talk_and_stops_the_clock(table):
    game = table().play("Ann", "9H").say("point of order").say("what did you just play", 3).wait(60)
    assert game.say("end point of order").play("Ben", "2H").penalties == []
    assert game.said == ["Play is paused.", "Play on."]


@pytest.mark.parametrize("rules", ["catalina", "grandmaster", "mau-mau", "polar-bears"])
def test_one_mistake_of_the_camera_seldom_costs_a_card_and_never_two(rules):
    script = rehearse(
        load_ruleset(rules), Setup(PLAYERS, first="Ann", hand=5), seed=1, most_moves=40
    )
    game, seen = Trials(script), flawless(script)
    assert game.marks(seen).wrongful == []
    trials = [
        *mishaps.missed_plays(seen),
        *mishaps.missed_draws(seen),
        *mishaps.misread_cards(seen, False, random.Random(1)),
    ]
    wrongful = [len(game.marks(trial).wrongful) for trial in trials]
    assert max(wrongful) <= 1 and sum(wrongful) < 0.05 * len(trials)
