"""Who sits where: learned from the bearings of moves, and never guessed for a penalty."""

import random
from dataclasses import replace

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from referee.domain import events
from referee.domain.observations import Cleared, Reached, ViewChanged
from referee.game.command_parser import Command
from referee.interpreter.priors import CERTAIN
from referee.runtime.pipeline import Pipeline
from referee.storage.table_profile import TableProfile
from referee.vision.geometry import apart
from tests.support.table import RUN

NAMES = ("Ann", "Ben", "Cy", "Dee", "Eve", "Finn", "Gus", "Hal", "Ivy")
SQUARE = {"Ann": 180, "Ben": 270, "Cy": 0, "Dee": 90}
ONE_CHAIR_OUT = {"Ann": 270, "Ben": 0, "Cy": 90, "Dee": 180}
UPSIDE_DOWN = {"Ann": 0, "Ben": 90, "Cy": 180, "Dee": 270}
ARMS = {name: (0.5 * n - 1, 0.4 * n - 0.8, 0.3 * n - 0.3) for n, name in enumerate(SQUARE)}


@pytest.fixture
def seated(table):
    """Dee turns up the first card, at a table with no rules but matching and turns."""

    def seated(saved=None, **changes):
        profile = TableProfile(seats=saved or {})
        return table(**{"rules": "core", "profile": profile, "flipped_from": 90} | changes)

    return seated


def play(game, players, seats=SQUARE, arms=None):
    for name in players.split() if isinstance(players, str) else players:
        game.lay(seats[name], RUN[len(game.pile) - 2], arm=arms[name] if arms else ())
    return game


def movers(game):
    return " ".join(one.player for one in game.round.history if isinstance(one, events.Play))


def blamed(game, bearing, arm=()):
    """Who is penalised for a wrong card from this bearing, by the time that it is taken back."""
    return {player for player, _ in game.lay(bearing, "AC", arm).take_back().penalties}


@settings(max_examples=20, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.integers(2, 9), st.integers(0, 10**6))
def test_two_laps_seat_any_table_and_settle_the_names(seated, count, seed):
    rng, players = random.Random(seed), NAMES[:count]
    start, arc = rng.uniform(0, 360), rng.choice([360, 300])
    seats = {
        name: (start + arc * (place + rng.uniform(-0.1, 0.1)) / count) % 360
        for place, name in enumerate(players)
    }
    game = seated(players=players, flipped_from=seats[players[-1]])
    for name in players * 2:
        play(game, [name], {name: (seats[name] + rng.gauss(0, 3)) % 360})
    learned = game.pipeline.interpreter.beam.best.seating.bearings
    assert movers(game) == " ".join(players * 2) and game.said == []
    assert "I take that to be Ann." in [getattr(entry, "text", "") for entry in game.entries]
    assert all(apart(learned[name], seat) < 10 for name, seat in seats.items())
    assert blamed(game, seats["Ann"]) == {"Ann"}


def test_a_penalty_card_in_the_first_lap_puts_nobody_a_chair_out(seated):
    game = play(seated(), "Ann").say("that is a card for being smug")
    game.sense(Reached(0, bearing=SQUARE["Dee"], is_handed_over=True))
    play(game, "Ben Cy Dee Ann")
    assert movers(game) == "Ann Ben Cy Dee Ann" and blamed(game, SQUARE["Ben"]) == {"Ben"}


@pytest.mark.parametrize("saved", [None, ONE_CHAIR_OUT])
def test_a_penalty_card_before_the_first_turn_is_not_the_first_players(seated, saved):
    game = seated(saved, options=["no-talking"]).say("i never get anything good").wait(3)
    play(game.sense(Reached(0, bearing=SQUARE["Cy"])), "Ann Ben Cy Dee")
    assert game.penalties == [("?", "no-talking")]


@pytest.mark.parametrize("saved", [ONE_CHAIR_OUT, UPSIDE_DOWN], ids=["chairs", "picture"])
@pytest.mark.parametrize("first", ["Ann", None])
@pytest.mark.parametrize("flipped_from", [90, None])
def test_saved_seats_that_are_wrong_never_blame_a_neighbour(seated, saved, first, flipped_from):
    game = play(seated(saved, first=first, flipped_from=flipped_from), "Ann Ben Cy Dee Ann")
    assert blamed(game, SQUARE["Ben"]) in ({"Ben"}, {"?"})


