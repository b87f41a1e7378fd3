"""What a player may find out about the secret rules."""

from functools import partial
from typing import Literal

from referee.console.action import ForPlayers, Slow
from referee.console.main_loop import MainLoop
from referee.console.remembered import Text
from referee.game.guessing import judge_guess


class Guess(ForPlayers):
    action: Literal["guess"]
    sentence: Text

    def do(self, loop: MainLoop) -> Slow:
        ruleset = loop.current_table().session.round.ruleset
        return Slow(partial(judge_guess, self.sentence, ruleset), str)
