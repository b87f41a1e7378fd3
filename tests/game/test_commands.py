"""A command is checked in the same way however it is given, and is done whole or not at all."""

import random
from contextlib import closing, suppress
from itertools import count

import pytest

from referee.errors import RefereeError
from referee.game.evening import Evening
from referee.runtime.typed_game import TypedGame
from referee.transcript.archive import Archive
from tests.support.any_evening import (
    any_command,
    any_typed_line,
    give_at_the_keyboard,
    state_of,
)
from tests.support.sessions import lines_of, new_session, taps_on
from tests.support.table import PLAYERS, Table


class UnforeseenError(Exception):
    pass


def fail_after(monkeypatch, records, error=UnforeseenError):
    """The last of so many records is added, and then it raises."""
    add, added = Evening.add, count(1)

    def add_and_fail(evening, record):
        rulings = add(evening, record)
        if next(added) == records:
            raise error
        return rulings

    monkeypatch.setattr(Evening, "add", add_and_fail)


@pytest.mark.parametrize("seed", range(6))
def test_an_error_after_any_record_of_a_command_leaves_none_of_it(tmp_path, monkeypatch, seed):
    rng, failures = random.Random(seed), 0
    with closing(stored := new_session(tmp_path, players=PLAYERS, hand=3)):
        stored.open([])
        session, keyboard = stored.session, TypedGame(stored.session)
        for _ in range(50):
            is_a_command = rng.random() < 0.5 or session.round.over
            one = any_command(rng, session) if is_a_command else any_typed_line(rng, session.round)
            before = state_of(session.evening), lines_of(tmp_path)
            for records in count(1):
                with monkeypatch.context() as patch, suppress(UnforeseenError):
                    fail_after(patch, records)
                    give_at_the_keyboard(session, keyboard, *one)
                    break
                failures += 1
                assert (state_of(session.evening), lines_of(tmp_path)) == before, one
    archive = Archive(tmp_path)
    assert state_of(archive.evening) == state_of(session.evening)
    assert failures > 50 and not (archive.damage or archive.is_in_doubt)


@pytest.mark.parametrize("line", ["penalty on Ben", "penalise Ben", "new round"])
def test_a_command_that_is_refused_half_way_leaves_none_of_it(tmp_path, monkeypatch, line):
    with closing(stored := new_session(tmp_path, first="Ann")):
        stored.open([])
        keyboard = TypedGame(session := stored.session)
        keyboard.type("flip 5H")
        history = session.round.history
        with monkeypatch.context() as patch, suppress(RefereeError):
            fail_after(patch, 2, RefereeError("Not now."))
            keyboard.type(line)
        assert session.round.history == history and len(lines_of(tmp_path)) == session.evening.seq
    archive = Archive(tmp_path)
    assert state_of(archive.evening) == state_of(session.evening) and not archive.damage


@pytest.mark.parametrize("action", ["next round", "pause", "penalise", "turn", "wins"])
def test_a_table_plays_on_after_a_tap_that_failed_half_way(reader, monkeypatch, action):
    game = Table(reader).play("Ann", "6H")
    tap = taps_on(game.session, game.pipeline.commands)
    with monkeypatch.context() as patch, pytest.raises(UnforeseenError):
        fail_after(patch, 2)
        tap(action, player="Dee")
    game.play("Ben", "9H").play("Cy", "2H").play("Dee", "3H").play("Ann", "4H")
    assert (game.session.evening.number, game.round.plays, game.penalties) == (1, 5, [])
    assert game.calls_a_wrong_card("Ben")


@pytest.mark.parametrize(
    ("so_far", "line", "tap", "refusal"),
    [
        ("end", "penalise Ben", {"action": "penalise", "player": "Ben"}, "round is over"),
        ("end", "set count Ben 2", {"action": "count", "player": "Ben", "by": 1}, "round is over"),
        ("end", "Ben draws", {"action": "missed", "player": "Ben"}, "round is over"),
        ("Cy leaves", "set turn Cy", {"action": "turn", "player": "Cy"}, "Cy is out"),
        ("Cy leaves", "penalise Cy", {"action": "penalise", "player": "Cy"}, "Cy is out"),
        ("pause", "9 pause", {"action": "pause"}, "Play is paused"),
        ("", "9 resume", {"action": "pause", "on": False}, "Play on"),
    ],
)
def test_a_script_s_line_is_refused_where_its_tap_is(tmp_path, so_far, line, tap, refusal):
    with closing(stored := new_session(tmp_path, first="Ann")):
        stored.open([])
        keyboard = TypedGame(session := stored.session)
        keyboard.type("flip 5H")
        keyboard.type(so_far)
        history, said = session.round.history, []
        session.subscribers.append(said.append)
        with pytest.raises(RefereeError, match=refusal):
            taps_on(session, keyboard.commands)(**tap)
        try:
            keyboard.type(line)
        except RefereeError as error:
            said.append(error)
        assert refusal in str(said[-1]) and session.round.history == history
