"""How loud the room is, and how loud the players are."""

from collections import deque

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from referee.domain.captures import Samples

FRAME = 512  # samples: 32 ms, as the speech detector takes them
Levels = NDArray[np.float64]

USUAL_SPEECH = -24.0  # dB, assumed until the players have been heard
REMEMBERED = 300  # frames of background
LULL = 8  # frames
WEIGHED_EVERY = 15  # frames: a room changes slowly, and weighing it is costly
_WINDOW = np.hanning(FRAME)


def frame_levels(samples: Samples) -> Levels:
    """The level of each frame in dB, between 300 and 3500 Hz, where speech is and rumble is not."""
    frames = samples[: len(samples) // FRAME * FRAME].reshape(-1, FRAME) / 32768
    power = np.abs(np.fft.rfft(frames * _WINDOW)[:, 10:112]) ** 2
    return np.asarray(10 * np.log10(power.sum(axis=1) / (FRAME * 96) + 1e-10))


def smoothed(levels: Levels) -> Levels:
    """Over 100 ms."""
    width = min(3, len(levels))
    return np.asarray(
        10 * np.log10(np.convolve(10 ** (levels / 10), np.ones(width) / width, "valid"))
    )


class RoomLevels:
    def __init__(self) -> None:
        self.background = -60.0  # the deepest lull
        self.masking = -60.0  # the level under which a voice may be lost
        self._levels: deque[float] = deque(maxlen=REMEMBERED)
        self._speech: deque[float] = deque(maxlen=REMEMBERED)
        self.voices: deque[float] = deque(maxlen=15)  # the level of each latest utterance
        self._unweighed = 0

    @property
    def speech(self) -> float:
        return float(np.median(self.voices)) if self.voices else USUAL_SPEECH

    @property
    def margin(self) -> float:
        return self.speech - self.masking

    @property
    def is_known(self) -> bool:
        return len(self._levels) >= 60

    def listen(self, levels: Levels, speech: Levels) -> None:
        """Each frame's level, and its probability of speech."""
        self._levels.extend(levels)
        self._speech.extend(speech)
        if len(self._levels) < LULL + 3:
            self.background = self.masking = min(self._levels, default=self.background)
            return
        self._unweighed += len(levels)
        if not self.is_known or self._unweighed >= WEIGHED_EVERY:
            self._unweighed = 0
            self._weigh(np.array(self._levels), np.array(self._speech))

    def _weigh(self, levels: Levels, speech: Levels) -> None:
        lulls = sliding_window_view(smoothed(levels), LULL)
        ceilings = lulls.max(axis=1)
        deepest = lulls[ceilings <= np.percentile(ceilings, 5)]
        self.background = float(deepest.mean())
        wordless = levels[speech < 0.2]
        if len(wordless) >= max(2 * LULL, len(levels) / 5):
            self.masking = float(np.median(wordless))
        else:  # Voices never stop. If even a lull is uneven they are a crowd, and mask far more.
            unevenness = float(np.ptp(deepest, axis=1).mean())
            self.masking = self.background + min(15.0, 6 * max(0.0, unevenness - 1.5))
