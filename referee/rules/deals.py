"""Whether there are cards enough for a deal."""

from dataclasses import dataclass
from typing import Self

from referee.domain.cards import DECK
from referee.domain.words import plural
from referee.errors import RefereeError
from referee.rules.schema import Customs

FEWEST_PLAYERS = 2
DECKS_AT_HAND = 10  # for a table that has not said how many it plays with
FIXED_FROM = 20  # players to a deck. No table is larger, so it never gets another deck


@dataclass(frozen=True)
class Deal:
    players: int
    hand: int
    decks: int
    jokers: int

    @classmethod
    def of(cls, customs: Customs, players: int, hand: int, decks: int | None = None) -> Self:
        usual = customs.decks if customs.players_per_deck >= FIXED_FROM else DECKS_AT_HAND
        return cls(players, hand, decks or usual, customs.jokers)

    @property
    def cards(self) -> int:
        return len(DECK) * self.decks + self.jokers

    @property
    def needed(self) -> int:
        return self.players * self.hand + 1  # one is turned up

    def check(self, before: "Deal | None" = None, at_terminal: str = "") -> None:
        """A stored table may be short of cards already. It plays on, unless this is worse."""
        if self.needed - self.cards <= max(0, before.needed - before.cards if before else 0):
            return
        decks = self.decks - (self.cards - self.needed) // len(DECK)
        raise RefereeError(
            f"{self.hand} cards each for {self.players} players, and one turned up, is "
            f"{self.needed} cards. With {plural(self.decks, 'deck')} there are {self.cards}. "
            f"Deal {(self.cards - 1) // self.players} each at most"
            f"{f', or use {decks} decks' if decks <= DECKS_AT_HAND else ''}.",
            at_terminal,
        )


def check_for_any_table(customs: Customs) -> None:
    """Who will play is not known yet, so only a deal that fits no table is refused."""
    Deal.of(customs, FEWEST_PLAYERS, customs.small_hand or customs.hand).check()
