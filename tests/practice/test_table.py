"""A practice round: its pace, the window for words, and slips of the finger."""

import json
import random
import re

import pytest
from hypothesis import given as for_any
from hypothesis import settings
from hypothesis import strategies as st

from referee.cli.printers import JsonPrinter, TextPrinter
from referee.console.main_loop import MainLoop
from referee.console.views import current_view
from referee.domain.cards import parse_card
from referee.errors import RefereeError
from referee.game.announcements import Feedback
from referee.practice import opponents
from referee.practice.practice_round import Move
from referee.practice.screen import PASSED
from referee.practice.taps import TapGuard
from referee.practice.typed_moves import parse_move
from referee.rules.loader import shipped_names
from referee.runtime.practice_game import PracticeGame
from referee.transcript.archive import Archive
from referee.transcript.exports import Format, export
from referee.transcript.summary import read_tallies
from simulator.learner import knowing, naive, play_round
from tests.support.practice import given, opened, own_penalties, plan, wait_for_the_prompt


@pytest.fixture
def tutor(tmp_path):
    """It is the learner's move, and their first card fits and needs a phrase."""
    file = tmp_path / "rules.toml"
    file.write_text(
        'extends = "core"\nwith = ["undue-phrases", "no-swearing"]\n'
        '[rules.any]\nwhen = "true"\nwild = true\n'
        '[rules.nine]\nwhen = "card.value == 9"\nknock = 1\n'
        '[rules.three]\nwhen = "card.value == 3"\nsay = "three cheers"'
    )
    tutor = opened(str(file), every_rule=True)
    wait_for_the_prompt(tutor)
    given(tutor, "3H")
    return tutor


@pytest.mark.parametrize("rules", shipped_names())
def test_a_learner_who_knows_the_rules_is_never_penalised(rules):
    tutor = opened(rules, every_rule=True)
    play_round(tutor, knowing)
    assert own_penalties(tutor) == []


@settings(max_examples=4)
@for_any(st.sampled_from(["evansville", "no-name", "beatles", "dictator"]), st.integers(0, 1000))
def test_whatever_the_learner_does_a_round_ends_in_time_with_nothing_owed(rules, seed):
    tutor, rng = opened(rules, seed, every_rule=True), random.Random(seed)
    practice, game = tutor.round, tutor.session.round
    while not practice.is_over:
        if practice.is_prompted or rng.random() < 0.02:
            practice.act(Move(card := rng.choice([*practice.hand, None]), draw=not card))
        practice.pass_time(rng.choice([0.011, 0.02, 1.0]))
        assert game.over or not any(game.player(name).hand.owed for name in game.still_in)
    assert practice.moves <= 150
    tutor.close()
    assert read_tallies(tutor.stored_session.folder) == {"pat": [practice.tally]}


def test_bots_move_by_themselves_at_a_human_pace_and_the_prompt_waits():
    tutor = opened("catalina", seed=1)
    tutor.round.pass_time(1.9)
    assert tutor.round.moves == 0
    tutor.round.pass_time(600)
    moves, now = tutor.round.moves, tutor.session.now
    tutor.round.pass_time(600)
    assert moves >= 2 and (tutor.round.moves, tutor.session.now) == (moves, now)
    assert tutor.round.is_prompted and own_penalties(tutor) == []
    tutor.round.act(knowing(tutor))
    assert not tutor.round.is_prompted


@pytest.mark.parametrize(
    ("said_at", "words", "is_penalised"),
    [
        (-1.5, "three cheers", False),
        (-4, "three cheers", False),
        (-30, "three cheers", False),
        (-30, "three cheres", False),
        (0, "Three cheers!", False),
        (4, "three cheers", False),
        (1, "three cheres", False),
        (9, "three cheers", True),
        (1, "hello there", True),
    ],
)
def test_a_phrase_counts_before_or_just_after_its_card(tutor, said_at, words, is_penalised):
    first, second = Move(tutor.round.hand[0]), Move(words=words)
    for move in (second, first) if said_at < 0 else (first, second):
        tutor.round.act(move)
        tutor.round.pass_time(abs(said_at))
    tutor.round.pass_time(8)
    assert own_penalties(tutor) == ["three"] * is_penalised
    assert [one.text for one in tutor.screen.happenings].count(f"Pat says “{words}”.") == 1


@pytest.mark.parametrize(
    ("early", "card", "penalties"),
    [
        (Move(knocks=1), "9H", []),
        (Move(words="three cheers"), "3H", []),
        (Move(words="three cheers"), "4H", ["undue-phrases"]),
    ],
)
def test_what_comes_early_is_shown_at_once_and_judged_with_the_card(tutor, early, card, penalties):
    tutor.round.act(early)
    assert tutor.screen.happenings[-1].player == "Pat"
    tutor.round.pass_time(30)
    assert own_penalties(tutor) == []
    tutor.round.act(Move(given(tutor, card)))
    tutor.round.pass_time(8)
    assert own_penalties(tutor) == penalties
    tutor.close()
    assert read_tallies(tutor.stored_session.folder) == {"pat": [tutor.round.tally]}


def test_other_talk_on_ones_own_turn_is_judged_without_waiting_for_the_card(tutor):
    tutor.round.act(Move(words="damn"))
    tutor.round.pass_time(8)
    assert own_penalties(tutor) == ["no-swearing"]


