"""A phone takes a name or gives it up, and the host says whose phone is whose."""

from typing import Literal

from referee.console.action import Action, ForPlayers
from referee.console.main_loop import MainLoop
from referee.console.remembered import Text
from referee.engine.setup import player_named
from referee.errors import RefereeError


class ClaimName(ForPlayers):
    action: Literal["claim name"]
    name: Text

    def do(self, loop: MainLoop) -> None:
        if not self.phone:
            raise RefereeError("Only the players' view can take a name. Open it, or reload it.")
        table = loop.table
        loop.phones.claim(self.phone, player_named(self.name, table.names), table)


class GiveUpName(ForPlayers):
    action: Literal["give up name"]

    def do(self, loop: MainLoop) -> None:
        loop.phones.give_up(self.phone or "")


class AnswerPhone(Action):
    action: Literal["admit phone", "turn phone away"]
    name: Text
    code: int

    def do(self, loop: MainLoop) -> None:
        if self.action == "admit phone":
            loop.phones.admit(self.code, self.name, loop.table)
        else:
            loop.phones.turn_away(self.code)


class FreeName(Action):
    action: Literal["free name"]
    name: Text

    def do(self, loop: MainLoop) -> str:
        loop.phones.free(self.name)
        return f"No phone has the name {self.name} now."
