"""What devices and recordings deliver, each stamped with its capture time in seconds."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from referee.domain.observations import Sense, Spoke

RATE = 16_000  # samples a second
Samples = NDArray[np.int16]
Image = NDArray[Any]


def as_samples(wave: ArrayLike) -> Samples:
    return np.asarray(np.clip(wave, -32768, 32767), np.int16)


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


@dataclass(frozen=True)
class Played:
    """What the loudspeaker has begun to play. A recording does not keep the sound."""

    spoke: Spoke
    samples: Samples | None = None
