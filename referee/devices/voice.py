"""Speaks announcements from a queue, on its own thread. Likely parts are synthesised ahead."""

import threading
import time
from collections import deque
from collections.abc import Callable, Iterable

import numpy as np
import soxr

from referee.devices.clock import Clock
from referee.devices.loudspeaker import Loudspeaker
from referee.devices.phrasebook import Phrasebook
from referee.devices.synthesis import VOICE_RATE, Speech
from referee.domain.captures import RATE, Played, as_samples
from referee.domain.observations import Spoke
from referee.errors import RefereeError

BETWEEN_PARTS = np.zeros(VOICE_RATE // 8, np.float32)
LONGEST_HOLD = 4.0  # seconds
CLOSES_WITHIN = 40.0  # seconds
MOST_WAITING = 4  # announcements. Older ones are stale, and are shown but not spoken


class Voice:
    def __init__(
        self, phrasebook: Phrasebook, loudspeaker: str, clock: Clock, notify: Callable[[str], None]
    ) -> None:
        """Raises if a named loudspeaker is missing. The default one is waited for."""
        self.on_hold = False  # set while a player owes a phrase, so as not to talk over it
        self._played: deque[Played] = deque()
        self._interrupted = threading.Event()
        self._clock, self._phrasebook = clock, phrasebook
        try:
            self._loudspeaker = Loudspeaker(loudspeaker, notify)
        except RefereeError:
            phrasebook.close()
            raise
        self._waiting: deque[tuple[str, ...]] = deque(maxlen=MOST_WAITING)
        self._to_prepare: deque[str] = deque()
        self._wake, self._closing = threading.Event(), False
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
        self._thread.join(CLOSES_WITHIN)

    def _work(self) -> None:
        while self._waiting or not self._closing:
            if self._waiting:
                self._speak()
            elif self._to_prepare:
                self._phrasebook.speech(self._to_prepare.popleft())
            else:
                self._loudspeaker.keep_track()
                self._wake.wait(0.5)
                self._wake.clear()
        self._loudspeaker.close()
        self._phrasebook.close()

    def _speak(self) -> None:
        deadline = time.monotonic() + LONGEST_HOLD
        while self.on_hold and time.monotonic() < deadline:
            time.sleep(0.02)
        parts = [part for _ in range(len(self._waiting)) for part in self._waiting.popleft()]
        spoken = [speech for speech in map(self._phrasebook.speech, parts) if len(speech)]
        if spoken:
            pieces = [piece for speech in spoken for piece in (speech, BETWEEN_PARTS)]
            self._play(np.concatenate(pieces), " ".join(parts))

    def _play(self, sound: Speech, text: str) -> None:
        self._interrupted.clear()
        if not (playing := self._loudspeaker.start(sound)):
            return
        began, seconds = self._clock() - (time.monotonic() - playing.began), len(sound) / VOICE_RATE
        spoke = Spoke(round(began, 3), began + seconds + playing.latency, text)
        reference = soxr.resample(sound * 32767, VOICE_RATE, RATE)
        self._played.append(Played(spoke, as_samples(reference)))
        self._loudspeaker.stop(at_once=self._interrupted.wait(seconds))


def open_voice(loudspeaker: str, clock: Clock, notify: Callable[[str], None]) -> Voice | None:
    """Returns None, with a notice, if there is no voice. A wrong device name raises."""
    try:
        phrasebook = Phrasebook(notify)
    except RefereeError as error:
        notify(f"Rulings are shown and not spoken. {error.message}")
        return None
    return Voice(phrasebook, loudspeaker, clock, notify)
