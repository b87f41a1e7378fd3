"""How hands and cards move: each follows a path through a few timed poses."""

import cmath
import math
from bisect import bisect_right
from dataclasses import dataclass, replace
from enum import Enum, auto

from referee.domain.captures import Image

FACE_UP, FACE_DOWN = 0.0, math.pi
TREMOR_RATE = 7.0  # radians a second


@dataclass(frozen=True)
class Pose:
    """Where a fingertip or the middle of a card is. Lengths are in card widths."""

    at: float
    place: complex
    height: float = 0.0
    turn: float = 0.0  # radians about the vertical
    roll: float = FACE_UP  # radians about a card's long axis
    arc: float = 0.0  # how far it rises on the way here
    tremor: float = 0.0


@dataclass(frozen=True)
class Path:
    poses: tuple[Pose, ...]

    @property
    def start(self) -> float:
        return self.poses[0].at

    @property
    def end(self) -> float:
        return self.poses[-1].at

    def pose(self, at: float) -> Pose:
        """Eases from each pose to the next."""
        place = bisect_right(self.poses, at, key=lambda pose: pose.at)
        if place in (0, len(self.poses)):
            return self.poses[min(place, len(self.poses) - 1)]
        a, b = self.poses[place - 1 : place + 1]
        share = (1 - math.cos(math.pi * (at - a.at) / (b.at - a.at))) / 2

        def between(first: float, second: float) -> float:
            return first + (second - first) * share

        shake = between(a.tremor, b.tremor) * cmath.exp(1j * TREMOR_RATE * at)
        return Pose(
            at,
            a.place + (b.place - a.place) * share + shake,
            between(a.height, b.height) + b.arc * math.sin(math.pi * share),
            between(a.turn, b.turn),
            between(a.roll, b.roll),
        )

    def shifted(self, offset: complex) -> "Path":
        return Path(tuple(replace(pose, place=pose.place + offset) for pose in self.poses))


class Grip(Enum):
    FLAT = auto()  # the fingers lie spread on the card
    PINCH = auto()  # the fingers are bunched at its end
    CORNER = auto()  # the same, with only their tips on its corner
    UNDER = auto()  # the fingers are beneath it, and only the thumb shows
    POINT = auto()


@dataclass(frozen=True)
class Reach:
    """One movement of an arm. `side` is 1 for the playing hand, and -1 for the other."""

    player: str
    path: Path
    grip: Grip = Grip.FLAT
    side: int = 1


@dataclass(frozen=True)
class LooseCard:
    """A card that is on neither the pile nor the stock."""

    face: Image
    back: Image
    path: Path
    is_over_the_fingers: bool = False
    held_until: float = 0.0  # a hand may stay on it after it has come down
