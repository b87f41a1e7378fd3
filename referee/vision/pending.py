"""The marks that are new to the pile, until it is known whether their cards were laid."""

import math
from collections.abc import Iterable, Sequence

from referee.domain.captures import Image
from referee.domain.cards import Card
from referee.vision.indices import Index
from referee.vision.landmarks import Landmark
from referee.vision.reader import Face, belongs, pair_up

# Seconds at rest that show a card has been let go: with both indices in view, and with one.
# The longer wait also gives a finger time to leave the second index.
WHOLE_RESTS, LONE_RESTS = 0.4, 1.4
KEPT_FOR = 2.5  # seconds, once a mark no longer shows: the next card may have covered it
LEGIBLE = 0.8  # the confidence that one index needs to stand for a card


class PendingLandmarks:
    def __init__(self) -> None:
        self.landmarks: list[Landmark] = []
        self.showing: list[Landmark] = []

    @property
    def legible(self) -> list[Landmark]:
        return [landmark for landmark in self.landmarks if landmark.index.confidence > LEGIBLE]

    @property
    def on_show(self) -> list[Index]:
        """Those that show, and their opposite corners that showed a moment ago."""
        return [m.index for m in self.landmarks if m in self.showing or _pairs(m, self.showing)]

    def covered(self, before: float) -> list[Index]:
        """Those that had arrived by then, and no longer show."""
        return [m.index for m in self.legible if m not in self.showing and m.arrived < before]

    def add(self, landmark: Landmark) -> None:
        for other in self.landmarks:
            distance = other.index.find.distance(landmark.index.find)
            if distance < 0.3 and other.shows_in(landmark.detail):
                other.index = max(other.index, landmark.index, key=lambda index: index.confidence)
                return
            has_slid = distance < 1 and landmark.since - other.seen_at < 0.5
            if has_slid and other.index.card == landmark.index.card:
                landmark.arrived = min(landmark.arrived, other.arrived)
        self.landmarks.append(landmark)

    def review(self, detail: Image, now: float, pile_is_as_before: bool) -> list[Landmark]:
        """Drops the marks whose cards have gone again. Returns those that have just vanished."""
        showed, self.showing = self.showing, [m for m in self.landmarks if m.shows_in(detail)]
        for landmark in self.showing:
            landmark.seen_at = now
        keep_from = now if pile_is_as_before else now - KEPT_FOR
        self.landmarks = [landmark for landmark in self.landmarks if landmark.seen_at >= keep_from]
        return [landmark for landmark in showed if landmark not in self.showing]

    def has_rested(self, patience: float, face: Face | None = None) -> bool:
        """Whether this card, or any, has lain still for longer than a hand can hold it."""
        landmarks = [
            landmark for landmark in self.showing if not face or landmark in self.marks_of([face])
        ]
        lone = [landmark for landmark in landmarks if landmark.index.confidence > LEGIBLE]
        paired = self.marks_of(pair_up([landmark.index for landmark in landmarks]))
        return any(landmark.rested >= patience * LONE_RESTS for landmark in lone) or any(
            landmark.rested >= patience * WHOLE_RESTS for landmark in paired
        )

    def marks_of(self, faces: Iterable[Face]) -> list[Landmark]:
        return [
            landmark
            for face in faces
            for landmark in self.landmarks
            if belongs(landmark.index, face)
        ]

    def first_arrival(self, card: Card) -> float:
        """Wherever it lay at first: the next card may have pushed it aside."""
        return min((m.arrived for m in self.legible if m.index.card == card), default=math.inf)

    def take_the_rested(self) -> list[Landmark]:
        """When they have turned out to be no card laid."""
        rested = [landmark for landmark in self.landmarks if landmark.rested >= LONE_RESTS]
        self.landmarks = [landmark for landmark in self.landmarks if landmark not in rested]
        self.showing = [landmark for landmark in self.showing if landmark not in rested]
        return rested


def _pairs(landmark: Landmark, others: Sequence[Landmark]) -> bool:
    """It lay at the opposite corner from one of the others, at the same time."""
    return any(
        other.since <= landmark.seen_at and pair_up([landmark.index, other.index])
        for other in others
    )
