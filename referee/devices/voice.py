"""Speaks announcements from a queue, out of recordings prepared ahead."""

import threading
import time
from collections import deque
from collections.abc import Callable, Iterable
from functools import lru_cache

import numpy as np
import soxr

from referee.devices import soundcard, synthesis
from referee.devices.clock import Clock
from referee.devices.synthesis import VOICE_RATE, Speech
from referee.domain.captures import RATE, Played, as_samples
from referee.domain.observations import Spoke
from referee.errors import RefereeError

BETWEEN_PARTS = np.zeros(VOICE_RATE // 8, np.float32)
LONGEST_HOLD = 4.0  # seconds
STOPS_WITHIN = 0.2  # seconds
MOST_WAITING = 4  # beyond these, the oldest are only shown: the table has moved on


class Voice:
    def __init__(self, loudspeaker: str, clock: Clock, complain: Callable[[str], None]) -> None:
        """Raises if there is no loudspeaker, or no voice."""
        self.holding = False  # a phrase is due, and must not be talked over
        self._played: deque[Played] = deque()
        self._hushed = threading.Event()
        self._clock, self._complain = clock, complain
        self._loudspeaker = str(soundcard.find_device(loudspeaker, "output")["name"])
        self._others = synthesis.synthesisers()
        self._synthesise: synthesis.Synthesiser | None
        self.name, self._synthesise = next(self._others, ("", None))
        if not self._synthesise:
            raise RefereeError(
                "There is no voice to speak with. Install espeak-ng, or the 'piper' extra."
            )
        self._recording = lru_cache(maxsize=400)(self._record)
        self._waiting: deque[tuple[str, ...]] = deque(maxlen=MOST_WAITING)
        self._to_prepare: deque[str] = deque()
        self._wake, self._closing = threading.Event(), False
        self._failing = False
        self._thread = threading.Thread(target=self._work, daemon=True)
        self._thread.start()

    def say(self, *parts: str) -> None:
        self._waiting.append(parts)
        self._wake.set()

    def prepare(self, parts: Iterable[str]) -> None:
        self._to_prepare.extend(parts)
        self._wake.set()

    def take_played(self) -> list[Played]:
        """What it has begun to say since the last call."""
        return [self._played.popleft() for _ in range(len(self._played))]

    def hush(self) -> None:
        """Stops in the middle, with all the rulings that it had begun on together."""
        self._hushed.set()

    def close(self, finish: bool = True) -> None:
        self.holding, self._closing = False, True
        if not finish:
            self._waiting.clear()
        self._wake.set()
        self._thread.join(30)

    def _work(self) -> None:
        while self._waiting or not self._closing:
            if self._waiting:
                self._speak()
            elif self._to_prepare:
                self._recording(self._to_prepare.popleft())
            else:
                self._wake.wait(0.5)
                self._wake.clear()

    def _speak(self) -> None:
        patience = time.monotonic() + LONGEST_HOLD
        while self.holding and time.monotonic() < patience:
            time.sleep(0.02)
        parts = [part for _ in range(len(self._waiting)) for part in self._waiting.popleft()]
        sound = np.concatenate(
            [piece for part in parts for piece in (self._recording(part), BETWEEN_PARTS)]
            or [BETWEEN_PARTS]
        )
        try:
            if self._failing:
                soundcard.look_again()
            self._play(sound, " ".join(parts))
            self._failing = False
        except (RefereeError, soundcard.portaudio().PortAudioError):
            if not self._failing:
                self._complain("The loudspeaker has gone. Rulings are shown until it is back.")
            self._failing = True

    def _play(self, sound: Speech, text: str) -> None:
        with soundcard.busy:
            device = soundcard.find_device(self._loudspeaker, "output")
            rate, channels = device["default_samplerate"], min(2, device["max_output_channels"])
            samples = np.repeat(soxr.resample(sound, VOICE_RATE, rate)[:, None], channels, axis=1)
            with soundcard.portaudio().OutputStream(
                rate, 0, device["index"], channels, "float32"
            ) as stream:
                self._hushed.clear()
                now, known = self._clock(), soxr.resample(sound * 32767, VOICE_RATE, RATE)
                spoke = Spoke(round(now, 3), now + len(samples) / rate + stream.latency, text)
                self._played.append(Played(spoke, as_samples(known)))
                for piece in np.array_split(samples, 1 + int(len(samples) / rate / STOPS_WITHIN)):
                    if not self._hushed.is_set():
                        stream.write(piece)

    def _record(self, part: str) -> Speech:
        while self._synthesise:
            try:
                return self._synthesise(part)
            except synthesis.FAILURES:
                failed = self.name
                self.name, self._synthesise = next(self._others, ("", None))
                self._complain(
                    f"The {failed} voice failed. "
                    + (f"Using {self.name}." if self.name else "Rulings are shown only.")
                )
        return BETWEEN_PARTS


def open_voice(loudspeaker: str, clock: Clock, notify: Callable[[str], None]) -> Voice | None:
    """None, with a notice, where there is nothing to speak with. A wrong name is an error."""
    if loudspeaker:
        soundcard.find_device(loudspeaker, "output")
    try:
        return Voice(loudspeaker, clock, notify)
    except RefereeError as error:
        notify(f"Rulings are shown and not spoken. {error}")
        return None
