"""What a learner does in a practice."""

from dataclasses import asdict
from typing import Annotated, Literal

from pydantic import Field

from referee.console.action import ForPlayers, Slow
from referee.console.main_loop import MainLoop
from referee.console.remembered import Text
from referee.domain.cards import parse_card
from referee.practice.practice_round import Move
from referee.rules.schema import Rule
from referee.runtime.practice_game import PracticeGame


class PracticeMove(ForPlayers):
    """Answers with why the move was ignored, if it was."""

    action: Literal["move"]
    card: Text = ""
    draw: bool = False
    words: Text = ""
    knocks: Annotated[int, Field(ge=0, le=20)] = 0
    slap: bool = False

    def do(self, loop: MainLoop) -> str | None:
        card = parse_card(self.card) if self.card else None
        return loop.current_practice().tap(
            Move(card, self.draw, self.words, self.knocks, self.slap)
        )


class Watch(ForPlayers):
    """The page says so twice a second, and at each key. One may arrive after the end."""

    action: Literal["watch"]
    typing: bool = False
    speaks: bool = False

    def do(self, loop: MainLoop) -> None:
        if isinstance(practice_game := loop.activity, PracticeGame):
            practice_game.watch(self.speaks)
            if self.typing:
                practice_game.wait_for_typing()


class AnotherRound(ForPlayers):
    action: Literal["again"]
    new_secret: bool = False

    def do(self, loop: MainLoop) -> Slow | None:
        tutor = loop.current_practice().tutor

        def deal(secret: Rule | None) -> None:
            # Otherwise it is a second tap, or the practice has ended while the rule was invented.
            if tutor.round.is_over and loop.current_practice().tutor is tutor:
                tutor.next_round(secret)

        if self.new_secret and tutor.round.is_over:
            return Slow(tutor.inventing(), lambda named: deal(named[1]))
        deal(None)
        return None


class PracticeGuess(ForPlayers):
    action: Literal["practice guess"]
    sentence: Text

    def do(self, loop: MainLoop) -> Slow:
        tutor = loop.current_practice().tutor
        return Slow(tutor.judging(self.sentence), lambda guess: asdict(tutor.note_down(guess)))


class GiveUp(ForPlayers):
    action: Literal["give up secrets"]

    def do(self, loop: MainLoop) -> list[str]:
        return loop.current_practice().tutor.give_up_secrets()
