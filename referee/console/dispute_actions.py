"""Players questioning a ruling, and the host's answer."""

from typing import Literal

from referee.console.action import Action, ForPlayers
from referee.console.main_loop import MainLoop
from referee.console.remembered import Text
from referee.engine.setup import player_named
from referee.errors import RefereeError
from referee.game.command_parser import Command
from referee.game.session import DISPUTED, UPHELD, Note


class Settle(ForPlayers):
    action: Literal["settle"]

    def do(self, loop: MainLoop) -> None:
        loop.current_table().game.commands.run_command(Command("settle"))


class Dispute(ForPlayers):
    action: Literal["dispute"]
    player: Text
    ruling: int

    def do(self, loop: MainLoop) -> None:
        table = loop.current_table()
        session, remarks = table.game.session, table.log.current
        player = player_named(self.player, session.evening.everyone)
        if not any(self.ruling in call["rulings"] for call in remarks.calls):
            raise RefereeError("That ruling is from a round that is over.")
        if player not in remarks.disputes.get(self.ruling, []):
            session.publish(Note(session.now, DISPUTED, {"ruling": self.ruling, "player": player}))


class Uphold(Action):
    action: Literal["uphold"]
    ruling: int

    def do(self, loop: MainLoop) -> None:
        table = loop.current_table()
        session, remarks = table.game.session, table.log.current
        if self.ruling in remarks.disputes.keys() - remarks.upheld:
            session.publish(Note(session.now, UPHELD, {"ruling": self.ruling}))
