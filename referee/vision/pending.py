"""The landmarks that are new to the pile, until it is known whether their cards were let go."""

import math
from collections.abc import Callable, Iterable, Sequence

from referee.domain.captures import Image
from referee.domain.cards import Card
from referee.vision.faces import LEGIBLE, SURE, Face, belongs, pair_up
from referee.vision.indices import Index
from referee.vision.landmarks import Landmark

# Seconds for which a card must lie still with no hand on it. Two frames do if both its indices
# show. One index is given longer, in which the other is usually read.
WHOLE_IS_FREE, LONE_IS_FREE = 0.06, 0.45
KEPT_FOR = 2.5  # seconds, once a landmark is hidden: the next card may have covered it
SAME_PLACE, SLID_FROM = 0.3, 1.0  # index heights between two readings of one index
SLIDE_TAKES = 0.5  # seconds


class PendingLandmarks:
    def __init__(self) -> None:
        self.landmarks: list[Landmark] = []
        self.showing: list[Landmark] = []  # those of them that show in the latest frame

    @property
    def legible(self) -> list[Landmark]:
        return [landmark for landmark in self.landmarks if landmark.index.confidence > LEGIBLE]

    @property
    def visible_indices(self) -> list[Index]:
        """The indices that show, and their opposite corners that showed a moment ago."""
        return [
            landmark.index
            for landmark in self.landmarks
            if landmark in self.showing or _pairs_with_any(landmark, self.showing)
        ]

    @property
    def covered_indices(self) -> list[Index]:
        """The indices that no longer show."""
        visible = self.visible_indices
        indices = (landmark.index for landmark in self.landmarks)
        return [index for index in indices if not any(index is own for own in visible)]

    def arrivals(self, seen_since: float) -> dict[Card, float]:
        """When each card first came, of those that were surely read and have shown since then."""
        sure = [one for one in self.landmarks if one.index.confidence > SURE]
        cards = {one.index.card for one in sure if one.seen_at >= seen_since}
        return {card: min(one.arrived for one in sure if one.index.card == card) for card in cards}

    def add(self, landmark: Landmark) -> None:
        """Merges a second reading of one index. A card that has slid keeps its arrival time."""
        for other in self.landmarks:
            distance = other.index.detection.distance(landmark.index.detection)
            if distance < SAME_PLACE and other.shows_in(landmark.detail):
                other.index = max(other.index, landmark.index, key=lambda index: index.confidence)
                return
            has_slid = distance < SLID_FROM and landmark.since - other.seen_at < SLIDE_TAKES
            if has_slid and other.index.card == landmark.index.card:
                landmark.arrived = min(landmark.arrived, other.arrived)
        self.landmarks.append(landmark)

    def review(self, detail: Image, now: float, pile_is_as_before: bool) -> list[Landmark]:
        """Drops the landmarks whose cards have gone. Returns those that have just vanished."""
        showed = self.showing
        self.showing = [landmark for landmark in self.landmarks if landmark.follow(detail, now)]
        has_gone = pile_is_as_before and not any(one in self.showing for one in self.legible)
        keep_from = now if has_gone else now - KEPT_FOR
        self.landmarks = [landmark for landmark in self.landmarks if landmark.seen_at >= keep_from]
        return [landmark for landmark in showed if landmark not in self.showing]

    def note_hands(self, is_touched: Callable[[Sequence[Index]], bool], now: float) -> None:
        """Notes of each card that shows, by its one or two indices, whether a hand is on it."""
        whole = pair_up([landmark.index for landmark in self.showing])
        for landmark in self.showing:
            own = [face.indices for face in whole if belongs(landmark.index, face)]
            if is_touched(own[0] if own else [landmark.index]):
                landmark.free_since = math.inf
            else:
                landmark.free_since = min(landmark.free_since, now)

    def is_let_go(self, face: Face | None = None) -> bool:
        """Whether this card, or any, has lain still for long enough with no hand on it."""
        landmarks = [one for one in self.showing if not face or one in self.belonging_to([face])]
        paired = self.belonging_to(pair_up([landmark.index for landmark in landmarks]))
        return any(one.free_for >= LONE_IS_FREE for one in landmarks) or any(
            one.free_for >= WHOLE_IS_FREE for one in paired
        )

    def belonging_to(self, faces: Iterable[Face]) -> list[Landmark]:
        return [one for face in faces for one in self.landmarks if belongs(one.index, face)]

    def pop_free(self, weighed: Face | None) -> list[Landmark]:
        """Removes and returns those that have lain free, or been weighed, and are no move."""
        own = self.belonging_to([weighed] if weighed else [])
        free = [one for one in self.landmarks if one.free_for >= LONE_IS_FREE or one in own]
        self.landmarks = [landmark for landmark in self.landmarks if landmark not in free]
        self.showing = [landmark for landmark in self.showing if landmark not in free]
        return free


def _pairs_with_any(landmark: Landmark, others: Sequence[Landmark]) -> bool:
    """Whether it lay at the opposite corner from one of the others, at the same time."""
    return any(
        other.since <= landmark.seen_at and pair_up([landmark.index, other.index])
        for other in others
    )
