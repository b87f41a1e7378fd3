"""Keeps track of where the stock is, and reports the draws from it.

Until the stock is known, each card back near the pile is watched, and the first that is drawn from
is the stock. It is looked for again now and then, since it creeps as cards are taken.
"""

import math

from referee.vision.backs import Back, backs_beside, backs_near
from referee.vision.draws import Draw, weigh_visit
from referee.vision.frame_history import FrameHistory
from referee.vision.geometry import Box, square_corners
from referee.vision.visits import Spot

RADIUS = 0.85  # of its zone, in card widths
MOST_CANDIDATES = 3
# These three are seconds between searches for the stock.
CHECK_EVERY = 0.4  # while the profile's zone has not been checked
GUESS_EVERY = 2.0  # while it is unknown, or was missed in the last search
FOLLOW_EVERY = 15.0  # once it is known
# Seconds from a hand's coming to the stock until it can have drawn. So the news of a card is not
# held back by the arm that carried it over the stock.
SOONEST_DRAW = 0.35
MISSES = 3  # searches in a row that miss it in its zone, before it is looked for elsewhere
CLEAR_CONTRAST = 35  # above this, a back cannot be the table's grain


class StockWatcher:
    """All places and lengths are in the small picture."""

    def __init__(self, zone: Box | None, history: FrameHistory) -> None:
        self.zone = zone  # None until it is known
        self.has_been_checked = False  # whether it has been looked for in that zone
        self.is_doubtful = False  # no back showed there, and nothing has been drawn from there
        self._history = history
        self._spots: dict[Spot, float] = {}  # each with the weight of the draws seen from it
        self._searched_at, self._misses = -math.inf, 0

    @property
    def is_watching(self) -> bool:
        return bool(self.zone or self._spots)

    @property
    def unreported_since(self) -> float:
        times = [spot.visited_since for spot in self._spots]
        return min((time for time in times if time is not None), default=math.inf) + SOONEST_DRAW

    def see(self, at: float, pile: complex | None, card_width: float) -> list[Draw]:
        """`pile` is the top card's place. With none, as in the deal, the stock may be anywhere."""
        if self.zone and pile and self.zone.grown(-0.1).holds(pile, self._history.latest):
            self.zone, self._spots = None, {}
        if pile is None:
            self._searched_at = -math.inf  # so that it is looked for at each flip
        if self.zone and not self._spots:
            middle = self.zone.centre(self._history.latest)
            corners = square_corners(middle, card_width / 2)
            self._spots = {Spot(corners, self._history, card_width): 0}
        draws = []
        for spot in list(self._spots):
            visit = spot.see(at)
            if draw := visit and weigh_visit(spot, visit, card_width):
                draws += self._drawn_from(spot, draw, card_width)
        is_due = at - self._searched_at > self._search_interval
        is_visited = self.unreported_since != math.inf
        if pile is not None and is_due and not is_visited:
            self._searched_at = at
            self._search(pile, card_width)
        return draws

    @property
    def _search_interval(self) -> float:
        if self.zone and not self.has_been_checked:
            return CHECK_EVERY
        return FOLLOW_EVERY if self.zone and not self._misses else GUESS_EVERY

    def _drawn_from(self, spot: Spot, draw: Draw, card_width: float) -> list[Draw]:
        """Counts the draw toward this spot. Returns it only if the spot is the likeliest."""
        if spot not in self._spots:
            return []  # another has just proved to be the stock
        self._spots[spot] += draw.probability**2  # one sure draw will do, or several unsure ones
        if (self.is_doubtful or not self.zone) and self._spots[spot] > 0.8:
            self._settle_on(spot, card_width)
        return [draw] if spot is next(iter(self._spots)) else []

    def _search(self, pile: complex, card_width: float) -> None:
        picture = self._history.latest
        if zone := self.zone:
            near = backs_near(picture, zone.centre(picture), 2 * card_width, card_width)
            own = [back for back in near if zone.grown(0.1).holds(back.centre, picture)]
            if own:
                self._settle_on(Spot(own[0].corners, self._history, card_width), card_width)
                return
            self._misses += 1
            if self._misses < MISSES:
                return
        backs = backs_beside(picture, pile, card_width)
        if self.zone:
            if not any(back.contrast > CLEAR_CONTRAST for back in backs):
                # An untidy stock has no outline, so the zone is still watched.
                self.is_doubtful |= not self.has_been_checked
                self.has_been_checked, self._misses = True, 0
                return
            self.zone = None
        self._add_candidates(backs, card_width)

    def _add_candidates(self, backs: list[Back], card_width: float) -> None:
        """Watches these backs. An old candidate that a hand may be hiding is kept, after them."""
        spots = {}
        for back in backs[:MOST_CANDIDATES]:
            same = [spot for spot in self._spots if abs(spot.centre - back.centre) < card_width / 2]
            weight = sum(self._spots.pop(spot) for spot in same)
            spots[Spot(back.corners, self._history, card_width)] = weight
        self._spots = dict([*spots.items(), *self._spots.items()][: MOST_CANDIDATES + 1])

    def _settle_on(self, spot: Spot, card_width: float) -> None:
        self.zone = Box.around(spot.centre, RADIUS * card_width, self._history.latest)
        self._spots, self.has_been_checked, self._misses = {spot: 0}, True, 0
        self.is_doubtful = False
