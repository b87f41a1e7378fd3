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
DRIFTING_TAPS = 4  # taps that may also change linearly, since two sound cards' clocks drift apart
MIN_DELAY, MAX_DELAY = -0.3, 0.7  # seconds by which the sound card may shift the echo
REFITS = 1
BANDS_AT_ONCE = 32  # so that the work stays in the processor's cache
RESIDUAL_SHARE = 0.03  # of the echo's power that no fit explains, such as distortion
MIN_GAIN = 0.03  # the limit on suppressing that residual
_HANN = np.hanning(WINDOW + 1)[:-1].astype(np.float32)
Spectra = NDArray[np.complex64]


def without_echo(heard: Samples, played: Samples, start: int) -> Samples:
    """Subtracts the echo of `played` from `heard`, which begins about `start` samples later."""
    lead = HOP * max(TAPS)
    aligned_start = start - _delay(heard, played, start)
    source = _padded_slice(played, aligned_start - lead, len(heard) + lead + HOP)
    mixed, frames = _stft(heard), _stft(source)
    delayed = sliding_window_view(frames, len(TAPS), axis=1)[:, : mixed.shape[1], ::-1]
    parts = (slice(band, band + BANDS_AT_ONCE) for band in range(0, len(mixed), BANDS_AT_ONCE))
    residual = np.concatenate([_residual(mixed[part], delayed[part]) for part in parts])
    return _inverse_stft(residual)[: len(heard)]


def _residual(mixed: Spectra, delayed: Spectra) -> Spectra:
    """What is left of each band, once the best mix of the delayed frames is taken out."""
    ramp = np.linspace(-1, 1, mixed.shape[1], dtype=np.float32)[:, None]
    delayed = np.concatenate([delayed, delayed[..., :DRIFTING_TAPS] * ramp], axis=2)
    transposed = np.ascontiguousarray(delayed.conj().transpose(0, 2, 1))
    weights = np.ones(mixed.shape, np.float32)
    for _ in range(1 + REFITS):
        weighted = transposed * weights[:, None]
        products = weighted @ delayed
        ridge = 1e-4 * np.trace(products, axis1=1, axis2=2).real + 1e-6
        products += ridge[:, None, None] * np.eye(delayed.shape[2], dtype=np.float32)
        echo = (delayed @ np.linalg.solve(products, weighted @ mixed[..., None]))[..., 0]
        residual = np.abs(mixed - echo) ** 2
        # A large residual means a player is talking, so the next fit weights those frames less.
        weights = 1 / (residual + 0.01 * (np.abs(mixed) ** 2).mean(axis=1, keepdims=True) + 1e-3)
    gain = np.clip(1 - RESIDUAL_SHARE * np.abs(echo) ** 2 / (residual + 1e-3), MIN_GAIN, 1)
    return np.asarray((mixed - echo) * gain)


def _delay(heard: Samples, played: Samples, start: int) -> int:
    """Estimates the echo's delay in samples, from the peak of the whitened cross-correlation."""
    max_delay, span = round(MAX_DELAY * RATE), round((MAX_DELAY - MIN_DELAY) * RATE)
    source = _padded_slice(played, start - max_delay, len(heard) + span)
    size = 1 << len(source).bit_length()
    cross = np.fft.rfft(source, size) * np.fft.rfft(heard, size).conj()
    return max_delay - int(np.abs(np.fft.irfft(cross / (np.abs(cross) + 1))[:span]).argmax())


def _padded_slice(samples: Samples, start: int, length: int) -> Samples:
    """Slices `length` samples from `start`, padding with silence where that is out of range."""
    part = np.pad(samples, (max(0, -start), 0))[max(0, start) :][:length]
    return np.pad(part, (0, length - len(part)))


def _stft(samples: Samples) -> Spectra:
    """The short-time Fourier transform, with a row for each frequency band."""
    frames = sliding_window_view(np.pad(samples, WINDOW), WINDOW)[::HOP]
    return np.ascontiguousarray(np.fft.rfft(frames * _HANN).T, np.complex64)


def _inverse_stft(spectra: Spectra) -> Samples:
    frames = np.fft.irfft(spectra.T) * _HANN
    sound = np.zeros(len(frames) * HOP + WINDOW)
    for number, frame in enumerate(frames):
        sound[number * HOP :][:WINDOW] += frame
    return as_samples(sound[WINDOW:] * HOP / (_HANN**2).sum())
