"""Refereeing typed lines, with no devices. Each line is parsed into a `Command`."""

import re
from dataclasses import replace

from referee.domain import events
from referee.domain.events import RULINGS, Event
from referee.domain.words import to_words
from referee.engine.setup import player_named
from referee.errors import RefereeError
from referee.game.call_commands import challenges_a_call
from referee.game.command_handler import CommandHandler
from referee.game.command_parser import WAKE_WORD, CommandParser
from referee.game.commands import Command, Follower
from referee.game.fast_forward import STEP, close_windows
from referee.game.rule_drafts import draft_secret_rule
from referee.game.session import Session
from referee.rules.added import numbered
from referee.runtime.typed_rules import TypedRules
from referee.script import notation
from referee.script.script_file import HEADERS

HELP = """\
Type one event a line: flip 5H, Ann plays 6H, Ann says last card, Ben draws.
Type a card's phrases after it. The next move, or an empty line, ends the time for them.
To look:     status (the top card, turn and counts), scores
To correct:  undo (the latest move or command), overrule (the latest penalty), that was Ann,
             top card is 6H, Ben has 4 cards, it is Ann to play
To call:     Cy says Ben, wrong card; bad call; penalty on Ben for being smug; warm up; pause;
             resume; and all else that you can say to the referee
The evening: new round, add rule …, join Dee, leave Cy, players call, referee calls, recap, quit"""
# The commands that cannot be spoken. Each group is a field of `Command`, but for `called`.
_TYPED_ONLY = {
    "status": r"status|turn|counts|hands",
    "scores": r"scores?",
    "new-round": r"next round",
    "players-call": r"quiet (?:mode )?(?P<on>on|off)",
    "referee-calls": r"(?:the )?referee calls",
    "recap": r"recap",
    "learn-rule": r"learn (?:a )?rule",
    "join": r"join (?P<text>\S+)(?: after (?P<player>\S+))?",
    "leave": r"leave (?P<player>\S+)",
    "rules": r"rules",
    "reveal": r"reveal",
    "guess": r"guess(?: by (?P<player>[^\s:]+))?:? (?P<text>.+)",
    "add-rule": (
        r"add (?P<anyway>anyway )?(?P<called>called )?rule"
        r"(?: by (?P<player>[^\s:]+))?:? (?P<text>.+)"
    ),
    "add-secret-rule": r"add secret rule",
    "cancel-rule": r"cancel rule",
    "drop-rule": r"drop (?P<anyway>anyway )?rule:? (?:(?P<number>[0-9]{1,5})|(?P<text>\S+))",
}


