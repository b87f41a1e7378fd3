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

from referee.devices.captures import Sound
from referee.devices.synthesis import VOICE_RATE, Speech, read_wav
from referee.speech.levels import RATE, Samples

SPEECH_LEVEL = 0.05  # root mean square, of full scale
Wave = NDArray[np.float64]


@dataclass(frozen=True)
class Acoustics:
    noise: float  # dB of speech over steady noise
    echo: float = 0.0  # seconds for the room's echo to fall by 60 dB
    babble: float | None = None  # dB of speech over other people's talk


CONDITIONS = {
    "quiet": Acoustics(40, 0.15),
    "room": Acoustics(18, 0.4),
    "party": Acoustics(25, 0.4, 8),
}
_GOSSIP = (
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
        self._acoustics, self._chance = acoustics, np.random.default_rng(seed)
        self._wave: Wave = np.zeros(round(seconds * RATE))

    def say(self, at: float, speech: Speech, gain: float = 1.0) -> float:
        """Returns when the words end."""
        wave = soxr.resample(speech, VOICE_RATE, RATE)
        self._add(at, wave * SPEECH_LEVEL * gain / wave.std())
        return float(at + len(wave) / RATE)

    def knock(self, at: float) -> None:
        time = np.arange(RATE // 5) / RATE
        tones = sum(
            np.sin(2 * np.pi * self._chance.uniform(low, 1.5 * low) * time)
            for low in (130, 260, 520)
        )
        self._add(
            at, (tones + self._chance.normal(0, 0.3, len(time))) * np.exp(-time / 0.02) * 0.12
        )

    def slap(self, at: float) -> None:
        self._add(at, np.convolve(self._burst(0.015), np.ones(5) / 5) * 0.7)

    def card(self, at: float) -> None:
        self._add(at, np.diff(self._burst(0.015)) * 0.012)

    def samples(self, gossip: Callable[[str, str], Speech] = flite) -> Samples:
        acoustics, wave, length = self._acoustics, self._wave, len(self._wave)
        if acoustics.babble is not None:
            wave = wave + self._babble(gossip) * SPEECH_LEVEL * 10 ** (-acoustics.babble / 20)
        size = 1 << (length + RATE).bit_length()
        if acoustics.echo:
            time = np.arange(round(acoustics.echo * RATE)) / RATE
            tail = self._chance.normal(size=len(time)) * 10 ** (-3 * time / acoustics.echo)
            tail *= acoustics.echo * 1.6 / np.linalg.norm(tail)
            tail[0] = 1
            wave = np.fft.irfft(
                np.fft.rfft(wave, size) * np.fft.rfft(tail / np.linalg.norm(tail), size)
            )[:length]
        hertz = np.fft.rfftfreq(size, 1 / RATE)
        pink = np.fft.irfft(
            np.fft.rfft(self._chance.normal(size=size)) / np.sqrt(np.maximum(hertz, 40))
        )[:length]
        wave = wave + pink / pink.std() * SPEECH_LEVEL * 10 ** (-acoustics.noise / 20)
        return np.asarray(np.clip(wave * 32768, -32768, 32767).astype(np.int16))

    def _babble(self, gossip: Callable[[str, str], Speech]) -> Wave:
        talk = np.zeros(len(self._wave))
        for voice in ("slt", "rms", "awb", "kal16"):
            lines = [gossip(str(line), voice) for line in self._chance.permutation(_GOSSIP)]
            talker = soxr.resample(np.concatenate(lines), VOICE_RATE, RATE)
            talk += np.resize(np.roll(talker, self._chance.integers(len(talker))), len(talk))
        return np.asarray(talk / talk.std())

    def _burst(self, decay: float) -> Wave:
        time = np.arange(RATE // 8) / RATE
        return np.asarray(self._chance.normal(size=len(time)) * np.exp(-time / decay))

    def _add(self, at: float, wave: Wave) -> None:
        stretch = self._wave[max(0, round(at * RATE)) :][: len(wave)]
        stretch += wave[: len(stretch)]


def in_blocks(samples: Samples) -> Iterator[Sound]:
    return (
        Sound(start / RATE, samples[start : start + RATE // 10])
        for start in range(0, len(samples), RATE // 10)
    )
