"""Whether a phrase would be heard if it were said. Only then does silence count as a foul.

A quiet room and a muted microphone give the same samples, and some laptops make all silence exact
zeros. So the microphone is trusted for what it has lately picked up, and not for its level.
"""

import math
from collections import deque

from referee.domain.observations import Background, Lost, Observation, Regained
from referee.speech.levels import RoomLevels
from referee.speech.phrase_check import FAIR_MARGIN
from referee.speech.segmenter import Block

FAINTEST_VOICE = -48.0  # dB: if the table's loudest voice is below this, a soft one is lost
FAINTEST_SOUND = -56.0  # dB: the least that shows that the microphone works
MIN_RISE = 8.0  # dB by which such a sound must exceed the background
HISS = -65.0  # dB: a background below this may be only the sound card's own noise
TRUSTED_FOR = 60.0  # seconds after a sound, if the background is only hiss
COMPLAINS_AFTER = 15.0  # seconds of hiss alone after a move. With no move, silence is normal
# The detector finds a soft voice in steady noise, but needs a wide margin over music.
STEADY = 2.5  # dB of masking level over background, up to which noise counts as steady
SOFT_VOICE_MARGIN = 24.0  # dB of usual speech over unsteady noise
CARD_SOUND_WINDOW = 0.8  # seconds before a card comes to rest, in which it is heard to land

TOO_LOUD = "it is too loud to judge"
TOO_QUIET = "the microphone is far too quiet. Turn it up, move it nearer, or choose a mono one"
MUTED = (
    "the microphone picks up nothing. Unmute it, turn it up or choose another, and on macOS allow "
    "the terminal under Privacy & Security > Microphone"
)
NO_RECOGNISER = "there is no speech recogniser"
UNVERIFIED = "nothing has been heard lately"


class Audibility:
    def __init__(self, room: RoomLevels, has_recogniser: bool) -> None:
        self.fault = ""  # why silence is no evidence just now
        self.why_silent = MUTED  # the fault, if the sound dies away altogether
        self._has_recogniser = has_recogniser
        self._room, self._hides_soft_voices = room, False
        self._last_sound_at = self._trusted_until = -math.inf
        self._is_doubted = False
        self._unheard_since = math.inf  # time of the first move with the microphone in doubt
        self._background = room.background  # at the latest sound
        self._cards_heard: deque[bool] = deque(maxlen=5)

    @property
    def complaint(self) -> str:
        """The current fault, if it is definite enough to tell the players about."""
        return "" if self.fault == UNVERIFIED else self.fault

    def check(self, block: Block) -> list[Observation]:
        return self._check_background(block.at) + self._check_microphone(block)

    def _check_background(self, at: float) -> list[Observation]:
        room, was = self._room, self._hides_soft_voices
        # Hysteresis: both thresholds are looser while soft voices are already masked.
        is_changing = room.masking - room.background > STEADY - was
        self._hides_soft_voices = is_changing and room.margin < SOFT_VOICE_MARGIN + 2 * was
        return [Background(at, not was)] if self._hides_soft_voices != was else []

    def _check_microphone(self, block: Block) -> list[Observation]:
        room = self._room
        if block.levels.max() > max(FAINTEST_SOUND, room.background + MIN_RISE):
            self._last_sound_at, self._background = block.at, room.background
            self._is_doubted, self._unheard_since = False, math.inf
            self._trusted_until = block.at + TRUSTED_FOR if room.background < HISS else math.inf
        has_gone_quiet = room.background < self._background - MIN_RISE
        self._is_doubted |= has_gone_quiet or block.at > self._trusted_until
        was, self.fault = self.fault, self._fault_at(block.at)
        return [self.report(block.at)] if self.fault != was else []

    def report(self, at: float) -> Lost | Regained:
        if not self.fault:
            return Regained(at, "hearing")
        return Lost(at, "hearing", self.fault, is_sure=bool(self.complaint))

    def card_landed(self, at: float) -> None:
        """If recent cards were all heard to land and this one was not, stops trusting silence."""
        is_heard = self._last_sound_at > at - CARD_SOUND_WINDOW
        if not is_heard and len(self._cards_heard) > 1 and all(self._cards_heard):
            self._trusted_until = at
        self._cards_heard.append(is_heard)
        self.somebody_moved(at)

    def somebody_moved(self, at: float) -> None:
        """Starts the countdown to a complaint, if the microphone is already in doubt."""
        if self._is_doubted:
            self._unheard_since = min(self._unheard_since, at)

    def _fault_at(self, at: float) -> str:
        room = self._room
        if not self._has_recogniser:
            return NO_RECOGNISER
        if max(room.voices, default=0) < FAINTEST_VOICE:
            # A single faint utterance may have been a whisper.
            return TOO_QUIET if len(room.voices) > 1 else UNVERIFIED
        # It takes a clearly better margin to start judging again, so that it does not flicker.
        if room.is_known and room.margin < FAIR_MARGIN + 2 * (self.fault == TOO_LOUD):
            return TOO_LOUD
        if not self._is_doubted:
            return ""
        patience = COMPLAINS_AFTER if room.background < HISS else TRUSTED_FOR
        return self.why_silent if at - self._unheard_since > patience else UNVERIFIED
