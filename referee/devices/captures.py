"""What devices and recordings deliver, each stamped with its capture time in seconds."""

import time
from dataclasses import dataclass

from referee.observations import Sense
from referee.speech.levels import Samples
from referee.vision.patches import Image


@dataclass(frozen=True)
class Frame:
    at: float
    picture: Image


@dataclass(frozen=True)
class Sound:
    at: float  # of the first sample
    samples: Samples  # mono, at 16 kHz


@dataclass(frozen=True)
class Outage:
    at: float
    sense: Sense
    why: str


@dataclass(frozen=True)
class Tick:
    """Time has passed, whether or not any device noticed."""

    at: float


Capture = Frame | Sound | Outage | Tick


class Clock:
    """The one clock of a live session."""

    def __init__(self, start: float = 0.0) -> None:
        self.set(start)

    def set(self, now: float) -> None:
        self._zero = time.monotonic() - now

    def __call__(self) -> float:
        return time.monotonic() - self._zero
