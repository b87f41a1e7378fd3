"""Counts that have drifted: no win and no count rule rests on one, and the table can settle it."""

import pytest

from referee.domain import events
from referee.domain.cards import parse_card
from referee.domain.observations import Cleared, Landed, Lost, Reached
from referee.storage.table_profile import TableProfile
from tests.support.table import PLAYERS, RUN

WHO_WON = "Has somebody won? I cannot tell."


@pytest.fixture
def doubtful(table):
    """Ann lays a card while her count is in doubt."""

    def doubtful(hand=1, **changes):
        game = table(rules="core", hand=hand, **changes)
        game.pipeline.instruct(events.DoubtCount(game.round.now, "Ann"))
        return game.play("Ann", "9H")

    return doubtful


def test_a_table_that_stops_proves_no_win_on_a_doubtful_count(doubtful):
    assert doubtful().sense(Cleared(0), after=3).wait(12).round.winners == []


@pytest.mark.parametrize("answer", ["referee ann has no cards", "Ann wins"])
def test_it_asks_once_who_won_and_one_answer_settles_it(doubtful, answer):
    game = doubtful().idle(20)
    assert game.said == [WHO_WON]
    game.type(answer)
    assert game.idle(9).round.winners == ["Ann"] and game.said.count("Ann wins.") == 1


def test_it_does_not_ask_in_a_pause_or_aloud_in_quiet_mode(doubtful):
    assert WHO_WON not in doubtful().say("point of order", 1).idle(15).said
    assert WHO_WON not in doubtful(quiet=True).idle(15).said


def test_another_card_on_a_bare_table_starts_a_round_though_a_count_was_one_out(doubtful):
    game = doubtful(hand=2).idle(15).sense(Cleared(0)).idle(9)
    game.pile.append(None)
    assert game.play(None, "KH").session.evening.number == 2


def test_no_win_is_announced_once_play_has_plainly_gone_on(table):
    game = table(rules="core", hand=1).play("Ann", "9H")
    game.sense(Reached(0, seats={"Ben": 1}), after=0.9).sense(Cleared(0))
    assert game.wait(12).round.winners == []


def test_a_last_card_that_went_unread_brings_no_win(table):
    game = table(rules="core", hand=1).sense(Landed(0, ({},), parse_card("5H"), seats={"Ann": 1}))
    assert game.idle(12).round.winners == [] and game.said == [WHO_WON]


def card_fetched_by_dee(game):
    return game.play("Ann", "9H").say("what did you just play", 3).wait(2.5).draw("Dee")


def round_to_ann(game):
    return game.play("Ben", "2H").play("Cy", "3H").play("Dee", "6H").play("Ann", "7H").wait(10)


@pytest.mark.parametrize("is_named", [True, False])
def test_a_card_that_another_fetched_brings_no_penalty_for_a_last_card(table, is_named):
    game = card_fetched_by_dee(table(hand=3))
    if is_named:
        game.say("referee that was ann")
    assert "last-card" not in [rule for _, rule in round_to_ann(game).penalties]


def test_naming_the_speaker_moves_a_fetched_card_to_their_count(table):
    game = card_fetched_by_dee(table(rules="core", options=["no-questions"], hand=2))
    game.say("referee that was ann").wait(2)
    assert [game.round.player(name).hand.count for name in ("Ann", "Dee")] == [2, 2]
    assert round_to_ann(game).round.winners == []


def test_undoing_that_name_puts_both_counts_in_doubt(table):
    game = card_fetched_by_dee(table(rules="core", options=["no-questions"], hand=3))
    game.say("referee that was ann").wait(2)
    naming = next(one for one in game.entries if isinstance(one, events.Confirm))
    game.pipeline.instruct(events.Retract(game.round.now, naming))
    doubted = [name for name in game.round.still_in if game.round.player(name).hand.doubtful]
    assert doubted == ["Ann", "Dee"]


def test_a_late_answer_about_the_winner_does_not_win_the_next_round(doubtful):
    game = doubtful().idle(12).sense(Cleared(0)).idle(5)
    game.pile.append(None)
    game.play(None, "KH").say("referee ann has no cards").wait(2)
    assert game.session.evening.number == 2 and game.round.winners == []


def test_it_asks_who_won_though_the_last_card_was_corrected(table):
    game = table(rules="core", hand=1).sense(Landed(0, ({},), parse_card("5H"), seats={"Ann": 1}))
    assert WHO_WON in game.say("referee the top card is the nine of hearts").idle(14).said


@pytest.mark.parametrize(("said", "winners"), [("mao", ["Ann"]), ("well", [])])
def test_once_a_draw_has_gone_unseen_a_win_needs_its_phrase(table, said, winners):
    game = table(rules="core", options=["say-mao"], hand=3).play("Ann", "9H")
    game.draw("Ben").wait(3).draw("Dee").play("Ann", "2H")
    for player, card in {"Ben": "3H", "Cy": "4H", "Dee": "6H", "Ann": "7H"}.items():
        game.play(player, card)
    assert game.say(said).wait(12).round.winners == winners


