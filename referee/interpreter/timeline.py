"""Puts the senses' reports in order of capture time, however late each one arrives."""

import heapq
from collections.abc import Iterable, Iterator
from itertools import count

from referee.observations import Heard, Observation


class Timeline:
    def __init__(self) -> None:
        self._waiting: list[tuple[float, bool, int, Observation]] = []
        self._order = count()

    def add(self, observations: Iterable[Observation]) -> None:
        for observation in observations:
            # A tie goes to the sighting, whichever sense happened to report first.
            heapq.heappush(
                self._waiting,
                (observation.at, isinstance(observation, Heard), next(self._order), observation),
            )

    def before(self, moment: float) -> Iterator[Observation]:
        while self._waiting and self._waiting[0][0] < moment:
            yield heapq.heappop(self._waiting)[-1]
