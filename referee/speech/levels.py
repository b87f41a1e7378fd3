"""How loud the room is, and how loud the players are."""

import math
from collections import deque
from statistics import median

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from referee.domain.captures import Samples

FRAME = 512  # samples: 32 ms, as the speech detector takes them
Levels = NDArray[np.float64]

USUAL_SPEECH = -24.0  # dB, assumed until the players have been heard
HISTORY = 300  # frames from which the background is estimated
LULL = 8  # frames in each window that is searched for the quietest moments
ESTIMATE_EVERY = 15  # frames: a room changes slowly, and the estimate is costly
LONGEST_TALK = 1400  # frames, which is 45 s. Players stop for longer than a breath by then
_WINDOW = np.hanning(FRAME) / 32768


def frame_levels(samples: Samples) -> Levels:
    """The level of each frame in dB, between 300 and 3500 Hz, where speech is and rumble is not."""
    power = _spectra(samples)[:, 10:112].sum(axis=1)
    return np.asarray(10 * np.log10(power / (FRAME * 96) + 1e-10))


def bass_excess(samples: Samples) -> float:
    """By how many dB the spectrum is higher from 300 to 1000 Hz than from 2000 to 3500 Hz."""
    power = _spectra(samples) + 1e-10
    return float(10 * np.log10(power[:, 10:32].mean() / power[:, 64:112].mean()))


def _spectra(samples: Samples) -> NDArray[np.float64]:
    frames = samples[: len(samples) // FRAME * FRAME].reshape(-1, FRAME)
    return np.asarray(np.square(np.abs(np.fft.rfft(frames * _WINDOW))))


def smoothed(levels: Levels) -> Levels:
    """A moving average of the power over 100 ms, in dB."""
    width = min(3, len(levels))
    power = np.convolve(10 ** (levels / 10), np.ones(width) / width, "valid")
    return np.asarray(10 * np.log10(power))


class RoomLevels:
    """Running estimates of the levels of noise and speech, all in dB."""

    def __init__(self) -> None:
        self.background = -60.0  # the level of the quietest recent moments
        self.masking = -60.0  # the level under which a voice may be lost
        self._levels: deque[float] = deque(maxlen=HISTORY)
        self._speech: deque[float] = deque(maxlen=HISTORY)
        self.voices: deque[float] = deque(maxlen=15)  # the levels of recent utterances
        self._frames_since_estimate = 0
        self._frames_of_talk = math.inf  # since the room was last heard by itself

    @property
    def is_only_talk(self) -> bool:
        """Whether it is masked by a run of talk, such as any table has, and not yet by a crowd."""
        return 0 < self._frames_of_talk < LONGEST_TALK

    @property
    def speech(self) -> float:
        return median(self.voices) if self.voices else USUAL_SPEECH

    @property
    def margin(self) -> float:
        return self.speech - self.masking

    @property
    def is_known(self) -> bool:
        return len(self._levels) >= 60

    def listen(self, levels: Levels, speech: Levels) -> None:
        """Updates the estimates from each frame's level and probability of speech."""
        self._levels.extend(levels.tolist())
        self._speech.extend(speech.tolist())
        if len(self._levels) < LULL + 3:
            self.background = self.masking = min(self._levels, default=self.background)
            return
        self._frames_since_estimate += len(levels)
        if not self.is_known or self._frames_since_estimate >= ESTIMATE_EVERY:
            self._frames_since_estimate = 0
            self._estimate(np.array(self._levels), np.array(self._speech))

    def _estimate(self, levels: Levels, speech: Levels) -> None:
        lulls = sliding_window_view(smoothed(levels), LULL)
        ceilings = lulls.max(axis=1)
        quietest = lulls[ceilings <= np.sort(ceilings)[(len(ceilings) - 1) // 20]]
        self.background = float(quietest.mean())
        non_speech = levels[speech < 0.2]
        if len(non_speech) >= max(2 * LULL, len(levels) / 5):
            self.masking = median(non_speech.tolist())
            self._frames_of_talk = 0 if len(levels) == HISTORY else self._frames_of_talk
        else:
            self._frames_of_talk += ESTIMATE_EVERY
            # Talk is continuous. Uneven lulls mean a crowd, which masks far more than its level.
            unevenness = float(np.ptp(quietest, axis=1).mean())
            self.masking = self.background + min(15.0, 6 * max(0.0, unevenness - 1.5))
