"""Keeps track of where the stock is, and reports the draws from it.

Every stack of card backs beside the pile is watched. The stock is the plainest, or of several
the one that is drawn from. It is looked for now and then, since it creeps.
"""

import math
from dataclasses import dataclass

from referee.vision.draws import Draw, Stack
from referee.vision.frame_history import FrameHistory
from referee.vision.geometry import Box
from referee.vision.odds import Odds
from referee.vision.table_view import Peak, TableView

RADIUS = 0.85  # of its zone, in card widths
FROM_THE_PILE = 1.1, 4.2  # card widths between their middles: from touching, to the players' hands
SAME_STACK = 0.7  # card widths by which it may creep between searches
PLAIN = 0.3  # the strength of a peak that is a stack of backs. Set on simulated tables
MOST_STACKS = 3
SEARCH_EVERY = 1.5  # seconds
MEMORY = 0.8  # what each search keeps of the earlier ones, since a stock stays where it is
SURE_DRAWS = 0.8  # the weight of draws that proves a stock: one sure one, or several unsure
MOST_DRAWS, PER_DRAW = 2.0, 0.15  # that count for a stack, and what each adds to its plainness
EXPECTED = 0.5  # draws that a stack counts as, for lying where the stock was last known to be


@dataclass(eq=False)
class _Candidate:
    stack: Stack
    plainness: float  # its peak's recent strength
    draws: float = 0.0  # recent draws from it, each weighted by its probability

    @property
    def rank(self) -> float:
        return -self.plainness - PER_DRAW * self.draws


def stacks_beside(view: TableView, pile: complex) -> list[Peak]:
    """Those that lie where a stock might, the plainest first."""
    nearest, farthest = (widths * view.card_width for widths in FROM_THE_PILE)
    beside = [one for one in view.stocks if nearest < abs(one.place - pile) < farthest]
    return sorted((one for one in beside if one.strength > PLAIN), key=lambda one: -one.strength)


class StockWatcher:
    """All places and lengths are in the small picture."""

    def __init__(self, expected: Box | None, history: FrameHistory, odds: Odds) -> None:
        self.zone = expected  # where it is, or was last known to be
        self._history, self._odds = history, odds
        self._candidates: list[_Candidate] = []  # the likeliest first
        self._searched_at = -math.inf

    @property
    def is_watching(self) -> bool:
        return bool(self._candidates)

    @property
    def is_sure(self) -> bool:
        """Whether it has been drawn from, or is the only stack in sight."""
        if not self._candidates:
            return False
        plain = [one for one in self._candidates if one.plainness > PLAIN]
        return self._candidates[0].draws > SURE_DRAWS or plain == self._candidates[:1]

    @property
    def unreported_since(self) -> float:
        return min((one.stack.unreported_since for one in self._candidates), default=math.inf)

    def see(self, at: float, pile: complex, card_width: float) -> list[Draw]:
        if self.zone and not self._candidates:
            self._watch(self.zone.centre(self._history.latest), PLAIN, EXPECTED)
        if at - self._searched_at > SEARCH_EVERY and self.unreported_since == math.inf:
            self._searched_at = at
            self._search(pile, card_width)
        watched = [
            one
            for one in self._candidates
            if one.plainness > PLAIN or one is self._candidates[0] or one.stack.is_busy
        ]
        draws = {one: one.stack.see(at, pile, card_width) for one in watched}
        for candidate, draw in draws.items():
            if draw:
                for other in self._candidates:
                    other.draws *= 1 if other is candidate else 1 - draw.probability**2 / 2
                candidate.draws = min(MOST_DRAWS, candidate.draws + draw.probability**2)
        self._candidates.sort(key=lambda one: one.rank)
        if self.is_sure:
            place = self._candidates[0].stack.place
            self.zone = Box.around(place, RADIUS * card_width, self._history.latest)
        draw = draws.get(self._candidates[0]) if self._candidates else None
        return [draw] if draw else []

    def _search(self, pile: complex, card_width: float) -> None:
        found = stacks_beside(self._history.latest_view(card_width), pile)
        for one in self._candidates:
            place = one.stack.place
            same = [peak for peak in found if abs(peak.place - place) < SAME_STACK * card_width]
            one.plainness *= MEMORY
            if same:
                one.plainness += (1 - MEMORY) * same[0].strength
                one.stack.place = (place + same[0].place) / 2
            found = [peak for peak in found if peak not in same]
        is_the_first = not any(one.plainness > PLAIN for one in self._candidates)
        for peak in found:
            self._watch(peak.place, peak.strength * (1 if is_the_first else 1 - MEMORY))
        apart = (
            one
            for one in self._candidates
            if abs(one.stack.place - pile) > FROM_THE_PILE[0] * card_width
        )
        self._candidates = sorted(apart, key=lambda one: one.rank)[:MOST_STACKS]

    def _watch(self, place: complex, plainness: float, draws: float = 0) -> None:
        stack = Stack(place, self._history, self._odds)
        self._candidates.append(_Candidate(stack, plainness, draws))