def test_a_dealer_who_leans_towards_a_neighbours_saved_seat_does_not_become_them(seated):
    saved = dict(zip(NAMES, [250, 268, 283, 310, 12, 60, 78, 105], strict=False))
    seats = saved | {"Hal": 88}
    game = seated(saved, players=NAMES[:8], flipped_from=seats["Hal"])
    game = play(game, "Ann Ben Cy Dee", seats)
    blamed(game, seats["Hal"])
    game.sense(Reached(0, heading=105, is_handed_over=True)).lay(46, "7H")
    assert "Gus" not in [player for player, _ in game.penalties]
    assert movers(game).split()[4] == "Hal"


def test_saved_seats_alone_name_nobody_and_with_the_first_player_they_do(seated):
    assert blamed(play(seated(SQUARE, first=None), "Ann Ben"), SQUARE["Cy"]) == {"?"}
    assert blamed(play(seated(SQUARE), "Ann Ben"), SQUARE["Cy"]) == {"Cy"}


@pytest.mark.parametrize("saved", [None, SQUARE])
def test_the_wrong_player_starting_never_blames_a_neighbour(seated, saved):
    game = play(seated(saved), "Ben Cy Dee Ann Ben")
    assert game.penalties == [] and blamed(game, SQUARE["Cy"]) in ({"Cy"}, {"?"})


def test_one_move_is_not_enough_to_name_anybody(seated):
    game = play(seated(flipped_from=None), "Ann Ben Cy Dee Ann")
    assert blamed(game, SQUARE["Ben"]) == {"?"}


def test_it_asks_once_and_one_spoken_answer_settles_every_seat(seated):
    game = play(seated(first=None), "Ann Ben Cy Dee")
    assert game.said == ["I need to know who sits where. Who played the nine of hearts?"]
    assert game.pipeline.seat_questions.on_the_board.text == "Who played the 9♥?"
    assert game.session.as_shown(game.round.latest_move).player == "?"
    game.say("referee cy played it")
    assert movers(game) == "Cy Dee Ann Ben" and game.pipeline.seat_questions.on_the_board is None
    assert game.session.as_shown(game.round.latest_move).player == "Ben"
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
    play(game, "Cy").pipeline.commands.run_command(Command("that-was", "Ben"), began)
    assert movers(game) == "Ann Ben Cy" and blamed(game, SQUARE["Dee"]) == {"Dee"}


def test_naming_a_speaker_just_after_the_next_card_moves_no_seat(seated):
    game = play(seated(options=["no-questions"], flipped_from=None), "Ann Ben")
    play(game.say("what did you just play", 1).wait(2), "Cy").say("referee that was ann", 1)
    assert movers(game) == "Ann Ben Cy" and game.penalties == [("Ann", "no-questions")]


def test_the_answer_holds_though_a_reach_came_before_the_first_card(seated):
    game = seated(first=None).sense(Reached(0, bearing=SQUARE["Dee"]))
    play(play(game, "Ann Ben Cy Dee").say("referee ann played it"), "Ann Ben Cy Dee")
    assert blamed(game, SQUARE["Ann"]) == {"Ann"}


def test_a_start_that_went_unseen_says_nothing_of_the_names(seated):
    game = seated(before_the_flip=Cleared(0), flipped_from=None)
    game.pipeline.next_round()
    game.pile = [None]
    play(game.lay(SQUARE["Ben"], "5H", covers_unseen=True), "Cy Dee Ann Ben Cy")
    assert blamed(game, SQUARE["Dee"]) == {"?"}


def test_after_a_restart_in_mid_round_the_first_move_seen_is_not_the_start(seated):
    game = play(seated(), "Ann Ben Cy Dee")
    old, profile = game.pipeline, TableProfile(seats=ONE_CHAIR_OUT)
    game.pipeline = Pipeline(game.session, profile, old.watcher, old.listener)
    game.pipeline.interpreter.history.record = old.interpreter.history.record
    assert blamed(play(game, "Ben Cy Dee Ann"), SQUARE["Ben"]) == {"?"}
    assert game.pipeline.table.profile.seats == ONE_CHAIR_OUT


