"""What the page may ask for during a game, and the list of every action."""

from typing import Annotated, Literal

from pydantic import Field

from referee.console.action import Action, ForPlayers, Text
from referee.console.main_loop import MainLoop
from referee.console.setup_actions import Choices, RemoveRule, Saved, ShowCamera, Start
from referee.domain.cards import parse_card
from referee.errors import RefereeError
from referee.game.command_parser import Command
from referee.game.rule_commands import RuleCommands
from referee.practice.tutor import Move
from referee.rules.sentences import NotUnderstoodError
from referee.runtime.live_game import LiveGame
from referee.runtime.practice_game import PracticeGame


class Stop(Action):
    action: Literal["stop"]

    def do(self, loop: MainLoop) -> None:
        loop.close()


class Line(Action):
    """Anything that could be typed at `referee play --keyboard`."""

    action: Literal["line"]
    line: Text

    def do(self, loop: MainLoop) -> str:
        return loop.current_game().commands.do(self.line)


class Quiet(Action):
    action: Literal["quiet"]
    on: bool

    def do(self, loop: MainLoop) -> None:
        if isinstance(activity := loop.current_game(), LiveGame):
            activity.pipeline.set_quiet(self.on)


class Settle(ForPlayers):
    action: Literal["settle"]

    def do(self, loop: MainLoop) -> None:
        loop.current_game().commands.run_command(Command("settle"))


class Guess(ForPlayers):
    action: Literal["guess"]
    sentence: Text

    def do(self, loop: MainLoop) -> str:
        return RuleCommands(loop.current_game().session).guess(_typed(self.sentence))


class AddRule(ForPlayers):
    action: Literal["add rule"]
    sentence: Text
    called: bool = False

    def do(self, loop: MainLoop) -> dict[str, str]:
        return _add_rule(loop, self.sentence, self.called, anyway=False)


class AddRuleAnyway(Action):
    action: Literal["add rule anyway"]
    sentence: Text
    called: bool = False

    def do(self, loop: MainLoop) -> dict[str, str]:
        return _add_rule(loop, self.sentence, self.called, anyway=True)


class CancelRule(ForPlayers):
    action: Literal["cancel rule"]

    def do(self, loop: MainLoop) -> str:
        return RuleCommands(loop.current_game().session).cancel()


class PracticeMove(ForPlayers):
    action: Literal["move", "again"]
    card: Text = ""
    draw: bool = False
    words: Text = ""
    knocks: Annotated[int, Field(ge=0, le=20)] = 0
    slap: bool = False
    new_secret: bool = False

    def do(self, loop: MainLoop) -> None:
        if not isinstance(practice_game := loop.current_game(), PracticeGame):
            raise RefereeError("This is a real game. Play your card on the table.")
        if self.action == "again":
            practice_game.next_round(self.new_secret)
        else:
            card = parse_card(self.card) if self.card else None
            practice_game.act(Move(card, self.draw, self.words, self.knocks, self.slap))


AnyAction = Annotated[
    Choices
    | Saved
    | RemoveRule
    | ShowCamera
    | Start
    | Stop
    | Line
    | Quiet
    | Settle
    | Guess
    | AddRule
    | AddRuleAnyway
    | CancelRule
    | PracticeMove,
    Field(discriminator="action"),
]


def _add_rule(loop: MainLoop, sentence: str, called: bool, anyway: bool) -> dict[str, str]:
    rules = RuleCommands(loop.current_game().session)
    try:
        return {"read_back": rules.add(_typed(sentence), called=called, anyway=anyway)}
    except NotUnderstoodError as error:
        return {"refused": str(error)}


def _typed(sentence: str) -> str:
    if not sentence.strip():
        raise RefereeError("Type the rule as a sentence, such as: eights skip")
    return sentence.strip()
