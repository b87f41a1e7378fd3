"""A learner's moves in a practice game."""

from typing import Annotated, Literal

from pydantic import Field

from referee.console.action import ForPlayers
from referee.console.main_loop import MainLoop
from referee.console.remembered import Text
from referee.domain.cards import parse_card
from referee.errors import RefereeError
from referee.practice.tutor import Move
from referee.runtime.practice_game import PracticeGame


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
