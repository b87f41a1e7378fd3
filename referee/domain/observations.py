"""What the sensors believe. Observations know no rules, and say how sure they are."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from pydantic_core import core_schema

from referee.domain.cards import Card
from referee.domain.words import Words

Sense = Literal["sight", "hearing"]
Seats = Mapping[str, float]  # how likely each player is to have made a move; empty if unknown
CardOdds = Mapping[Card, float]  # the likeliest few, in order. What is left of 1 is any other card

SURE_OF_A_CARD, SURE_OF_A_LANDING, SURE_OF_A_DRAW = 0.985, 0.95, 0.7


@dataclass(frozen=True)
class Observation:
    at: float


@dataclass(frozen=True, kw_only=True)
class Sighting(Observation):
    """Something that happened at the pile or the stock, with its probabilities."""

    bearing: float | None = None  # from the pile, of the arm that the card came from or went to
    arm: tuple[float, ...] = ()  # the colours of that hand and sleeve, where they showed
    another_arm: float = 0.0  # the share of the frames in which a different arm had the card
    heading: float | None = None  # the bearing of the card's own path
    seats: Seats = field(default_factory=dict)  # from those alone, whoever's turn it is
    no_move: float = 0.0  # the probability that no card changed hands
    hidden: float = 0.0  # seconds for which the pile's top card had not shown whole by then

    @property
    def has_a_direction(self) -> bool:
        return self.bearing is not None or self.heading is not None


@dataclass(frozen=True)
class Landed(Sighting):
    """Something new lies on top of the pile."""

    odds: tuple[CardOdds, ...]  # one for each card, the lowest first
    beneath: Card | None = None  # what was on top before
    let_go: float = 0.0  # when the hand left it, if that was seen
    covers_unseen: float = 0.0  # the probability that it lies on a card that was never reported

    @property
    def cards(self) -> tuple[Card, ...]:
        """The likeliest reading. Empty if a card could not be read."""
        cards = tuple(card for odds in self.odds for card in odds if odds[card] > 0.5)
        return cards if len(cards) == len(self.odds) else ()

    @property
    def sure(self) -> bool:
        """Whether the cards were read surely, and were laid rather than uncovered or shifted."""
        read = all(max(odds.values(), default=0) >= SURE_OF_A_CARD for odds in self.odds)
        return read and self.no_move <= 1 - SURE_OF_A_LANDING


@dataclass(frozen=True)
class Lifted(Sighting):
    """The top card has gone, and the pile is as it was before that card."""


@dataclass(frozen=True)
class Rearranged(Sighting):
    """The pile was nudged, squared up or reshuffled, or a copy of its top card was laid."""

    top: Card | None


@dataclass(frozen=True)
class Hovered(Sighting):
    """The pile was hidden for a while, or something lies where the first card should."""


@dataclass(frozen=True)
class Cleared(Sighting):
    """No card shows on the pile."""


@dataclass(frozen=True)
class Reached(Sighting):
    """A hand went to the stock. How many cards it took cannot be seen."""

    is_handed_over: bool = False  # the card went to another player than the one who took it

    @property
    def sure(self) -> bool:
        """Whether the hand surely took at least one card."""
        return self.no_move <= 1 - SURE_OF_A_DRAW


@dataclass(frozen=True)
class ViewChanged(Observation):
    """The table is not where it was in the picture, or where the profile has it."""

    why: Literal["knocked", "mirrored", "moved"]
    turn: float = 0.0  # degrees clockwise, by which a bump turned the picture

    @property
    def message(self) -> str:
        return {
            "knocked": "The camera has moved, and I have followed it.",
            "mirrored": "The cards were mirrored, so I have flipped the picture.",
            "moved": "The picture no longer fits the table profile. I am finding the table again.",
        }[self.why]


@dataclass(frozen=True)
class Reading:
    words: Words
    behind: float = 0.0  # how far its log likelihood is below the best reading of either decoding

    @classmethod
    def __get_pydantic_core_schema__(cls, *_: object) -> core_schema.CoreSchema:
        """It is stored as a pair, with the words in one string."""
        return core_schema.no_info_plain_validator_function(
            lambda pair: cls(tuple(pair[0].split()), float(pair[1])),
            serialization=core_schema.plain_serializer_function_ser_schema(
                lambda one: [" ".join(one.words), one.behind]
            ),
        )


@dataclass(frozen=True)
class Heard(Observation):
    """One segment of speech, decoded two ways. Each way lists its likeliest reading first."""

    until: float
    decoyed: tuple[Reading, ...] = ()  # among the game's phrases and everyday words
    open: tuple[Reading, ...] = ()  # with no grammar
    margin: float = 30.0  # dB over the room's noise
    voice: float = 1.0  # the probability that it was speech at all
    reliable: bool = True  # False if it was cut short, or the fallback recogniser heard it
    interrupts: bool = False  # the referee was speaking, so it may excuse but never accuse


@dataclass(frozen=True)
class HeardCall(Heard):
    """Speech that may be a player's call of a foul. The journal has it as it was heard."""

    words: Words = ()  # mended where they were misheard. Empty if it only may be a call
    is_sure: bool = False
    is_cut: bool = False  # its readings hold only what came before the call
    beside_the_call: Heard | None = None  # the words that may still pause the game


@dataclass(frozen=True)
class Spoke(Observation):
    """The referee's own voice."""

    until: float
    text: str


def likeliest(readings: tuple[Reading, ...]) -> Words:
    return readings[0].words if readings else ()


@dataclass(frozen=True)
class Thumped(Observation):
    kind: Literal["knock", "slap", "unsure"]


@dataclass(frozen=True)
class Background(Observation):
    """Music, or some other changing sound, has begun or ceased to be loud."""

    hides_soft_voices: bool


@dataclass(frozen=True)
class Lost(Observation):
    """A sense cannot be trusted from now on."""

    sense: Sense
    why: str
    is_sure: bool = True  # False if the sense is merely unproven so far, which is not announced


@dataclass(frozen=True)
class Regained(Observation):
    sense: Sense
