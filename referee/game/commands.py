"""What the table may tell the referee. Speech, typing and taps are each parsed into a `Command`."""

from dataclasses import dataclass
from typing import Literal

from referee.domain import events
from referee.domain.cards import Card
from referee.domain.events import Event
from referee.engine.accusation import Accusation
from referee.engine.corrections import TURNS
from referee.errors import RefereeError
from referee.game.records import Decided
from referee.game.rule_drafts import RuleDraft
from referee.game.session import Session
from referee.rules.guesses import Judgement

_ABOUT_A_PLAYER = (
    TURNS
    | events.Leaves
    | events.Penalise
    | events.Call
    | events.Confirm
    | events.SetCount
    | events.SetTurn
)
_ABOUT_THE_PLAY = events.WarmUp | events.SetDirection | events.Pause | events.Resume | events.End


@dataclass(frozen=True)
class Command:
    """`name` is that of a method in one of the `*_commands.py` files, with dashes."""

    name: str
    player: str | None = None
    card: Card | None = None
    number: int | None = None
    rule: str | None = None
    caller: str = ""  # of a foul
    by: int = 0  # how far a count goes up or down, in place of a `number`
    on: bool = True
    rulings: tuple[int, ...] = ()  # by their ids. Empty: the latest
    move: int | None = None  # the `seq` of its record
    text: str = ""  # a newcomer's name, a rule, a guess or a penalty's reason
    label: str = ""  # of the decision that the undo button showed
    players: tuple[str, ...] = ()
    event: Event | None = None  # a script's line
    draft: RuleDraft | None = None
    judgement: Judgement | None = None  # of a guess, if that has been worked out already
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

    def is_groundless(self, accusation: Accusation) -> bool:
        """Whether the senses are sure that there was no such foul."""
        return False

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
        for event in brought:
            self.check(event)
        self.session.decide(Decided(self.now, label))
        if confirmation and self.command.source != "tap":
            self.session.say(confirmation)
        for event in brought:
            self.follower.instruct(event)

    def check(self, event: Event) -> None:
        """Raises unless it can happen now, whether it was spoken, typed or tapped."""
        game = self.game
        if game.over and isinstance(event, _ABOUT_A_PLAYER | _ABOUT_THE_PLAY):
            raise RefereeError(
                "The round is over. Start the next, or take the win back.",
                "Type 'new round', or 'undo' the latest move.",
            )
        if isinstance(event, _ABOUT_A_PLAYER):
            player = event.accused if isinstance(event, events.Call) else event.player
            if player not in (*game.still_in, events.NOBODY):
                raise RefereeError(
                    f"{player} is out of this round.", "Type 'status' to see who is in."
                )
        match event:
            case events.Play() if not game.started:
                raise self._no_first_card()
            case events.Pause() if game.paused:
                raise RefereeError("Play is paused.")
            case events.Resume() if not game.paused:
                raise RefereeError("Play on.")
            case events.Undo() if not game.latest_move:
                raise RefereeError("There is no move to undo in this round.")

    def _no_first_card(self) -> RefereeError:
        typed, tapped = "Start with a line like: flip 5H", "Tap the pile to say which it is."
        remedy = typed if self.command.source == "typing" else tapped
        return RefereeError(f"No card has been turned up. {remedy}")
