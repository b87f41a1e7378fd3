"""Speaks announcements from a queue, on its own thread. Likely parts are synthesised ahead."""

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
MOST_WAITING = 4  # announcements. Older ones are stale, and are shown but not spoken


class Voice:
    def __init__(self, loudspeaker: str, clock: Clock, notify: Callable[[str], None]) -> None:
        """Raises if there is no loudspeaker, or no voice."""
        self.on_hold = False  # set while a player owes a phrase, so as not to talk over it
        self._played: deque[Played] = deque()
        self._interrupted = threading.Event()
        self._clock, self._notify = clock, notify
        self._loudspeaker = str(soundcard.find_device(loudspeaker, "output")["name"])
        self._fallbacks = synthesis.synthesisers()
        self._synthesise: synthesis.Synthesiser | None
        self.name, self._synthesise = next(self._fallbacks, ("", None))
        if not self._synthesise:
            raise RefereeError(
                "There is no voice to speak with. Install espeak-ng, or the 'piper' extra."
            )
        self._cached_speech = lru_cache(maxsize=400)(self._synthesise_with_fallback)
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
        """Returns the announcements that have started playing since the last call."""
        return [self._played.popleft() for _ in range(len(self._played))]

    def interrupt(self) -> None:
        """Cuts off the current announcement, including any other rulings batched into it."""
        self._interrupted.set()

    def close(self, finish: bool = True) -> None:
        self.on_hold, self._closing = False, True
        if not finish:
            self._waiting.clear()
        self._wake.set()
        self._thread.join(30)

    def _work(self) -> None:
        while self._waiting or not self._closing:
            if self._waiting:
                self._speak()
            elif self._to_prepare:
                self._cached_speech(self._to_prepare.popleft())
            else:
                self._wake.wait(0.5)
                self._wake.clear()

    def _speak(self) -> None:
        deadline = time.monotonic() + LONGEST_HOLD
        while self.on_hold and time.monotonic() < deadline:
            time.sleep(0.02)
        parts = [part for _ in range(len(self._waiting)) for part in self._waiting.popleft()]
        pieces = [piece for part in parts for piece in (self._cached_speech(part), BETWEEN_PARTS)]
        sound = np.concatenate(pieces or [BETWEEN_PARTS])
        try:
            if self._failing:
                soundcard.rescan_devices()
            self._play(sound, " ".join(parts))
            self._failing = False
        except (RefereeError, soundcard.portaudio().PortAudioError):
            if not self._failing:
                self._notify("The loudspeaker has gone. Rulings are shown until it is back.")
            self._failing = True

    def _play(self, sound: Speech, text: str) -> None:
        with soundcard.lock:
            device = soundcard.find_device(self._loudspeaker, "output")
            rate, channels = device["default_samplerate"], min(2, device["max_output_channels"])
            samples = np.repeat(soxr.resample(sound, VOICE_RATE, rate)[:, None], channels, axis=1)
            sounddevice = soundcard.portaudio()
            with sounddevice.OutputStream(rate, 0, device["index"], channels, "float32") as stream:
                self._interrupted.clear()
                now, reference = self._clock(), soxr.resample(sound * 32767, VOICE_RATE, RATE)
                spoke = Spoke(round(now, 3), now + len(samples) / rate + stream.latency, text)
                self._played.append(Played(spoke, as_samples(reference)))
                for piece in np.array_split(samples, 1 + int(len(samples) / rate / STOPS_WITHIN)):
                    if not self._interrupted.is_set():
                        stream.write(piece)

    def _synthesise_with_fallback(self, part: str) -> Speech:
        while self._synthesise:
            try:
                return self._synthesise(part)
            except synthesis.FAILURES:
                failed = self.name
                self.name, self._synthesise = next(self._fallbacks, ("", None))
                fallback = f"Using {self.name}." if self.name else "Rulings are shown only."
                self._notify(f"The {failed} voice failed. {fallback}")
        return BETWEEN_PARTS


def open_voice(loudspeaker: str, clock: Clock, notify: Callable[[str], None]) -> Voice | None:
    """Returns None, with a notice, if speech is unavailable. A wrong device name raises."""
    if loudspeaker:
        soundcard.find_device(loudspeaker, "output")
    try:
        return Voice(loudspeaker, clock, notify)
    except RefereeError as error:
        notify(f"Rulings are shown and not spoken. {error.message}")
        return None
