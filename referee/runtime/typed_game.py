"""Refereeing typed lines, with no devices."""

import re

from referee.domain import events
from referee.domain.events import RULINGS, Event
from referee.errors import RefereeError
from referee.game.command_handler import CommandHandler
from referee.game.command_parser import Command
from referee.game.fast_forward import STEP, close_windows
from referee.game.session import Session
from referee.script.notation import parse_event, parse_seconds
from referee.script.script_file import HEADERS

HELP = (
    "Type one event a line: 'flip 5H', 'Ann plays 6H', 'Ann says last card', 'Ben draws'. Type a "
    "card's phrases after it; the next move, or an empty line, closes their window. "
    "Also: overrule, take-back, new round, add rule …, join Dee, leave Cy, scores, quit."
)
_RULING_REQUESTS = events.Withdraw | events.Overrule | events.Call | events.Confirm | events.Assign


class TypedGame:
    """A line may start with its time, as in a script. Without one, nobody is ever too slow."""

    def __init__(self, session: Session) -> None:
        self._session, self._commands = session, CommandHandler(session)
        if RULINGS in session.round.suspended:  # a live game that is resumed by typing
            session.apply(events.Restore(session.now, RULINGS))

    def type(self, line: str) -> str:
        """Returns an answer for the typist, if there is one."""
        session = self._session
        if not line.strip():
            close_windows(session)
            return ""
        if line.strip().lower() in ("help", "?"):
            return HELP
        if line.strip().lower() in ("overrule", "undo"):
            self._commands.run_command(Command("overrule"))
            return ""
        if (answer := self._commands.run_evening_command(line)) is not None:
            return answer
        line = line.partition("#")[0].strip()
        if not line or re.match(rf"({'|'.join(HEADERS)})\s*:", line, re.I):
            return ""  # a pasted script's headers are ignored: the flags set up the game
        time, *rest = line.split(None, 1)
        players = session.round.setup.players
        if rest and re.fullmatch(r"[0-9][0-9.,]*s?", time):
            event = parse_event(parse_seconds(time), rest[0], players)
            if event.at < session.now - 0.001:
                raise RefereeError(f"It is already {session.now:g} s. Give a later time, or none.")
        else:
            if self._is_a_move(parse_event(0, line, players)):
                close_windows(session)
            event = parse_event(round(session.now + STEP, 6), line, players)
        if isinstance(event, events.Play) and not session.round.started:
            raise RefereeError("No card has been turned up. Start with a line like: flip 5H")
        asks_for_a_ruling = isinstance(event, _RULING_REQUESTS)
        return "" if session.apply(event) or not asks_for_a_ruling else "That changed nothing."

    def _is_a_move(self, event: Event) -> bool:
        if isinstance(event, events.Draw):
            return not self._session.round.player(event.player).hand.owed
        return isinstance(event, events.Play | events.End)
