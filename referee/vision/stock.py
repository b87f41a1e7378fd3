"""Watches the stock: a hand that touched it, and left with a card back in it, has drawn."""

import math
from dataclasses import replace

import cv2
import numpy as np

from referee.vision.arms import SAME_ARM, Reach, Touch
from referee.vision.geometry import Box
from referee.vision.patches import Image

WATCHED_FOR = 0.7  # seconds after the hand turns back
LEAST_SHARE = 0.12  # of the back, that must be seen leaving
SAME_COLOUR = 30
QUICKEST_DRAWS = 0.75  # seconds apart, from one side of the table


class Stock:
    def __init__(self, zone: Box) -> None:
        self.zone = zone
        self.pending: list[tuple[Touch, float]] = []  # with the time at which the hand turned back
        self.learned_at = 0.0
        self._latest: Touch | None = None
        self._colour = np.zeros(3)
        self._area = 1

    def learn(self, table: Image, at: float) -> None:
        """The colour of a card back, from the middle of the stock."""
        self.learned_at = at
        self._colour = np.median(table[self.zone.grown(-0.36).slices(table)].reshape(-1, 3), axis=0)
        self._area = max(30, int(self._backs(table)[self.zone.slices(table)].sum()))

    def is_touched_by(self, touch: Touch, picture: Image) -> bool:
        return self.zone.grown(0.08).holds(touch.tip, picture)

    def note(self, touch: Touch, at: float) -> None:
        """A hand that fumbles at the stock touches it several times, and draws once."""
        for place, (earlier, _) in enumerate(self.pending):
            if _is_same_reach(earlier, touch):
                self.pending[place] = replace(earlier, reach=touch.reach), at
                return
        if not (self._latest and _is_same_reach(self._latest, touch)):
            self.pending.append((touch, at))
            self._latest = touch

    def watch(self, reaches: list[Reach], picture: Image, at: float) -> list[tuple[Touch, bool]]:
        """The touches that are over, and for each whether a card was seen to leave."""
        if reaches:
            backs = self._backs(picture)
            backs[self.zone.grown(-0.15).slices(backs)] = 0
        for reach in (reach for reach in reaches if reach.latest.at == at):
            hand = Box.around(reach.latest.tip, 1.3 * self._area**0.5, backs).slices(backs)
            reach.holding = [
                *reach.holding[-60:],
                (at, int((backs[hand] * reach.latest.mask[hand]).sum())),
            ]
        over = [
            (touch, left)
            for touch, left in self.pending
            if touch.reach.gone or at - left > WATCHED_FOR
        ]
        self.pending = [
            entry for entry in self.pending if not any(entry[0] is touch for touch, _ in over)
        ]
        return [(touch, self._took_a_card(touch)) for touch, _ in over]

    def _took_a_card(self, touch: Touch) -> bool:
        # A sleeve may be the colour of the backs, so only what the hand gained counts.
        before = [pixels for at, pixels in touch.reach.holding if touch.at - 0.8 < at <= touch.at]
        after = [pixels for at, pixels in touch.reach.holding if at > touch.at - 0.1]
        return (
            max(after, default=0) - float(np.percentile(before or [0], 35))
            > LEAST_SHARE * self._area
        )

    def _backs(self, picture: Image) -> Image:
        soft = cv2.blur(picture, (3, 3))
        return np.minimum(
            cv2.inRange(soft, self._colour - SAME_COLOUR, self._colour + SAME_COLOUR), 1
        )


def _is_same_reach(earlier: Touch, later: Touch) -> bool:
    return (
        later.at - earlier.at < QUICKEST_DRAWS
        and math.dist(earlier.entry, later.entry) < SAME_ARM / 2
    )
