"""Killed after any record, an evening carries on as if it had not been."""

import os
import random
from contextlib import closing, suppress

import pytest

from referee.domain.cards import DECK
from referee.errors import RefereeError
from referee.game.command_parser import CommandParser
from referee.game.evening import totals
from referee.runtime.pipeline import Pipeline
from referee.runtime.typed_game import TypedGame
from referee.transcript.archive import Archive
from referee.transcript.stored_session import StoredSession
from referee.vision.watcher import Watcher
from simulator.ideal_sensors import hearing
from tests.interpreter.test_chaos import anything
from tests.support.sessions import lines_of, new_session, saved, story_of, taps_on
from tests.support.table import PLAYERS, Table

SEEDS = range(int(os.environ.get("RESUMING_SEEDS", 3)))
RULESETS = ["catalina", "dictator", "grandmaster", "evansville", "baltimore"]


def state_of(evening, at=0):
    """All that the table can see or that judges it, once time has gone on to `at`."""
    rounds = []
    for log in evening.rounds:
        game = log.game.fork()
        game.advance(at if log is evening.log else 0)
        state = game.copy_of_state()
        table = state.turn, state.clockwise, state.face_up, state.hands, state.forced, game.paused
        rulings = game.penalties, game.confirmable, game.winners, game.suspended
        duties = [(duty.player, duty.clause.rule, duty.closes) for duty in game.open_duties()]
        rounds.append((game.history, table, rulings, duties, story_of(evening, log)))
    undoable = [one.label for one in evening.log.decisions.values()]
    again = evening.last_ruling and evening.last_ruling.text
    whole = evening.lineup, evening.modes.quiet, evening.rule_maker, totals(evening.rounds)
    return rounds, undoable, again, whole


def any_command(rng, session):
    """How it is given, and what it is. Moves are named by how far back they are."""
    game, card = session.round, rng.choice(DECK)
    player, ruling = rng.choice(game.setup.players), rng.choice([1, *game.charged])
    spoken = ["overrule", "stop calling that", f"penalty on {player}", f"that was {player}", "undo"]
    spoken += [f"top card is the {card.spoken}", f"{player} has two cards", "pause", "resume"]
    spoken += ["undo", "warm up", "good call", "say again", f"it is {player} to play"]
    taps = [
        *({"action": name, "player": player} for name in ("penalise", "turn", "wins", "leave")),
        *({"action": name, "rulings": [ruling]} for name in ("overrule", "uphold")),
        {"action": "dispute", "player": player, "rulings": [ruling]},
        {"action": "count", "player": player, "by": rng.choice([-1, 1])},
        {"action": "missed", "player": player, "card": rng.choice(["", str(card)])},
        {"action": "correct", "move": rng.randrange(3), "card": rng.choice(["", str(card)])},
        {"action": "correct", "move": rng.randrange(3), "player": player},
        {"action": "quiet", "on": rng.random() < 0.4},
        {"action": "seat", "players": rng.sample(PLAYERS, 4)},
        *[{"action": "undo"}] * 4,
    ]
    if game.over:
        rule = {"action": "add rule", "sentence": f"{rng.choice(['fours', 'sixes'])} skip"}
        taps = [*[rule, {"action": "next round"}] * 3, {"action": "play on"}, *taps[-3:]]
    if rng.random() < 0.35:
        return "speech", rng.choice([*spoken, "new round"])
    return "tap", rng.choice(taps)


def any_typed_line(rng, game):
    player = game.turn if rng.random() < 0.85 else rng.choice(game.setup.players)
    top = game.top_card or DECK[0]
    card = rng.choice([one for one in DECK if one.suit == top.suit or rng.random() < 0.1])
    lines = [*[f"{player} plays {card}"] * 8, f"{player} draws", f"{player} says thank you"]
    lines += ["", "undo", f"set count {player} 1", f"{game.now + 12:.2f} {player} says mao"]
    if rng.random() < 0.25:
        lines = ["? says damn", "? says what is that", "stands", "take-back", "cancel rule"]
        lines += ["add anyway rule tens skip", "drop anyway rule 1", "join Eve", "leave Eve"]
    return "typing", rng.choice(lines) if game.started else f"flip {card}"


def give(session, commands, how, what):
    game = session.round
    if how == "speech":
        parser = CommandParser(game.ruleset, game.setup.players)
        if command := parser.command_in(hearing(game.now, f"referee {what}")):
            commands.obey(command)
    elif how == "tap":
        if "move" in what:
            moves = [seq for seq, _ in session.evening.log.moves()]
            what = what | {"move": [*moves, 0, 0, 0][what["move"]]}
        with suppress(RefereeError):
            taps_on(session, commands)(**what)


def give_at_the_keyboard(session, keyboard, how, what):
    with suppress(RefereeError):
        keyboard.type(what) if how == "typing" else give(session, keyboard.commands, how, what)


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
