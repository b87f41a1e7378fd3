"""Knocks and slaps: sounds that start at once and die away at once, as no word does."""

from collections.abc import Iterator

import numpy as np

from referee.observations import Thumped
from referee.speech.levels import RATE, Samples

STEP = 160  # samples: 10 ms
RISE = 9.0  # dB within two steps
CLOSEST = 9  # steps between two knocks


def find_thumps(samples: Samples, at: float, speech_level: float) -> Iterator[Thumped]:
    """`at` is the time of the first sample."""
    sound = samples[: len(samples) // STEP * STEP] / 32768
    levels = 10 * np.log10((sound.reshape(-1, STEP) ** 2).mean(axis=1) + 1e-10)
    last = -CLOSEST
    for step in range(4, len(levels) - 12):
        peak = levels[step]
        if (
            step - last < CLOSEST
            or peak < levels[step - 2 : step + 4].max()
            or peak < speech_level - 16
        ):
            continue
        rise, fall = (
            peak - levels[step - 4 : step - 1].max(),
            peak - levels[step + 6 : step + 10].mean(),
        )
        if rise < RISE or fall < 6:
            continue
        last = step
        power = (
            np.abs(np.fft.rfft(sound[(step - 1) * STEP : (step + 3) * STEP] * np.hanning(4 * STEP)))
            ** 2
        )
        hertz = np.fft.rfftfreq(4 * STEP, 1 / RATE)
        dull, hissing = (
            power[hertz < 900].sum() / power.sum(),
            power[hertz > 2000].sum() / power.sum(),
        )
        moment = round(at + step * STEP / RATE, 3)
        # A p or a k bursts as sharply, but has the rest of its word close by.
        around = np.concatenate(
            [levels[max(0, step - 14) : step - 4], levels[step + 10 : step + 15]]
        )
        sharp = rise > 14 and fall > 9 and peak - around.max() > 8
        if sharp and dull > 0.8:
            yield Thumped(moment, "knock")
        elif sharp and hissing < 0.8 and peak > speech_level + 2:
            yield Thumped(moment, "slap")
        elif hissing < 0.4 or peak > speech_level - 4:  # what is left is a card: faint and hissing
            yield Thumped(moment, "unsure")