def test_correcting_a_moves_player_corrects_the_seats_and_undoing_it_puts_them_back(seated):
    game = play(seated(first=None), "Ann Ben Cy Dee")
    first = next(one for one in game.round.history if isinstance(one, events.Play))
    told = len(game.entries)
    game.session.instruct(events.CorrectPlayer(game.round.now, "Ben", first.at))
    decisions = [one for one in game.entries[told:] if isinstance(one, events.Event)]
    assert movers(game) == "Ben Cy Dee Ann"
    assert game.pipeline.interpreter.beam.best.seating.bearings["Ben"] == SQUARE["Ann"]
    game.sense(ViewChanged(0, "knocked", 90))
    for decision in decisions:
        game.session.instruct(events.Retract(game.round.now, decision))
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


def test_two_who_change_chairs_are_not_blamed_for_each_other(seated):
    game = play(seated(), "Ann Ben Cy Dee Ann Ben Cy Dee", arms=ARMS)
    swapped = SQUARE | {"Ben": SQUARE["Dee"], "Dee": SQUARE["Ben"]}
    play(game, "Ann Dee Cy Ben Ann", swapped, ARMS)
    assert blamed(game, swapped["Dee"], ARMS["Dee"]) == {"?"}
    question = game.pipeline.seat_questions.on_the_board
    assert "new order" in question.hint
    game.session.instruct(events.CorrectPlayer(game.round.now, "Dee", question.move_at))
    assert game.pipeline.interpreter.beam.best.seating.bearings == SQUARE


def test_a_win_that_has_no_name_is_not_announced_until_it_has_one(seated):
    game = play(seated(first=None, hand=1), "Ann").wait(9)
    assert game.round.winners == []
    assert game.say("referee dee played it").wait(9).round.winners == ["Dee"]


def test_a_round_that_was_won_by_nobody_known_still_ends(seated):
    game = play(seated(first=None, hand=1), "Ann").wait(9).sense(Cleared(0))
    game.pile.append(None)
    assert game.lay(180, "KC").session.evening.number == 2


def test_a_bumped_camera_keeps_the_names_and_a_new_picture_does_not(seated):
    turned = {name: (bearing + 90) % 360 for name, bearing in SQUARE.items()}
    for change, names in (
        (ViewChanged(0, "knocked", 90), {"Cy"}),
        (ViewChanged(0, "moved"), {"?"}),
    ):
        game = play(seated(), "Ann Ben Cy Dee").sense(change)
        assert blamed(play(game, "Ann Ben Cy Dee Ann Ben", turned), turned["Cy"]) == names


def test_a_newcomer_is_placed_by_their_first_move_and_disturbs_nobody(seated):
    game, seats = play(seated(), "Ann Ben Cy Dee", arms=ARMS), SQUARE | {"Eve": 226}
    game.session.evening.join("Eve", left_of="Ann")
    play(next_round(game, 180), "Eve Ben Cy Dee Ann", seats, ARMS | {"Eve": (2, 2, 2)})
    assert game.pipeline.interpreter.beam.best.seating.bearings == seats
    assert blamed(game, seats["Eve"]) == {"Eve"}


def next_round(game, dealer_at):
    game.pipeline.next_round()
    game.pile = [None]
    return game.lay(dealer_at, "5H")


ALIKE = ARMS | {"Dee": (-0.48, -0.39, 0.0)}  # nearly Ben's


@pytest.mark.parametrize("arms", [None, ALIKE], ids=["unseen", "alike"])
def test_after_a_break_two_whose_arms_do_not_tell_them_apart_are_asked_about(seated, arms):
    game = play(seated(), "Ann Ben Cy Dee Ann Ben Cy Dee", arms=arms)
    play(next_round(game, SQUARE["Ann"]), "Ben Cy Dee Ann Ben Cy Dee Ann", arms=arms)
    assert blamed(game, SQUARE["Ben"], ALIKE["Ben"] if arms else ()) == {"?"}
    play(game, "Ben", arms=arms)
    assert game.said[-1].endswith("If nobody has changed places, say: referee, same seats.")
    assert game.pipeline.seat_questions.on_the_board.offers_same_seats
    game.say("referee same seats")
    assert game.pipeline.seat_questions.on_the_board is None
    assert game.pipeline.interpreter.beam.best.seating.sureness("Ben") > CERTAIN
    answer = next(one for one in game.entries if isinstance(one, events.CorrectSeats))
    game.session.instruct(events.Retract(game.round.now, answer))
    assert game.pipeline.seat_questions.on_the_board.offers_same_seats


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
            name = truth[interpreter.learning.sightings[question.move_at].bearing]
            game.wait(1).session.instruct(events.CorrectPlayer(game.now, name, question.move_at))
        seating = interpreter.beam.best.seating
        named = [name for name in players if seating.sureness(name) > 0.99]
        assert all(truth[seating.bearings[name]] == name for name in named)
    assert questions.on_the_board is None
    assert len(named) == (count if all_move or count == 2 else count - 2)
    if all_move:
        bearings = [seen.bearing for seen in interpreter.learning.sightings.values()]
        assert movers(game).split() == [truth[bearing] for bearing in bearings[1:]]


