"""What the words network learns from: transcriptions of English, and of sound that is not."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
from rapidfuzz.distance import Levenshtein
from tqdm import trange

from models.sounds.recordings import Recordings, subtitles
from models.sounds.utterances import TALK
from referee.devices.synthesis import VOICE_RATE
from referee.domain.words import to_words
from referee.rules.vocabulary import shipped_phrases
from referee.speech.clips import ClipChecker
from referee.speech.model import load_recogniser
from referee.speech.phrase_check import best_words
from referee.speech.transcription import evidence
from simulator.simulated_game import VOICES
from simulator.soundtrack import Acoustics, Soundtrack, flite

CLIPS = 1800
MOST_WRONG = 0.25  # the share of its words that may be wrong in a transcription that is right


def examples(folder: Path) -> Iterator[tuple[list[float], bool]]:
    """`folder` holds the recordings, and the English subtitles that go with some of them."""
    recordings, phrases = Recordings(folder), shipped_phrases()
    checker = ClipChecker(load_recogniser(None, print), phrases)
    kinds = TALK, [" ".join(words) for words in phrases], subtitles(folder)
    for seed in trange(CLIPS, disable=None):
        rng = np.random.default_rng(seed)
        text = rng.choice(kinds[rng.choice(3, p=[0.3, 0.3, 0.4])]) if rng.random() < 0.75 else ""
        for heard in checker.hear(_clip(text, recordings, rng).samples(), []):
            if words := best_words(heard, phrases):
                yield evidence(words, heard), _is_right(words, to_words(text))


def _clip(text: str, recordings: Recordings, rng: np.random.Generator) -> Soundtrack:
    """With no `text`, it is real talk in another language. Some are talked or clattered over."""
    speech = flite(text, rng.choice(VOICES)) if text else recordings.talk(rng)
    room = Acoustics(rng.uniform(14, 42), rng.uniform(0.1, 0.55))
    sound = Soundtrack(1.4 + len(speech) / VOICE_RATE, room, int(rng.integers(2**32)))
    sound.say(0.6, speech)
    if rng.random() < 0.25:
        sound.say(rng.uniform(0.2, 1.5), recordings.talk(rng), gain=rng.uniform(0.3, 1.2))
    if rng.random() < 0.3:
        sound.say(rng.uniform(0, 1), recordings.any_of("clatter", rng), gain=rng.uniform(0.05, 0.6))
    return sound


def _is_right(words: tuple[str, ...], truth: tuple[str, ...]) -> bool:
    """A sentence may be heard in pieces, so any run of its words will do."""
    runs = (truth[start:end] for end in range(len(truth) + 1) for start in range(end))
    return any(Levenshtein.distance(words, run) <= MOST_WRONG * len(words) for run in runs)
