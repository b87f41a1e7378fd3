"""Finds what players say while the referee is speaking."""

import numpy as np

from referee.domain.captures import RATE, Played, Samples
from referee.speech.detector import SpeechDetector
from referee.speech.echo import without_echo
from referee.speech.levels import frame_levels
from referee.speech.segmenter import BLOCK, Segment, segments_in

ECHO = 0.35  # seconds that the referee's voice lingers in the room and the sound card
# A scan cancels the echo in the latest blocks, and searches what is left for speech.
FIRST_SCAN = 16  # blocks needed to tell the echo from a player
SCAN_EVERY, SCAN_LENGTH = 4, 42  # blocks
MIN_VOICE = 0.95  # probability of speech. High, since residual echo sounds a little like it
MASKS_A_SOFT_VOICE = 3.0  # dB over the players' usual level
MIN_RESIDUAL = 0.01  # the share of the microphone's power that a player leaves after cancelling


class OwnVoice:
    """One announcement, as the microphone picks it up."""

    def __init__(self, played: Played, detector: SpeechDetector) -> None:
        self.spoke, self.until = played.spoke, played.spoke.until + ECHO
        self.reported_to = played.spoke.at
        self.is_over = self._has_ended = False
        self._levels: list[float] = []
        self._played, self._detector = played.samples, detector
        self._blocks: list[Samples] = []
        self._block_count, self._end = 0, played.spoke.at

    def hear(self, block: Samples, at: float) -> list[Segment]:
        """Returns players' finished utterances. `is_over` stays false while one is unfinished."""
        self._blocks = [*self._blocks[-SCAN_LENGTH:], block]
        self._block_count, self._end = self._block_count + 1, at + BLOCK / RATE
        self._levels.extend(frame_levels(block))
        has_just_ended = self._end >= self.until and not self._has_ended
        self._has_ended |= has_just_ended
        scan_is_due = self._block_count >= FIRST_SCAN and self._block_count % SCAN_EVERY == 0
        if not (has_just_ended or scan_is_due):
            return []
        found = self._scan()
        # No command is longer than a scan, so stop waiting for speech that goes on longer.
        has_overrun = self._end > self.until + SCAN_LENGTH * BLOCK / RATE
        self.is_over = self._has_ended and (has_overrun or all(one.ended for one in found))
        return self._report([one for one in found if one.ended or self.is_over])

    def flush(self) -> list[Segment]:
        """Returns all unreported utterances, finished or not, because the sound has a gap."""
        found, self._blocks = self._scan(), []
        return self._report(found)

    def stop(self, at: float) -> None:
        """Ends the announcement early, because the loudspeaker was interrupted."""
        self.until = min(self.until, at + ECHO)

    def may_have_hidden_words(self, speech_level: float) -> bool:
        loudness = np.percentile(self._levels or [0], 90)
        return self._played is None or bool(loudness > speech_level + MASKS_A_SOFT_VOICE)

    def _scan(self) -> list[Segment]:
        if self._played is None or not self._blocks:
            return []
        heard = np.concatenate(self._blocks)
        at = self._end - len(heard) / RATE
        residual = without_echo(heard, self._played, round((at - self.spoke.at) * RATE))
        new = max(0, round((self.reported_to - at) * RATE))

        def is_a_player(segment: Segment) -> bool:
            span = slice(*(max(0, round((end - at) * RATE)) for end in (segment.at, segment.until)))
            is_loud = residual[span].var() > MIN_RESIDUAL * heard[span].var()
            return bool(is_loud) and segment.voice >= MIN_VOICE

        found = segments_in(self._detector.blocks(residual[new:], at + new / RATE))
        return list(filter(is_a_player, found))

    def _report(self, segments: list[Segment]) -> list[Segment]:
        self.reported_to = max([self.reported_to, *(one.blocks[-1].until for one in segments)])
        return segments
