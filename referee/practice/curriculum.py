"""Which rules a learner meets next, and a deal that makes them meet those rules."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from referee.bots.virtual_table import VirtualTable
from referee.domain.cards import Card
from referee.practice.progress import Progress, learnable
from referee.rules.loader import load_ruleset
from referee.rules.ruleset import Ruleset
from referee.rules.situation import CardView, view_of

AT_ONCE = 2  # unmastered rules in force together
LOOK_ALIKES = 0.2  # the share of the learner's cards that only resemble a rule's


@dataclass(frozen=True)
class Lesson:
    ruleset: Ruleset
    focus: frozenset[str]  # the rules in force that are still to be mastered


def next_lesson(syllabus: Ruleset, progress: Progress, at_once: Iterable[str] = ()) -> Lesson:
    """Matching and turns first. The rules in `at_once` are in force from the start."""
    basics = load_ruleset("core").ids
    unmastered = [name for name in learnable(syllabus) if not progress.has_mastered(syllabus, name)]
    later = [name for name in unmastered if name not in {*basics, *at_once}]
    ready = basics.isdisjoint(unmastered)
    withheld = set(later[AT_ONCE:] if ready else later)
    rules = {name: rule for name, rule in syllabus.rules.items() if name not in withheld}
    return Lesson(replace(syllabus, rules=rules), frozenset(unmastered) - withheld - basics)


class DeckStacker:
    """Stacks the deck. Nobody sees the stock or a bot's hand, so the learner cannot tell."""

    def __init__(self, table: VirtualTable, learner: str, focus: frozenset[str]) -> None:
        self._table, self._learner = table, learner
        ruleset = table.game.ruleset
        self._clauses = [c for c in ruleset.clauses if c.rule in focus and c.does.on == "play"]
        cards = sorted(set(table.stock), key=str)
        self._triggers = [card for card in cards if self._can_fire(card, cards)]
        self._look_alikes = [
            card
            for card in cards
            if card not in self._triggers
            if any(_follows(card, trigger) for trigger in self._triggers)
        ]
        if self._triggers:
            table.pick = self._pick

    def worth(self, bot: str, card: Card) -> float:
        """Scores a bot's card: for triggering a rule, and more for letting the learner do so."""
        table, seat = self._table, self._table.game.player(bot)
        pile = seat.pile_after(card)
        chances = sum(
            _follows(own, card) and self._fires((view_of(own, self._learner), *pile))
            for own in table.hands[self._learner]
        )
        playable = sum(_follows(own, card) for own in table.hands[self._learner])
        is_next = seat.next_player == self._learner
        return 2 * self._fires(pile) + (6 * chances / max(1, playable) if is_next else 0)

    def prepare(self, bot: str) -> None:
        """Before a bot's turn, swaps one of its legal cards for a stock card of higher worth."""
        table = self._table
        if not (self._clauses and (legal := table.legal_cards(bot))):
            return
        offers = [card for card in table.stock[-60:] if table.is_legal(bot, card)]
        best = max([legal[0], *offers], key=lambda card: self.worth(bot, card))
        if best != legal[0]:
            table.stock[table.stock.index(best)] = legal[0]
            table.hands[bot][table.hands[bot].index(legal[0])] = best

    def _pick(self, player: str) -> Card:
        table = self._table
        if player == self._learner:
            wanted = self._look_alikes if table.rng.random() < LOOK_ALIKES else self._triggers
            fitting = [card for card in table.stock if card in wanted]
        else:
            fitting = [card for card in table.stock if card not in self._triggers]
        return (fitting or table.stock)[-1]

    def _can_fire(self, card: Card, cards: list[Card]) -> bool:
        """Whether the card triggers a rule when laid on three copies of some card it matches."""
        return any(
            self._fires((view_of(card, self._learner), *[view_of(beneath)] * 3))
            for beneath in cards
            if beneath != card and _follows(card, beneath)
        )

    def _fires(self, pile: tuple[CardView, ...]) -> bool:
        situation = self._table.game.player(self._learner).situation(pile=pile, in_turn=True)
        return any(clause.holds(situation) for clause in self._clauses)


def _follows(card: Card, beneath: Card) -> bool:
    return card.rank == beneath.rank or card.suit == beneath.suit
