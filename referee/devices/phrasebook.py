"""The sound of each phrase, from whichever voice works, and kept for the next time."""

from collections import deque
from collections.abc import Callable
from functools import lru_cache

import numpy as np

from referee.devices.synthesis import Piper, Speech, synthesisers
from referee.errors import RefereeError

MOST_KEPT = 400  # phrases
NOTHING = np.zeros(0, np.float32)


class Phrasebook:
    def __init__(self, notify: Callable[[str], None]) -> None:
        """Raises if there is no voice."""
        self._voices = deque(synthesisers(notify))  # one that fails goes to the back
        if not self._voices:
            raise RefereeError(
                "There is no voice to speak with. Install espeak-ng, or the 'piper' extra."
            )
        self._notify, self._is_failing = notify, False
        self._kept = lru_cache(MOST_KEPT)(self._synthesise)  # it keeps no failure

    @property
    def voice_name(self) -> str:
        return self._voices[0][0]

    def speech(self, phrase: str) -> Speech:
        """It is empty if no voice can say the phrase just now."""
        if not any(map(str.isalnum, phrase)):
            return NOTHING
        try:
            return self._kept(phrase)
        except RefereeError as error:
            if not self._is_failing:
                self._notify(
                    f"{error.message} Rulings are shown until it works. If it never does, add "
                    "an English voice in the system's settings, or install the 'piper' extra."
                )
            self._is_failing = True
            return NOTHING

    def close(self) -> None:
        for _, voice in self._voices:
            if isinstance(voice, Piper):
                voice.close()

    def _synthesise(self, phrase: str) -> Speech:
        """Tries each voice in turn, and then the first once more."""
        first, failures = self.voice_name, []
        for _ in range(len(self._voices) + 1):
            name, synthesise = self._voices[0]
            try:
                if not len(speech := synthesise(phrase)):
                    raise RefereeError("it wrote silence")
            except RefereeError as error:
                failures.append(f"The {name} voice failed: {error.message.rstrip('.')}.")
                self._voices.rotate(-1)
                continue
            if name != first:
                self._notify(f"{failures[0]} Using {name}.")
            self._is_failing = False
            return speech
        self._voices.rotate()  # none was better than the first
        raise RefereeError(failures[0])
