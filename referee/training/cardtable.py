"""Real cards for a round that is played in software: the stock, the pile and every hand."""

import random
from collections.abc import Callable

from referee import events
from referee.cards import DECK, JOKER, Card
from referee.engine.legality import identify, judge_play
from referee.engine.round import Round
from referee.engine.state import State
from referee.events import Event
from referee.rules.situation import Situation
from referee.rulings import Ruling


def full_stock(game: Round) -> list[Card]:
    ruleset = game.ruleset
    has_use = any(
        "joker" in c.does.when and c.does.wild and "not card.joker" not in c.does.when
        for c in ruleset.on("play")
    )
    jokers = [Card(JOKER)] * (max(2, ruleset.customs.jokers) if has_use else 0)
    needed = len(game.setup.players) * game.setup.cards_each(ruleset.customs) + 20
    return [*DECK * max(game.setup.decks(ruleset.customs), -(-needed // len(DECK))), *jokers]


class CardTable:
    def __init__(
        self,
        game: Round,
        chance: random.Random,
        apply: Callable[[Event], list[Ruling]] | None = None,
    ) -> None:
        """`apply` takes the events, where a session must hear of them on their way to `game`."""
        self.game, self.chance = game, chance
        self.apply = apply or game.apply
        self.stock = full_stock(game)
        chance.shuffle(self.stock)
        self.pile: list[Card] = []
        self.hands: dict[str, list[Card]] = {player: [] for player in game.setup.players}
        # Which card of the stock a player gets next. A teacher may arrange it.
        self.pick: Callable[[str], Card] = lambda _player: self.stock[-1]

    @property
    def state(self) -> State:
        return self.game.state

    def deal(self, at: float) -> None:
        for _ in range(self.game.setup.cards_each(self.game.ruleset.customs)):
            for player in self.hands:
                self._take(player)
        self.pile.append(self.stock.pop())
        self.apply(events.Flip(at, self.pile[0]))

    def is_legal(self, player: str, card: Card) -> bool:
        return judge_play(self.state, player, [identify(self.state, card, player)]).allowed

    def legal_cards(self, player: str) -> list[Card]:
        return [card for card in self.hands[player] if self.is_legal(player, card)]

    def play(self, at: float, player: str, card: Card) -> bool:
        """True if the card stays on the pile."""
        self.apply(events.Play(at, player, (card,)))
        if self.state.refused:
            return False
        self.hands[player].remove(card)
        self.pile.append(card)
        for clause in self.game.ruleset.firing("play", self._just_played(player), "pass_hands"):
            seats, to_left = self.state.seats, clause.does.pass_hands == "left"
            self.hands |= {
                self.state.neighbour(giver, to_left): self.hands[giver] for giver in seats
            }
        return True

    def draw(self, at: float, player: str) -> bool:
        """False if there was no card left to draw."""
        if not self.stock and len(self.pile) > 1:
            self.stock, self.pile = self.pile[:-1], self.pile[-1:]
            self.chance.shuffle(self.stock)
            self.apply(events.Reshuffle(at))
        if not self.stock:
            self.apply(events.CannotDraw(at, player))
            self._restock_from_those_out()
            return False
        self._take(player)
        self.apply(events.Draw(at, player))
        return True

    def _take(self, player: str) -> None:
        card = self.pick(player)
        del self.stock[len(self.stock) - 1 - self.stock[::-1].index(card)]
        self.hands[player].append(card)

    def _just_played(self, player: str) -> Situation:
        return self.state.situation(
            player, hand=len(self.hands[player]) + self.state.hands[player].owed
        )

    def _restock_from_those_out(self) -> None:
        for player, hand in self.hands.items():
            if player not in self.state.seats:
                self.stock += hand
                hand.clear()
