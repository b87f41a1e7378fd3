"""Game events: the plain facts that a script holds and the engine judges."""

from dataclasses import dataclass
from enum import StrEnum, auto

from referee.domain.cards import Card

NOBODY = "?"  # in place of a name: nobody knows who it was
RULINGS = "rulings"  # the kind of Suspend that leaves every ruling to the interpreter
UNCALLED = "uncalled"  # the kind that leaves it to the players to call the fouls


@dataclass(frozen=True)
class Event:
    at: float


# What players do


@dataclass(frozen=True)
class Flip(Event):
    card: Card | None  # None: it could not be read


@dataclass(frozen=True)
class Play(Event):
    player: str
    cards: tuple[Card, ...]  # empty: one card that could not be read
    unsure: bool = False  # the play is accepted even if illegal, and any foul is only a suspicion


@dataclass(frozen=True)
class Draw(Event):
    player: str
    count: int = 1


@dataclass(frozen=True)
class Collect(Event):
    """Cards taken from the stock outside a turn, such as penalty cards. It is not a move."""

    player: str
    count: int = 1


CardMove = Play | Draw | Collect  # a card goes from a player or to one


@dataclass(frozen=True)
class CannotDraw(Event):
    player: str


@dataclass(frozen=True)
class Say(Event):
    player: str
    text: str


@dataclass(frozen=True)
class Knock(Event):
    player: str


@dataclass(frozen=True)
class Slap(Event):
    player: str


@dataclass(frozen=True)
class Call(Event):
    player: str
    accused: str
    rule: str


@dataclass(frozen=True)
class TakeBack(Event):
    """The latest card goes back to its player's hand."""


@dataclass(frozen=True)
class Stands(Event):
    """The latest refused card stays on the pile, and play goes on from it."""


@dataclass(frozen=True)
class Leaves(Event):
    """The player is out of the round in play, at no cost to anybody."""

    player: str


@dataclass(frozen=True)
class Reshuffle(Event):
    pass


@dataclass(frozen=True)
class End(Event):
    pass


# What the table decides


@dataclass(frozen=True)
class AnyoneStarts(Event):
    """The first turn belongs to whoever moves first, and until then nobody is too slow."""


@dataclass(frozen=True)
class Undo(Event):
    """A move never happened, nor did the penalties that it brought."""

    move_at: float | None = None  # None: the latest


@dataclass(frozen=True)
class Retract(Event):
    """The table takes one of its decisions back, and the round goes as it would have without it."""

    decision: Event


@dataclass(frozen=True)
class Assign(Event):
    player: str


@dataclass(frozen=True)
class Overrule(Event):
    player: str  # their latest penalty is withdrawn


@dataclass(frozen=True)
class Withdraw(Event):
    ruling: int


@dataclass(frozen=True)
class Confirm(Event):
    """A suspicion becomes a penalty on this player."""

    ruling: int
    player: str


@dataclass(frozen=True)
class Penalise(Event):
    """The table gives one card, for a reason of its own."""

    player: str
    reason: str = ""


class Verdict(StrEnum):
    """On a player's call."""

    GOOD = auto()
    BAD = auto()
    LATE = auto()  # it was a foul, but play had moved on
    UNKNOWN = auto()


@dataclass(frozen=True)
class Settle(Event):
    """A player's call has been challenged, and this is the referee's answer."""

    verdict: Verdict
    call_at: float | None = None  # None: the latest


@dataclass(frozen=True)
class Adopt(Event):
    """A rule holds from now on."""

    rule: str
    settings: str  # as JSON


@dataclass(frozen=True)
class Pause(Event):
    pass


@dataclass(frozen=True)
class Resume(Event):
    pass


@dataclass(frozen=True)
class StopCalling(Event):
    rule: str


@dataclass(frozen=True)
class WarmUp(Event):
    """For the rest of the round, fouls are called but cost nothing."""


@dataclass(frozen=True)
class PlayOn(Event):
    """The latest win was not one, and the round goes on."""


@dataclass(frozen=True)
class CorrectCard(Event):
    """A card laid was really this one."""

    card: Card
    move_at: float | None = None  # None: the latest


@dataclass(frozen=True)
class CorrectPlayer(Event):
    """A play or draw was really this player's."""

    player: str
    move_at: float | None = None  # None: the latest


@dataclass(frozen=True)
class CorrectSeats(Event):
    """The moves from a time on were really made by the player so many seats further clockwise.

    With no steps, the table says that nobody has changed places.
    """

    steps: int
    since: float = 0.0


@dataclass(frozen=True)
class SetTop(Event):
    card: Card | None


@dataclass(frozen=True)
class SetTurn(Event):
    player: str


@dataclass(frozen=True)
class SetDirection(Event):
    clockwise: bool


@dataclass(frozen=True)
class SetCount(Event):
    player: str
    count: int  # in the hand
    owed: int = 0  # still to be taken


# What the interpreter rules


@dataclass(frozen=True)
class Charge(Event):
    """A penalty, with the fields of `rulings.Penalty`. With no rule, it only refuses a card."""

    player: str
    offence: str
    cost: int
    since: float
    reason: str
    rule: str = ""
    refused: bool = False
    probability: float = 1.0
    rival: str = ""
    ruling: int = 0  # its id, if it is on record. It is then given however the round stands


@dataclass(frozen=True)
class Suspect(Charge):
    """A charge that is too uncertain to give, and is recorded as a suspicion."""


@dataclass(frozen=True)
class Wins(Event):
    player: str


@dataclass(frozen=True)
class IsOut(Event):
    player: str


# Doubt


@dataclass(frozen=True)
class Waive(Event):
    """The player's oldest open duty under this rule lapses."""

    player: str
    rule: str


@dataclass(frozen=True)
class DoubtCount(Event):
    """Duties that depend on this player's count lapse until the count is set."""

    player: str


@dataclass(frozen=True)
class Suspend(Event):
    """Until restored, this offence is only ever a suspicion.

    The kind may also be `all`, or `?` for every penalty whose culprit is unknown. With
    `rulings`, the engine finds fouls but gives no penalty and no win until an event says so.
    With `uncalled`, a foul is only a suspicion until a player calls it.
    """

    kind: str


@dataclass(frozen=True)
class Restore(Event):
    kind: str


@dataclass(frozen=True)
class RefereeSpeaks(Event):
    """The referee is speaking, so open duties and the turn clock are extended."""

    until: float
