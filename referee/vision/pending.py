"""The landmarks that are new to the pile, until it is known whether their cards were laid."""

import math
from collections.abc import Container, Iterable, Sequence

from referee.domain.captures import Image
from referee.domain.cards import Card
from referee.vision.indices import Index
from referee.vision.landmarks import Landmark
from referee.vision.reader import Face, belongs, pair_up

# Seconds at rest that show a card has been let go: with both indices in view, and with one.
# The longer wait also gives a finger time to leave the second index.
WHOLE_RESTS, LONE_RESTS = 0.4, 1.4
STEADY_RESTS = 0.19  # will do for a whole new card that is twice as still, so drifts no faster
KEPT_FOR = 2.5  # seconds, once a landmark is hidden: the next card may have covered it
LEGIBLE = 0.8  # the confidence that one index needs to stand for a card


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

    def covered(self, before: float) -> list[Index]:
        """The legible indices that arrived before that time, and no longer show."""
        hidden = [landmark for landmark in self.legible if landmark not in self.showing]
        return [landmark.index for landmark in hidden if landmark.arrived < before]

    def add(self, landmark: Landmark) -> None:
        """Merges a second reading of one index. A card that has slid keeps its arrival time."""
        for other in self.landmarks:
            distance = other.index.detection.distance(landmark.index.detection)
            if distance < 0.3 and other.shows_in(landmark.detail):
                other.index = max(other.index, landmark.index, key=lambda index: index.confidence)
                return
            has_slid = distance < 1 and landmark.since - other.seen_at < 0.5
            if has_slid and other.index.card == landmark.index.card:
                landmark.arrived = min(landmark.arrived, other.arrived)
        self.landmarks.append(landmark)

    def review(self, detail: Image, now: float, pile_is_as_before: bool) -> list[Landmark]:
        """Drops the landmarks whose cards have gone. Returns those that have just vanished."""
        showed = self.showing
        self.showing = [landmark for landmark in self.landmarks if landmark.follow(detail, now)]
        keep_from = now if pile_is_as_before else now - KEPT_FOR
        self.landmarks = [landmark for landmark in self.landmarks if landmark.seen_at >= keep_from]
        return [landmark for landmark in showed if landmark not in self.showing]

    def has_rested(
        self, rest_factor: float, old: Container[Card], face: Face | None = None
    ) -> bool:
        """Whether this card, or any, has lain still for the usual time multiplied by the factor.

        One of the `old` cards gets no shorter wait: what it means shows once the hand has gone.
        """
        landmarks = [one for one in self.showing if not face or one in self.belonging_to([face])]
        lone = [landmark for landmark in landmarks if landmark.index.confidence > LEGIBLE]
        paired = self.belonging_to(pair_up([landmark.index for landmark in landmarks]))
        if any(landmark.rested >= rest_factor * LONE_RESTS for landmark in lone):
            return True
        if any(one.steady_for >= STEADY_RESTS and one.index.card not in old for one in paired):
            return True
        return any(landmark.rested >= rest_factor * WHOLE_RESTS for landmark in paired)

    def belonging_to(self, faces: Iterable[Face]) -> list[Landmark]:
        return [one for face in faces for one in self.landmarks if belongs(one.index, face)]

    def first_arrival(self, card: Card) -> float:
        """When this card first showed anywhere: the next card may have pushed it aside."""
        times = [landmark.arrived for landmark in self.legible if landmark.index.card == card]
        return min(times, default=math.inf)

    def pop_rested(self) -> list[Landmark]:
        """Removes and returns the landmarks that have rested without proving to be a move."""
        rested = [landmark for landmark in self.landmarks if landmark.rested >= LONE_RESTS]
        self.landmarks = [landmark for landmark in self.landmarks if landmark not in rested]
        self.showing = [landmark for landmark in self.showing if landmark not in rested]
        return rested


def _pairs_with_any(landmark: Landmark, others: Sequence[Landmark]) -> bool:
    """Whether it lay at the opposite corner from one of the others, at the same time."""
    return any(
        other.since <= landmark.seen_at and pair_up([landmark.index, other.index])
        for other in others
    )
