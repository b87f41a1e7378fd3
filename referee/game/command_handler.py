"""The one way in which the table changes the game, and in which it takes a change back."""

from referee.domain import events
from referee.errors import RefereeError
from referee.game.call_commands import CallCommands
from referee.game.commands import Command, Follower
from referee.game.evening_commands import EveningCommands
from referee.game.records import RoundCancelled, Undone
from referee.game.round_commands import RoundCommands
from referee.game.round_log import Decision
from referee.game.wording import describe_move


class CommandHandler:
    def __init__(self, follower: Follower) -> None:
        self._follower, self._session = follower, follower.session

    def run(self, command: Command) -> str:
        """Returns the reply for whoever gave it, if there is one."""
        try:
            with self._session.command():
                return self._carry_out(command)
        except Exception as error:
            if not isinstance(error, RefereeError):  # a refusal comes before any change
                self._follower.round_changed()  # it may have heard half of the command
            raise

    def obey(self, command: Command) -> None:
        """For a spoken command, whose reply or refusal is spoken too."""
        with self._session.step():
            try:
                reply = self.run(command)
            except RefereeError as error:
                reply = error.message
            if reply:
                self._session.say(reply)

    def _carry_out(self, command: Command) -> str:
        if command.name == "undo":
            return self._undo(command)
        method = command.name.replace("-", "_")
        kinds = CallCommands, RoundCommands, EveningCommands
        kind = next(one for one in kinds if hasattr(one, method))
        return getattr(kind(command, self._follower), method)() or ""

    def _undo(self, command: Command) -> str:
        """A typist's moves are their own to take back. A camera's are corrected instead."""
        log = self._session.evening.log
        decision = log.undoable
        seq, move = next(log.moves(), (0, None)) if command.source == "typing" else (0, None)
        if move and not (decision and (seq < decision.seq or move in decision.events)):
            if seq < log.locked_by:
                raise RefereeError(
                    "The rules or players have changed since the latest command, so it cannot be "
                    "undone. Change them back instead."
                )
            words = describe_move(move) or "the end of the round."
            self._session.decide(Undone(self._session.now, "the latest move", seq))
            self._follower.instruct(events.Undo(self._session.now))
            return f"Undone: {words}"
        if not decision:
            raise RefereeError("There is nothing to undo in this round.")
        if command.label not in ("", decision.label):  # another screen has acted meanwhile
            raise RefereeError("Something else has happened since. See what Undo says now.")
        self._reverse(decision)
        return f"I have undone {decision.label}."

    def _reverse(self, decision: Decision) -> None:
        session, now = self._session, self._session.now
        undone, brought = Undone(now, decision.label, decision.seq), decision.events
        if decision.began_the_round:
            session.publish(RoundCancelled(now))
            session.advance(now)
            brought = tuple(event for event in brought if isinstance(event, events.End))
        session.decide(undone)
        if decision.lineup:
            session.change(decision.lineup)
        if decision.was_quiet is not None:
            session.set_modes(quiet=decision.was_quiet)
        elif decision.began_the_round:
            session.hold_fouls_if_quiet()
            self._follower.round_changed()
        if brought:
            self._follower.instruct(*(events.Retract(now, event) for event in reversed(brought)))
