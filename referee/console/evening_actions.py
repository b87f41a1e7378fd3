"""What the host may ask of the evening as a whole, and once it is over."""

from typing import Any, Literal

from referee.console import past_evenings
from referee.console.action import Action
from referee.console.main_loop import MainLoop
from referee.console.remembered import Names, Text
from referee.engine.new_names import as_one_word, check_new_names
from referee.errors import RefereeError
from referee.game.evening_commands import EveningCommands
from referee.transcript.journal import delete_session


class NextRound(Action):
    action: Literal["next round"]
    after: int  # the round that the page showed, so that a repeated request skips none

    def do(self, loop: MainLoop) -> None:
        table = loop.current_table()
        if table.game.session.evening.number == self.after:
            if not table.game.session.round.over:
                raise RefereeError("This round is still being played. End it first.")
            with table.undo_stack.deciding(f"starting round {self.after + 1}"):
                table.game.pipeline.next_round()


class Seat(Action):
    """The players of the next round, clockwise."""

    action: Literal["seat"]
    players: Names

    def do(self, loop: MainLoop) -> None:
        table, players = loop.current_table(), tuple(map(as_one_word, self.players))
        session = table.game.session
        check_new_names(players, session.evening.ruleset)
        with table.undo_stack.deciding("the change of seats"):
            session.evening.seat(players)
            session.evening_changed()


class Leave(Action):
    action: Literal["leave"]
    player: Text

    def do(self, loop: MainLoop) -> str:
        table = loop.current_table()
        with table.undo_stack.deciding(f"{self.player}'s leaving"):
            return EveningCommands(table.game.session, table.game.pipeline.next_round).leave(
                self.player
            )


class Quiet(Action):
    action: Literal["quiet"]
    on: bool

    def do(self, loop: MainLoop) -> None:
        loop.current_table().game.pipeline.set_quiet(self.on)


class Line(Action):
    """Anything that could be typed at the keyboard. It is for programs: the page sends none."""

    action: Literal["line"]
    line: Text

    def do(self, loop: MainLoop) -> str:
        return loop.current_table().game.commands.do(self.line)


class Stop(Action):
    action: Literal["stop"]

    def do(self, loop: MainLoop) -> None:
        activity = loop.activity
        loop.close()
        if activity and not loop.result and (mishaps := activity.stored_session.mishaps):
            raise RefereeError(" ".join(mishaps))  # a practice has no result that could show them


class ReadResult(Action):
    action: Literal["result"]
    evening: Text

    def do(self, loop: MainLoop) -> dict[str, Any]:
        loop.check_idle()
        return past_evenings.read_result(loop.folder_of(self.evening)).view


class Delete(Action):
    action: Literal["delete"]
    evening: Text

    def do(self, loop: MainLoop) -> str:
        folder = loop.folder_of(self.evening)
        delete_session(folder)
        if loop.result and loop.result.folder == folder:
            loop.result = None
        return "The transcript is deleted."
