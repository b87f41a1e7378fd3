"""The page's taps on a game at a table, each of which is parsed into a `Command`."""

from typing import Annotated, Literal

from pydantic import Field

from referee.console.action import Action, ForPlayers
from referee.console.main_loop import MainLoop
from referee.console.remembered import Names, Text
from referee.domain.cards import parse_card
from referee.game.commands import Command

# Where a command is not simply called what the page calls it.
_COMMANDS = {
    "top": "top-card",
    "penalise": "penalty",
    "next round": "new-round",
    "quiet": "players-call",
}


class Tap(Action):
    action: str
    player: Text = ""
    card: Text = ""
    rule: Text = ""
    caller: Text = ""
    text: Text = ""
    by: Literal[-1, 0, 1] = 0
    on: bool = True
    rulings: Annotated[tuple[int, ...], Field(max_length=100)] = ()
    move: int | None = None
    number: Annotated[int, Field(ge=0, le=999)] | None = None
    label: Text = ""  # as the undo button showed it
    players: Names = ()

    def do(self, loop: MainLoop) -> str:
        action = self.action
        name = _COMMANDS.get(action, action.replace(" ", "-"))
        command = Command(
            "resume" if action == "pause" and not self.on else name,
            **self.model_dump(exclude={"action", "card"}),
            card=parse_card(self.card) if self.card else None,
            anyway=True,  # the host may change the rules whatever the custom
            source="tap",
        )
        return loop.current_table().commands.run(command)


class HostsTap(Tap):
    action: Literal[
        "overrule", "confirm", "penalise", "uphold", "correct", "missed", "same seats", "top",
        "count", "turn", "direction", "pause", "wins", "play on", "end round", "next round",
        "seat", "leave", "drop rule", "reveal", "quiet", "undo", "grant dispute",
    ]  # fmt: skip


class PlayersTap(Tap, ForPlayers):
    action: Literal["settle", "call", "challenge", "learn rule"]

    @property
    def name_field(self) -> str:
        return "caller" if self.action == "call" else "player"


class Dispute(ForPlayers):
    action: Literal["dispute"]
    player: Text = ""
    rulings: tuple[int]  # as a phone is told it: 1 for the round's first penalty

    def do(self, loop: MainLoop) -> str:
        table = loop.current_table()
        announced = dict(enumerate(table.session.evening.log.announced, 1))
        ruling = announced.get(self.rulings[0], 0)
        return table.commands.run(Command("dispute", self.player, rulings=(ruling,), source="tap"))
