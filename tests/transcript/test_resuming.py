"""Killed after any record, an evening carries on as if it had not been."""

import os
import random
from contextlib import closing

import pytest

from referee.runtime.pipeline import Pipeline
from referee.runtime.typed_game import TypedGame
from referee.transcript.archive import Archive
from referee.transcript.stored_session import StoredSession
from referee.vision.watcher import Watcher
from simulator.ideal_sensors import hearing
from tests.interpreter.test_chaos import anything
from tests.support.any_evening import (
    any_command,
    any_typed_line,
    give,
    give_at_the_keyboard,
    state_of,
)
from tests.support.sessions import lines_of, new_session, saved
from tests.support.table import PLAYERS, Table

SEEDS = range(int(os.environ.get("RESUMING_SEEDS", 3)))
RULESETS = ["catalina", "dictator", "grandmaster", "evansville", "baltimore"]


@pytest.mark.parametrize("seed", SEEDS)
def test_a_typed_evening_killed_after_any_record_ends_as_it_would_have(tmp_path, seed):
    rng, whole = random.Random(seed), tmp_path / "whole"
    with closing(stored := new_session(whole, RULESETS[seed % 5], players=PLAYERS, hand=3)):
        stored.open([])
        session, keyboard = stored.session, TypedGame(stored.session)
        given, states, ends = [], [state_of(session.evening)], [session.evening.seq]
        for _ in range(45):
            is_a_command = rng.random() < 0.4 or session.round.over
            one = any_command(rng, session) if is_a_command else any_typed_line(rng, session.round)
            give_at_the_keyboard(session, keyboard, *one)
            given.append(one)
            states.append(state_of(session.evening))
            ends.append(session.evening.seq)
    lines = lines_of(whole)
    for cut in range(ends[0], ends[-1]):
        done = max(place for place, end in enumerate(ends) if end <= cut)
        folder = saved(tmp_path / "cut", lines[:cut])
        with (folder / "journal.jsonl").open("ab") as journal:
            journal.write(lines[cut][: rng.choice([0, 30])])
        with closing(resumed := StoredSession.resumed(folder)):
            resumed.open([])
            session, keyboard = resumed.session, TypedGame(resumed.session)
            assert state_of(session.evening) == states[done], f"killed after line {cut}"
            for one in given[done:]:
                give_at_the_keyboard(session, keyboard, *one)
            assert state_of(session.evening) == states[-1], f"killed after line {cut}"
        assert state_of(Archive(folder).evening) == states[-1], f"killed after line {cut}"


def typed_at_random(folder, seed):
    rng = random.Random(seed)
    with closing(stored := new_session(folder, RULESETS[seed % 5], players=PLAYERS, hand=5)):
        stored.open([])
        session, keyboard = stored.session, TypedGame(stored.session)
        for _ in range(70):
            is_a_command = rng.random() < 0.45 or session.round.over
            one = any_command(rng, session) if is_a_command else any_typed_line(rng, session.round)
            give_at_the_keyboard(session, keyboard, *one)
    return state_of(session.evening)


@pytest.mark.parametrize("seed", range(4 * len(SEEDS)))
def test_neither_a_snapshot_nor_the_journal_changes_an_evening(tmp_path, monkeypatch, seed):
    monkeypatch.setattr("referee.engine.round.SNAPSHOT_EVERY", 10**6)
    from_the_start = typed_at_random(tmp_path / "none", seed)
    monkeypatch.setattr("referee.engine.round.SNAPSHOT_EVERY", 1)
    assert typed_at_random(tmp_path / "each", seed) == from_the_start
    archive = Archive(tmp_path / "each")
    assert state_of(archive.evening) == from_the_start
    assert not (archive.damage or archive.is_in_doubt)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_sensed_evening_killed_after_any_record_comes_back_as_it_stood(tmp_path, reader, seed):
    rng, whole = random.Random(seed), tmp_path / "whole"
    with closing(stored := new_session(whole, RULESETS[seed % 5], players=PLAYERS, hand=4)):
        stored.open([], "live")
        session, write = stored.session, stored.session.store

        def write_and_note(step):
            write(step)
            now = max(session.now, step[-1].entry.at, *(at for at, _ in notes.values()))
            notes[step[-1].seq] = now, state_of(session.evening, now)

        session.store, notes = write_and_note, {}
        game = Table(reader, session=session)
        for _ in range(50):
            if rng.random() < 0.3:
                give(session, game.pipeline.commands, *any_command(rng, session))
            else:
                game.sense(anything(rng, game.now + 2, game)[0])
    lines = lines_of(whole)
    for cut in range(min(notes), len(lines)):
        now, expected = notes[max(seq for seq in notes if seq <= cut)]
        archive = Archive(saved(tmp_path / "cut", lines[:cut]))
        assert state_of(archive.evening, now) == expected, f"killed after line {cut}"
        assert not (archive.damage or archive.is_in_doubt or archive.evening.is_closed)
        if cut % 5 == 0:
            check_the_board_outlasts_the_restart(archive.folder, reader, game.pipeline)


def check_the_board_outlasts_the_restart(folder, reader, old):
    def board():
        game, log = session.round, session.evening.log
        holdings = [game.player(name).holding for name in game.setup.players]
        held = [(max(1, count - owed), owed) for count, owed in holdings]
        undo = log.undoable and log.undoable.label
        return held, game.penalties, "all" in game.suspended, game.paused, undo, game.top_card

    with closing(resumed := StoredSession.resumed(folder)):
        session, profile = resumed.session, old.table.profile
        before = board()
        resumed.open([], "live")
        pipeline = Pipeline(session, profile, Watcher(profile, reader), old.listener)
        pipeline.observe(hearing(session.now + 0.1, "well"))
        pipeline.interpreter.advance(session.now + 0.2)
        assert board() == before
