"""The host's taps on a round. Each is one decision, and can be undone."""

from abc import abstractmethod
from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import Field

from referee.console.action import Action
from referee.console.main_loop import MainLoop, Table
from referee.console.remembered import Text
from referee.domain import events
from referee.domain.cards import parse_card
from referee.domain.events import Event
from referee.engine.corrections import latest_move
from referee.engine.round import Round
from referee.engine.setup import player_named
from referee.errors import RefereeError
from referee.game.command_parser import Command
from referee.transcript.wording import timestamp

Name = Annotated[Text, Field(min_length=1)]
Rulings = Annotated[list[int], Field(min_length=1, max_length=100)]


class Tap(Action):
    """A tap that comes to one or more events."""

    player: Text = ""

    @abstractmethod
    def label(self, game: Round) -> str:
        """What the undo button calls it."""

    @abstractmethod
    def events(self, game: Round) -> Iterator[Event]:
        """Each is applied before the next is asked for."""

    def do(self, loop: MainLoop) -> None:
        table = loop.current_table()
        session = table.game.session
        self.player = self.player and player_named(self.player, session.round.setup.players)
        with table.undo_stack.deciding(self.label(session.round)):
            for event in self.events(session.round):
                self.apply(table, event)

    def apply(self, table: Table, event: Event) -> None:
        table.game.session.instruct(event)


class InPlay(Tap):
    def do(self, loop: MainLoop) -> None:
        _check_in_play(loop.current_table(), self.player)
        super().do(loop)


class Overrule(Tap):
    action: Literal["overrule"]
    rulings: Rulings

    def label(self, game: Round) -> str:
        return "the overrule"

    def events(self, game: Round) -> Iterator[Event]:
        standing = {penalty.id for penalty in game.penalties}
        return (events.Withdraw(game.now, number) for number in self.rulings if number in standing)


class Confirm(InPlay):
    """Makes a suspicion a penalty, or names who is to take a penalty on "whoever"."""

    action: Literal["confirm"]
    player: Name
    rulings: Rulings

    def label(self, game: Round) -> str:
        return f"the penalty on {self.player}"

    def events(self, game: Round) -> Iterator[Event]:
        return (events.Confirm(game.now, number, self.player) for number in self.rulings)


class Count(InPlay):
    """By a step and not to a number, so that two quick taps count twice."""

    action: Literal["count"]
    player: Name
    by: Literal[-1, 1]

    def label(self, game: Round) -> str:
        return f"the change to {self.player}'s count"

    def events(self, game: Round) -> Iterator[Event]:
        hand = game.player(self.player).hand
        held = hand.count - hand.owed + self.by
        if held < 1:
            raise RefereeError(
                f"If {self.player} is out of cards, tap their name and then “Has won”."
            )
        owed = max(0, hand.owed - (self.by > 0))  # one more is first of all one that was owed
        yield events.SetCount(game.now, self.player, held, owed)


class Turn(InPlay):
    action: Literal["turn"]
    player: Name

    def label(self, game: Round) -> str:
        return f"giving {self.player} the turn"

    def events(self, game: Round) -> Iterator[Event]:
        yield events.SetTurn(game.now, self.player)


class Direction(InPlay):
    action: Literal["direction"]
    clockwise: bool

    def label(self, game: Round) -> str:
        return "the change of direction"

    def events(self, game: Round) -> Iterator[Event]:
        yield events.SetDirection(game.now, self.clockwise)


class Top(InPlay):
    action: Literal["top"]
    card: Text

    def label(self, game: Round) -> str:
        return "the change of top card"

    def events(self, game: Round) -> Iterator[Event]:
        kind = events.SetTop if game.started else events.Flip
        yield kind(game.now, parse_card(self.card))


