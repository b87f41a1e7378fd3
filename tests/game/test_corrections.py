"""Input from the table: spoken commands, typed corrections and quiet mode."""

import pytest

from referee.domain.observations import Lost, Regained
from referee.game.announcements import Announcement


def test_in_quiet_mode_it_speaks_only_when_asked(table):
    game = table(quiet=True).play("Ann", "9C")
    assert (game.penalties, game.said) == ([], [])
    assert game.say("referee was that a foul").said == ["Yes. Ann: wrong card."]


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
    assert game.penalties == [] and game.session.round.turn == "Ben"


def test_a_correction_withdraws_only_the_rulings_that_rested_on_it(table):
    game = table().play("Ann", "5S").wait(4).draw("Ann").play("Ben", "2D")
    assert game.penalties == [("Ann", "name-spades"), ("Ben", "match")]
    assert game.say("referee top card is the five of clubs").penalties == [("Ann", "name-spades")]

    game = table().play("Ann", "9H").wait(10.5)
    assert game.penalties == [("Ben", "slow-play")]
    assert game.say("referee top card is the ace of hearts").penalties == []

    game = table(rules="core", hand=1, first=None).play("Ann", "9H").say("referee that was ben")
    assert game.session.round.winners == ["Ben"]


def test_the_clock_waits_while_the_table_speaks_to_the_referee(table):
    game = table().play("Ann", "9H").say("referee whose turn", 8).wait(5)
    assert game.penalties == [] and game.wait(5).penalties == [("Ben", "slow-play")]


def test_quiet_mode_records_a_penalty_that_the_players_give(table):
    game = table(quiet=True).play("Ann", "9C").take_back()
    assert game.penalties == [] and game.draw("Ann").penalties == [("Ann", "match")]
    assert game.round.player("Ann").hand.count == 8
    assert not any(entry.aloud for entry in game.entries if isinstance(entry, Announcement))


@pytest.mark.parametrize(("doubt", "penalties"), [("", [("Ann", "match")]), (" unsure", [])])
def test_a_typed_play_is_judged_as_typed_even_after_a_gap(table, doubt, penalties):
    game = table().sense(Lost(0, "sight", "the camera has gone")).sense(Regained(0, "sight"))
    game.type(f"Ann plays 9C{doubt}")
    assert game.penalties == penalties and len(game.suspicions) == 1 - len(penalties)


def test_a_typed_suit_call_outranks_the_microphone(table):
    game = table().play("Ann", "JH")
    game.type("Ann says clubs")
    assert game.play("Ben", "9C").round.turn == "Cy" and game.calls_a_wrong_card("Cy")


def test_a_warm_up_calls_fouls_and_gives_no_cards(table):
    game = table().say("referee warm up").play("Ann", "9C")
    assert game.said[-1] == "Ann: wrong card. No card. Take it back."
