"""What the sensors believe. Sightings and hearings know no rules, and say how sure they are."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from referee.cards import Card
from referee.words import Words

Sense = Literal["sight", "hearing"]
Seats = Mapping[str, float]  # how likely each player is to have made a move; empty if unknown


@dataclass(frozen=True)
class Observation:
    at: float


@dataclass(frozen=True)
class Landed(Observation):
    """Something new lies on top of the pile."""

    cards: tuple[Card, ...]  # the lowest first; empty if it could not be read
    seats: Seats = field(default_factory=dict)
    sure: bool = True  # of the cards, and that they were laid rather than uncovered or shifted
    beneath: Card | None = None  # what was on top before


@dataclass(frozen=True)
class Lifted(Observation):
    """The top card has gone, and the pile is as it was before that card."""

    seats: Seats = field(default_factory=dict)


@dataclass(frozen=True)
class Rearranged(Observation):
    """The pile was nudged, squared up or reshuffled, or the camera moved."""

    top: Card | None


@dataclass(frozen=True)
class Hovered(Observation):
    """A hand went to the pile, and left it looking as it was."""


@dataclass(frozen=True)
class Cleared(Observation):
    """No card shows on the pile."""


@dataclass(frozen=True)
class Reached(Observation):
    """A hand went to the stock. How many cards it took cannot be seen."""

    seats: Seats = field(default_factory=dict)
    sure: bool = True  # that it took any


@dataclass(frozen=True)
class Reading:
    words: Words
    behind: float = 0.0  # how far its log likelihood is below the best reading's


@dataclass(frozen=True)
class Heard(Observation):
    """One stretch of sound, decoded three ways. Each way lists its likeliest reading first."""

    until: float
    strict: tuple[Reading, ...] = ()  # among the game's phrases alone
    decoyed: tuple[Reading, ...] = ()  # among those and everyday words
    open: tuple[Reading, ...] = ()  # with no grammar
    margin: float = 30.0  # dB over the room's noise
    reliable: bool = True  # False if it was cut short, or the fallback recogniser heard it


@dataclass(frozen=True)
class Spoke(Observation):
    """The referee's own voice, and what the microphone made of that time."""

    until: float
    text: str
    over: Heard | None = None


def likeliest(readings: tuple[Reading, ...]) -> Words:
    return readings[0].words if readings else ()


@dataclass(frozen=True)
class Thumped(Observation):
    kind: Literal["knock", "slap", "unsure"]


@dataclass(frozen=True)
class Lost(Observation):
    """A sense cannot be trusted from now on."""

    sense: Sense
    why: str


@dataclass(frozen=True)
class Regained(Observation):
    sense: Sense
