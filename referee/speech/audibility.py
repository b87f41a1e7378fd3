"""Whether a phrase would be heard if it were said. Only then does silence count as a foul."""

import math

from referee.domain.observations import Background, Lost, Observation, Regained
from referee.speech.levels import RoomLevels
from referee.speech.liveness import HISS, Liveness
from referee.speech.phrase_check import FAIR_MARGIN
from referee.speech.segmenter import Block

FAINTEST_VOICE = -48.0  # dB: if the table's loudest voice is below this, a soft one is lost
# Seconds with no sound after a move, before the table is told. With no move, silence is normal.
COMPLAINS_AFTER = 15.0  # if the microphone may be off and gives only hiss: several moves
SILENT_PLAY = 60.0  # otherwise, since a table may play for that long without a word
# The detector finds a soft voice in steady noise, but needs a wide margin over music.
STEADY = 2.5  # dB of masking level over background, up to which noise counts as steady
SOFT_VOICE_MARGIN = 24.0  # dB of usual speech over unsteady noise

TOO_LOUD = "it is too loud to judge"
TOO_QUIET = "the microphone is far too quiet. Turn it up, move it nearer, or choose a mono one"
MUTED = (
    "the microphone picks up nothing. Unmute it, turn it up or choose another, and on macOS allow "
    "the terminal under Privacy & Security > Microphone"
)
NO_RECOGNISER = "there is no speech recogniser"
UNVERIFIED = "nothing has been heard lately"
BETWEEN_SOUNDS = "its silence is the same as a muted microphone's"


class Audibility:
    def __init__(self, room: RoomLevels, has_recogniser: bool) -> None:
        self.fault = ""  # why silence is no evidence just now
        self.why_silent = MUTED  # the fault, if the sound dies away altogether
        self._has_recogniser = has_recogniser
        self._room, self._hides_soft_voices = room, False
        self._liveness = Liveness(room)
        self._unheard_since = math.inf  # time of the first move with the microphone unproven

    @property
    def complaint(self) -> str:
        """The current fault, if it is definite enough to tell the players about."""
        return "" if self.fault in (UNVERIFIED, BETWEEN_SOUNDS) else self.fault

    def check(self, block: Block) -> list[Observation]:
        return self._check_background(block.at) + self._check_microphone(block)

    def _check_background(self, at: float) -> list[Observation]:
        room, was = self._room, self._hides_soft_voices
        # Hysteresis: both thresholds are looser while soft voices are already masked.
        is_changing = room.masking - room.background > STEADY - was
        self._hides_soft_voices = is_changing and room.margin < SOFT_VOICE_MARGIN + 2 * was
        return [Background(at, not was)] if self._hides_soft_voices != was else []

    def _check_microphone(self, block: Block) -> list[Observation]:
        self._liveness.listen(block)
        if self._liveness.is_proven or self._liveness.last_sound_at == block.at:
            self._unheard_since = math.inf
        was, self.fault = self.fault, self._fault_at(block.at)
        return [self.report(block.at)] if self.fault != was else []

    def report(self, at: float) -> Lost | Regained:
        if not self.fault:
            return Regained(at, "hearing")
        return Lost(at, "hearing", self.fault, is_sure=bool(self.complaint))

    def card_landed(self, at: float) -> None:
        self._liveness.card_landed(at)
        self.somebody_moved(at)

    def somebody_moved(self, at: float) -> None:
        """Starts the countdown to a complaint, if the microphone is unproven."""
        if not self._liveness.is_proven:
            self._unheard_since = min(self._unheard_since, at)

    def _fault_at(self, at: float) -> str:
        room = self._room
        if not self._has_recogniser:
            return NO_RECOGNISER
        if max(room.voices, default=0) < FAINTEST_VOICE:
            # A single faint utterance may have been a whisper.
            return TOO_QUIET if len(room.voices) > 1 else UNVERIFIED
        # It takes a clearly better margin to start judging again, so that it does not flicker.
        is_masked = room.is_known and room.margin < FAIR_MARGIN + 2 * (self.fault == TOO_LOUD)
        # Whatever is said in a run of talk counts as unclear, so that needs no fault to be safe.
        if is_masked and (self.fault == TOO_LOUD or not room.is_only_talk):
            return TOO_LOUD
        if self._liveness.is_proven:
            return ""
        may_be_off = self._liveness.may_be_off
        patience = COMPLAINS_AFTER if may_be_off and room.background < HISS else SILENT_PLAY
        if at - self._unheard_since > patience:
            return self.why_silent
        return UNVERIFIED if may_be_off else BETWEEN_SOUNDS
