"""Finds what players say while the referee is speaking."""

from concurrent.futures import Future, ThreadPoolExecutor

import numpy as np

from referee.domain.captures import RATE, Played, Samples
from referee.speech.detector import SpeechDetector
from referee.speech.echo import without_echo
from referee.speech.levels import frame_levels
from referee.speech.segmenter import BLOCK, Segment, segments_in

ECHO = 0.35  # seconds that the referee's voice hangs in the room and the sound card
# In blocks: how much it takes to tell the echo from a player, how often it looks, and how far back.
FIRST_LOOK, LOOKS_EVERY, LOOKS_BACK = 16, 4, 42
SURELY_A_VOICE = 0.95  # what is left of the echo may sound a little like one
DROWNS_A_SOFT_VOICE = 3.0  # dB over the players' usual level
LEFT_OVER = 0.01  # of the power that the microphone picked up. A player leaves more
# A look takes most of a block's time, in which the game's own thread has frames to read.
_LOOKER = ThreadPoolExecutor(1, "echo")


class OwnVoice:
    """One announcement, as the microphone picks it up."""

    def __init__(self, played: Played, detector: SpeechDetector) -> None:
        self.spoke, self.until = played.spoke, played.spoke.until + ECHO
        self.reported_to = played.spoke.at
        self.is_over = self._has_ended = False
        self._levels: list[float] = []
        self._played, self._detector = played.samples, detector
        self._blocks: list[Samples] = []
        self._count, self._end = 0, played.spoke.at
        self._looking: Future[list[Segment]] | None = None

    def hear(self, block: Samples, at: float) -> list[Segment]:
        """The players' utterances that have ended. It is not over until the last of them has."""
        # Always taken one block after it began, so that no ruling depends on the machine's speed.
        spoken = self._report([one for one in self._found() if one.ended])
        self._blocks = [*self._blocks[-LOOKS_BACK:], block]
        self._count, self._end = self._count + 1, at + BLOCK / RATE
        self._levels.extend(frame_levels(block))
        has_just_ended = self._end >= self.until and not self._has_ended
        self._has_ended |= has_just_ended
        if has_just_ended or (self._count >= FIRST_LOOK and self._count % LOOKS_EVERY == 0):
            self._begin_a_look()
        if not (self._has_ended and self._looking):
            return spoken
        # The listener takes over from the very next block, so this look cannot wait for that.
        found = self._found()
        # Nobody's command is longer than what it looks back on.
        has_overrun = self._end > self.until + LOOKS_BACK * BLOCK / RATE
        self.is_over = has_overrun or all(one.ended for one in found)
        return spoken + self._report([one for one in found if one.ended or self.is_over])

    def flush(self) -> list[Segment]:
        """The microphone's sound has a gap here."""
        self._begin_a_look()
        self._blocks = []
        return self._report(self._found())

    def stop(self, at: float) -> None:
        """The loudspeaker has been cut short."""
        self.until = min(self.until, at + ECHO)

    def may_have_hidden_words(self, speech_level: float) -> bool:
        loudness = np.percentile(self._levels or [0], 90)
        return self._played is None or bool(loudness > speech_level + DROWNS_A_SOFT_VOICE)

    def _begin_a_look(self) -> None:
        self._looking = _LOOKER.submit(self._look, self._blocks, self._end)

    def _found(self) -> list[Segment]:
        looking, self._looking = self._looking, None
        return looking.result() if looking else []

    def _look(self, blocks: list[Samples], end: float) -> list[Segment]:
        if self._played is None or not blocks:
            return []
        heard = np.concatenate(blocks)
        at = end - len(heard) / RATE
        left = without_echo(heard, self._played, round((at - self.spoke.at) * RATE))
        new = max(0, round((self.reported_to - at) * RATE))

        def is_a_player(stretch: Segment) -> bool:
            span = slice(*(max(0, round((end - at) * RATE)) for end in (stretch.at, stretch.until)))
            is_loud = left[span].var() > LEFT_OVER * heard[span].var()
            return bool(is_loud) and stretch.voice >= SURELY_A_VOICE

        found = segments_in(self._detector.blocks(left[new:], at + new / RATE))
        return list(filter(is_a_player, found))

    def _report(self, stretches: list[Segment]) -> list[Segment]:
        self.reported_to = max([self.reported_to, *(one.blocks[-1].until for one in stretches)])
        return stretches
