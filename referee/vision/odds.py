"""The fitted odds that a card changed hands, given what was seen. `models/moves` fits them."""

import math
from collections.abc import Callable
from dataclasses import astuple, dataclass
from typing import Literal

from referee.domain.cards import Card
from referee.storage.weights import log_odds

Question = Literal["laid", "lifted", "drawn"]
SUREST = 0.9995  # none of the 1,500 surest examples was wrong, and so few can show no more


@dataclass(frozen=True)
class PileSigns:
    """What was seen of a change at the pile. Lengths are in card widths, and times in seconds."""

    # How the change was noticed: as a card that was read, or else by the old top card's going.
    is_read: bool = False
    is_as_before: bool = False  # the pile looks as it did before its top card came
    # The card that was read
    is_whole: bool = False
    doubt: float = 0.0  # that it was read rightly
    covered: float = 0.0  # from the cover network, as is the next
    held: float = 0.0
    oversize: float = 0.0  # the log of its size over the usual, since a held card is nearer
    off_the_top: float = 0.0  # how far it is from the old top card
    is_in_the_zone: bool = True
    is_beneath_another: bool = False  # a later card has come on top of it
    still_shows: bool = True
    was_let_go: bool = False
    rested: float = 0.0
    looseness: float = 0.0  # how much it still looks like a card on the move
    nearness: float = 0.0  # of the players' hands
    # The pile
    is_new: bool = False  # no such card is in the pile
    is_like_the_top: bool = False
    is_like_the_second: bool = False
    top_shows_beside: bool = False  # an index of the old top card lies outside this one
    top_is_unchanged: float = 0.0  # a correlation, for what this card leaves bare of it
    pile_is_unmoved: bool = False
    showed_before: bool = False  # half of its index was there already
    # Cards on the move
    came: float = 0.0  # how plainly one was seen on its way to the pile
    came_from: float = 0.0
    came_apart: float = 0.0  # for a card beneath another, how long before that one
    went: float = 0.0
    went_to: float = 0.0
    # What shows in the middle of the card that was read
    pips_agree: float = 0.0  # the chance that those pips are its own
    pips_are_the_tops: float = 0.0
    middle_is_unchanged: float = 0.0  # a correlation with the pile as it was last left
    middle_is_as_before: float = 0.0  # the same, before its top card came


@dataclass(frozen=True)
class StockSigns:
    """What was seen of a hand's visit to the stock, in the same units."""

    nearest: float  # that the fingertips came
    stayed: float  # for how long they were on it
    lasted: float  # for how long an arm was over it
    nearest_to_the_pile: float
    came: float  # how plainly a card was seen on its way to the stock
    came_from: float
    went: float
    went_to: float
    went_from: float  # where the card that went was first seen
    went_by_the_pile: float  # how near to the pile it was last seen
    frame_takes: float


Signs = PileSigns | StockSigns
# Fitting puts its own in place of `fitted`, and needs the time and the card to know the truth.
Odds = Callable[[Question, Signs, float, Card | None], float]


def fitted(question: Question, signs: Signs, at: float, card: Card | None) -> float:
    """The probability that a card was laid, lifted or drawn."""
    odds = math.exp(min(20, float(log_odds(question, astuple(signs)))))
    return min(SUREST, odds / (1 + odds))
