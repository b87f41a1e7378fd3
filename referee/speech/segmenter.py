"""Picks out the stretches that hold speech. A recogniser fed the rest too invents words."""

from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass, field

import numpy as np

from referee.domain.captures import RATE, Samples, as_samples
from referee.speech.levels import FRAME, Levels, smoothed

BLOCK = 3 * FRAME  # samples: 96 ms
# The detector's probability at which a stretch begins, and goes on. Both are low, since a word that
# goes unnoticed costs a card.
BEGINS, GOES_ON = 0.25, 0.2
# A stretch that stays below this probability, and lasts less than these seconds, is a click.
LIKELY, SHORTEST_WORD = 0.5, 0.35
NOTICED_AFTER = 0.04  # seconds from the start of a word
LEAD_IN = 4  # blocks
HANG = 3  # quiet blocks that end a stretch
LEAD_OUT = 1  # of those, the ones in which a word may still be dying away
LONGEST = 73  # blocks
BEST_LEVEL = -18.0  # dB at which Vosk reads best


@dataclass(frozen=True)
class Block:
    at: float
    samples: Samples
    levels: Levels  # of each frame
    speech: Levels  # the probability of it in each frame

    @property
    def until(self) -> float:
        return self.at + BLOCK / RATE


@dataclass
class Segment:
    at: float
    until: float
    blocks: list[Block] = field(default_factory=list)
    quiet: int = 0  # blocks at its end
    fed: int = 0  # blocks that the recogniser has had
    gain: float = 1.0
    cut: bool = False  # a phrase may run over its start or its end

    @property
    def ended(self) -> bool:
        return self.quiet >= HANG or len(self.blocks) >= LONGEST

    @property
    def voice(self) -> float:
        """The probability that it holds any speech."""
        return max(float(block.speech.max()) for block in self.blocks)

    @property
    def is_a_click(self) -> bool:
        return not self.fed and self.voice < LIKELY and self.until - self.at < SHORTEST_WORD

    @property
    def level(self) -> float:
        """Of its loudest syllables. A knock beside a soft voice does not count."""
        levels = np.concatenate([block.levels[block.speech >= GOES_ON] for block in self.blocks])
        return float(np.percentile(smoothed(levels), 90))

    def unfed(self) -> list[Samples]:
        """What is newly worth decoding. Silence costs as much to decode as speech."""
        if not self.fed:
            self.gain = 10 ** (min(30, max(0, BEST_LEVEL - self.level)) / 20)
        start, self.fed = self.fed, len(self.blocks) - max(0, self.quiet - LEAD_OUT)
        return [as_samples(block.samples * self.gain) for block in self.blocks[start : self.fed]]


class Segmenter:
    def __init__(self, after_a_gap: bool = False) -> None:
        """After a gap, whatever is heard straight away may have begun unheard."""
        self.stretch: Segment | None = None
        self._before: deque[Block] = deque(maxlen=LEAD_IN)
        self._was_cut = after_a_gap

    def push(self, block: Block) -> None:
        spoken = np.flatnonzero(block.speech >= (GOES_ON if self.stretch else BEGINS))
        if self.stretch is None:
            if not len(spoken):
                self._before.append(block)
                self._was_cut = False
                return
            onset = block.at + int(spoken[0]) * FRAME / RATE - NOTICED_AFTER * bool(self._before)
            self.stretch = Segment(onset, onset, list(self._before), cut=self._was_cut)
            self._before.clear()
        stretch = self.stretch
        stretch.blocks.append(block)
        stretch.quiet = 0 if len(spoken) else stretch.quiet + 1
        if len(spoken):
            stretch.until = block.at + (int(spoken[-1]) + 1) * FRAME / RATE

    def close(self) -> Segment | None:
        """The stretch, if it is worth decoding."""
        stretch, self.stretch = self.stretch, None
        if stretch:
            self._was_cut = not stretch.quiet
            stretch.cut |= self._was_cut
            self._before.extend(stretch.blocks[len(stretch.blocks) - stretch.quiet :])
        return None if stretch and stretch.is_a_click else stretch


def segments_in(blocks: Iterable[Block]) -> list[Segment]:
    """The last of them may not have ended."""
    segmenter, found = Segmenter(), []
    for block in blocks:
        segmenter.push(block)
        if segmenter.stretch and segmenter.stretch.ended:
            found.append(segmenter.close())
    return list(filter(None, [*found, segmenter.close()]))
