"""What one microphone hears at the simulated table."""

import subprocess
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
import soxr
from numpy.typing import NDArray

from referee.devices.synthesis import VOICE_RATE, Speech, read_wav
from referee.domain.captures import RATE, Samples, Sound, as_samples

SPEECH_LEVEL = 0.05  # root mean square, of full scale
Wave = NDArray[np.float64]


@dataclass(frozen=True)
class Acoustics:
    noise: float  # dB of speech over steady noise
    echo: float = 0.0  # seconds for the room's echo to fall by 60 dB
    babble: float | None = None  # dB of speech over other people's talk
    music: float | None = None  # dB of speech over music


CONDITIONS = {
    "quiet": Acoustics(40, 0.15),
    "room": Acoustics(18, 0.4),
    "music": Acoustics(35, 0.4, music=12),
    "party": Acoustics(25, 0.4, 8),
}
_BABBLE_LINES = (
    "we went to the coast last summer and it rained the whole week",
    "my brother has started a new job in the city and he really likes it",
    "you should try the soup it is the best thing that she makes",
    "they never told us when the train was supposed to arrive",
)


@cache
def flite(text: str, voice: str = "slt") -> Speech:
    """A synthetic voice from the flite program: slt, rms, awb or kal16."""
    with tempfile.TemporaryDirectory() as scratch:
        file = str(Path(scratch) / "speech.wav")
        subprocess.run(["flite", "-voice", voice, "-o", file], input=text.encode(), check=True)
        return read_wav(file)


