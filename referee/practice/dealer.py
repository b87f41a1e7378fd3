"""Stacks the deck, so that a round is full of examples and of chances to show what one knows.

The learner sees only their own hand and the top of the pile. All other cards can change places
unnoticed, so a bot may play whichever of them teaches most.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from statistics import fmean

from referee.bots.ignorance import follows
from referee.bots.virtual_table import VirtualTable
from referee.domain import events
from referee.domain.cards import Card
from referee.engine.player_view import PlayerView
from referee.engine.round import Round
from referee.rules.learnable import changes_what_is_allowed, sets_a_duty
from referee.rules.ruleset import ActiveClause
from referee.rules.situation import MoveView, view_of

REMEMBERED = 6  # cards at the top of the pile, which stay there
USEFUL_SHARE = 0.6  # of the learner's cards, which can set off a rule that they are learning
MOST_COPIES = 4  # of a rank. The learner is given half at most, as the bots need the others
STACKED_JUMPS = 0.3
TALLEST_STACK = 2  # cards that add to one forced draw
# What a bot's card is worth, for each rule being learnt that it shows or tests.
EXAMPLE_VALUE, TURN_EXAMPLE_VALUE, TEST_VALUE = 1.0, 2.0, 4.0
PLAYABLE_VALUE = 0.5  # for the learner, whatever the rules
FORCED_DRAW_VALUE = -0.25  # for each card that its victim holds already
RANDOM_VALUE = 0.8  # the most that luck adds, so that the bots are not predictable


class Dealer:
    def __init__(self, table: VirtualTable, learner: str, focus: Sequence[str]) -> None:
        self._table, self._learner, self._focus = table, learner, focus
        self._clauses = [clause for clause in table.game.ruleset.clauses if clause.rule in focus]
        self._looks_back = any(clause.depends_on_history for clause in self._clauses)
        cards = sorted(set(table.stock), key=str)
        self._useful = {
            clause.rule: useful
            for clause in self._clauses
            if _is_shown_by_playing(clause)
            if (useful := [card for card in cards if self._can_fire(clause, card, cards)])
        }
        ranks = Counter(card.rank for card in table.stock)
        self._copies = {rank: min(copies, MOST_COPIES) for rank, copies in ranks.items()}
        self._dealt = Counter[str]()  # cards given to the learner for each rule
        self._turns_given = Counter[str]()  # to the learner by each rule, less those taken away
        table.pick = self._pick

    def card_for(self, bot: str) -> Card | None:
        """The best card for the bot to play, which it now holds. None if no card may be played."""
        table = self._table
        candidates = [card for card in self.hidden() if table.is_legal(bot, card)]
        if not candidates or table.game.player(bot).situation().stack >= TALLEST_STACK:
            candidates = [card for card in candidates if not table.game.player(bot).must_draw]
        worth = {card: self._worth(table.game, bot, card) for card in candidates}
        best = max(
            worth, key=lambda card: worth[card] + RANDOM_VALUE * table.rng.random(), default=None
        )
        if best:
            self.put(best, table.hands[bot])
            self._count_the_turn(bot, best)
        return best

    def offer_a_jump(self, bot: str) -> None:
        """Now and then, while that is being learnt, the bot gets a card to jump in with."""
        table = self._table
        if any(c.does.jump_in for c in self._clauses) and table.rng.random() < STACKED_JUMPS:
            for card in [card for card in self.hidden() if table.is_legal(bot, card)][:1]:
                self.put(card, table.hands[bot])

    def _worth(self, game: Round, bot: str, card: Card, looks_ahead: bool = True) -> float:
        after = game.fork()
        after.apply(events.Play(game.now, bot, (card,)))
        fired, seat = after.times_fired - game.times_fired, after.player(self._learner)
        is_forced = not after.over and after.player(after.turn).must_draw
        if any(one.whole_hands for one in after.handovers[len(game.handovers) :]):
            worth = -TEST_VALUE * self._has_been_dealt_a_test()  # it would take that card away
        else:
            worth = self._chances_for(seat, card)
        worth += FORCED_DRAW_VALUE * is_forced * len(self._table.hands[after.turn])
        for clause in self._clauses:
            if clause.does.answers:  # it shows only against a forced draw
                is_an_answer = clause.rule in fired and game.player(bot).must_draw
                worth += TURN_EXAMPLE_VALUE * is_forced + TEST_VALUE * is_an_answer
            elif clause.rule in fired:
                worth += self._value_of(clause, game.player(bot), seat) * self._need([clause.rule])
        if looks_ahead and self._looks_back and not seat.is_to_move and not after.over:
            follow_ups = self._follow_ups(card, after.player(after.turn))
            worths = (self._worth(after, after.turn, one, False) for one in follow_ups)
            worth += max(worths, default=0) / 2
        return worth

    def _value_of(self, clause: ActiveClause, bot: PlayerView, seat: PlayerView) -> float:
        """`bot` is about to set the clause off, and `seat` is the learner's afterwards."""
        if not (clause.changes_the_turn or clause.does.call_suit):
            return EXAMPLE_VALUE
        was_next = bot.next_player == self._learner
        if seat.is_to_move and not was_next and self._turns_given[clause.rule] > 0:
            return (
                -TEST_VALUE
            )  # or moving whenever nobody else does would pass for knowing the rule
        return (
            TEST_VALUE
            if seat.is_to_move or (was_next and clause.changes_the_turn)
            else TURN_EXAMPLE_VALUE
        )

    def _count_the_turn(self, bot: str, card: Card) -> None:
        game = self._table.game
        after = game.fork()
        after.apply(events.Play(game.now, bot, (card,)))
        was_next = game.player(bot).next_player == self._learner
        for rule in after.times_fired - game.times_fired:
            self._turns_given[rule] += (after.turn == self._learner) - was_next

    def _chances_for(self, seat: PlayerView, top: Card) -> float:
        """What the learner could show on this card: by playing one, or by holding one back."""
        hand = list(dict.fromkeys(self._table.hands[self._learner]))
        playable = [card for card in hand if seat.may_play(card)]
        needs = [self._need(self._shown_by(seat, card, top)) for card in playable]
        worth = TEST_VALUE * fmean(needs) + PLAYABLE_VALUE * seat.is_to_move if needs else 0.0
        if seat.is_to_move and not seat.must_draw:
            tempting = (card for card in hand if card not in playable and follows(card, top))
            clauses = (clause for card in tempting for clause in seat.clauses_for(card))
            worth += TEST_VALUE * any(c.does.refuse and c.rule in self._focus for c in clauses)
        return worth

    def _has_been_dealt_a_test(self) -> bool:
        hand = set(self._table.hands[self._learner])
        return any(hand.intersection(useful) for useful in self._useful.values())

    def _follow_ups(self, card: Card, seat: PlayerView) -> list[Card]:
        """One card that makes a run of its rank, and one of its suit."""
        legal = [one for one in self.hidden() if one != card and follows(one, card)]
        by_kind = {one.rank == card.rank: one for one in legal}
        return [one for one in by_kind.values() if seat.may_play(one)]

    def _shown_by(self, seat: PlayerView, card: Card, top: Card) -> set[str]:
        """The rules that the learner would be seen to know, by playing this card and saying so."""
        is_a_surprise = not (follows(card, top) and seat.is_to_move and not seat.must_draw)
        clauses = [clause for clause in seat.clauses_for(card) if clause.rule in self._focus]
        shown = {c.rule for c in clauses if sets_a_duty(c) or c.does.again}
        if is_a_surprise:
            allowing = (*clauses, *(c for c in self._clauses if c.group == "match"))
            shown |= {clause.rule for clause in allowing if changes_what_is_allowed(clause)}
        return shown

    def _need(self, rules: Iterable[str]) -> float:
        """A rule that has come up often this round gives way to the others."""
        fired = self._table.game.times_fired
        return sum(2 / (2 + fired[rule]) for rule in rules)

    def _pick(self, player: str) -> Card:
        table = self._table
        if player != self._learner:
            return table.stock[-1]
        seat, hand = table.game.player(player), table.hands[player]
        ranks = Counter(card.rank for card in hand)
        cards = [card for card in self.hidden() if 2 * ranks[card.rank] < self._copies[card.rank]]
        has_drawn = seat.situation().last_move == MoveView("draw", player)
        if has_drawn and seat.is_to_move:  # where one draws until one can play, twice is enough
            cards = [card for card in cards if seat.may_play(card)] or cards
        rules = [rule for rule, useful in self._useful.items() if set(useful) & set(cards)]
        if rules and table.rng.random() < USEFUL_SHARE:
            rule = min(rules, key=lambda rule: self._dealt[rule] + table.rng.random())
            cards = [card for card in cards if card in self._useful[rule]]
            self._dealt[rule] += 1
        card = table.rng.choice(cards or table.stock)
        self.put(card, table.stock)
        return card

    def hidden(self) -> list[Card]:
        """The cards whose place the learner cannot know."""
        table = self._table
        held = (card for name in table.hands if name != self._learner for card in table.hands[name])
        return list(dict.fromkeys([*table.stock, *held, *table.pile[:-REMEMBERED]]))

    def put(self, card: Card, place: list[Card]) -> None:
        """Swaps a hidden card into a bot's hand or the stock."""
        table = self._table
        if card not in place:
            hands = (hand for name, hand in table.hands.items() if name != self._learner)
            source = next(cards for cards in (table.stock, *hands, table.pile) if card in cards)
            source[source.index(card)], place[0] = place[0], card

    def _can_fire(self, clause: ActiveClause, card: Card, cards: list[Card]) -> bool:
        """Whether it does so when laid on three copies of some card that it matches."""
        seat, laid = self._table.game.player(self._learner), view_of(card, self._learner)
        beneath = (view_of(other) for other in cards if follows(card, other))
        return any(
            clause.holds(seat.situation(pile=(laid, one, one, one), in_force=one, in_turn=True))
            for one in beneath
        )


def _is_shown_by_playing(clause: ActiveClause) -> bool:
    is_own = sets_a_duty(clause) or changes_what_is_allowed(clause) or clause.does.again
    return clause.does.on == "play" and is_own