def test_with_no_stock_in_sight_the_next_players_last_card_is_not_taken_for_this_ones(table):
    game = table(rules="core", options=["say-mao"], hand=1)
    game.pipeline.interpreter.history.knows_stock = False
    game.play("Ann", "9H").play("Ben", "2H", after=1.1).say("mao").wait(12)
    assert "Ann" not in game.round.winners


def test_a_last_card_on_a_guessed_count_is_never_called(table):
    game = table(rules="core", options=["say-mao", "thank-you"], hand=1)
    game.pipeline.instruct(events.DoubtCount(game.round.now, "Ann"))
    game.play("Ann", "9H").wait(7).say("thank you").draw("Ann")
    assert game.penalties == [] and [rule for _, rule, _ in game.suspicions] == ["say-mao"]


def goes_out_unheard(table):
    game = table(rules="core", options=["say-mao"], hand=1)
    return game.sense(Lost(0, "hearing", "it is muted")).play("Ann", "9H").wait(5)


def test_no_win_is_announced_while_the_table_may_yet_card_its_player(table):
    game = goes_out_unheard(table).sense(Reached(0, seats={"Ann": 1}), after=0.5).draw("Ben")
    assert "Ann wins." not in game.wait(9).said


def test_that_win_is_announced_once_nobody_has(table):
    assert goes_out_unheard(table).wait(3).round.winners == ["Ann"]


def test_that_win_is_announced_if_the_recording_ends_first(table):
    game = goes_out_unheard(table)
    game.pipeline.interpreter.finish()
    assert game.round.winners == ["Ann"]


def test_it_does_not_ask_who_won_while_cards_are_being_taken(doubtful):
    game = doubtful().idle(6).sense(Reached(0, seats={"Cy": 1}), after=0)
    assert WHO_WON not in game.idle(6).said


@pytest.mark.parametrize("hand", [1, 2, 3])
def test_a_table_that_stops_to_give_a_card_proves_no_foul_on_a_count_that_has_drifted(table, hand):
    game = table(rules="core", options=["say-mao"], hand=hand)
    for _ in range(3):  # each card may have gone to Ann
        game.sense(Reached(0, seats={"Cy": 1}, no_move=0.99, is_handed_over=True), after=0.5)
    for move in range(4 * hand - 3):
        game.play(PLAYERS[move % 4], RUN[move])
    game.wait(6).draw("Ann")
    assert game.penalties == [] and ("Ann", "say-mao") in [one[:2] for one in game.suspicions]


def test_no_win_is_announced_during_a_point_of_order_about_it(table):
    game = table(rules="core", options=["say-mao"], hand=1, is_proven=False).play("Ann", "9H")
    game.wait(4).say("point of order").wait(9).say("end point of order").wait(2)
    assert game.round.winners == [] and game.wait(3).round.winners == ["Ann"]


def test_it_asks_who_won_though_the_next_round_is_being_dealt(doubtful):
    game = doubtful().idle(5).sense(Cleared(0), after=0)
    for _ in range(4):
        game.idle(3).sense(Reached(0, seats={"Ben": 1}), after=0)
    assert game.said == [WHO_WON]


@pytest.mark.parametrize("why_not_called", ["muted", "quiet"])
@pytest.mark.parametrize("gap", [2, 4.5, 6, 9])
def test_a_win_stands_where_the_rest_play_on_at_once(table, why_not_called, gap):
    players = (*PLAYERS, "Eve")
    options, quiet = ["play-on", "say-mao"], why_not_called == "quiet"
    game = table(
        rules="core", options=options, players=players, profile=TableProfile(), hand=3, quiet=quiet
    )
    for player in players[1:]:
        game.pipeline.instruct(events.SetCount(game.round.now, player, 7))
    if not quiet:
        game.sense(Lost(0, "hearing", "it is muted"))
    for player, card in zip([*players, *players, "Ann"], RUN, strict=False):
        game.play(player, card)
    game.play("Ben", "KD", after=gap)
    for player, card in zip("Cy Dee Eve Ben Cy".split(), RUN[12:], strict=False):
        game.play(player, card, after=3)
    assert (game.wait(3).round.winners, game.penalties) == (["Ann"], [])


def test_the_next_players_last_words_prove_no_win_for_this_one(table):
    game = table(rules="core", options=["say-mao"], hand=1)
    game.pipeline.instruct(events.SetCount(game.round.now, "Ben", 3))
    game.play("Ann", "9H").play("Ben", "2H", after=2).say("mao", 0.4)
    assert "Ann wins." not in game.wait(12).said
