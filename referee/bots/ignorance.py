"""What a move shows about whether its player knows a rule.

The round is played twice: as it is, and as it would be without the rule. A move can show
something only where the two allow different things. Say that eights skip, Ann plays one, and Ben
is passed over. If Cy now moves, she has done what the second round forbids, and so has shown that
she knows. If Ben moves, he has slipped. If he waits, he has shown nothing: so would anyone.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from referee.domain import events
from referee.domain.cards import Card
from referee.engine.player_view import PlayerView
from referee.engine.round import Round
from referee.rules import learnable
from referee.rules.learnable import BASICS, MATCH, TURN_ORDER
from referee.rules.situation import shares_rank_or_suit

# How likely somebody who does not know a rule is to get it right anyway.
UNLIKELY = 0.1  # the least that is ever assumed
ON_SILENCE = 0.5  # for one who moves whenever nobody else does
GAMBLES = 0.5  # on a card that does not match, where any card would do
MATCHES_BY_CHANCE = 0.4  # for a card from a hand that nobody has seen
Choice = Card | None  # None: to draw


@dataclass(frozen=True)
class Sign:
    rule: str
    luck: float | None  # None: a slip
    needs_no_prompt: bool = False  # being told to move would have given the answer away


def follows(card: Card, top: Card | None) -> bool:
    """Whether it matches as anybody would expect."""
    return top is None or shares_rank_or_suit(card, top)


class Ignorance:
    """It must be shown every event of the round, each just before it is applied."""

    def __init__(self, game: Round) -> None:
        self._game, rules = game, game.ruleset
        clauses = [clause for clause in rules.clauses if clause.rule not in BASICS]
        names = dict.fromkeys(c.rule for c in clauses if learnable.bears_on_moves(c))
        self._without = {name: learnable.without(rules, {name}) for name in names}
        self._always_apply = {c.rule for c in clauses if learnable.changes_what_is_allowed(c)}
        self._turning = {clause.rule for clause in clauses if clause.changes_the_turn}
        self._before_play = game.fork()
        self._since: list[events.Event] = []  # the latest play, and what has been said and drawn
        self._untested: tuple[Round, events.Play] | None = None  # a play that may be refused

    def see(self, event: events.Event) -> None:
        self._catch_up()
        if isinstance(event, events.Play):
            self._untested = self._game.fork(), event
        elif isinstance(event, events.Draw | events.Say):
            self._since.append(event)

    def signs(self, player: str, choice: Choice, hand: Sequence[Card] | None) -> list[Sign]:
        """What this move, which is about to be made, would show."""
        self._catch_up()
        choices = list(dict.fromkeys([*(hand or ()), choice, None]))
        seat = self._game.player(player).on_moving()
        allowed = _allowed(seat, choices)
        signs = []
        for rule, unaware in self._seats_without_each_rule(player):
            expected = _allowed(unaware, choices)
            if choice not in allowed:
                if choice in expected or self._is_a_gamble(seat, choice, allowed - expected):
                    signs.append(Sign(rule, None))
            elif allowed != expected:
                luck = self._luck(unaware, choice, hand, allowed, expected)
                signs.append(Sign(rule, luck, rule in self._turning or not unaware.is_to_move))
        if choice in allowed or not signs:  # a slip that a rule explains is not held against these
            signs += self._basics(seat, choice, hand, allowed)
        return signs

    def _catch_up(self) -> None:
        if self._untested and self._game.plays > self._untested[0].plays:
            self._before_play, play = self._untested
            self._since = [replace(play, unsure=True)]
        self._untested = None

    def _seats_without_each_rule(self, player: str) -> Iterator[tuple[str, PlayerView]]:
        game = self._game
        fired = game.times_fired - self._before_play.times_fired
        # Once somebody else has moved, anyone can see whose turn it was.
        is_fresh = all(one.player == player for one in self._since if isinstance(one, events.Draw))
        for rule, ruleset in self._without.items():
            if rule in fired and (is_fresh or rule in self._always_apply):
                unaware = self._before_play.fork(ruleset)
                for event in self._since:
                    unaware.apply(event)
                unaware.advance(game.now)
                yield rule, unaware.player(player).on_moving()
            elif rule in self._always_apply:
                yield rule, game.fork(ruleset).player(player).on_moving()

    def _is_a_gamble(self, seat: PlayerView, choice: Choice, by_the_rule: set[Choice]) -> bool:
        """They tried a card that does not match, but not one that the rule would have allowed."""
        is_odd = choice is not None and not follows(choice, self._game.top_card)
        return is_odd and seat.is_to_move and any(by_the_rule)

    def _luck(
        self,
        unaware: PlayerView,
        choice: Choice,
        hand: Sequence[Card] | None,
        allowed: set[Choice],
        expected: set[Choice],
    ) -> float:
        if choice not in expected and not unaware.is_to_move:
            return ON_SILENCE
        top = self._game.top_card
        held: Sequence[Choice] = hand or [choice]
        obvious = [card for card in held if card and follows(card, top)]
        if choice not in expected and choice not in obvious:
            # Somebody who is stuck may try any card that does not match.
            usual = {*expected, *obvious}
            right = [card in allowed for card in hand or () if card not in usual]
            return min(GAMBLES, _share(right)) if choice and right else UNLIKELY
        right = [one in allowed or one not in expected for one in obvious]
        return _share(right) if right and hand else 1.0

    def _basics(
        self, seat: PlayerView, choice: Choice, hand: Sequence[Card] | None, allowed: set[Choice]
    ) -> Iterator[Sign]:
        if choice not in allowed:
            if not seat.is_to_move:
                yield Sign(TURN_ORDER, None)
            elif choice and not seat.must_draw:
                yield Sign(MATCH, None)
            return
        if seat.is_to_move and not seat.has_begun_a_forced_draw:
            yield Sign(TURN_ORDER, 1 / len(self._game.still_in), needs_no_prompt=True)
        if choice:
            right = [card in allowed for card in hand or ()]
            yield Sign(MATCH, _share(right) if right else MATCHES_BY_CHANCE)


def _share(right: Sequence[bool]) -> float:
    """The chance of picking a right card blindly."""
    return max(UNLIKELY, sum(right) / len(right))


def _allowed(seat: PlayerView, choices: Sequence[Choice]) -> set[Choice]:
    may_draw = seat.is_to_move and seat.may_draw
    return {one for one in choices if (seat.may_play(one) if one else may_draw)}
