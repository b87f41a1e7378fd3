"""What a player may find out about the secret rules: their own, and another's by guessing."""

from functools import partial
from typing import Annotated, Any, Literal

from pydantic import Field

from referee.console.action import ForPlayers, Slow
from referee.console.main_loop import MainLoop
from referee.console.remembered import Text
from referee.game.commands import Command
from referee.game.guessing import judge_guess
from referee.game.own_rules import rules_by
from referee.rules.explaining import explain


class Guess(ForPlayers):
    action: Literal["guess"]
    sentence: Text

    def do(self, loop: MainLoop) -> Slow:
        ruleset = loop.current_table().session.round.ruleset
        return Slow(partial(judge_guess, self.sentence, ruleset), str)


class OwnRules(ForPlayers):
    """Anybody could ask at the host's screen, so then the table is told."""

    action: Literal["own rules"]
    player: Text = ""

    def do(self, loop: MainLoop) -> list[dict[str, Any]]:
        table = loop.current_table()
        if self.phone is None:
            table.commands.run(Command("show-own-rules", self.player, source="tap"))
        evening = table.session.evening
        rules = evening.lineup.ruleset.rules
        return [
            {"number": credit.number, "words": explain(rules[name]), "rule": rules[name].as_data()}
            for name, credit in rules_by(evening, self.player).items()
        ]


class DropOwnRule(ForPlayers):
    action: Literal["drop own rule"]
    player: Text = ""
    number: Annotated[int, Field(ge=0)]

    def do(self, loop: MainLoop) -> str:
        command = Command("drop-own-rule", self.player, number=self.number, source="tap")
        return loop.current_table().commands.run(command)
