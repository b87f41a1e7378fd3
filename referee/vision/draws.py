"""Watches one stack of card backs for hands, and weighs each visit as a draw.

A draw is a card that leaves the stock, face up or down, by anybody's arm. A hand that crosses the
stock, taps it or squares it takes nothing away, and one that restocks it brings cards.
"""

import math
from dataclasses import dataclass, field

import numpy as np

from referee.domain.captures import Image
from referee.vision.comparison import MOVED, difference, square_at
from referee.vision.frame_history import FrameHistory
from referee.vision.geometry import apart, bearing
from referee.vision.odds import Odds, StockSigns
from referee.vision.paths import ARRIVED, SAME_ARM, TRAVEL_TAKES, CardPath, Mover, follow, receiver
from referee.vision.table_view import TableView

# These are card widths from its middle, from the size of a card.
ON_IT, ITS_CORNER, NEAR_IT, ITS_MIDDLE = 0.75, 0.9, 1.2, 0.45
COVERED = 0.35  # the share of its middle under an arm, which may hide the fingers of another
LEAST_MOTION = 0.02  # the share of the pixels near it that a fingertip changes
# These are seconds, from the pace of simulated hands.
LEAST_GAP = 0.15  # between two visits
LEAVING_TAKES = 0.38  # after the hand has gone, for which the card is followed
PICKED_UP_WITHIN = 1.6  # the same, for a card that lies on the table for another player
DRAWING_TAKES = 0.45  # from the fingers' touch to their leaving
LONGEST_VISIT = 2.0  # that is weighed, of a hand that has rested there
LIKELY = 0.5
LEAST_REPORTED = 0.02  # a hurried draw may show no more than that a hand was there


@dataclass(frozen=True)
class Draw:
    at: float
    probability: float
    mover: Mover


@dataclass
class _Visit:
    began: float
    left: float
    arms: dict[float, float] = field(default_factory=dict)  # bearings, by the time of each touch

    @property
    def was_touched(self) -> bool:
        """By fingertips, and not only crossed by an arm."""
        return bool(self.arms)

    @property
    def at(self) -> float:
        return max(self.began, self.left - DRAWING_TAKES)

    def is_another(self, arm: float) -> bool:
        """Whether a second arm has come, as one does that plays straight after a draw."""
        has_stayed = self.was_touched and max(self.arms) - min(self.arms) >= LEAST_GAP
        return has_stayed and all(apart(arm, one) > 2 * SAME_ARM for one in self.arms.values())


class Stack:
    """Places and lengths are in the small picture."""

    def __init__(self, place: complex, history: FrameHistory, odds: Odds) -> None:
        self.place = place
        self._history, self._odds = history, odds
        self._picture: Image = history.latest
        self._visits: list[_Visit] = []  # that have yet to be weighed
        self._is_visited = False
        self._drawn_at = -math.inf  # when the latest card left, so that it is not counted twice

    @property
    def is_busy(self) -> bool:
        return bool(self._visits)

    @property
    def unreported_since(self) -> float:
        """An arm that only crosses it, on its way to the pile, holds no news back."""
        return min((visit.at for visit in self._visits if visit.was_touched), default=math.inf)

    def see(self, at: float, pile: complex, card_width: float) -> Draw | None:
        before, self._picture = self._picture, self._history.latest
        near = square_at(self.place, NEAR_IT * card_width)
        moved = difference(self._picture[near], before[near]) > MOVED
        if self._visits or np.count_nonzero(moved) > LEAST_MOTION * moved.size:
            self._note_hands(self._history.latest_view(card_width))
        if not self._visits or at - self._visits[0].left <= LEAVING_TAKES:
            return None
        visit = self._visits[0]
        views = self._history.views(visit.began - TRAVEL_TAKES / 2, at, card_width)
        touching = self._touching(visit, views)
        leaving = [
            view for view in views if view.at >= max(touching[0].at, self._drawn_at + LEAVING_TAKES)
        ]
        went = follow(leaving, self.place, touching[-1].at, before=[views[0], touching[0]])
        if _waits_on_the_table(went, at) and at - visit.left < PICKED_UP_WITHIN:
            return None
        del self._visits[0]
        signs = self._signs(visit, views, touching, went, pile)
        probability = self._odds("drawn", signs, visit.at, None)
        if went.away and probability > LIKELY:
            self._drawn_at = went.away[0].view.at
        if probability < LEAST_REPORTED:
            return None
        return Draw(visit.at, probability, receiver(went, touching, pile))

    def _note_hands(self, view: TableView) -> None:
        was_visited = self._is_visited
        # A card can be drawn by its corner, so fingers there begin a visit. They do not prolong
        # one, or a hand that only passes would seem to stay.
        has_begun = bool(self._visits) and self._visits[-1].was_touched
        is_touched = view.distance_to_a_hand(self.place) < (ON_IT if has_begun else ITS_CORNER)
        self._is_visited = is_touched or view.cover(self.place, ITS_MIDDLE) > COVERED
        if not self._is_visited:
            return
        arm = self._nearest_arm(view) if is_touched else None
        goes_on = self._visits and (was_visited or view.at - self._visits[-1].left < LEAST_GAP)
        if not goes_on or (arm is not None and self._visits[-1].is_another(arm)):
            self._visits.append(_Visit(view.at, view.at))
        visit = self._visits[-1]
        visit.began, visit.left = max(visit.began, view.at - LONGEST_VISIT), view.at
        if arm is not None:
            visit.arms[view.at] = arm

    def _nearest_arm(self, view: TableView) -> float:
        hand = min(view.hands, key=lambda one: abs(one.place - self.place))
        return bearing(self.place, view.arm_of(hand).seat)

    def _touching(self, visit: _Visit, views: list[TableView]) -> list[TableView]:
        """The views in which fingers were on the stack, or else the middle of the visit."""
        during = [view for view in views if visit.began <= view.at <= visit.left] or views
        touching = [view for view in during if view.distance_to_a_hand(self.place) < ON_IT]
        return touching or [during[len(during) // 2]]

    def _signs(
        self,
        visit: _Visit,
        views: list[TableView],
        touching: list[TableView],
        went: CardPath,
        pile: complex,
    ) -> StockSigns:
        leaves_at = went.away[0].view.at if went.away else touching[-1].at
        coming = [view for view in views if view.at <= min(leaves_at, touching[-1].at)]
        came = follow(coming[::-1], self.place, touching[0].at)
        frame_takes = (views[-1].at - views[0].at) / max(1, len(views) - 1)
        last_seen = went.steps[-1].card.place if went.steps else self.place
        return StockSigns(
            nearest=min(NEAR_IT, *(view.distance_to_a_hand(self.place) for view in touching)),
            stayed=min(1, frame_takes * len(touching) * visit.was_touched),
            lasted=min(1, visit.left - visit.began),
            nearest_to_the_pile=min(2, *(view.distance_to_a_hand(pile) for view in touching)),
            came=came.strength,
            came_from=came.reach,
            went=went.strength,
            went_to=went.reach,
            went_from=went.distance(went.steps[0]) if went.steps else ARRIVED,
            went_by_the_pile=min(2, abs(last_seen - pile) / views[0].card_width),
            frame_takes=frame_takes,
        )


def _waits_on_the_table(path: CardPath, now: float) -> bool:
    """Whether the card is still to be seen short of any player's place."""
    return bool(path.away) and now - path.steps[-1].view.at < LEAST_GAP and path.reach < ARRIVED
