"""Picks out the segments of sound that hold speech. A recogniser invents words in the rest."""

from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass, field

import numpy as np

from referee.domain.captures import RATE, Samples, as_samples
from referee.speech.levels import FRAME, Levels, smoothed

BLOCK = 3 * FRAME  # samples: 96 ms
# The probabilities of speech at which a segment starts and continues. Both are low, since a missed
# word costs a player a card.
START_THRESHOLD, CONTINUE_THRESHOLD = 0.25, 0.2
# A segment that stays below this probability, and lasts less than these seconds, is a click.
LIKELY_SPEECH, SHORTEST_WORD = 0.5, 0.35
DETECTOR_LAG = 0.04  # seconds from the start of a word until it is detected
LEAD_IN = 3  # blocks kept from before the speech
HANGOVER = 3  # quiet blocks that end a segment
LEAD_OUT = 1  # quiet blocks that are still decoded, since a word may be dying away
LONGEST = 73  # blocks
BEST_LEVEL = -18.0  # dB at which Vosk reads best


@dataclass(frozen=True)
class Block:
    at: float
    samples: Samples
    levels: Levels  # of each frame
    speech: Levels  # the probability of speech in each frame
    is_background: bool = False  # nothing in it is louder than the room's own noise

    @property
    def until(self) -> float:
        return self.at + BLOCK / RATE


@dataclass
class Segment:
    at: float
    until: float
    blocks: list[Block] = field(default_factory=list)
    quiet: int = 0  # trailing blocks with no speech
    fed: int = 0  # blocks already given to the recogniser
    gain: float = 1.0
    cut: bool = False  # a phrase may run over its start or its end

    @property
    def ended(self) -> bool:
        return self.quiet >= HANGOVER or len(self.blocks) >= LONGEST

    @property
    def voice(self) -> float:
        """The probability that it holds any speech."""
        return max(float(block.speech.max()) for block in self.blocks)

    @property
    def is_a_click(self) -> bool:
        return not self.fed and self.voice < LIKELY_SPEECH and self.until - self.at < SHORTEST_WORD

    @property
    def level(self) -> float:
        """The level of the loudest syllables, ignoring non-speech frames such as a knock."""
        levels = np.concatenate(
            [block.levels[block.speech >= CONTINUE_THRESHOLD] for block in self.blocks]
        )
        return float(np.percentile(smoothed(levels), 90))

    def take_unfed(self) -> list[Samples]:
        """The amplified blocks not yet decoded, less trailing silence, which wastes CPU."""
        if not self.fed:
            self.gain = 10 ** (min(30, max(0, BEST_LEVEL - self.level)) / 20)
        start, self.fed = self.fed, len(self.blocks) - max(0, self.quiet - LEAD_OUT)
        return [as_samples(block.samples * self.gain) for block in self.blocks[start : self.fed]]


class Segmenter:
    def __init__(self, after_a_gap: bool = False) -> None:
        """With `after_a_gap`, speech in the first block is marked as cut: its start may be lost."""
        self.segment: Segment | None = None
        self._lead_in: deque[Block] = deque(maxlen=LEAD_IN)
        self._was_cut = after_a_gap

    def push(self, block: Block) -> None:
        spoken = np.flatnonzero(
            block.speech >= (CONTINUE_THRESHOLD if self.segment else START_THRESHOLD)
        )
        if self.segment is None:
            if not len(spoken):
                self._lead_in.append(block)
                self._was_cut = False
                return
            onset = block.at + int(spoken[0]) * FRAME / RATE - DETECTOR_LAG * bool(self._lead_in)
            self.segment = Segment(onset, onset, list(self._lead_in), cut=self._was_cut)
            self._lead_in.clear()
        segment = self.segment
        segment.blocks.append(block)
        segment.quiet = 0 if len(spoken) else segment.quiet + 1
        if len(spoken):
            segment.until = block.at + (int(spoken[-1]) + 1) * FRAME / RATE

    def close(self) -> Segment | None:
        """Ends the current segment, and returns it unless it is only a click."""
        segment, self.segment = self.segment, None
        if segment:
            self._was_cut = not segment.quiet
            segment.cut |= self._was_cut
            self._lead_in.extend(segment.blocks[len(segment.blocks) - segment.quiet :])
        return None if segment and segment.is_a_click else segment


def segments_in(blocks: Iterable[Block]) -> list[Segment]:
    """All the speech segments in the blocks. The last may be unfinished."""
    segmenter, found = Segmenter(), []
    for block in blocks:
        segmenter.push(block)
        if segmenter.segment and segmenter.segment.ended:
            found.append(segmenter.close())
    return list(filter(None, [*found, segmenter.close()]))
