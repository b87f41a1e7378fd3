"""How loud the room is, how loud the players are, and whether the gap allows a fair judgement."""

from collections import deque

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

RATE = 16_000
FRAME = 320  # samples: 20 ms
Samples = NDArray[np.int16]
Levels = NDArray[np.float64]

USUAL_SPEECH = -24.0  # dB, assumed until the players have been heard
REMEMBERED = 500  # frames of background
LULL = 13  # frames
WEIGHED_EVERY = 25  # frames: a room changes slowly, and weighing it is costly
_WINDOW = np.hanning(FRAME)


def frame_levels(samples: Samples) -> Levels:
    """The level of each frame in dB, between 300 and 3500 Hz, where speech is and rumble is not."""
    frames = samples[: len(samples) // FRAME * FRAME].reshape(-1, FRAME) / 32768
    power = np.abs(np.fft.rfft(frames * _WINDOW)[:, 6:70]) ** 2
    return np.asarray(10 * np.log10(power.sum(axis=1) / (FRAME * 60) + 1e-10))


def smoothed(levels: Levels) -> Levels:
    """Over 100 ms."""
    width = min(5, len(levels))
    return np.asarray(
        10 * np.log10(np.convolve(10 ** (levels / 10), np.ones(width) / width, "valid"))
    )


class Room:
    def __init__(self) -> None:
        self.background = -60.0
        self.masking = -60.0  # the level under which a voice may be lost
        self._levels: deque[float] = deque(maxlen=REMEMBERED)
        self._voices: deque[float] = deque(maxlen=15)
        self._unweighed = 0

    @property
    def speech(self) -> float:
        return float(np.median(self._voices)) if self._voices else USUAL_SPEECH

    @property
    def is_known(self) -> bool:
        return len(self._levels) >= 100

    def listen(self, levels: Levels) -> None:
        """The background is the deepest lull. Voices make even a lull uneven, and mask far more."""
        self._levels.extend(levels)
        if len(self._levels) < LULL + 5:
            self.background = self.masking = min(self._levels, default=self.background)
            return
        self._unweighed += len(levels)
        if self.is_known and self._unweighed < WEIGHED_EVERY:
            return
        self._unweighed = 0
        lulls = sliding_window_view(smoothed(np.array(self._levels)), LULL)
        ceilings = lulls.max(axis=1)
        deepest = lulls[ceilings <= np.percentile(ceilings, 5)]
        self.background = float(deepest.mean())
        unevenness = float(np.ptp(deepest, axis=1).mean())
        self.masking = self.background + min(15.0, 6 * max(0.0, unevenness - 1.5))

    def note_voice(self, level: float) -> None:
        self._voices.append(level)
