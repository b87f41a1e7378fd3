"""Referees the start of the demo, which builds all that a game builds but the devices."""

from contextlib import closing
from dataclasses import replace
from pathlib import Path

from referee.demo import SCRIPT, demo_options, demo_plan
from referee.devices.awake import staying_awake
from referee.errors import RefereeError
from referee.runtime.live_game import LiveGame
from referee.script import read_script
from referee.transcript.stored_session import StoredSession

CALLS_WITHIN = 5.0  # seconds after the foul


def rehearse(folder: Path, speech_model: Path | None) -> str:
    """Raises unless the demo's first foul is called, and the session is stored whole."""
    foul = read_script(SCRIPT).judge().penalties[0]
    options = replace(demo_options(mute=True, speech_model=speech_model), record=True)
    with staying_awake():
        stored_session = StoredSession.new(demo_plan(folder))
        session = stored_session.session
        with closing(LiveGame(stored_session, options, [])) as game:
            while not session.round.penalties and session.now < foul.at + CALLS_WITHIN:
                if not game.step():
                    break
    if stored_session.mishaps:
        raise RefereeError(stored_session.mishaps[0])
    if [(one.player, one.rule) for one in session.round.penalties] != [(foul.player, foul.rule)]:
        raise RefereeError("It missed the demo's first foul. Install referee again.")
    return "it called the demo's first foul, and stored the session"
