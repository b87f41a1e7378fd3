"""What the phrase network learns from: the recogniser's readings of labelled clips."""

import csv
import pickle
from collections.abc import Iterator
from pathlib import Path

from tqdm import tqdm

from referee.devices.recordings import read_sound
from referee.domain.observations import Heard
from referee.domain.words import to_words
from referee.rules.vocabulary import shipped_phrases
from referee.speech.clips import ClipChecker
from referee.speech.model import load_recogniser
from referee.speech.phrase_check import evidence, is_clear
from referee.storage.files import write_atomically


def rows_of(folder: Path) -> list[dict[str, str]]:
    return list(csv.DictReader((folder / "clips.csv").read_text().splitlines()))


def hearings(folder: Path) -> dict[str, list[Heard]]:
    """Decodes each clip. The results are cached in the folder, since decoding takes minutes."""
    cache_file, rows = folder / "hearings.pickle", rows_of(folder)
    if not cache_file.exists():
        checker = ClipChecker(load_recogniser(None, print), shipped_phrases())
        phrases = sorted({to_words(row["phrase"]) for row in rows})
        files = tqdm(dict.fromkeys(row["file"] for row in rows), disable=None)
        heard = {file: checker.hear(read_sound(folder / file), phrases) for file in files}
        write_atomically(cache_file, pickle.dumps(heard))
    return dict(pickle.loads(cache_file.read_bytes()))


def examples(folder: Path) -> Iterator[tuple[list[float], bool]]:
    """Features and labels from clips of one clear voice. The interpreter handles overlaps."""
    heard = hearings(folder)
    for row in rows_of(folder):
        utterances = heard[row["file"]]
        if len(utterances) == 1 and is_clear(utterances[0]) and not row["remark"]:
            yield evidence(utterances[0], to_words(row["phrase"])), row["said"] == "yes"
