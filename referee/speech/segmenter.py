"""Picks out the stretches that hold sound. A recogniser fed the silence too invents words."""

from collections import deque
from dataclasses import dataclass, field

import numpy as np

from referee.speech.levels import FRAME, RATE, Levels, Room, Samples

BLOCK = 5 * FRAME  # samples: 100 ms
OVER_BACKGROUND = 7.0  # dB
UNDER_SPEECH = 32.0  # dB: in a very quiet room, rustling this far down is nobody's voice
LEAD_IN = 3  # blocks
HANG = 4  # quiet blocks that end a stretch
LEAD_OUT = 2  # of those, the ones in which a word may still be dying away
LONGEST = 70  # blocks


@dataclass
class Stretch:
    at: float
    until: float
    first_sample_at: float
    sound: list[Samples]
    levels: list[float] = field(default_factory=list)
    loud_frames: int = 0
    quiet: int = 0  # blocks at its end
    fed: int = 0  # blocks that the recogniser has had
    cut: bool = False  # a phrase may run over its start or its end

    @property
    def ended(self) -> bool:
        return self.quiet >= HANG or len(self.sound) >= LONGEST

    @property
    def spoken_blocks(self) -> int:
        """How many are worth decoding so far. Silence costs as much to decode as speech."""
        return len(self.sound) - max(0, self.quiet - LEAD_OUT)

    @property
    def samples(self) -> Samples:
        return np.concatenate(self.sound)


class Segmenter:
    def __init__(self) -> None:
        self.room = Room()
        self.stretch: Stretch | None = None
        self._before: deque[Samples] = deque(maxlen=LEAD_IN)
        self._was_cut = False

    def push(self, block: Samples, levels: Levels, at: float) -> None:
        threshold = max(self.room.background + OVER_BACKGROUND, self.room.speech - UNDER_SPEECH)
        loud = np.flatnonzero(levels > threshold)
        if self.stretch is None:
            if not len(loud):
                self._before.append(block)
                self._was_cut = False
                return
            onset, lead_in = at + int(loud[0]) * FRAME / RATE, len(self._before) * BLOCK / RATE
            self.stretch = Stretch(
                onset, onset, at - lead_in, list(self._before), cut=self._was_cut
            )
            self._before.clear()
        stretch = self.stretch
        stretch.sound.append(block)
        stretch.levels += list(levels)
        stretch.loud_frames += len(loud)
        stretch.quiet = 0 if len(loud) else stretch.quiet + 1
        if len(loud):
            stretch.until = at + (int(loud[-1]) + 1) * FRAME / RATE

    def close(self) -> Stretch | None:
        stretch, self.stretch = self.stretch, None
        if stretch:
            self._was_cut = stretch.quiet < 2
            stretch.cut |= self._was_cut
            self._before.extend(stretch.sound[len(stretch.sound) - stretch.quiet :])
        return stretch

    def after_interruption(self) -> None:
        """Whatever is heard straight away may have begun unheard."""
        self._before.clear()
        self._was_cut = True
