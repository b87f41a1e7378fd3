"""How a round stands for one player: their hand, and what they may do next."""

from typing import Any

from referee.domain.cards import Card
from referee.domain.words import Words
from referee.engine import draws, table_cards
from referee.engine.legality import ban_on_drawing, identify, judge_play
from referee.engine.state import Hand, State
from referee.rules.ruleset import ActiveClause
from referee.rules.situation import CardView, MoveView, Situation


class PlayerView:
    def __init__(self, state: State, name: str) -> None:
        self._state, self.name = state, name

    @property
    def hand(self) -> Hand:
        """A copy of the counts. The engine never knows which cards they are."""
        return self._state.hands[self.name].copy()

    @property
    def hand_as_seen(self) -> Hand:
        """Where the players call, it lacks a refused card that lies on the pile."""
        hand, refused = self.hand, self._state.refused
        if refused and refused.player == self.name and self._state.ledger.players_call:
            hand.count -= len(refused.cards)
        return hand

    @property
    def holding(self) -> tuple[int, int]:
        """Their count, and how many of those cards they have yet to take."""
        hand = self._state.hands[self.name]
        return hand.count, hand.owed

    @property
    def is_playing(self) -> bool:
        return not self._state.over and self.name in self._state.seats

    @property
    def is_to_move(self) -> bool:
        """It is their turn, and they have not yet had its draw."""
        return self._is_on_turn and not self.has_drawn

    @property
    def is_called(self) -> bool:
        """A player has called a foul on them, and no card has yet been given for it."""
        return table_cards.awaiting_a_card(self._state, self.name) is not None

    @property
    def next_player(self) -> str:
        return self._state.after(self.name)

    @property
    def passes_to(self) -> str:
        """Who moves if they pass: the next player who is not to miss a turn."""
        return self._state.turn_after(self.name)[0]

    def situation(self, **changed: Any) -> Situation:
        """What a rule's condition would see, with any facts changed."""
        return self._state.situation(self.name, **changed)

    def pile_after(self, card: Card) -> tuple[CardView, ...]:
        """The pile as the rules would see it, were this card laid."""
        return (identify(self._state, card, self.name), *self._state.pile)

    def may_play(self, card: Card) -> bool:
        return judge_play(self._state, self.name, self.pile_after(card)[:1]).allowed

    def on_moving(self) -> "PlayerView":
        """How it stands once a move of theirs has ended the turn of whoever has just drawn."""
        if not (self._state.pending_play or self._state.forced):
            return self
        state = self._state.fork()
        draws.end_drawers_turn(state, self.name)
        return PlayerView(state, self.name)

    def clauses_for(self, card: Card) -> list[ActiveClause]:
        """The clauses whose conditions this card would meet, were it accepted."""
        pile, rules = self.pile_after(card), self._state.ruleset
        move = MoveView("play", self.name, pile[0])
        situation = self.situation(pile=pile, move=move, in_turn=True, jumped=not self._is_on_turn)
        return [*rules.firing("play", situation), *rules.firing("move", situation)]

    @property
    def may_draw(self) -> bool:
        return not ban_on_drawing(self._state, self.name)

    @property
    def must_draw(self) -> bool:
        """A forced draw has fallen on them."""
        return bool(self._state.forced) and self._is_on_turn

    @property
    def has_begun_a_forced_draw(self) -> bool:
        return bool(self._state.forced and self._state.forced.paid) and self._is_on_turn

    @property
    def may_play_on_until(self) -> float | None:
        """Where they have drawn and may still play, the time at which the turn passes."""
        pending = self._state.pending_play
        return self._state.time.when(pending.until) if pending and self._is_on_turn else None

    @property
    def has_drawn(self) -> bool:
        """Whether they have drawn this turn and may still play."""
        return self.may_play_on_until is not None

    @property
    def pass_words(self) -> tuple[Words, ...]:
        """The ways to end their turn after a draw, if the rules give any."""
        if not (pending := self._state.pending_play):
            return ()
        return tuple(pending.clause.forms(pending.clause.does.pass_words, self.situation()))

    @property
    def laid_the_top_card(self) -> bool:
        return bool(self._state.pile) and self._state.pile[0].player == self.name

    @property
    def may_call_a_suit(self) -> bool:
        return self.laid_the_top_card and self._state.suit_call is not None

    @property
    def offers(self) -> list[Words]:
        """Words that would make their card force a draw."""
        offers = self._state.offers if self.laid_the_top_card else []
        return [offer.forms[0] for offer in offers if offer.forms]

    @property
    def _is_on_turn(self) -> bool:
        return self.name == self._state.turn