def test_after_a_break_arms_that_look_as_before_need_no_answer(seated):
    game = play(seated(), "Ann Ben Cy Dee Ann Ben Cy Dee", arms=ARMS)
    play(next_round(game, SQUARE["Ann"]), "Ben Cy Dee Ann", arms=ARMS)
    assert game.pipeline.seat_questions.on_the_board is None
    assert blamed(game, SQUARE["Ben"], ARMS["Ben"]) == {"Ben"}


@settings(max_examples=15, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.integers(2, 8), st.integers(0, 10**6))
def test_a_swap_between_rounds_never_blames_the_other_whatever_their_arms(seated, count, seed):
    rng, players = random.Random(seed), list(NAMES[:count])
    seats = {name: 360 * place / count for place, name in enumerate(players)}
    shades = {name: rng.choice([0, 0.05, 0.2, 0.6]) for name in players}
    arms = {name: (shade, shade + 0.1, shade + 0.4) for name, shade in shades.items()}
    game = seated(players=tuple(players), flipped_from=seats[players[-1]])
    next_round(play(game, players * 2, seats, arms), seats["Ann"])
    one, other = rng.sample(players, 2)
    arms[one], arms[other] = arms[other], arms[one]
    chairs = (players * 3)[1 : count + players.index(one) + (count if one == "Ann" else 0)]
    assert blamed(play(game, chairs, seats, arms), seats[one], arms[one]) <= {"?", other}


def test_a_swap_that_the_table_has_owned_to_is_not_asked_about_again(seated):
    game = play(seated(hand=4), "Ann Ben Cy Dee Ann Ben Cy Dee", arms=ARMS)
    swapped = ARMS | {"Ben": ARMS["Dee"], "Dee": ARMS["Ben"]}
    play(next_round(game, SQUARE["Ann"]), "Ben Cy Dee Ann Ben", arms=swapped)
    game.say("referee that was dee")
    assert play(game, "Cy Dee Ann", arms=swapped).pipeline.seat_questions.on_the_board is None
    assert game.say("referee dee has no cards").wait(9).round.winners == ["Dee"]


def test_a_strangers_arm_is_not_learned_as_the_chairs_own(seated):
    game = play(seated(hand=12), "Ann Ben Cy Dee Ann Ben Cy Dee Ann", arms=ARMS)
    play(game, "Ben", arms={"Ben": ARMS["Dee"]})
    assert ARMS["Dee"] not in game.pipeline.interpreter.beam.best.seating.seats["Ben"].arms


def test_names_are_doubted_if_the_seats_slip_from_the_moves_that_gave_them(seated):
    game = play(seated(hand=12), "Ann Ben Cy Dee Ann")
    seating = game.pipeline.interpreter.beam.best.seating
    slipped = replace(seating, seats=seating.renamed(1).seats)
    assert seating.sureness("Ben") > 0.99 and slipped.sureness("Ben") <= 0.5


def test_a_wave_over_the_stock_and_back_is_no_draw_and_its_penalty(seated):
    seats = SQUARE | {"Cy": 345}
    game = play(seated(), "Ann Ben Cy Dee", seats)
    for no_move, after in ((0.7, 2), (0.25, 0.9)):
        game.sense(Reached(0, bearing=20, heading=10, arm=ARMS["Cy"], no_move=no_move), after)
    assert game.penalties == []


def test_two_draws_by_an_arm_between_two_neighbours_are_not_a_foul_and_its_penalty(seated):
    seats = SQUARE | {"Ben": 205}
    game = play(seated(rules="mau-mau", hand=9), "Ann Ben Cy Dee", seats).lay(180, "7H")
    for after in (2.5, 1.5):
        game.sense(Reached(0, bearing=183), after)
    assert game.penalties == []


