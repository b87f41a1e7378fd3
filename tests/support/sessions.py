"""Stored sessions: typing and tapping into them, and handling their journals line by line."""

import json
from contextlib import closing
from types import SimpleNamespace

from referee.console.action import Slow
from referee.console.actions import parse_action
from referee.engine.setup import Setup
from referee.game.plan import Plan
from referee.rules.loader import load_ruleset
from referee.runtime.typed_game import TypedGame
from referee.transcript.stored_session import StoredSession
from referee.transcript.story import Story


def new_session(folder=None, rules="catalina", **setup):
    setup = Setup(**{"players": ("Ann", "Ben", "Cy")} | setup)
    return StoredSession.new(Plan(load_ruleset(rules), setup, out=folder))


def type_into(stored, lines):
    with closing(stored):
        stored.open([])
        typed = TypedGame(stored.session)
        for line in lines:
            typed.type(line)
    return stored.session


def tap(loop, fields):
    answer = parse_action(json.dumps(fields).encode()).do(loop)
    return answer.finish(answer.work()) if isinstance(answer, Slow) else answer


def taps_on(session, commands):
    """The console's taps, on a game that has no console."""
    loop = SimpleNamespace(
        current_table=lambda: SimpleNamespace(session=session, commands=commands)
    )
    return lambda action, **fields: tap(loop, {"action": action, **fields})


def lines_of(folder):
    return (folder / "journal.jsonl").read_bytes().splitlines()


def saved(folder, lines):
    folder.mkdir(exist_ok=True)
    (folder / "journal.jsonl").write_bytes(b"".join(line + b"\n" for line in lines if line))
    return folder


def story_of(evening, log=None):
    return [(line.kind, line.text) for line in Story(evening, log or evening.log).lines]