class TypedGame:
    """A line may start with its time, as in a script. Without one, nobody is ever too slow."""

    def __init__(self, session: Session, can_ask: bool = False) -> None:
        """`can_ask` if somebody is there to confirm a change of rules."""
        self._session, self.commands = session, CommandHandler(Follower(session))
        self.rules = TypedRules(session, self.commands, can_ask)
        if RULINGS in session.round.suspended:  # a live game that is resumed by typing
            session.apply(events.Restore(session.now, RULINGS))

    def type(self, line: str) -> str:
        """Returns an answer for the typist, if there is one."""
        with self._session.step():
            try:
                return self._type(line.strip())
            except RefereeError as error:  # the time that has passed for the line stays passed
                refusal = error
        raise refusal

    def _type(self, line: str) -> str:
        session = self._session
        if self.rules.question:
            return self.rules.answer(line)
        if not (session.round.start_is_decided or session.round.over):
            session.apply(events.AnyoneStarts(session.now))
        if not line:
            close_windows(session)
            return ""
        if line.lower() in ("help", "?"):
            return HELP
        if header := re.match(rf"({'|'.join(HEADERS)})\s*:(.*)", line, re.I):
            return self._read_header(header[1].lower(), notation.without_comment(header[2]))
        # A player may be called Guess or Join.
        if not (notation.is_a_players_line(line, self._players) or self._spoken_command_in(line)):
            for name, pattern in _TYPED_ONLY.items():
                if match := re.fullmatch(pattern, " ".join(line.split()), re.I):
                    return self._run(name, match.groupdict(default=""))
        at, line = self._split_off_time(line)
        line = _without_comment(line, is_timed=at is not None)
        command = self._spoken_command_in(line)
        if not command or (at is not None and line.lower() == "undo"):  # that is a script's line
            return self._apply(line, at) if line else ""
        session.advance(at or session.now)
        if command.name == "challenge" and at is None:
            close_windows(session, sparing=lambda duty: duty.penalty is not None)
        if command.name == "undo":
            return self.commands.run(replace(command, source="typing"))
        self.commands.obey(replace(command, source="typing"))
        return ""

    @property
    def _players(self) -> tuple[str, ...]:
        return self._session.round.setup.players

    def _spoken_command_in(self, line: str) -> Command | None:
        """The spoken command that was typed, by itself or as in "Ann says referee overrule"."""
        if notation.kind_of(line) is events.Say:
            line = "".join(line.split(None, 2)[2:])
            if to_words(line)[:1] != (WAKE_WORD,):
                return None
        elif notation.is_a_players_line(line, self._players):
            return None
        return CommandParser(self._session.round.rules_in_force, self._players).command_typed(line)

    def _run(self, name: str, given: dict[str, str]) -> str:
        command = Command(
            name,
            given.get("player"),
            number=int(given["number"]) if given.get("number") else None,
            on=given.get("on", "").lower() != "off",
            text=given.get("text", ""),
            anyway=bool(given.get("anyway")),
            source="typing",
        )
        if name == "add-rule":
            return self.rules.add(command, bool(given["called"]))
        if name == "drop-rule":
            return self.rules.drop(command)
        if name == "add-secret-rule":
            draft = draft_secret_rule(self._session.evening.lineup, self._session.inventor)
            command = replace(command, draft=draft)
        return self.commands.run(command)

    def _read_header(self, key: str, value: str) -> str:
        """The flags set up the game, so a pasted script can only settle who starts."""
        if key != "first" or not self._session.round.anyone_may_start:
            return ""
        turn = events.SetTurn(self._session.now, player_named(value, self._players))
        return self.commands.run(Command("line", event=turn, source="typing"))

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
            event = replace(event, rule=numbered(int(event.rule), session.evening.lineup.credits))
        if isinstance(event, events.Play) and "all" in session.round.suspended:
            event = replace(event, unsure=True)  # nobody would be told to take it back
        if isinstance(event, events.Draw) and session.round.player(event.player).is_called:
            # Its first card is the one for the call, even on their turn.
            self.commands.run(
                Command("line", event=events.Collect(event.at, event.player), source="typing")
            )
            if not (event := replace(event, count=event.count - 1)).count:
                return ""
        reply = self.commands.run(Command("line", event=event, source="typing"))
        if isinstance(event, events.Say) and challenges_a_call(event.text, session.evening.log):
            if at is None:
                close_windows(session, sparing=lambda duty: duty.penalty is not None)
            self.commands.obey(Command("challenge", source="typing"))
        if isinstance(event, events.Leaves):
            return f"{event.player} sits out this round. For the evening: leave {event.player}"
        return reply

    def _is_a_move(self, event: Event) -> bool:
        if isinstance(event, events.Draw):
            seat = self._session.round.player(event.player)
            return not (seat.hand.owed or seat.is_called)
        return isinstance(event, events.Play | events.End)


def _without_comment(line: str, is_timed: bool) -> str:
    """Speech keeps its #. A timed line may be a script's, so there a lone # starts a comment."""
    if notation.kind_of(line) is not events.Say or line.startswith("#"):
        return notation.without_comment(line)
    return re.split(r"\s#(?:\s|$)", line)[0].replace("\\#", "#") if is_timed else line
