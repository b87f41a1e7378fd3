"""Puts one sense's reports in order of capture time, however late each one arrives."""

import heapq
from collections.abc import Iterable, Iterator
from itertools import count

from referee.domain.observations import Observation


class ReorderBuffer:
    def __init__(self) -> None:
        self._waiting: list[tuple[float, int, Observation]] = []
        self._order = count()

    def add(self, observations: Iterable[Observation]) -> None:
        for observation in observations:
            heapq.heappush(self._waiting, (observation.at, next(self._order), observation))

    def before(self, moment: float) -> Iterator[Observation]:
        while self._waiting and self._waiting[0][0] < moment:
            yield heapq.heappop(self._waiting)[-1]
