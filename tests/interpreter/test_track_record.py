"""A kind of call is made only while the senses' record at this table bears it out."""

from itertools import cycle, islice

import pytest
from hypothesis import given
from hypothesis import strategies as st

from referee.domain import events
from referee.domain.cards import parse_card
from referee.domain.observations import Landed, Lost
from referee.interpreter.outcomes import of_event
from referee.interpreter.track_record import Call, Outcome, Skill, TrackRecord
from tests.support.table import PLAYERS

HEARTS = [f"{rank}H" for rank in "9 2 3 4 6 7 8 10 J Q K A".split()]


@pytest.fixture
def game(table):
    return table(rules="core", is_proven=False, hand=20, decks=3)


def play_on(game, moves, **how):
    for card in islice(cycle(HEARTS), moves):
        game.play(game.round.turn, card, **how)
    return game


def wrong_card_is_called(game):
    is_called = game.calls_a_wrong_card(player := game.round.turn)
    game.take_back().draw(player)
    return is_called


def needs(game):
    return {call.kind: call.needs for call in game.pipeline.readiness.calls}


def test_at_a_new_table_a_foul_is_only_suspected_until_a_few_cards_have_fitted(game):
    assert "a few more cards" in needs(game)[Call.CARDS]
    assert not wrong_card_is_called(game) and game.suspicions[0][:2] == ("Ann", "match")
    assert needs(play_on(game, 9))[Call.CARDS] == "" and wrong_card_is_called(game)


def test_doubtful_draws_switch_turns_off_but_not_cards_until_play_is_plain_again(table):
    game = play_on(table(rules="core", hand=20, decks=3), 4)
    for _ in range(3):
        game.draw(game.round.turn, no_move=0.12)
    for card in ("7H", "8H"):
        game.play(game.round.turn, card)
    assert "unsure of recent moves" in needs(game)[Call.TURNS] and needs(game)[Call.CARDS] == ""
    late = game.round.player(game.round.turn).next_player
    assert game.play(late, "KH", after=1.4).penalties == []
    assert (late, "turn-order") in [one[:2] for one in game.suspicions]
    assert game.take_back().penalties == [("?", "turn-order")]
    game.draw(late)
    assert needs(play_on(game, 9))[Call.TURNS] == ""


def test_while_play_is_followed_badly_a_take_back_proves_only_one_foul(table):
    game = play_on(table(rules="core", hand=20, decks=3), 4)
    game.pipeline.interpreter.history.following.doubts = 0.4
    late = game.round.player(game.round.turn).next_player
    game.play(late, "KC", after=1.4).take_back().draw(late)
    assert game.penalties == [("?", "match")]


def test_unsure_readings_switch_a_call_off_and_say_what_would_help(game):
    play_on(play_on(game, 8), 6, sure=False)
    assert "more light" in needs(game)[Call.CARDS] and not wrong_card_is_called(game)
    assert wrong_card_is_called(play_on(game, 20))


def test_suspected_cards_that_the_table_takes_back_earn_the_call_again(game):
    play_on(play_on(game, 8), 2, sure=False)
    assert not wrong_card_is_called(game)
    called = [wrong_card_is_called(play_on(game, 2)) for _ in range(6)]
    assert called[-3:] == [True] * 3


def test_a_card_that_is_taken_back_does_not_earn_its_own_call(game):
    assert game.play("Ann", "4C").take_back().draw("Ann").penalties == []
    assert game.suspicions[0][:2] == ("Ann", "match")


@pytest.mark.parametrize(("player", "is_upheld"), [("Ann", True), ("Cy", False)])
def test_a_take_back_proves_a_reading_unless_the_turn_explains_it(game, player, is_upheld):
    game.play(player, "4C").take_back()
    next_card = events.Play(game.round.now, "Ann", (parse_card("9H"),))
    assert ((Skill.CARDS, Outcome.UPHELD) in of_event(next_card, game.round)) == is_upheld


def overrule(game):
    game.pipeline.instruct(decision := events.Withdraw(game.round.now, game.round.penalties[-1].id))
    return decision


def test_an_overrule_makes_it_warier_unless_it_is_undone(game):
    assert play_on(game, 10).calls_a_wrong_card(game.round.turn)
    decision = overrule(game)
    assert needs(game)[Call.CARDS]
    game.pipeline.instruct(events.Retract(game.round.now, decision))
    assert not needs(game)[Call.CARDS]


