"""The hypotheses that are worth keeping, and the search that branches them."""

import heapq
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import count
from typing import TypeVar

from referee.interpreter.hypothesis import AS_SEEN, Explanation, Hypothesis

Stage = Callable[[Hypothesis], Iterable[Explanation]]
Answer = TypeVar("Answer")

MOST_HYPOTHESES = 26  # kept for their own weight
MOST_RIVALS = 4  # kept for verdicts that those lack, and as many for outlooks
MOST_BRANCHES = 160  # played through the engine for one observation
# As a share of the heaviest weight. Anything lighter is too small to hold a penalty back.
NEGLIGIBLE = 2e-5


@dataclass(frozen=True)
class Beam:
    hypotheses: tuple[Hypothesis, ...]  # the heaviest first. Their weights add up to 1
    now: float

    @property
    def best(self) -> Hypothesis:
        return self.hypotheses[0]

    @cached_property
    def deadline(self) -> float:
        return min(hypothesis.deadline for hypothesis in self.hypotheses)

    @cached_property
    def doubts_a_win(self) -> bool:
        return len({hypothesis.is_won for hypothesis in self.hypotheses}) > 1

    @property
    def names_are_right(self) -> float:
        """The probability that the chairs' names are not all some steps out."""
        return self.probability(lambda one: one.seating.names_given_are_right)

    def probability(self, claim: Callable[[Hypothesis], float]) -> float:
        """`claim` says whether it is true in a hypothesis, or how probably."""
        return sum(hypothesis.weight * claim(hypothesis) for hypothesis in self.hypotheses)

    def likeliest(self, question: Callable[[Hypothesis], Answer]) -> tuple[Answer, float]:
        answers: dict[Answer, float] = {}
        for hypothesis in self.hypotheses:
            answer = question(hypothesis)
            answers[answer] = answers.get(answer, 0) + hypothesis.weight
        return max(answers.items(), key=lambda item: item[1])

    def branched(self, now: float, stages: Sequence[Stage]) -> "Beam":
        """Each hypothesis, with one explanation from each stage in turn.

        The heaviest branch is always played next, so those that cannot matter never are.
        """
        order, finished, heaviest, played = count(), list[Hypothesis](), 0.0, 0
        waiting = [(-one.weight, next(order), one, AS_SEEN, 0) for one in self.hypotheses]
        while waiting and -waiting[0][0] > NEGLIGIBLE * heaviest:
            _, _, parent, explanation, stage = heapq.heappop(waiting)
            played += bool(explanation.steps)
            if explanation.steps and finished and played > MOST_BRANCHES:
                continue
            is_the_same = explanation is AS_SEEN and stage < len(stages)
            child = parent if is_the_same else parent.after(explanation)
            if stage == len(stages):
                finished.append(child)
                # Ignore any gain from the last stage, which the waiting branches may get too.
                heaviest = max(heaviest, min(child.weight, parent.weight))
                continue
            for way in stages[stage](child):
                heapq.heappush(
                    waiting, (-child.weight * way.probability, next(order), child, way, stage + 1)
                )
        return Beam(merged(finished), max(now, self.now))


def merged(hypotheses: list[Hypothesis]) -> tuple[Hypothesis, ...]:
    """Merges equal states into the heaviest of them, keeps the best, and normalises.

    Each verdict keeps the weight of its hypotheses that are dropped. Otherwise many slight doubts
    of a foul would count as none. Within a verdict, each outlook keeps its share too, or a doubt
    of the turn, or that a phrase is due, would be lost just before it mattered.
    """
    distinct: dict[object, Hypothesis] = {}
    for hypothesis in _heaviest_first(hypotheses):
        if (first := distinct.setdefault(hypothesis.key, hypothesis)) is not hypothesis:
            first.weight += hypothesis.weight
    ranked = _heaviest_first(distinct.values())
    kept = _pruned(ranked) if len(ranked) > MOST_HYPOTHESES else ranked
    _scale(kept, 1)
    return tuple(_heaviest_first(kept))


def _pruned(ranked: list[Hypothesis]) -> list[Hypothesis]:
    kept, weights = ranked[:MOST_HYPOTHESES], {}
    for by in ("verdict", "outlook"):
        groups, present = _groups(ranked, by), _groups(kept, by)
        weights[by] = {key: _weight(group) for key, group in groups.items()}
        left_out = (group for key, group in groups.items() if key not in present)
        kept += [group[0] for group in heapq.nlargest(MOST_RIVALS, left_out, key=_weight)]
    for by in ("outlook", "verdict"):  # verdicts last, so that their weights are exact
        for key, group in _groups(kept, by).items():
            _scale(group, weights[by][key])
    return kept


def _groups(hypotheses: list[Hypothesis], by: str) -> dict[object, list[Hypothesis]]:
    groups = defaultdict(list)
    for hypothesis in hypotheses:
        groups[getattr(hypothesis, by)].append(hypothesis)
    return groups


def _scale(hypotheses: list[Hypothesis], to: float) -> None:
    total = _weight(hypotheses)
    for hypothesis in hypotheses:
        hypothesis.weight *= to / total


def _weight(hypotheses: list[Hypothesis]) -> float:
    return sum(hypothesis.weight for hypothesis in hypotheses)


def _heaviest_first(hypotheses: Iterable[Hypothesis]) -> list[Hypothesis]:
    return sorted(hypotheses, key=lambda one: -one.weight)
