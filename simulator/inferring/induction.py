"""Finds the conditions under which something happens, from occasions on which it did and did not.

An occasion is a set of facts, such as {"play", "rank 7", "run 2"}. A set of occasions is an
integer with one bit for each, so that trying a condition costs a few operations.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from heapq import nlargest
from itertools import combinations

Facts = tuple[str, ...]  # the likeliest to matter come first, and win a tie
COST_OF_A_FACT, COST_OF_AN_EXCEPTION = 0.3, 1.6  # in occasions explained
MOST_EXCEPTIONS = 2
EXCEPTIONS_PURSUED = 4  # the best pair of exceptions need not hold the best single one


@dataclass(frozen=True)
class Condition:
    needs: Facts
    unless: Facts = ()

    def holds(self, facts: Facts) -> bool:
        return set(self.needs) <= set(facts) and set(self.unless).isdisjoint(facts)


@dataclass(frozen=True)
class Evidence:
    yes: int
    no: int
    unlikely: int = 0  # occasions that count against a condition, but only a little


class Occasions:
    def __init__(self) -> None:
        self._facts: list[Facts] = []
        self._with = defaultdict[str, int](int)
        self._round_starts = [0]
        self._found: dict[str, tuple[Evidence, list[Condition]]] = {}

    def begin_round(self) -> None:
        self._round_starts.append(len(self._facts))

    def add(self, facts: Facts) -> int:
        """Returns the occasion's bit."""
        bit = 1 << len(self._facts)
        self._facts.append(facts)
        for fact in facts:
            self._with[fact] |= bit
        return bit

    def predicts(self, name: str, evidence: Evidence, facts: Facts) -> bool:
        """The conditions kept under this name are thought over only after a surprise."""
        before, conditions = self._found.get(name, (Evidence(0, 0), []))
        covered = 0
        for condition in conditions:
            covered |= self._meeting(condition)
        against = (evidence.no & ~before.no) | (evidence.unlikely & ~before.unlikely)
        if evidence.yes & ~before.yes or against & covered:
            conditions = list(self._explain(evidence))
            self._found[name] = evidence, conditions
        return any(condition.holds(facts) for condition in conditions)

    def _explain(self, evidence: Evidence) -> Iterator[Condition]:
        unexplained = evidence.yes
        while unexplained:
            latest = unexplained.bit_length() - 1
            left = Evidence(unexplained, evidence.no & ~evidence.yes, evidence.unlikely)
            condition = self._best_for(self._facts[latest], left)
            if self._score(condition, left) > 0:
                yield condition
                unexplained &= ~self._meeting(condition)
            unexplained &= ~(1 << latest)

    def _best_for(self, facts: Facts, evidence: Evidence) -> Condition:
        def score(condition: Condition) -> float:
            return self._score(condition, evidence)

        plain = [Condition(needs) for size in (1, 2) for needs in combinations(facts, size)]
        others = [fact for fact in self._with if fact not in facts]
        candidates = [max(plain, key=score)]
        for condition in plain[: len(facts)] + candidates:
            best = [condition]
            for _ in range(MOST_EXCEPTIONS if self._meeting(condition) & evidence.no else 0):
                narrower = (
                    Condition(wider.needs, (*wider.unless, one)) for wider in best for one in others
                )
                candidates += (best := nlargest(EXCEPTIONS_PURSUED, narrower, key=score))
        return max(candidates, key=score)

    def _score(self, condition: Condition, evidence: Evidence) -> float:
        """A rule may be new, so rounds before its first example do not count against it."""
        met = self._meeting(condition)
        yes = met & evidence.yes
        first = (yes & -yes).bit_length() - 1
        since = max((start for start in self._round_starts if start <= first), default=0)
        no, unlikely = (met & evidence.no) >> since, (met & evidence.unlikely) >> since
        cost = COST_OF_A_FACT * len(condition.needs) + COST_OF_AN_EXCEPTION * len(condition.unless)
        return yes.bit_count() - 1.5 * no.bit_count() - unlikely.bit_count() / 3 - cost

    def _meeting(self, condition: Condition) -> int:
        met = -1
        for fact in condition.needs:
            met &= self._with[fact]
        for fact in condition.unless:
            met &= ~self._with[fact]
        return met
