"""The cards of a round that is played in software: the stock, the pile and every hand."""

import math
import random
from collections.abc import Callable

from referee.domain import events
from referee.domain.cards import DECK, JOKER, Card
from referee.domain.events import Event
from referee.domain.rulings import Ruling
from referee.engine.round import Round


def full_stock(game: Round) -> list[Card]:
    ruleset = game.ruleset
    jokers_are_wild = any(
        "joker" in c.does.when and c.does.wild and "not card.joker" not in c.does.when
        for c in ruleset.on("play")
    )
    jokers = [Card(JOKER)] * ((ruleset.customs.jokers or 2) if jokers_are_wild else 0)
    needed = len(game.setup.players) * game.setup.cards_each(ruleset.customs) + 20
    decks = max(game.setup.decks(ruleset.customs), math.ceil(needed / len(DECK)))
    return [*DECK * decks, *jokers]


class VirtualTable:
    def __init__(
        self,
        game: Round,
        rng: random.Random,
        apply: Callable[[Event], list[Ruling]] | None = None,
    ) -> None:
        """`apply` replaces `game.apply`, for a session that must record each event."""
        self.game, self.rng = game, rng
        self._apply = apply or game.apply
        self._handed_over = 0  # how many of the round's handovers have been carried out
        self.stock = full_stock(game)
        rng.shuffle(self.stock)
        self.pile: list[Card] = []
        self.hands: dict[str, list[Card]] = {player: [] for player in game.setup.players}
        # Chooses the stock card that a player gets next. Practice games replace it.
        self.pick: Callable[[str], Card] = lambda _player: self.stock[-1]

    def apply(self, event: Event) -> list[Ruling]:
        rulings = self._apply(event)
        self.hand_over()
        return rulings

    def hand_over(self) -> None:
        """Moves the cards that the rules have sent from hand to hand. Each is picked at random."""
        for handover in self.game.handovers[self._handed_over :]:
            given = {
                receiver: self._part_with(giver, handover.whole_hands)
                for giver, receiver in handover.pairs
            }
            for receiver, cards in given.items():
                self.hands[receiver] += cards
        self._handed_over = len(self.game.handovers)

    def deal(self, at: float) -> None:
        for _ in range(self.game.setup.cards_each(self.game.ruleset.customs)):
            for player in self.hands:
                self._take(player)
        self.pile.append(self.stock.pop())
        self.apply(events.Flip(at, self.pile[0]))

    def is_legal(self, player: str, card: Card) -> bool:
        return self.game.player(player).may_play(card)

    def legal_cards(self, player: str) -> list[Card]:
        return [card for card in self.hands[player] if self.is_legal(player, card)]

    def play(self, at: float, player: str, card: Card) -> bool:
        """True if the card stays on the pile."""
        self._apply(events.Play(at, player, (card,)))
        if self.game.refused:
            return False
        self.hands[player].remove(card)
        self.pile.append(card)
        self.hand_over()
        return True

    def draw(
        self, at: float, player: str, kind: type[events.Draw | events.Collect] = events.Draw
    ) -> bool:
        """False if there was no card left to draw."""
        if not self.stock and len(self.pile) > 1:
            self.stock, self.pile = self.pile[:-1], self.pile[-1:]
            self.rng.shuffle(self.stock)
            self.apply(events.Reshuffle(at))
        if not self.stock:
            self.apply(events.CannotDraw(at, player))
            self._restock_from_those_out()
            return False
        self._take(player)
        self.apply(kind(at, player))
        return True

    def settle(self, at: float, player: str) -> None:
        """Gives a player the cards that they owe, and the pile if a rule has made them take it."""
        seat, hand = self.game.player(player), self.hands[player]
        while seat.is_playing and seat.hand.owed:
            self.draw(at, player, events.Collect)
        while len(hand) < seat.hand.count - seat.hand.owed and len(self.pile) > 1:
            hand.append(self.pile.pop(0))

    def _take(self, player: str) -> None:
        card = self.pick(player)
        del self.stock[len(self.stock) - 1 - self.stock[::-1].index(card)]
        self.hands[player].append(card)

    def _part_with(self, player: str, whole_hand: bool) -> list[Card]:
        hand = self.hands[player]
        if whole_hand or not hand:
            self.hands[player] = []
            return hand
        return [hand.pop(self.rng.randrange(len(hand)))]

    def _restock_from_those_out(self) -> None:
        for player, hand in self.hands.items():
            if player not in self.game.still_in:
                self.stock += hand
                hand.clear()
