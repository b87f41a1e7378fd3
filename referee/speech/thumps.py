"""Knocks and slaps, among talk and landing cards.

A short vowel rises and dies away much as a knock does, so a small network judges each sudden sound.
"""

import numpy as np
from numpy.typing import NDArray

from referee.domain.captures import RATE, Samples
from referee.domain.observations import Thumped
from referee.speech.levels import Levels
from referee.storage.weights import log_odds

STEP, WINDOW = 64, 128  # samples: a window is two steps
BEFORE, AFTER = 12, 26  # steps around a sound that the network is shown
RISE = 5.0  # dB within two steps, for a sound to count as sudden
FAINTEST = -24.0  # dB, relative to the players' voices
SURE, POSSIBLE = 5.0, -3.0  # log odds. Talk has a hundred sudden sounds for each knock
SHORTEST_GAP = 0.09  # seconds between two knocks
KNOCK_LOW_SHARE = 0.6  # the least share of a knock's ringing that is below 1 kHz
_BANDS = (1, 2, 3, 4, 6, 8, 12, 17, 24, 34, 48)  # where each begins, in steps of 125 Hz
_LOW_BANDS = _BANDS.index(8)
# On so few samples, matrix products are faster than an FFT and its sums.
_FOURIER = np.fft.rfft(np.diag(np.hanning(WINDOW) / 32768)).view(float).astype(np.float32)
_BAND_OF = np.digitize(np.arange(WINDOW // 2 + 1), _BANDS).repeat(2) - 1  # real and imaginary
_BAND_SUMS = (_BAND_OF[:, None] == np.arange(len(_BANDS))).astype(np.float32) / (WINDOW * 24)


class ThumpDetector:
    def __init__(self) -> None:
        self._sound = np.zeros(0, np.int16)
        self._last_at, self._was_background = -1.0, False

    def hear(
        self, samples: Samples, at: float, speech_level: float, is_background: bool = False
    ) -> list[Thumped]:
        """Returns new thumps. Each is reported a tenth of a second late, once it has died away."""
        sound = np.concatenate([self._sound, samples])
        at -= len(self._sound) / RATE
        self._sound = sound[-((BEFORE + AFTER) * STEP + WINDOW) :]
        was_background, self._was_background = self._was_background, is_background
        if is_background and was_background:
            return []
        steps, patches = sudden_sounds(sound, speech_level)
        found = []
        for step, patch in zip(steps, patches, strict=True):
            moment = round(at + int(step) * STEP / RATE, 3)
            score = float(log_odds("thump", patch.ravel()))
            if score > POSSIBLE and moment - self._last_at >= SHORTEST_GAP:
                found.append(_thump(moment, patch, score))
                self._last_at = moment if score > SURE else self._last_at
        return found


def sudden_sounds(sound: Samples, speech_level: float) -> tuple[NDArray[np.intp], Levels]:
    """Returns each onset's step, and a patch of band levels around it, relative to speech."""
    if len(sound) < (BEFORE + AFTER + 1) * STEP + WINDOW:
        return np.zeros(0, np.intp), np.zeros((0, BEFORE + AFTER, len(_BANDS)))
    halves = sound[: len(sound) // STEP * STEP].reshape(-1, STEP).astype(np.float32)
    spectra = halves[:-1] @ _FOURIER[:STEP] + halves[1:] @ _FOURIER[STEP:]
    power = spectra**2 @ _BAND_SUMS
    levels = 10 * np.log10(power + 1e-12) - speech_level
    rise = np.zeros(len(levels))
    rise[2:] = np.clip(levels[2:] - levels[:-2], 0, 20).mean(axis=1)
    steps = np.arange(BEFORE, len(levels) - AFTER - 1)
    is_peak = (rise[steps] > rise[steps - 1]) & (rise[steps] >= rise[steps + 1])
    steps = steps[is_peak & (rise[steps] > RISE) & (levels[steps + 1].max(axis=1) > FAINTEST)]
    return steps, np.clip(levels[steps[:, None] + np.arange(-BEFORE, AFTER)], -50, 20)


def _thump(at: float, patch: Levels, score: float) -> Thumped:
    if score < SURE:
        return Thumped(at, "unsure")
    power = (10 ** (patch[BEFORE + 3 : BEFORE + 12] / 10)).sum(axis=0)
    return Thumped(
        at, "knock" if power[:_LOW_BANDS].sum() > KNOCK_LOW_SHARE * power.sum() else "slap"
    )
