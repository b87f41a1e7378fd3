"""What the thump network learns from: knocks, slaps and cards, among talk and clatter."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
from tqdm import trange

from models.sounds.recordings import Recordings
from models.sounds.utterances import TALK
from referee.domain.captures import RATE
from referee.speech.levels import USUAL_SPEECH, Levels
from referee.speech.thumps import STEP, sudden_sounds
from simulator.simulated_game import VOICES
from simulator.soundtrack import Acoustics, Soundtrack, flite

CLIPS, SECONDS, SOUNDS_PER_CLIP = 7000, 4.0, 4
REAL_KNOCKS = 0.3  # their share
# Seconds from a thump. An onset within the first is that thump, and one between them is left out.
ON_TIME, ECHOES_FOR = 0.016, 0.06


def examples(folder: Path) -> Iterator[tuple[Levels, bool]]:
    """`folder` holds the recordings."""
    recordings = Recordings(folder)
    for seed in trange(CLIPS, disable=None):
        rng = np.random.default_rng(seed)
        sound = _talk_and_clatter(recordings, rng)
        times = 0.3 + np.arange(SOUNDS_PER_CLIP) * 0.8 + rng.uniform(0, 0.6, SOUNDS_PER_CLIP)
        kinds = rng.choice(["knock", "slap", "card"], SOUNDS_PER_CLIP, p=[0.5, 0.15, 0.35])
        for at, kind in zip(times, kinds, strict=True):
            gain = 10 ** (rng.uniform(-10, 6) / 20)
            if kind == "knock" and rng.random() < REAL_KNOCKS:
                sound.say(at, recordings.knock(rng), gain)
            else:
                getattr(sound, kind)(at, gain)
        steps, patches = sudden_sounds(sound.samples(), USUAL_SPEECH + rng.uniform(-6, 5))
        for step, patch in zip(steps, patches, strict=True):
            offsets = step * STEP / RATE - times[kinds != "card"]
            is_a_thump = any(abs(offsets) < ON_TIME)
            if is_a_thump or not any(abs(offsets) < ECHOES_FOR):
                yield patch.ravel().astype(np.float32), is_a_thump


def _talk_and_clatter(recordings: Recordings, rng: np.random.Generator) -> Soundtrack:
    music = 12 if rng.random() < 0.15 else None
    room = Acoustics(rng.uniform(16, 42), rng.uniform(0.1, 0.6), music=music)
    sound = Soundtrack(SECONDS, room, int(rng.integers(2**32)))
    for _ in range(rng.integers(1, 4)):
        is_real = rng.random() < 0.75
        speech = recordings.talk(rng) if is_real else flite(rng.choice(TALK), rng.choice(VOICES))
        sound.say(rng.uniform(0, 2), speech, gain=10 ** (rng.uniform(-10, 6) / 20))
    if rng.random() < 0.5:
        clatter = recordings.any_of("clatter", rng)
        sound.say(rng.uniform(0, 3), clatter, gain=10 ** (rng.uniform(-24, -3) / 20))
    return sound
