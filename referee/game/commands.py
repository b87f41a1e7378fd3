"""What the table may tell the referee. Speech, typing and taps are each parsed into a `Command`."""

from dataclasses import dataclass
from typing import Literal

from referee.domain import events
from referee.domain.cards import Card
from referee.domain.events import Event
from referee.game.records import Decided
from referee.game.rule_drafts import RuleDraft
from referee.game.session import Session


@dataclass(frozen=True)
class Command:
    """`name` is that of a method of `RoundCommands` or `EveningCommands`, with dashes."""

    name: str
    player: str | None = None
    card: Card | None = None
    number: int | None = None
    rule: str | None = None
    by: int = 0  # how far a count goes up or down, in place of a `number`
    on: bool = True
    rulings: tuple[int, ...] = ()  # by their ids. Empty: the latest
    move: int | None = None  # the `seq` of its record
    text: str = ""  # a newcomer's name, a rule or a guess
    label: str = ""  # of the decision that the undo button showed
    players: tuple[str, ...] = ()
    event: Event | None = None  # a script's line
    draft: RuleDraft | None = None
    anyway: bool = False  # the table agrees to it, whatever the custom
    said_at: float = float("inf")  # play goes on while it is said, and "that" came before
    source: Literal["speech", "typing", "tap"] = "speech"


class Follower:
    """Whatever follows the game and must hear of each command. Here, only the session does."""

    def __init__(self, session: Session) -> None:
        self.session = session

    def instruct(self, *decided: Event) -> None:
        for event in decided:
            self.session.apply(event)

    def add_missed(self, move: Event) -> None:
        self.session.apply(move)

    def round_changed(self) -> None:
        pass

    def meant_by_it(self, plays: list[events.Play]) -> events.Play | None:
        return plays[-1]


class Commands:
    """Carries one command out. Each method checks it first, and raises if it changes nothing."""

    def __init__(self, command: Command, follower: Follower) -> None:
        self.command, self.follower = command, follower
        self.session = session = follower.session
        self.evening, self.game, self.now = session.evening, session.round, session.now

    def decide(self, label: str, *brought: Event, confirmation: str = "") -> None:
        """`label` is what the undo button calls it. A tap needs no `confirmation` aloud."""
        self.session.decide(Decided(self.now, label))
        if confirmation and self.command.source != "tap":
            self.session.say(confirmation)
        for event in brought:
            self.follower.instruct(event)
