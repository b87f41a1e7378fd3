"""The loudspeaker, which may come and go. With none named, it follows the system's default."""

import contextlib
import time
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
import soxr

from referee.devices import loudspeaker_worker
from referee.devices.soundcard import ANSWERS_WITHIN, SoundWorker
from referee.devices.synthesis import VOICE_RATE, Speech
from referee.domain.captures import as_samples
from referee.errors import RefereeError

LOOKS_EVERY = 10.0  # seconds
STOPS_WITHIN = 3.0  # seconds


class Playing(NamedTuple):
    began: float  # by time.monotonic
    latency: float


class Loudspeaker:
    def __init__(self, name: str, notify: Callable[[str], None]) -> None:
        """A named one must be there, since the name may be mistyped. The default is waited for."""
        self._name, self._notify, self._is_lost = name, notify, False
        self._rate, self._channels = 48_000.0, 2  # until it is found
        self._worker = SoundWorker("The loudspeaker's driver")
        try:
            found = self._find()
        except RefereeError as error:
            if name:
                self.close()
                raise RefereeError(error.message, "See referee devices, and --speaker.") from None
            self._is_lost = True
            notify(f"Rulings are shown and not spoken for now. {error.message}")
        else:
            self._name = name and found  # numbers change on a replug

    def keep_track(self) -> None:
        """Call it between announcements, so that none waits for the devices to be listed.

        A stale list need not cause an error: the sound may just come from the wrong device.
        """
        if time.monotonic() - self._looked_at > LOOKS_EVERY:
            with contextlib.suppress(RefereeError):
                self._find()

    def start(self, sound: Speech) -> Playing | None:
        """Returns None if there is nothing to play it on."""
        try:
            try:
                playing = self._start(sound)
            except RefereeError:  # it may be back under another number
                self._find()
                playing = self._start(sound)
        except RefereeError as error:
            if not self._is_lost:
                self._notify(
                    f"The loudspeaker has gone. Rulings are shown until it is back. {error.message}"
                )
            self._is_lost = True
            return None
        if self._is_lost:
            self._notify("Rulings are spoken again.")
        self._is_lost = False
        return playing

    def stop(self, at_once: bool) -> None:
        """Cuts the sound off, or lets it finish."""
        with contextlib.suppress(RefereeError):  # unplugged meanwhile, as the next `start` finds
            self._worker.call(loudspeaker_worker.stop, at_once, timeout=STOPS_WITHIN)

    def close(self) -> None:
        self._worker.close()

    def _find(self) -> str:
        try:
            name, self._rate, self._channels = self._worker.rescan(
                loudspeaker_worker.find, self._name
            )
        finally:
            self._looked_at = time.monotonic()
        return name

    def _start(self, sound: Speech) -> Playing:
        samples = as_samples(soxr.resample(sound * 32767, VOICE_RATE, self._rate))
        content = np.repeat(samples, self._channels).tobytes()
        request = self._name, content, self._rate, self._channels
        return Playing(
            *self._worker.call(loudspeaker_worker.start, *request, timeout=ANSWERS_WITHIN)
        )
