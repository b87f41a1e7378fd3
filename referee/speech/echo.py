"""Takes the referee's own voice out of the microphone's sound, since it knows what it played.

In each band of frequencies, the room's echo is fitted by least squares as a mix of the last few
frames that were played. WebRTC's canceller would mute a player who talks over it; this does not.
"""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from referee.domain.captures import RATE, Samples, as_samples

WINDOW, HOP = 2048, 512
TAPS = range(-1, 10)  # frames of delay: 0.3 s of echo
DRIFTING = 4  # of those, the ones that may change steadily, as two sound cards' clocks part
EARLIEST, LATEST = -0.3, 0.7  # seconds by which the sound card may shift it
REFITS = 1
BANDS_AT_ONCE = 32  # so that the work stays in the processor's cache
LEFT_OVER, LEAST_GAIN = 0.03, 0.03  # the share of the echo that no fit explains, such as distortion
_HANN = np.hanning(WINDOW + 1)[:-1].astype(np.float32)
Spectra = NDArray[np.complex64]


def without_echo(heard: Samples, played: Samples, start: int) -> Samples:
    """`heard` begins about `start` samples after `played` does."""
    lead = HOP * max(TAPS)
    source = _part(played, start - _delay(heard, played, start) - lead, len(heard) + lead + HOP)
    mixed, frames = _spectra(heard), _spectra(source)
    delayed = sliding_window_view(frames, len(TAPS), axis=1)[:, : mixed.shape[1], ::-1]
    parts = (slice(band, band + BANDS_AT_ONCE) for band in range(0, len(mixed), BANDS_AT_ONCE))
    left = np.concatenate([_unexplained(mixed[part], delayed[part]) for part in parts])
    return _sound(left)[: len(heard)]


def _unexplained(mixed: Spectra, delayed: Spectra) -> Spectra:
    """What is left of each band, once the best mix of the delayed frames is taken out."""
    ramp = np.linspace(-1, 1, mixed.shape[1], dtype=np.float32)[:, None]
    delayed = np.concatenate([delayed, delayed[..., :DRIFTING] * ramp], axis=2)
    transposed = np.ascontiguousarray(delayed.conj().transpose(0, 2, 1))
    weights = np.ones(mixed.shape, np.float32)
    for _ in range(1 + REFITS):
        weighted = transposed * weights[:, None]
        products = weighted @ delayed
        ridge = 1e-4 * np.trace(products, axis1=1, axis2=2).real + 1e-6
        products += ridge[:, None, None] * np.eye(delayed.shape[2], dtype=np.float32)
        echo = (delayed @ np.linalg.solve(products, weighted @ mixed[..., None]))[..., 0]
        left = np.abs(mixed - echo) ** 2
        # Where much is left a player is talking, so the next fit pays those frames less heed.
        weights = 1 / (left + 0.01 * (np.abs(mixed) ** 2).mean(axis=1, keepdims=True) + 1e-3)
    gain = np.clip(1 - LEFT_OVER * np.abs(echo) ** 2 / (left + 1e-3), LEAST_GAIN, 1)
    return np.asarray((mixed - echo) * gain)


def _delay(heard: Samples, played: Samples, start: int) -> int:
    """In samples, by the peak of the whitened cross-correlation."""
    latest, span = round(LATEST * RATE), round((LATEST - EARLIEST) * RATE)
    source = _part(played, start - latest, len(heard) + span)
    size = 1 << len(source).bit_length()
    cross = np.fft.rfft(source, size) * np.fft.rfft(heard, size).conj()
    return latest - int(np.abs(np.fft.irfft(cross / (np.abs(cross) + 1))[:span]).argmax())


def _part(samples: Samples, start: int, length: int) -> Samples:
    """With silence before and after."""
    part = np.pad(samples, (max(0, -start), 0))[max(0, start) :][:length]
    return np.pad(part, (0, length - len(part)))


def _spectra(samples: Samples) -> Spectra:
    """A row for each band."""
    frames = sliding_window_view(np.pad(samples, WINDOW), WINDOW)[::HOP]
    return np.ascontiguousarray(np.fft.rfft(frames * _HANN).T, np.complex64)


def _sound(spectra: Spectra) -> Samples:
    frames = np.fft.irfft(spectra.T) * _HANN
    sound = np.zeros(len(frames) * HOP + WINDOW)
    for number, frame in enumerate(frames):
        sound[number * HOP :][:WINDOW] += frame
    return as_samples(sound[WINDOW:] * HOP / (_HANN**2).sum())