def test_a_call_that_everybody_ignores_makes_it_warier(game):
    assert play_on(game, 10).calls_a_wrong_card(game.round.turn)
    for player, card in zip(PLAYERS[3:] + PLAYERS[:1], ("2D", "3D"), strict=True):
        game.play(player, card)
    assert needs(game)[Call.CARDS]


def test_corrections_make_it_warier(game):
    play_on(game, 10).say("referee top card is the ace of hearts")
    assert needs(game)[Call.CARDS] and not needs(game)[Call.CARDS].startswith("I need")


def test_fouls_that_come_faster_than_people_foul_are_blamed_on_the_senses(game):
    play_on(game, 10)
    for card in islice(cycle(["2C", "3D", "4S", "6H"]), 12):  # as if every card were misread
        game.play(game.round.turn, card)
    assert 1 <= len(game.penalties) <= 2


def test_a_lost_sense_is_given_as_the_reason(game):
    game.sense(Lost(0, "hearing", "too loud"))
    assert needs(game)[Call.SPEECH] == "I cannot hear well enough." != needs(game)[Call.CARDS]


@given(st.lists(st.sampled_from(Outcome), max_size=40))
def test_whatever_has_happened_a_good_run_earns_a_call_and_three_overrules_lose_it(outcomes):
    record = TrackRecord().after((Skill.CARDS, outcome) for outcome in outcomes)
    assert not record.after([(Skill.CARDS, Outcome.CLEAN)] * 120).lacking(Call.CARDS)
    overruled = [(Skill.CARDS, Outcome.FOUL), (Skill.CARDS, Outcome.REJECTED)] * 3
    assert record.after(overruled).lacking(Call.CARDS)


def test_a_count_rule_waits_for_a_record_of_draws(table):
    def forgets_the_last_card(is_proven):
        game = table(rules="core", options=["last-card"], hand=3, is_proven=True)
        if not is_proven:
            beliefs = TrackRecord.proven().beliefs.items()
            untried = {skill: belief for skill, belief in beliefs if skill is not Skill.DRAWS}
            game.pipeline.interpreter.history.record = TrackRecord(untried)
        game.draw("Ann").play("Ben", "9H").play("Cy", "2H").play("Dee", "3H")
        for card, others in (("4H", ["6H", "7H", "8H"]), ("10H", None)):
            game.play("Ann", card)
            for name, other in zip(PLAYERS[1:], others or [None] * 3, strict=True):
                game.play(name, other).say("last card") if other else game.draw(name)
        return game.play("Ann", "KH").wait(5).penalties

    assert forgets_the_last_card(is_proven=True) == [("Ann", "last-card")]
    assert forgets_the_last_card(is_proven=False) == []


@pytest.mark.parametrize(("decks", "is_played"), [(None, True), (2, True), (1, False)])
def test_a_twin_is_played_unless_the_table_says_that_it_has_one_deck(table, decks, is_played):
    game = table(rules="core", decks=decks).play("Ann", "9H").play("Ben", "2H")
    twin = Landed(0, ({parse_card("9H"): 1},), parse_card("2H"), seats={"Cy": 1}, no_move=0.05)
    assert (game.sense(twin).round.plays == 3) == is_played


def test_undoing_two_corrections_leaves_no_trace_of_either(game):
    interpreter = play_on(game, 10).pipeline.interpreter
    interpreter.learning.weigh()
    before = interpreter.history.record
    decisions = [events.CorrectCard(game.round.now, parse_card(card)) for card in ("AH", "KH")]
    for decision in decisions:
        game.pipeline.instruct(decision)
    for decision in reversed(decisions):
        game.pipeline.instruct(events.Retract(game.round.now, decision))
    assert interpreter.history.record == before


def test_a_phrase_that_only_its_card_makes_wrong_waits_until_play_is_followed(table):
    game = table(options=["undue-phrases"]).play("Ann", "9H").play("Ben", "2H")
    game.pipeline.interpreter.history.following.doubts = 0.9
    game.play("Cy", "3H").say("three of spades").wait(3.5)
    assert game.penalties == [] and game.suspicions[0][1] == "undue-phrases"


def test_reaches_while_the_cards_are_dealt_switch_nothing_off(table):
    game = table(rules="core").play("Ann", "9H").say("referee new round")
    for _ in range(6):
        game.draw("Ben", no_move=0.7)
    assert not any(needs(game).values())
