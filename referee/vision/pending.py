"""The marks that are new to the pile, until it is known whether their cards were laid."""

import math
from collections.abc import Iterable, Sequence

from referee.cards import Card
from referee.vision.indices import Index
from referee.vision.marks import Mark
from referee.vision.patches import Image
from referee.vision.reader import Face, belongs, pair_up

# Seconds at rest that show a card has been let go: with both indices in view, and with one.
# The longer wait also gives a finger time to leave the second index.
WHOLE_RESTS, LONE_RESTS = 0.4, 1.4
KEPT_FOR = 2.5  # seconds, once a mark no longer shows: the next card may have covered it
LEGIBLE = 0.8  # the confidence that one index needs to stand for a card


class Pending:
    def __init__(self) -> None:
        self.marks: list[Mark] = []
        self.showing: list[Mark] = []

    @property
    def legible(self) -> list[Mark]:
        return [mark for mark in self.marks if mark.index.confidence > LEGIBLE]

    @property
    def on_show(self) -> list[Index]:
        """Those that show, and their opposite corners that showed a moment ago."""
        return [m.index for m in self.marks if m in self.showing or _pairs(m, self.showing)]

    def covered(self, before: float) -> list[Index]:
        """Those that had arrived by then, and no longer show."""
        return [m.index for m in self.legible if m not in self.showing and m.arrived < before]

    def add(self, mark: Mark) -> None:
        for other in self.marks:
            distance = other.index.find.distance(mark.index.find)
            if distance < 0.3 and other.shows_in(mark.detail):
                other.index = max(other.index, mark.index, key=lambda index: index.confidence)
                return
            has_slid = distance < 1 and mark.since - other.seen_at < 0.5
            if has_slid and other.index.card == mark.index.card:
                mark.arrived = min(mark.arrived, other.arrived)
        self.marks.append(mark)

    def review(self, detail: Image, now: float, pile_is_as_before: bool) -> list[Mark]:
        """Drops the marks whose cards have gone again. Returns those that have just vanished."""
        showed, self.showing = self.showing, [m for m in self.marks if m.shows_in(detail)]
        for mark in self.showing:
            mark.seen_at = now
        keep_from = now if pile_is_as_before else now - KEPT_FOR
        self.marks = [mark for mark in self.marks if mark.seen_at >= keep_from]
        return [mark for mark in showed if mark not in self.showing]

    def has_rested(self, patience: float, face: Face | None = None) -> bool:
        """Whether this card, or any, has lain still for longer than a hand can hold it."""
        marks = [mark for mark in self.showing if not face or mark in self.marks_of([face])]
        lone = [mark for mark in marks if mark.index.confidence > LEGIBLE]
        paired = self.marks_of(pair_up([mark.index for mark in marks]))
        return any(mark.rested >= patience * LONE_RESTS for mark in lone) or any(
            mark.rested >= patience * WHOLE_RESTS for mark in paired
        )

    def marks_of(self, faces: Iterable[Face]) -> list[Mark]:
        return [mark for face in faces for mark in self.marks if belongs(mark.index, face)]

    def first_arrival(self, card: Card) -> float:
        """Wherever it lay at first: the next card may have pushed it aside."""
        return min((m.arrived for m in self.legible if m.index.card == card), default=math.inf)

    def take_the_rested(self) -> list[Mark]:
        """When they have turned out to be no card laid."""
        rested = [mark for mark in self.marks if mark.rested >= LONE_RESTS]
        self.marks = [mark for mark in self.marks if mark not in rested]
        self.showing = [mark for mark in self.showing if mark not in rested]
        return rested


def _pairs(mark: Mark, others: Sequence[Mark]) -> bool:
    """It lay at the opposite corner from one of the others, at the same time."""
    return any(
        other.since <= mark.seen_at and pair_up([mark.index, other.index]) for other in others
    )
