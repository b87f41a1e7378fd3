"""What the recogniser makes of each example, said by a synthetic voice in some room."""

import pickle
import random
from collections.abc import Sequence
from functools import partial
from pathlib import Path

import soxr
from tqdm import tqdm

from referee.devices.synthesis import VOICE_RATE, Piper, Synthesiser
from referee.domain.observations import Heard
from referee.domain.words import Words
from referee.rules.vocabulary import shipped_phrases
from referee.speech.clips import ClipChecker
from referee.speech.model import load_recogniser
from referee.storage.files import write_atomically
from simulator.soundtrack import CONDITIONS, Soundtrack, flite

FLITE_VOICES = ("slt", "rms", "awb")  # kal16 is kept for the benchmark
ROOMS = ("quiet", "room", "room")


def hearings(
    texts: Sequence[str], phrases: Sequence[Words], piper: Sequence[Path], cache_file: Path
) -> dict[str, list[Heard]]:
    """Only the texts that the cache lacks are decoded, since all of them take half an hour."""
    heard: dict[str, list[Heard]] = {}
    if cache_file.exists():
        heard = pickle.loads(cache_file.read_bytes())
    checker = ClipChecker(load_recogniser(None, print), [*shipped_phrases(), *phrases])
    voices: list[Synthesiser] = [partial(flite, voice=name) for name in FLITE_VOICES]
    voices += map(Piper, piper)
    for text in tqdm([text for text in texts if text not in heard], disable=None):
        rng = random.Random(text)
        speech = soxr.resample(rng.choice(voices)(text), 1, rng.uniform(0.9, 1.1))
        room = CONDITIONS[rng.choice(ROOMS)]
        sound = Soundtrack(1.4 + len(speech) / VOICE_RATE, room, rng.getrandbits(32))
        sound.say(0.7, speech)
        heard[text] = checker.hear(sound.samples(), [])
    write_atomically(cache_file, pickle.dumps(heard))
    return heard
