"""Refereeing typed lines, with no devices."""

import re
from dataclasses import replace

from referee.domain import events
from referee.domain.events import RULINGS, Event
from referee.engine.setup import player_named
from referee.errors import RefereeError
from referee.game.command_handler import CommandHandler
from referee.game.fast_forward import STEP, close_windows
from referee.game.session import Session
from referee.rules.added import numbered
from referee.script import notation
from referee.script.script_file import HEADERS
from referee.transcript.wording import describe_move

HELP = """\
Type one event a line: flip 5H, Ann plays 6H, Ann says last card, Ben draws.
Type a card's phrases after it. The next move, or an empty line, ends the time for them.
To look:     status (the top card, turn and counts), scores
To correct:  undo (the latest move), overrule (the latest penalty), that was Ann,
             top card is 6H, Ben has 4 cards, it is Ann to play
To call:     penalty on Ben, warm up, pause, resume, and all else that you can say to the referee
The evening: new round, add rule …, join Dee, leave Cy, quit"""
NOT_CALLING = (
    "I call no fouls until the next round. To have them called sooner, type 'status', "
    "correct what is wrong, and type 'restore all'."
)
_RULING_REQUESTS = events.Withdraw | events.Overrule | events.Call | events.Confirm | events.Assign
_MOVES = events.Play | events.Draw | events.CannotDraw


class TypedGame:
    """A line may start with its time, as in a script. Without one, nobody is ever too slow."""

    def __init__(self, session: Session) -> None:
        self._session, self._commands = session, CommandHandler(session)
        if RULINGS in session.round.suspended:  # a live game that is resumed by typing
            session.apply(events.Restore(session.now, RULINGS))
        # The journal was damaged or the game was quiet, so the round may stand otherwise.
        self._unsure_of = session.round if "all" in session.round.suspended else None
        if self._unsure_of:
            session.notify(NOT_CALLING)

    def type(self, line: str) -> str:
        """Returns an answer for the typist, if there is one."""
        session, line = self._session, line.strip()
        if not (session.round.start_is_decided or session.round.over):
            session.apply(events.AnyoneStarts(session.now))
        if not line:
            close_windows(session)
            return ""
        if line.lower() in ("help", "?"):
            return HELP
        if header := re.match(rf"({'|'.join(HEADERS)})\s*:(.*)", line, re.I):
            self._read_header(header[1].lower(), notation.without_comment(header[2]))
            return ""
        if (answer := self._commands.run_evening_command(line)) is not None:
            return answer
        at, line = self._split_off_time(line)
        line = _without_comment(line, is_timed=at is not None)
        if command := self._commands.spoken_command_in(line):
            session.advance(at or session.now)
            self._commands.run_command(command)
            return ""
        return self._apply(line, at) if line else ""

    @property
    def _players(self) -> tuple[str, ...]:
        return self._session.round.setup.players

    def _read_header(self, key: str, value: str) -> None:
        """The flags set up the game, so a pasted script can only settle who starts."""
        session = self._session
        if key == "first" and session.round.anyone_may_start:
            session.apply(events.SetTurn(session.now, player_named(value, self._players)))

    def _split_off_time(self, line: str) -> tuple[float | None, str]:
        match = re.fullmatch(r"([0-9][0-9.,]*s?)\s+(.+)", line)
        if not match or notation.is_a_players_line(line, self._players):
            return None, line
        time, rest = match.groups()
        if notation.starts_with_a_player(time, self._players) and not notation.kind_of(rest):
            return None, line  # as in "1 has four cards"
        at, now = notation.parse_seconds(time), self._session.now
        if at < now - 0.001:
            raise RefereeError(f"It is already {now:g} s. Give a later time, or none.")
        return at, rest

    def _apply(self, line: str, at: float | None) -> str:
        session = self._session
        try:
            event = notation.parse_event(at or 0, line, self._players)
        except RefereeError as error:
            more = "" if notation.kind_of(line) else " Type 'help' for the commands."
            raise RefereeError(f"{error}{more}") from None
        if at is None:
            if self._is_a_move(event):
                close_windows(session)
            event = replace(event, at=round(session.now + STEP, 6))
        if isinstance(event, events.Call) and event.rule.isdecimal() and len(event.rule) < 6:
            event = replace(event, rule=numbered(int(event.rule), session.evening.credits))
        if isinstance(event, events.Undo):
            return self._undo(event)
        if isinstance(event, _MOVES | events.Leaves):
            self._check_is_playing(event.player)
        if isinstance(event, events.Play) and not session.round.started:
            raise RefereeError("No card has been turned up. Start with a line like: flip 5H")
        is_unsure = session.round is self._unsure_of and "all" in session.round.suspended
        if isinstance(event, events.Play) and is_unsure:
            event = replace(event, unsure=True)
        new_rulings = session.apply(event)
        if isinstance(event, events.Leaves):
            return f"{event.player} sits out this round. For the evening: leave {event.player}"
        asks_for_a_ruling = isinstance(event, _RULING_REQUESTS)
        return "" if new_rulings or not asks_for_a_ruling else "That changed nothing."

    def _undo(self, undo: events.Undo) -> str:
        if not (move := self._session.round.latest_move):
            raise RefereeError("There is no move to undo in this round.")
        self._session.apply(undo)
        return f"Undone: {describe_move(move) or 'the end of the round.'}"

    def _check_is_playing(self, player: str) -> None:
        game = self._session.round
        if game.over:
            raise RefereeError("The round is over. Type 'new round', or 'undo' the latest move.")
        if player not in game.still_in:
            raise RefereeError(f"{player} is out of this round. Type 'status' to see who is in.")

    def _is_a_move(self, event: Event) -> bool:
        if isinstance(event, events.Draw):
            return not self._session.round.player(event.player).hand.owed
        return isinstance(event, events.Play | events.End)


def _without_comment(line: str, is_timed: bool) -> str:
    """Speech keeps its #. A timed line may be a script's, so there a lone # starts a comment."""
    if notation.kind_of(line) is not events.Say or line.startswith("#"):
        return notation.without_comment(line)
    return re.split(r"\s#(?:\s|$)", line)[0].replace("\\#", "#") if is_timed else line