class Missed(InPlay):
    """A move that the camera did not see. With no card, it is a draw."""

    action: Literal["missed"]
    player: Name
    card: Text = ""

    def apply(self, table: Table, event: Event) -> None:
        table.game.pipeline.interpreter.add_missed(event)

    def label(self, game: Round) -> str:
        return f"{self.player}'s {'card' if self.card else 'draw'}"

    def events(self, game: Round) -> Iterator[Event]:
        if not game.started:
            raise RefereeError("No card has been turned up yet. Tap the pile to say which it is.")
        if self.card:
            yield events.Play(game.now, self.player, (parse_card(self.card),), unsure=True)
        else:
            yield events.Draw(game.now, self.player)


class Correct(Tap):
    """With neither a card nor a player, the move was never made."""

    action: Literal["correct"]
    move_at: float
    card: Text = ""

    def label(self, game: Round) -> str:
        return f"the correction at {timestamp(self.move_at).strip()}"

    def events(self, game: Round) -> Iterator[Event]:
        if not (move := (latest_move(game.steps, self.move_at) or (0, None))[1]):
            raise RefereeError("That move is no longer in the round.")
        if self.card:
            yield events.CorrectCard(game.now, parse_card(self.card), self.move_at)
        elif self.player:
            yield events.CorrectPlayer(game.now, self.player, self.move_at)
        elif isinstance(move, events.Flip) and move is not game.latest_move:
            raise RefereeError("Play has gone on from that card. Say which card it was instead.")
        else:
            yield events.Undo(game.now, self.move_at)


class Wins(InPlay):
    action: Literal["wins"]
    player: Name

    def label(self, game: Round) -> str:
        return f"{self.player}'s win"

    def events(self, game: Round) -> Iterator[Event]:
        yield events.SetCount(game.now, self.player, 0)
        if self.player not in game.winners:  # the interpreter may have seen to it
            yield events.Wins(game.now, self.player)


class PlayOn(Tap):
    action: Literal["play on"]

    def label(self, game: Round) -> str:
        return "playing on"

    def events(self, game: Round) -> Iterator[Event]:
        if game.winners:
            yield events.PlayOn(game.now)


class EndRound(InPlay):
    action: Literal["end round"]

    def label(self, game: Round) -> str:
        return "ending the round"

    def events(self, game: Round) -> Iterator[Event]:
        yield events.End(game.now)


class Pause(InPlay):
    action: Literal["pause"]
    on: bool

    def label(self, game: Round) -> str:
        return "the pause" if self.on else "ending the pause"

    def events(self, game: Round) -> Iterator[Event]:
        if game.paused != self.on:
            yield events.Pause(game.now) if self.on else events.Resume(game.now)


class Penalise(Action):
    action: Literal["penalise"]
    player: Text
    rule: Text = ""  # one that players call

    def do(self, loop: MainLoop) -> None:
        table = loop.current_table()
        player = player_named(self.player, table.game.session.round.setup.players)
        _check_in_play(table, player)
        with table.undo_stack.deciding(f"the penalty on {player}"):
            table.game.commands.run_command(Command("penalty", player=player, rule=self.rule))


class SameSeats(Action):
    action: Literal["same seats"]

    def do(self, loop: MainLoop) -> None:
        table = loop.current_table()
        with table.undo_stack.deciding("keeping the same seats"):
            table.game.commands.run_command(Command("same-seats"))


class UndoLatest(Action):
    action: Literal["undo"]
    label: Text = ""  # as the button showed it, in case another screen has acted since

    def do(self, loop: MainLoop) -> str:
        stack = loop.current_table().undo_stack
        if stack.latest and self.label not in ("", stack.latest.label):
            raise RefereeError("Something else has happened since. See what Undo says now.")
        return f"I have undone {stack.undo()}."


def _check_in_play(table: Table, player: str) -> None:
    game = table.game.session.round
    if game.over:
        raise RefereeError("The round is over. Start the next, or take the win back.")
    if player and player not in game.still_in:
        raise RefereeError(f"{player} is not in this round.")
