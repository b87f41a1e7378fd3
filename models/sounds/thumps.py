"""What the thump network learns from: knocks, slaps and cards of many kinds, laid over speech."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

from referee.devices.synthesis import read_wav
from referee.domain.captures import RATE
from referee.speech.levels import USUAL_SPEECH, Levels
from referee.speech.thumps import STEP, sudden_sounds
from simulator.soundtrack import CONDITIONS, Soundtrack

SECONDS, SOUNDS_PER_CLIP = 4.0, 4
# Seconds from a thump. An onset within the first is that thump, and one between them is left out.
ON_TIME, ECHOES_FOR = 0.016, 0.06


def examples(folder: Path) -> Iterator[tuple[Levels, bool]]:
    for seed, clip in enumerate(sorted(folder.glob("*.wav"))):
        rng = np.random.default_rng(seed)
        room = CONDITIONS[rng.choice(["quiet", "quiet", "room", "music"])]
        sound = Soundtrack(SECONDS, room, seed)
        sound.say(0, read_wav(str(clip)), gain=rng.uniform(0.3, 1.3))
        times = 0.3 + np.arange(SOUNDS_PER_CLIP) * 0.6 + rng.uniform(0, 0.4, SOUNDS_PER_CLIP)
        kinds = rng.choice(["knock", "slap", "card"], SOUNDS_PER_CLIP, p=[0.5, 0.15, 0.35])
        for at, kind in zip(times, kinds, strict=True):
            getattr(sound, kind)(at, gain=10 ** (rng.uniform(-10, 6) / 20))
        steps, patches = sudden_sounds(sound.samples(), USUAL_SPEECH + rng.uniform(-4, 4))
        for step, patch in zip(steps, patches, strict=True):
            offsets = step * STEP / RATE - times[kinds != "card"]
            is_a_thump = any(abs(offsets) < ON_TIME)
            if is_a_thump or not any(abs(offsets) < ECHOES_FOR):
                yield patch.ravel(), is_a_thump
