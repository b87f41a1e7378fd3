"""What a player may find out about the secret rules: their own, and another's by guessing."""

from dataclasses import asdict
from functools import partial
from typing import Annotated, Any, Literal

from pydantic import Field

from referee.console.action import ForPlayers, Slow
from referee.console.main_loop import MainLoop
from referee.console.remembered import Text
from referee.game.commands import Command
from referee.game.guessing import check_may_guess, judge_guess, rules_to_guess
from referee.game.own_rules import caught_by, rules_by
from referee.rules.explaining import explain
from referee.rules.guesses import Judgement


class Guess(ForPlayers):
    action: Literal["guess"]
    player: Text = ""
    sentence: Text

    def do(self, loop: MainLoop) -> Slow:
        table = loop.current_table()
        check_may_guess(table.session.evening, self.player)

        def finish(judgement: Judgement) -> str:
            command = Command("guess", self.player, judgement=judgement, source="tap")
            return table.commands.run(command)

        rulesets = rules_to_guess(table.session.evening)
        return Slow(partial(judge_guess, self.sentence, rulesets), finish)


class OwnRules(ForPlayers):
    """Anybody could ask at the host's screen, so then the table is told."""

    action: Literal["own rules"]
    player: Text = ""

    def do(self, loop: MainLoop) -> list[dict[str, Any]]:
        table = loop.current_table()
        if self.phone is None:
            table.commands.run(Command("show-own-rules", self.player, source="tap"))
        evening = table.session.evening
        rules, catches = evening.lineup.ruleset.rules, list(caught_by(evening, self.player))
        return [
            {
                "number": credit.number,
                "words": explain(rules[name]),
                # Whether it has kept its group depends on the other rules.
                "rule": rules[name].model_copy(update={"group": ""}).as_data(),
                "caught": [asdict(one) for one in catches if one.number == credit.number],
            }
            for name, credit in rules_by(evening, self.player).items()
        ]


class DropOwnRule(ForPlayers):
    action: Literal["drop own rule"]
    player: Text = ""
    number: Annotated[int, Field(ge=0)]

    def do(self, loop: MainLoop) -> str:
        command = Command("drop-own-rule", self.player, number=self.number, source="tap")
        return loop.current_table().commands.run(command)