def test_a_foul_that_was_called_on_whoever_is_not_penalised_again_by_good_call(seated):
    game = play(seated(flipped_from=None), "Ann Ben Cy Dee Ann").lay(SQUARE["Ben"], "AC")
    assert game.suspicions and game.say("referee good call").penalties == [("?", "match")]


def test_one_odd_arm_in_the_middle_of_a_round_casts_no_doubt_on_a_name(seated):
    game = play(seated(), "Ann Ben Cy Dee Ann Ben Cy Dee", arms=ARMS)
    play(game, "Ann", arms={"Ann": ARMS["Cy"]})
    assert game.pipeline.seat_questions.on_the_board is None


def test_the_last_players_arm_is_not_blamed_for_a_card_that_follows_at_once(seated):
    game = play(seated(), "Ann Ben Cy Dee Ann")
    assert game.lay(SQUARE["Ann"], "7H", after=0.9).penalties == []
    assert play(game, "Cy Dee").lay(SQUARE["Dee"], "JH").take_back().penalties == [
        ("Dee", "turn-order")
    ]


def test_a_draw_that_only_looked_handed_over_puts_nobody_out_of_turn(seated):
    game = play(seated(), "Ann Ben Cy Dee")
    game.sense(Reached(0, heading=SQUARE["Ben"] + 15, is_handed_over=True))
    assert play(game, "Ben Cy").penalties == []


def test_a_card_that_is_read_twice_as_it_falls_is_one_play(seated):
    game = play(seated(decks=2), "Ann Ben Cy Dee Ann").lay(SQUARE["Ben"], "7H")
    game.lay(SQUARE["Ben"], "7H", after=0.4)
    assert movers(game) == "Ann Ben Cy Dee Ann Ben" and game.penalties == []


def test_an_arm_that_has_just_been_handed_a_card_is_not_blamed_for_the_next(seated):
    game = play(seated(), "Ann Ben Cy Dee Ann")
    game.sense(Reached(0, heading=SQUARE["Ann"] + 15, is_handed_over=True))
    game.lay(SQUARE["Ann"], "7H", after=1.5)
    assert game.penalties == [] and game.round.suspicions[-1].probability < 0.5


def test_three_seats_in_one_place_are_learned_afresh_and_name_nobody(seated):
    crowded = SQUARE | {"Ben": 186, "Cy": 192}
    game = play(seated(hand=12), "Ann Ben Cy Dee", crowded)
    play(game, "Ann Ben Cy Dee Ann Ben Cy Dee")
    assert not game.pipeline.interpreter.beam.best.seating.is_crowded
    assert blamed(game, SQUARE["Ann"]) <= {"Ann", "?"}


@pytest.mark.parametrize("answer", ["same seats", "ben played it", "that was ben"])
def test_an_answer_about_the_seats_proves_no_win(seated, answer):
    game = next_round(play(seated(hand=3), "Ann Ben Cy Dee Ann Ben Cy Dee"), 180)
    for _ in range(3):  # each card may have gone to Ben
        game.sense(Reached(0, bearing=0, no_move=0.99, is_handed_over=True), after=0.5)
    play(game, "Ben Cy Dee Ann Ben Cy Dee Ann Ben").say(f"referee {answer}")
    assert "Ben wins." not in play(game, "Cy").said


def test_the_same_seats_may_be_promised_while_the_cards_are_dealt(seated):
    game = play(seated(hand=3), "Ann Ben Cy Dee Ann Ben Cy Dee Ann").wait(10).sense(Cleared(0))
    game.say("referee same seats", 10).pile = [None]
    play(game.lay(180, "5H", after=5), "Ben Cy")
    assert game.pipeline.seat_questions.on_the_board is None
    assert play(next_round(game, 270), "Cy Dee").pipeline.seat_questions.on_the_board


@pytest.mark.parametrize(("card", "is_asked"), [("KS", True), (RUN[7], False)])
def test_people_may_have_moved_if_another_card_is_turned_up_on_a_bare_table(seated, card, is_asked):
    game = play(seated(), "Ann Ben Cy Dee Ann Ben Cy Dee").sense(Cleared(0))
    game.pile = [None]
    game.lay(90, card, after=9).lay(180, "KH")
    assert bool(game.pipeline.seat_questions.on_the_board) == is_asked
