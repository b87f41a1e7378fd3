"""Has the bots show a group's added rules, however seldom those would come up by chance.

A bot says the banned word, fouls so that a penalty follows, or lays the card that a rule waits for.
If no card would do so yet, it lays the one that is likeliest to lead there.
"""

from collections import Counter
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from statistics import fmean

from referee.bots.ignorance import follows
from referee.bots.virtual_table import VirtualTable, full_stock
from referee.domain.cards import Card
from referee.rules.bans import breaks
from referee.rules.ruleset import ActiveClause
from referee.rules.situation import CardView, MoveView, Situation, shares_rank_or_suit, view_of

WANTED = 2  # examples of each clause in a round, beside those that come by chance
MOST_SEARCHES = 12  # for each clause in a round. Some can never be shown, and searching is slow
LONGEST_RUN = 6  # cards
LATER = 0.9  # what a chance is worth, for each card that must come first
SMALL_TALK = "Nice one"
_OF_A_CARD = ("play", "play-done", "move")
_KEEPS_COUNT = {"on", "when", "who", "remember", "mark", "unmark", "about", "also"}
# What the cards of a run may have in common, each with the one before it.
_RUNS: tuple[Callable[[CardView, CardView], bool], ...] = (
    lambda card, top: card.rank == top.rank and card.colour != top.colour,
    lambda card, top: card.rank == top.rank,
    lambda card, top: card.court == top.court,
    lambda card, top: ((card.value or 0) - (top.value or 0)) % 2 == 0,
    lambda card, top: (card.value or 0) - (top.value or 0) == 1,
    lambda card, top: (card.value or 0) - (top.value or 0) == -1,
)


class Examples:
    def __init__(self, table: VirtualTable, learner: str, rules: Collection[str]) -> None:
        self._table, self._learner = table, learner
        clauses = [clause for clause in table.game.ruleset.clauses if clause.rule in rules]
        self._remembering = [c for c in clauses if c.does.remember and c.does.on in _OF_A_CARD]
        self._clauses = [c for c in clauses if c.does.as_data().keys() - _KEEPS_COUNT]
        self._given, self._searches = Counter[int](), Counter[int]()  # by place in that list
        self._copies = Counter(full_stock(table.game))

    def banned_words(self, bot: str) -> str:
        """Empty if no ban is left to show, or none holds now."""
        situation = self._table.game.player(bot).situation()
        for place, ban in self._unshown("speech"):
            words = [*ban.forms(ban.does.forbid, situation), tuple(SMALL_TALK.lower().split())][0]
            if ban.holds(situation) and breaks(ban, words, situation):
                self._given[place] += 1
                return " ".join(words)
        return ""

    def wants_a_foul(self) -> bool:
        """The examples come one after the other, since a rule may wait for a second penalty."""
        for place, _ in self._unshown("penalty")[:1]:
            self._given[place] += 1
            return True
        return False

    def card_for(self, bot: str, hidden: Sequence[Card]) -> Card | None:
        """One that may be played, or else one that the rule refuses."""
        table, unshown = self._table, self._unshown(*_OF_A_CARD)
        if not unshown or table.game.player(bot).must_draw:
            return None
        now, cards = table.game.player(bot).situation(), table.rng.sample(hidden, len(hidden))
        legal = [card for card in cards if table.is_legal(bot, card)]
        if table.game.player(bot).next_player == self._learner:  # only a bot is slow on purpose
            unshown = [one for one in unshown if not one[1].does.clock]
        for place, clause in unshown:
            for card in cards:
                is_fit = (card in legal) != clause.does.refuse
                if is_fit and self._shows(clause, self._after(now, card, bot)):
                    self._given[place] += 1
                    return card
        for place, clause in [one for one in unshown if self._searches[one[0]] < MOST_SEARCHES][:1]:
            self._searches[place] += 1
            chances = {card: self._chance(clause, now, card, bot, cards) for card in legal}
            if any(chances.values()):
                return max(chances, key=chances.__getitem__)
        return None

    def _unshown(self, *triggers: str) -> list[tuple[int, ActiveClause]]:
        """Those that have had the least attention come first."""
        clauses = (one for one in enumerate(self._clauses) if one[1].does.on in triggers)
        unshown = (one for one in clauses if self._given[one[0]] < WANTED)
        return sorted(unshown, key=lambda one: self._given[one[0]])

    def _chance(
        self, clause: ActiveClause, now: Situation, card: Card, bot: str, hidden: Sequence[Card]
    ) -> float:
        """That the clause is shown soon after the bot has played this card."""
        after, player = self._after(now, card, bot), self._table.game.player(bot).next_player
        spare = [one for one in hidden if one != card or self._copies[card] > 1]
        if player != self._learner:
            next_cards = (one for one in spare if clause.does.wild or follows(one, card))
            if any(self._shows(clause, self._after(after, one, player)) for one in next_cards):
                return 1.0
        if not clause.depends_on_history:
            return 0.0
        return max(self._run_on(clause, after, [card], spare, run) for run in _RUNS)

    def _run_on(
        self,
        clause: ActiveClause,
        now: Situation,
        laid: list[Card],
        spare: Sequence[Card],
        run: Callable[[CardView, CardView], bool],
    ) -> float:
        """The chance, if the bots keep up the run and the learner plays any card that matches."""
        if len(laid) > 1 and self._shows(clause, now):
            return 1.0
        if len(laid) == LONGEST_RUN:
            return 0.0
        player = self._table.game.player(str(now.player)).next_player
        held = self._table.hands[player] if player == self._learner else spare
        cards = [card for card in held if card not in laid and follows(card, laid[-1])]
        if player != self._learner:
            cards = [card for card in cards if run(view_of(card), now.card)][:1]
        elif not cards:  # they draw, and the run goes on
            return LATER * self._run_on(clause, replace(now, player=player), laid, spare, run)
        ways = ((self._after(now, card, player), [*laid, card]) for card in cards)
        return LATER * fmean([self._run_on(clause, *way, spare, run) for way in ways] or [0])

    def _after(self, now: Situation, card: Card, player: str) -> Situation:
        """Near enough what a rule would see of this play. Playing it out would be too slow."""
        laid, top = view_of(card, player), now.card
        after = replace(
            now,
            pile=(laid, *now.pile),
            in_force=top,
            matches=shares_rank_or_suit(laid, top),
            moves=(now.move, *now.moves) if now.move else now.moves,
            move=MoveView("play", player, laid),
            player=player,
            hand=len(self._table.hands[player]) - 1,
            plays=now.plays + 1,
        )
        if now.move:  # the values that the card before left
            for clause in (clause for clause in self._remembering if clause.holds(now)):
                after.remembered = clause.remembering(replace(now, remembered=after.remembered))
        return after

    @staticmethod
    def _shows(clause: ActiveClause, after: Situation) -> bool:
        """A wild card shows only if it does not match, and a refusal only if it does."""
        is_plain = not (clause.does.wild if after.matches else clause.does.refuse)
        return is_plain and clause.holds(after)
