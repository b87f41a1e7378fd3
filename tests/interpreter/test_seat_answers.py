"""What the table is asked about its seats, and what each answer changes."""

import random

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from referee.domain import events
from referee.domain.observations import Reached, ViewChanged
from referee.game.commands import Command
from referee.game.wording import as_shown
from tests.support.seats import (
    NAMES,
    ONE_CHAIR_OUT,
    SQUARE,
    blamed,
    movers,
    next_round,
    play,
)


def test_it_asks_once_and_one_spoken_answer_settles_every_seat(seated):
    game = play(seated(first=None), "Ann Ben Cy Dee")
    assert game.said == ["I need to know who sits where. Who played the nine of hearts?"]
    assert game.pipeline.seat_questions.on_the_board.text == "Who played the 9♥?"
    assert as_shown(game.round.latest_move, game.session.doubted_names).player == "?"
    game.say("referee cy played it")
    assert movers(game) == "Cy Dee Ann Ben" and game.pipeline.seat_questions.on_the_board is None
    assert as_shown(game.round.latest_move, game.session.doubted_names).player == "Ben"
    assert blamed(play(game, "Ann Ben"), SQUARE["Cy"]) == {"Ann"}


def test_a_late_answer_may_be_about_either_of_two_cards_so_it_asks_again(seated):
    game = play(seated(first=None, hand=12), "Ann Ben Cy Dee").wait(30)
    assert game.pipeline.seat_questions.on_the_board.text == "Who played the 4♥?"
    game.say("referee dee played it")
    assert game.said[-1] == "I am not sure which card you mean. Who played the four of hearts?"
    assert blamed(play(game.say("referee dee played it"), "Ann"), SQUARE["Ben"]) == {"Ben"}


def test_that_means_the_card_before_the_words_and_not_one_laid_during_them(seated):
    game = play(seated(flipped_from=None), "Ann Ben")
    began = game.now + 0.5
    play(game, "Cy").pipeline.commands.obey(Command("that-was", "Ben", said_at=began))
    assert movers(game) == "Ann Ben Cy" and blamed(game, SQUARE["Dee"]) == {"Dee"}


def test_naming_a_speaker_just_after_the_next_card_moves_no_seat(seated):
    game = play(seated(options=["no-questions"], flipped_from=None), "Ann Ben")
    play(game.say("what did you just play", 1).wait(2), "Cy").say("referee that was ann", 1)
    assert movers(game) == "Ann Ben Cy" and game.penalties == [("Ann", "no-questions")]


def test_the_answer_holds_though_a_reach_came_before_the_first_card(seated):
    game = seated(first=None).sense(Reached(0, bearing=SQUARE["Dee"]))
    play(play(game, "Ann Ben Cy Dee").say("referee ann played it"), "Ann Ben Cy Dee")
    assert blamed(game, SQUARE["Ann"]) == {"Ann"}


def test_correcting_a_moves_player_corrects_the_seats_and_undoing_it_puts_them_back(seated):
    game = play(seated(first=None), "Ann Ben Cy Dee")
    first = next(one for one in game.round.history if isinstance(one, events.Play))
    told = len(game.entries)
    game.pipeline.instruct(events.CorrectPlayer(game.round.now, "Ben", first.at))
    decisions = [one for one in game.entries[told:] if isinstance(one, events.Event)]
    assert movers(game) == "Ben Cy Dee Ann"
    assert game.pipeline.interpreter.beam.best.seating.bearings["Ben"] == SQUARE["Ann"]
    game.sense(ViewChanged(0, "knocked", 90))
    for decision in decisions:
        game.pipeline.instruct(events.Retract(game.round.now, decision))
    assert movers(game) == "Ann Ben Cy Dee"
    assert game.pipeline.interpreter.beam.best.seating.bearings == ONE_CHAIR_OUT


def test_a_count_that_the_table_gave_does_not_move_with_the_seats(seated):
    game = play(seated(first=None, flipped_from=None), "Ben Cy Dee Ann")
    game.say("referee ben has one card").say("referee ben played it")
    assert "Cy" not in play(game, "Ben Cy").wait(9).round.winners


def test_correcting_a_move_between_two_neighbours_changes_only_that_move(seated):
    seats = SQUARE | {"Ben": 200}
    game = play(seated(), "Ann Ben Cy Dee", seats).lay(188, "6H").say("referee that was ben")
    assert movers(game) == "Ann Ben Cy Dee Ben"


@pytest.mark.parametrize(("answer", "culprit"), [("cy", "Dee"), ("dee", "Ann")])
def test_an_answer_against_settled_seats_takes_a_second_about_another_chair(
    seated, answer, culprit
):
    game = play(seated(hand=12), "Ann Ben Cy Dee Ann").say("referee that was ben")
    assert "new order" in game.pipeline.seat_questions.on_the_board.hint
    play(game, "Ben Cy").say(f"referee that was {answer}")
    assert blamed(play(game, "Dee Ann Ben Cy Dee Ann Ben Cy"), SQUARE["Dee"]) == {culprit}


def test_a_win_that_has_no_name_is_not_announced_until_it_has_one(seated):
    game = play(seated(first=None, hand=1), "Ann").wait(9)
    assert game.round.winners == []
    assert game.say("referee dee played it").wait(9).round.winners == ["Dee"]


@settings(max_examples=30, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.integers(2, 6), st.integers(0, 10**6), st.booleans())
def test_true_answers_end_the_questions_and_give_no_wrong_name(seated, count, seed, all_move):
    rng, players = random.Random(seed), list(NAMES[:count])
    chairs = {name: 360 * place / count for place, name in enumerate(players)}
    game = seated(players=tuple(players), flipped_from=chairs[players[-1]], hand=5, decks=2)
    next_round(play(game, players * 2, chairs), chairs["Ann"])
    steps, (one, other) = rng.randrange(1, count), rng.sample(players, 2)
    sitters = dict(zip(players, players[steps:] + players[:steps], strict=True))
    if not all_move:
        sitters = {name: name for name in players} | {one: other, other: one}
    truth = {chairs[chair]: name for chair, name in sitters.items()}
    play(game, (players * 3)[1 : 1 + count + rng.randrange(count)], chairs)
    interpreter, questions = game.pipeline.interpreter, game.pipeline.seat_questions
    for _ in range(count + 2):
        if question := questions.on_the_board:
            move = dict(game.session.evening.log.moves())[question.move]
            name = truth[interpreter.learning.sightings[move.at].bearing]
            game.wait(1).pipeline.commands.run(Command("correct", name, move=question.move))
        seating = interpreter.beam.best.seating
        named = [name for name in players if seating.sureness(name) > 0.99]
        assert all(truth[seating.bearings[name]] == name for name in named)
    assert questions.on_the_board is None
    assert len(named) == (count if all_move or count == 2 else count - 2)
    if all_move:
        bearings = [seen.bearing for seen in interpreter.learning.sightings.values()]
        assert movers(game).split() == [truth[bearing] for bearing in bearings[1:]]


@pytest.mark.parametrize("answer", ["same seats", "ben played it", "that was ben"])
def test_an_answer_about_the_seats_proves_no_win(seated, answer):
    game = next_round(play(seated(hand=3), "Ann Ben Cy Dee Ann Ben Cy Dee"), 180)
    for _ in range(3):  # each card may have gone to Ben
        game.sense(Reached(0, bearing=0, no_move=0.99, is_handed_over=True), after=0.5)
    play(game, "Ben Cy Dee Ann Ben Cy Dee Ann Ben").say(f"referee {answer}")
    assert "Ben wins." not in play(game, "Cy").said