@pytest.mark.parametrize(("rules", "swears"), [("nursery", False), ("baltimore", True)])
def test_a_bot_swears_only_where_a_rule_bans_it(monkeypatch, rules, swears):
    monkeypatch.setattr(opponents, "FOUL_RATE", 1)
    monkeypatch.setattr(opponents, "REMARKS", [opponents.OATH])
    tutor = opened(rules, every_rule=True)
    play_round(tutor, knowing)
    said = {one.words for one in tutor.screen.happenings}
    assert ("Damn" in said, "Oh dear" in said) == (swears, not swears)


def test_a_double_tap_and_a_card_in_the_air_are_not_moves(tutor):
    now = [0.0]
    guard, seat = TapGuard("Pat", lambda: now[0]), tutor.session.round.player("Pat")
    tutor.screen.watchers.append(guard)
    assert guard.objection(Move(draw=True), seat) is None
    tutor.round.act(Move(draw=True))
    now[0] += 0.3
    assert guard.objection(Move(draw=True), seat) == ""
    assert guard.objection(Move(words="oops"), seat) is None
    tutor.round.wait()  # for the turn to pass
    now[0] += 5
    plays = tutor.session.round.plays
    while tutor.session.round.plays == plays:
        tutor.round.wait()
    assert "in the air" in guard.objection(Move(tutor.round.hand[0]), seat)
    now[0] += 1
    assert guard.objection(Move(tutor.round.hand[0]), seat) is None


@pytest.mark.parametrize("draws_again", [False, True])
def test_a_turn_that_passes_after_a_draw_is_announced_and_costs_nothing(draws_again):
    tutor = opened("catalina", seed=1)
    wait_for_the_prompt(tutor)
    given(tutor, str(tutor.sight.pile[-1]))
    tutor.round.act(Move(draw=True))
    held = len(tutor.round.hand)
    if draws_again:
        tutor.round.act(Move(draw=True))
    else:
        tutor.round.wait()
    assert tutor.screen.happenings[-1].text == "Your turn has passed."
    assert (len(tutor.round.hand), own_penalties(tutor)) == (held, [])
    assert tutor.session.round.turn == "Ada"


def test_a_replay_has_the_cards_and_words_before_a_penalty(tutor):
    tutor.round.act(Move(tutor.round.hand[0], words="hip hip"))
    tutor.round.pass_time(8)
    [replay] = tutor.screen.replays()
    assert replay[-1].kind == "penalty"
    assert [one.text for one in replay if one.player == "Pat"] == [
        "Pat plays 3♥.",
        "Pat says “hip hip”.",
        "Pat: failure to say three cheers. One card.",
    ]
    assert sum(one.card is not None for one in replay) > 1


@settings(max_examples=4)
@for_any(st.sampled_from(shipped_names()), st.sampled_from(Feedback), st.integers(0, 1000))
def test_nothing_that_a_learner_sees_gives_a_rule_away(capsys, rules, feedback, seed):
    practice_game = PracticeGame(plan(rules, seed, feedback, secret=1), every_rule=True)
    session, loop, tutor = practice_game.session, MainLoop(practice_game), practice_game.tutor
    session.subscribers += [TextPrinter(session), printer := JsonPrinter(session)]
    tutor.round.act(Move(tutor.round.hand[0]))
    play_round(tutor, naive(random.Random(seed)))
    seen = [json.dumps(current_view(loop, is_host=True))]
    printer.finish()
    loop.close()
    archive = Archive(tutor.stored_session.folder)
    seen += [export(archive, kind) for kind in Format if kind is not Format.MAO]
    with pytest.raises(RefereeError, match="--reveal"):
        export(archive, Format.MAO, 1)

    shown = "\n".join([*seen, capsys.readouterr().out])
    assert "Pat: " in shown and not re.search("Correction|changes its mind", shown)
    for name, rule in tutor.syllabus.rules.items():
        # An id of one word may also be the rule's own phrase, which bots do say.
        secrets = [
            rule.about,
            rule.when if " " in rule.when else "",
            name if "-" in name else f'"{name}"',
        ]
        leaked = [secret for secret in secrets if secret and secret in shown]
        assert leaked in ([], ["point-of-order"])
    if feedback is not Feedback.CALL:
        assert not re.search('Pat: [^\n"]*failure to', shown)


def test_a_typed_move():
    assert parse_move("7h hello there") == Move(parse_card("7♥"), words="hello there")
    assert parse_move("D thank you knock twice slap") == Move(
        draw=True, words="thank you", knocks=2, slap=True
    )
    assert parse_move("play seven of spades") == parse_move("play 7 s") == parse_move("7S")
    assert parse_move("seven of spades") == Move(words="seven of spades")
    assert parse_move("say ah well") == parse_move("say: ah well") == Move(words="ah well")
    assert parse_move("draw a card") == Move(draw=True)
    with pytest.raises(RefereeError, match="not a card"):
        parse_move("4x")


def test_that_a_turn_has_passed_is_shown_only_until_somebody_moves(tutor):
    tutor.round.act(Move(draw=True))
    tutor.round.act(Move(draw=True))
    assert tutor.screen.latest_ruling().text == PASSED
    tutor.round.wait()
    assert (ruling := tutor.screen.latest_ruling()) is None or ruling.text != PASSED


def test_a_draw_with_no_card_left_is_shown(tutor):
    del tutor.round.table.stock[:], tutor.round.table.pile[:-1]
    assert not tutor.sight.can_draw
    tutor.round.act(Move(draw=True))
    assert "Pat cannot draw." in [one.text for one in tutor.screen.happenings]
