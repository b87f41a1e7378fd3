"""Whether two players have changed chairs, by the look of the arms that reach from each.

Play goes round the chairs just as before, so nothing else shows it. Arms that look alike are no
evidence either way, and the doubt about them lasts until the table answers.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import combinations

from referee.interpreter import priors


@dataclass(frozen=True)
class Swaps:
    odds: Mapping[frozenset[str], float] = field(default_factory=dict)  # for each pair

    def of(self, chair: str) -> dict[str, float]:
        """The odds that each other player has this chair."""
        pairs = ((pair - {chair}, odds) for pair, odds in self.odds.items() if chair in pair)
        return {other: odds for (other,), odds in pairs}

    def probability(self, chair: str) -> float:
        odds = sum(self.of(chair).values())
        return odds / (1 + odds)

    def between(self, one: str, other: str) -> float:
        """The probability that these two have changed chairs."""
        odds = self.odds.get(frozenset((one, other)), 0)
        return odds / (1 + odds)

    def after_an_arm(self, chair: str, likeness: Mapping[str, float]) -> "Swaps":
        """`likeness` is that of an arm from this chair to each player's."""
        odds = dict(self.odds)
        for other in likeness.keys() - {chair}:
            pair, ratio = frozenset((chair, other)), likeness[other] / likeness[chair]
            # A slight difference would come again with every move, and add up to a proof.
            is_plain = max(ratio, 1 / ratio) > priors.PLAINLY_UNLIKE
            before = max(priors.CHANGES_CHAIRS, odds.get(pair, 0))
            odds[pair] = min(priors.MOST_SWAP_ODDS, before * (ratio if is_plain else 1))
        return Swaps(odds)

    def after_a_break(self, players: Sequence[str], nobody_moved: bool) -> "Swaps":
        pairs = [frozenset(pair) for pair in combinations(players, 2)]
        more = 0 if nobody_moved else priors.SWAP_BETWEEN_ROUNDS / max(1, len(pairs))
        return Swaps({pair: self.odds.get(pair, 0) + more for pair in pairs})

    def with_pair(self, one: str, other: str) -> "Swaps":
        """The table says that one has the other's chair."""
        return Swaps({**self.odds, frozenset((one, other)): priors.MOST_SWAP_ODDS})

    def without(self, chair: str) -> "Swaps":
        """The table says that this chair is as it was."""
        return Swaps({pair: odds for pair, odds in self.odds.items() if chair not in pair})

    def only_if_shown(self) -> "Swaps":
        """The table says that nobody has moved. A swap that the arms make likely stays in doubt."""
        return Swaps({pair: odds for pair, odds in self.odds.items() if odds > 1})

    def renamed(self, new_name: Callable[[str], str]) -> "Swaps":
        return Swaps({frozenset(map(new_name, pair)): odds for pair, odds in self.odds.items()})