class Soundtrack:
    def __init__(
        self, seconds: float, acoustics: Acoustics = CONDITIONS["quiet"], seed: int = 0
    ) -> None:
        self._acoustics, self._rng = acoustics, np.random.default_rng(seed)
        self._wave: Wave = np.zeros(round(seconds * RATE))

    def say(self, at: float, speech: Speech, gain: float = 1.0) -> float:
        """Adds speech, and returns the time at which it ends."""
        wave = soxr.resample(speech, VOICE_RATE, RATE)
        self._add(at, wave * SPEECH_LEVEL * gain / wave.std())
        return float(at + len(wave) / RATE)

    def loudspeaker(self, at: float, speech: Speech, gain: float = 1.0) -> Samples:
        """Adds speech late, distorted and on a clock 50 ppm out. Returns the clean samples."""
        wave = soxr.resample(speech, VOICE_RATE, RATE * (1 + 50e-6))
        wave = np.tanh(wave) * SPEECH_LEVEL * gain / np.tanh(wave).std()
        self._add(at + self._rng.uniform(0.03, 0.25), wave)
        return as_samples(soxr.resample(speech * 32767, VOICE_RATE, RATE))

    def knock(self, at: float, gain: float = 1.0) -> None:
        """Adds a knuckle's click and a few random resonances of the table."""
        time, rng = np.arange(RATE // 5) / RATE, self._rng
        lowest, ringing = rng.uniform(90, 330), rng.uniform(0.008, 0.035)
        modes = lowest * np.cumprod([1, *rng.uniform(1.4, 2.2, 4)])
        sizes = rng.uniform(0.3, 1, len(modes)) * (modes / lowest) ** -rng.uniform(0, 1)
        tones = sizes @ np.sin(2 * np.pi * np.outer(modes, time)) / np.linalg.norm(sizes)
        click = rng.normal(size=len(time)) * np.exp(-time / rng.uniform(0.002, 0.01))
        wave = tones * np.exp(-time / ringing) + click * rng.uniform(0.05, 0.4)
        self._add(at, wave * 0.25 * gain)

    def slap(self, at: float, gain: float = 1.0) -> None:
        softness = self._rng.integers(2, 6)
        burst = np.convolve(self._burst(self._rng.uniform(0.008, 0.02)), np.ones(softness))
        self._add(at, burst / np.sqrt(softness) * 0.3 * gain)

    def card(self, at: float, gain: float = 1.0) -> None:
        burst = self._burst(self._rng.uniform(0.005, 0.03))
        self._add(at, (burst[1:] - self._rng.uniform(0.3, 1) * burst[:-1]) * 0.014 * gain)

    def samples(self, speak: Callable[[str, str], Speech] = flite) -> Samples:
        acoustics, wave, length = self._acoustics, self._wave, len(self._wave)
        if acoustics.babble is not None:
            wave = wave + self._babble(speak) * SPEECH_LEVEL * 10 ** (-acoustics.babble / 20)
        if acoustics.music is not None:
            wave = wave + self._music() * SPEECH_LEVEL * 10 ** (-acoustics.music / 20)
        size = 1 << (length + RATE).bit_length()
        if acoustics.echo:
            wave = self._with_echo(wave, size)
        pink = self._pink_noise(size)[:length]
        wave = wave + pink / pink.std() * SPEECH_LEVEL * 10 ** (-acoustics.noise / 20)
        return as_samples(wave * 32768)

    def _with_echo(self, wave: Wave, fft_size: int) -> Wave:
        """Convolves the wave with a random, exponentially decaying impulse response."""
        seconds = self._acoustics.echo
        time = np.arange(round(seconds * RATE)) / RATE
        tail = self._rng.normal(size=len(time)) * 10 ** (-3 * time / seconds)
        tail *= seconds * 1.6 / np.linalg.norm(tail)
        tail[0] = 1
        spectrum = np.fft.rfft(wave, fft_size) * np.fft.rfft(tail / np.linalg.norm(tail), fft_size)
        return np.fft.irfft(spectrum)[: len(wave)]

    def _pink_noise(self, length: int) -> Wave:
        hertz = np.fft.rfftfreq(length, 1 / RATE)
        white = np.fft.rfft(self._rng.normal(size=length))
        return np.fft.irfft(white / np.sqrt(np.maximum(hertz, 40)))

    def _babble(self, speak: Callable[[str, str], Speech]) -> Wave:
        talk = np.zeros(len(self._wave))
        for voice in ("slt", "rms", "awb", "kal16"):
            lines = [speak(str(line), voice) for line in self._rng.permutation(_BABBLE_LINES)]
            talker = soxr.resample(np.concatenate(lines), VOICE_RATE, RATE)
            talk += np.resize(np.roll(talker, self._rng.integers(len(talker))), len(talk))
        return np.asarray(talk / talk.std())

    def _music(self) -> Wave:
        """Plucked chords over a bass note, with a hi-hat on each beat."""
        time, beats = np.arange(round(RATE * self._rng.uniform(0.4, 0.6))) / RATE, []
        for _ in range(len(self._wave) // len(time) + 1):
            root = 110 * 2 ** (self._rng.choice([0, 2, 5, 7, 9]) / 12)
            notes = [root * ratio for ratio in (1, 2, 2.5, 3)]
            partials = [(note * n, 1 / n**1.5) for note in notes for n in range(1, 7)]
            chord = sum(size * np.sin(2 * np.pi * hertz * time) for hertz, size in partials)
            hat = np.diff(self._rng.normal(size=len(time) + 1)) * np.exp(-time / 0.02)
            beats.append(chord * np.minimum(1, time / 0.02) * np.exp(-time / 0.4) + hat / 2)
        music = np.concatenate(beats)[: len(self._wave)]
        return np.asarray(music / music.std())

    def _burst(self, decay: float) -> Wave:
        time = np.arange(RATE // 8) / RATE
        return np.asarray(self._rng.normal(size=len(time)) * np.exp(-time / decay))

    def _add(self, at: float, wave: Wave) -> None:
        span = self._wave[max(0, round(at * RATE)) :][: len(wave)]
        span += wave[: len(span)]


def in_blocks(samples: Samples) -> Iterator[Sound]:
    return (
        Sound(start / RATE, samples[start : start + RATE // 10])
        for start in range(0, len(samples), RATE // 10)
    )
