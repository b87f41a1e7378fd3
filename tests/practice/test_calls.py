"""In practice, bots make some of the calls, and the learner may make one first."""

from contextlib import closing

import pytest

from referee.practice import opponents, table_calls
from referee.practice.practice_round import Move
from referee.rules.ruleset import identity
from tests.support.practice import opened, own_penalties


@pytest.fixture
def tutor(monkeypatch):
    """Its bots foul whenever they can, and leave every call to the table."""
    monkeypatch.setattr(opponents, "FOUL_RATE", 1)
    monkeypatch.setattr(table_calls, "LEFT_TO_CALL", 1)
    monkeypatch.setattr(table_calls, "BOTS_CALL", 1)
    with closing(opened("polar-bears", seed=3, every_rule=True)) as tutor:
        yield tutor


def play_until(tutor, condition):
    """The learner only ever draws."""
    for _ in range(2000):
        if found := condition(tutor.session.round):
            return found
        if tutor.round.is_over:
            tutor.next_round()
        elif tutor.round.is_prompted:
            tutor.round.act(Move(draw=True))
        else:
            tutor.round.pass_time(0.5)
    raise AssertionError("it never happened")


def attempts(tutor, rule):
    return tutor.round.tally.attempts.get(identity(tutor.syllabus.rules[rule]), [])


def test_a_right_call_takes_the_card_back_and_counts_towards_mastery(tutor):
    refused = play_until(tutor, lambda game: game.refused)
    before = attempts(tutor, "match-neighbours")
    assert tutor.sight.pile[-1] == refused.printed
    tutor.round.act(Move(words="Wrong card!"))
    penalty = tutor.session.round.penalties[-1]
    assert (penalty.player, penalty.caller) == (refused.player, "Pat")
    assert tutor.sight.pile[-1] != refused.printed and "no-talking" not in own_penalties(tutor)
    assert attempts(tutor, "match-neighbours") == [*before, 0.1]


def test_calling_everything_shows_no_mastery(tutor):
    play_until(tutor, lambda game: game.refused)
    before = attempts(tutor, "match-neighbours")
    for words in ("out of turn", "swearing", "wrong card"):
        tutor.round.act(Move(words=words))
    assert tutor.session.round.penalties[-1].caller == "Pat"
    assert attempts(tutor, "match-neighbours") == before


def test_a_wrong_call_is_told_so_and_costs_nothing(tutor):
    play_until(tutor, lambda game: tutor.round.is_prompted)
    before = tutor.session.round.penalties
    tutor.round.act(Move(words="Ada, playing out of turn"))
    assert tutor.sight.happenings[-1].text == table_calls.NO_FOUL
    assert tutor.session.round.penalties == before


def test_a_move_on_a_card_that_is_going_back_costs_nothing(tutor):
    refused, hand = play_until(tutor, lambda game: game.refused), tutor.round.hand
    before = own_penalties(tutor)
    tutor.round.act(Move(hand[0]))
    penalty = tutor.session.round.penalties[-1]
    assert penalty.player == refused.player and penalty.caller not in ("", "Pat")
    assert (own_penalties(tutor), tutor.round.hand) == (before, hand)
    assert not tutor.session.round.holds_fouls


def test_a_bot_calls_a_forgotten_phrase_and_the_learner_may_first(tutor):
    def missed_phrases(game):
        return [one for one in game.penalties if one.offence == "missing-phrase"]

    assert play_until(tutor, missed_phrases)[0].caller not in ("", "Pat")
    [duty, *_] = play_until(tutor, lambda game: [d for d in game.open_duties() if d.spoken])
    tutor.round.act(Move(words=f"{duty.player}, failure to say {duty.wanted}"))
    tutor.round.pass_time(4)
    assert missed_phrases(tutor.session.round)[-1].caller == "Pat"
    assert None not in attempts(tutor, duty.clause.rule) and attempts(tutor, duty.clause.rule)
