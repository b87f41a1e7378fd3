"""Players who know the rules. They teach by example, and stand in for people in every test."""

from dataclasses import dataclass

from referee.bots.virtual_table import VirtualTable
from referee.domain import events
from referee.domain.cards import SUIT_WORDS, Card
from referee.engine.duties import KNOCK, SUIT_FORMS, Duty
from referee.engine.player_view import PlayerView

LONGEST_ROUND = 600  # moves
_ORDER_OF_SAYING = {"one-left": 1, "go-out": 2}  # these rule groups' phrases come last


@dataclass
class Bot:
    table: VirtualTable
    name: str
    between_phrases: str = " "

    @property
    def seat(self) -> PlayerView:
        return self.table.game.player(self.name)

    def move(self, at: float) -> None:
        """Takes its turn: plays a legal card if it has one, or else draws or passes."""
        table = self.table
        table.hand_over()
        if cards := table.legal_cards(self.name):
            table.play(at, self.name, max(cards, key=lambda _: table.rng.random()))
        elif self.seat.has_drawn:
            self.pass_turn(at)
        else:
            table.draw(at, self.name)

    def play_a_wrong_card(self, at: float) -> bool:
        """Plays an illegal card on purpose. False if it holds none."""
        card = self.a_wrong_card()
        return card is not None and not self.table.play(at, self.name, card)

    def a_wrong_card(self) -> Card | None:
        table = self.table
        wrong = [card for card in table.hands[self.name] if not table.is_legal(self.name, card)]
        return table.rng.choice(wrong) if wrong else None

    def duties(self) -> list[Duty]:
        return self.in_order(self.table.game.open_duties())

    def in_order(self, duties: list[Duty]) -> list[Duty]:
        """This bot's duties among these, in the order in which to say them."""
        mine = [duty for duty in duties if duty.player == self.name]
        return sorted(
            mine, key=lambda duty: (_ORDER_OF_SAYING.get(duty.clause.group, 0), -len(duty.forms[0]))
        )

    def do_duties(self, at: float, forgetting: Duty | None = None) -> None:
        """Makes any knocks and slaps that are due, then says all its phrases as one utterance."""
        table, seat = self.table, self.seat
        duties = [duty for duty in self.duties() if duty != forgetting]
        for duty in (duty for duty in duties if not duty.spoken):
            sound = events.Knock if duty.forms[0] == (KNOCK,) else events.Slap
            for _ in range(duty.left):
                table.apply(sound(at, self.name))
        phrases = [self._words_for(duty) for duty in duties if duty.spoken]
        if at - table.game.moved_at < 1:
            asked = any(duty.forms == SUIT_FORMS for duty in self.duties())
            optional = [self._best_suit()] if seat.may_call_a_suit and not asked else []
            optional += [" ".join(words) for words in seat.offers if table.rng.random() < 0.7]
            phrases = [*optional, *phrases]
        if phrases:
            table.apply(events.Say(at, self.name, self.between_phrases.join(phrases)))

    def collect(self, at: float) -> bool:
        """Takes one card that it owes. False if it owes none."""
        if not self.seat.hand.owed:
            return False
        self.table.draw(at, self.name)
        return True

    def pass_turn(self, at: float) -> None:
        if forms := self.seat.pass_words:
            self.table.apply(events.Say(at, self.name, " ".join(forms[0])))
        else:
            self.table.apply(events.SetTurn(at, self.seat.passes_to))

    def _words_for(self, duty: Duty) -> str:
        if duty.options:
            choice = self.table.rng.choice(sorted(set(duty.options.values())))
            return " ".join(next(form for form in duty.forms if duty.options[form] == choice))
        return self._best_suit() if duty.forms == SUIT_FORMS else " ".join(duty.forms[0])

    def _best_suit(self) -> str:
        suits = [card.suit for card in self.table.hands[self.name] if card.suit]
        return SUIT_WORDS[max(sorted(set(suits)), key=suits.count) if suits else "H"]


def play_out(table: VirtualTable, bots: dict[str, Bot] | None = None) -> int:
    """Perfect, prompt players finish the round. Returns how many moves it took."""
    bots = bots or {name: Bot(table, name) for name in table.hands}
    game = table.game
    for moves in range(LONGEST_ROUND):
        for _ in range(3):  # meeting one duty may bring another
            for bot in (bots[name] for name in game.still_in):
                while bot.seat.is_playing and bot.collect(game.now):
                    pass
                bot.do_duties(game.now)
            if not game.open_duties():
                break
        at = round(min(game.now + 2.5, game.clock_runs_out or float("inf")), 6)
        game.advance(at)
        if game.over:
            return moves
        bots[game.turn].move(at)
    return LONGEST_ROUND
