"""Whole journals of every kind, and ways to take lines out of them."""

import os
import random
from contextlib import closing
from dataclasses import replace
from unittest import mock

from referee.interpreter.interpreter import Interpreter
from referee.practice.tutor import Tutor, seating
from referee.rules.vocabulary import vocabulary_of
from simulator.ideal_sensors import flawless
from simulator.learner import inferring
from tests.support import practice, sessions
from tests.support.helpers import SAMPLES, script
from tests.support.sessions import lines_of, type_into

TYPED = [
    "flip 5H", "Ann plays 6H", "Ben plays 9H", "Cy plays 2C", "Cy says thank you", "Cy draws",
    "Cy plays 9S", "Cy says nine of spades", "Ann plays 4S", "", "Ann says thank you",
    "overrule Ann", "Ben plays 4D", "Ann plays 3D", "Ann says thank you", "Ann draws",
    "Cy plays 10D", "? says what is that", "penalise Ben", "Ben says thank you", "Ben draws",
    "set count Ann 1", "Ann plays 5D", "Ann says mao", "",
    "add anyway rule on a nine say purple elephant", "join Dee", "new round",
    "flip 9C", "Ben plays 3C", "Cy plays 9D", "Cy says thank you", "undo", "Cy plays 9H", "undo",
    "Cy plays 4C", "Dee plays 4H", "Ann plays 9H", "", "Ann says thank you", "Ann draws",
    "new round", "flip 2D", "Cy plays 3D", "Dee plays KC", "Dee says thank you", "Dee draws",
    "Dee plays 3H", "Ann plays 6H",
]  # fmt: skip
FILMED = (
    "1 flip 5H; 3 Ann plays 6H; 5 Ben plays 9H; 7 Cy plays 2C; 9 take-back; 10 Cy says thank you;"
    "11 Cy draws; 13 Cy plays 9S; 18 Cy says thank you; 19 Cy draws; 20 Ann plays 9D; 22 end"
)
SAMPLE_NAMES = ["session-1", "session-2", "session-2-console", "session-2-practice"]
SAMPLE_NAMES += ["session-3", "session-3-demo"]


def new_session(folder):
    return sessions.new_session(folder, first="Ann")


def journal_of(folder, typed):
    type_into(new_session(folder), typed)
    return lines_of(folder)


def film_into(stored):
    game, session = script(FILMED), stored.session
    with closing(stored):
        stored.open([])
        interpreter = Interpreter(session)
        interpreter.history.vocabulary = vocabulary_of(game.ruleset, game.setup.players)
        for start in (0, 30):
            if start:
                session.next_round()
                interpreter.begin_round()
            shifted = ";".join(
                f"{int(at) + start} {line}"
                for at, line in (one.split(maxsplit=1) for one in FILMED.split(";"))
            )
            for seen in flawless(script(shifted)):
                interpreter.advance(seen.at)
                session.publish(seen)
                interpreter.observe(seen)
            interpreter.advance(start + 23)


def place_of(lines, text):
    return next(place for place, line in enumerate(lines) if text.encode() in line)


def without(lines, *texts):
    places = [place_of(lines, text) for text in texts]
    return [line for place, line in enumerate(lines) if place not in places]


def that_stand(archive):
    games = ((log.number, log.game) for log in archive.rounds)
    return {(n, one.id, one.player, one.cards) for n, game in games for one in game.penalties}


def whole_journals(root):
    """The lines of each, by name."""
    with mock.patch.dict(os.environ, REFEREE_HOME=str(root)):
        type_into(new_session(root / "typed"), TYPED)
        film_into(new_session(root / "camera"))
        plan = replace(practice.plan("catalina"), setup=seating("Pat", 2, 2))
        with closing(Tutor(plan, every_rule=True)) as tutor:
            tutor.open()
            practice.play_rounds(tutor, inferring(tutor, random.Random(0)), 2)
    folders = {"typed": root / "typed", "camera": root / "camera"}
    folders |= {"practice": tutor.stored_session.folder}
    folders |= {name: SAMPLES / name for name in (*SAMPLE_NAMES, "session-3-practice")}
    return {name: lines_of(folder) for name, folder in folders.items()}
