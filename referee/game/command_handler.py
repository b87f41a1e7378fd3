"""Carries out what the table tells the referee, by voice, keyboard or console."""

import math
from collections.abc import Callable

from referee.domain import events
from referee.domain.events import NOBODY, Event
from referee.domain.rulings import Penalty
from referee.domain.words import plural, to_words
from referee.game.announcements import culprit, reason_for
from referee.game.command_parser import WAKE_WORD, Command, CommandParser
from referee.game.evening_commands import EveningCommands
from referee.game.session import Session
from referee.game.status import status, whose_turn
from referee.script.notation import is_a_players_line, kind_of, parse_event

RECENTLY = 30.0  # seconds within which "that" means a ruling
WhichPlay = Callable[[list[events.Play]], events.Play | None]
_STATUS_WORDS = ("status", "turn", "counts", "hands")


class CommandHandler:
    def __init__(self, session: Session, instruct: Callable[[Event], object] | None = None) -> None:
        """`instruct` replaces `session.apply`, for an interpreter that must see each event too."""
        self.session = session
        self.next_round: Callable[[], None] = session.next_round
        self.meant_by_it: WhichPlay = lambda so_far: so_far[-1]
        self._instruct = instruct or session.apply

    def do(self, line: str) -> str:
        """Runs a typed line, either a command or an event. Returns the reply, if any."""
        if command := self.spoken_command_in(line):
            self.run_command(command)
            return ""
        if (answer := self.run_evening_command(line)) is not None:
            return answer
        self._instruct(parse_event(self.session.now, line, self.session.round.setup.players))
        return ""

    def spoken_command_in(self, line: str) -> Command | None:
        """The spoken command that was typed, by itself or as in "Ann says referee overrule"."""
        game = self.session.round
        if kind_of(line) is events.Say:
            line = "".join(line.split(None, 2)[2:])
            if to_words(line)[:1] != (WAKE_WORD,):
                return None
        elif is_a_players_line(line, game.setup.players):
            return None
        return CommandParser(game.ruleset, game.setup.players).command_typed(line)

    def run_evening_command(self, line: str) -> str | None:
        """Runs a command that can only be typed, and returns its reply. None if it is not one."""
        # A player may be called Guess or Join.
        if is_a_players_line(line, self.session.round.setup.players) or self.spoken_command_in(
            line
        ):
            return None
        if line.strip().lower() in _STATUS_WORDS:
            return status(self.session)
        return EveningCommands(self.session, self.next_round).answer(line)

    def run_command(self, command: Command, said_at: float = math.inf) -> None:
        """Runs a spoken command. Each is confirmed aloud, if only by the ruling that it brings.

        Play goes on while it is said, and "that" or "it" means what came before `said_at`.
        """
        session, game = self.session, self.session.round
        now, player = session.now, command.player or NOBODY
        match command.name:
            case "overrule" | "stop-calling":
                self._overrule(and_stop=command.name == "stop-calling")
            case "penalty" if command.rule:
                self._call(player, command.rule)
            case "penalty":
                self._instruct(events.Penalise(now, player))
            case "that-was":
                self._that_was(player, said_at)
            case "played-it":
                self._played_it(player, said_at)
            case "same-seats":
                self._say_and_apply(events.CorrectSeats(now, 0, since=now), "Same seats.")
            case "confirm" if suspected := self._latest_suspicion():
                self._instruct(events.Confirm(now, suspected.id, suspected.player))
            case "confirm" | "settle":
                self._settle()
            case "whose-turn":
                session.say(whose_turn(session))
            case "turn":
                self._say_and_apply(events.SetTurn(now, player), f"{player} to play.")
            case "top-card" if card := command.card:
                kind = events.CorrectCard if game.started else events.Flip
                self._say_and_apply(kind(now, card), f"The top card is the {card.spoken}.")
            case "count" if command.number == 0 and not game.plays:  # it is about the last round
                session.say("Nobody has played yet in this round.")
            case "count" if command.number is not None:
                words = f"{player} has {plural(command.number, 'card')}."
                self._say_and_apply(events.SetCount(now, player, command.number), words)
                if not command.number and player in game.still_in and player not in game.winners:
                    self._instruct(events.Wins(now, player))
            case "warm-up":
                self._say_and_apply(
                    events.WarmUp(now), "Warming up. Fouls cost nothing this round."
                )
            case "say-again" if session.last_announcement:
                session.say(*session.last_announcement.parts)
            case "say-again":
                session.say("I have called nothing yet.")
            case "pause" | "resume" if game.paused == (command.name == "pause"):
                session.say("Play is paused." if game.paused else "Play on.")
            case "pause":
                self._instruct(events.Pause(now))
            case "resume":
                self._instruct(events.Resume(now))
            case "new-round":
                self.next_round()

    def _call(self, player: str, rule: str) -> None:
        """Nobody knows who spoke, so the dealer is taken to be the caller."""
        game = self.session.round
        caller = game.dealer if player != game.dealer else game.player(player).next_player
        given = len(game.penalties)
        self._instruct(events.Call(game.now, caller, player, rule))
        if len(game.penalties) == given:
            self.session.say("That cannot be called now.")

    def _say_and_apply(self, event: Event, words: str) -> None:
        self.session.say(words)
        self._instruct(event)

    def _overrule(self, and_stop: bool) -> None:
        session = self.session
        if not (latest := max(session.round.penalties[::-1], key=lambda p: p.at, default=None)):
            session.say("There is no penalty to withdraw.")
            return
        # What was announced as one ruling is withdrawn as one.
        penalties = session.round.penalties
        together = [p for p in penalties if (p.at, p.player) == (latest.at, latest.player)]
        for penalty in together:
            self._instruct(events.Withdraw(session.now, penalty.id))
        if and_stop and latest.rule:
            stop = events.StopCalling(session.now, latest.rule)
            self._say_and_apply(stop, "I will not call that again tonight.")

    def _that_was(self, player: str, said_at: float) -> None:
        """Assigns a recent penalty or suspicion, or else corrects the last move."""
        session, game = self.session, self.session.round
        # The next player has often played before the table has thought who it was.
        last_but_one = [play.at for play in self._plays_before(said_at)][-2:-1]
        since = max([session.now - RECENTLY, *last_but_one])
        unassigned = [p for p in game.penalties if p.player == NOBODY and p.at >= since]
        suspected = self._latest_suspicion()
        if unassigned:
            self._instruct(events.Confirm(session.now, unassigned[-1].id, player))
        elif suspected and suspected.player == NOBODY and suspected.since > game.moved_at:
            self._instruct(events.Confirm(session.now, suspected.id, player))
        else:
            moves = [past.at for past in game.history if isinstance(past, events.CardMove)]
            before = [at for at in moves if at <= said_at]
            move_at = before[-1] if before and before != moves else None
            correction = events.CorrectPlayer(session.now, player, move_at)
            self._say_and_apply(correction, f"That was {player}.")

    def _played_it(self, player: str, said_at: float) -> None:
        if not (plays := self._plays_before(said_at)):
            self.session.say("Nobody has played yet.")
        elif play := self.meant_by_it(plays):
            correction = events.CorrectPlayer(self.session.now, player, play.at)
            self._say_and_apply(correction, f"So that was {player}.")

    def _plays_before(self, moment: float) -> list[events.Play]:
        history = self.session.round.history
        return [past for past in history if isinstance(past, events.Play) and past.at <= moment]

    def _latest_suspicion(self) -> Penalty | None:
        pending = self.session.round.confirmable
        return pending[-1] if pending and self.session.now - pending[-1].at < RECENTLY else None

    def _settle(self) -> None:
        """Answers with the latest penalty or suspicion."""
        session, game = self.session, self.session.round
        recent = [p for p in (*game.open_suspicions, *game.penalties) if game.now - p.at < RECENTLY]
        if not (foul := max(recent[::-1], key=lambda p: p.at, default=None)):
            session.say("I noticed no foul.")
            return
        verdict = "Yes." if foul in game.penalties else "It looked like this to me."
        reason = reason_for(foul, game.ruleset.customs, session.learners)
        session.say(verdict, f"{culprit(foul)}:", f"{reason}.")
