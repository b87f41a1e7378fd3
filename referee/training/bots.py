"""Players who know the rules. They teach by example, and stand in for people in every test."""

from collections.abc import Callable
from dataclasses import dataclass

from referee import events
from referee.cards import SUIT_WORDS, Card
from referee.engine import deadlines
from referee.engine.duties import KNOCK, SUIT_FORMS, Duty
from referee.training.cardtable import CardTable

LONGEST_ROUND = 600  # moves
_ORDER_OF_SAYING = {"one-left": 1, "go-out": 2}


@dataclass
class Bot:
    table: CardTable
    name: str
    # How much it would like to play each legal card. A teacher has it show what is to be learned.
    preference: Callable[[Card], float] = lambda _card: 0

    def move(self, at: float) -> None:
        """Its turn: a legal card if it has one, else a draw or a pass."""
        table, state = self.table, self.table.state
        if cards := table.legal_cards(self.name):
            table.play(
                at,
                self.name,
                max(cards, key=lambda card: self.preference(card) + table.chance.random()),
            )
        elif state.drawer:
            self._pass(at)
        elif (
            any(state.ruleset.firing("draw", state.situation(self.name), "refuse"))
            and not state.forced
        ):
            table.apply(events.CannotDraw(at, self.name))
        else:
            table.draw(at, self.name)

    def play_a_wrong_card(self, at: float) -> bool:
        """False if it holds none."""
        table = self.table
        wrong = [card for card in table.hands[self.name] if not table.is_legal(self.name, card)]
        return bool(wrong) and not table.play(at, self.name, table.chance.choice(wrong))

    def duties(self) -> list[Duty]:
        return self.in_order(self.table.state.open_duties())

    def in_order(self, duties: list[Duty]) -> list[Duty]:
        """Its own among these, as they are best said."""
        mine = [duty for duty in duties if duty.player == self.name]
        return sorted(
            mine, key=lambda duty: (_ORDER_OF_SAYING.get(duty.clause.group, 0), -len(duty.forms[0]))
        )

    def do_duties(self, at: float, forgetting: Duty | None = None) -> None:
        """Every phrase that is due in one breath, after any knocks and slaps."""
        table, state = self.table, self.table.state
        duties = [duty for duty in self.duties() if duty is not forgetting]
        for duty in (duty for duty in duties if not duty.spoken):
            for _ in range(duty.left):
                table.apply(
                    (events.Knock if duty.forms[0] == (KNOCK,) else events.Slap)(at, self.name)
                )
        phrases = [
            self._suit() if duty.forms == SUIT_FORMS else " ".join(duty.forms[0])
            for duty in duties
            if duty.spoken
        ]
        if state.pile and state.pile[0].player == self.name and at - state.moved_at < 1:
            asked = any(duty.forms == SUIT_FORMS for duty in self.duties())
            optional = [self._suit()] if state.suit_call and not asked else []
            optional += [
                " ".join(offer.forms[0])
                for offer in state.offers
                if offer.forms and table.chance.random() < 0.7
            ]
            phrases = [*optional, *phrases]
        if phrases:
            table.apply(events.Say(at, self.name, " ".join(phrases)))

    def collect(self, at: float) -> bool:
        """One card that it is owed. False if there is none."""
        if not self.table.state.hands[self.name].owed:
            return False
        self.table.draw(at, self.name)
        return True

    def _pass(self, at: float) -> None:
        state = self.table.state
        assert state.drawer
        clause = state.drawer.clause
        if forms := clause.forms(clause.does.pass_words, state.situation(self.name)):
            self.table.apply(events.Say(at, self.name, " ".join(forms[0])))
        else:
            self.table.apply(events.SetTurn(at, state.after(self.name)))

    def _suit(self) -> str:
        suits = [card.suit for card in self.table.hands[self.name] if card.suit]
        return SUIT_WORDS[max(sorted(set(suits)), key=suits.count) if suits else "H"]


def play_out(table: CardTable, bots: dict[str, Bot] | None = None) -> int:
    """Perfect, prompt players finish the round. Returns how many moves it took."""
    bots = bots or {name: Bot(table, name) for name in table.hands}
    state = table.state
    for moves in range(LONGEST_ROUND):
        for _ in range(3):  # meeting one duty may bring another
            for name in list(state.seats):
                while not state.over and name in state.seats and bots[name].collect(state.time.now):
                    pass
                bots[name].do_duties(state.time.now)
            if not state.open_duties():
                break
        runs_out = deadlines.clock_runs_out(state) or float("inf")
        at = round(min(state.time.now + 2.5, runs_out), 6)
        table.game.advance(at)
        if state.over:
            return moves
        bots[state.turn].move(at)
    return LONGEST_ROUND
