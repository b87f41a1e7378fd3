"""Vosk, decoding each utterance two ways at once: with the game's grammar, and with none."""

import contextlib
import json
import shutil
from pathlib import Path
from typing import Any

import vosk

from referee.domain.captures import RATE, Samples
from referee.domain.observations import Reading
from referee.domain.words import to_words
from referee.errors import RefereeError
from referee.speech.decoys import EVERYDAY_WORDS
from referee.speech.recogniser import Decodings
from referee.storage import files

SETTINGS = {
    "lattice-beam": 6.0,  # the model's 2.0 drops the right phrase from the alternatives in any echo
    # The open search is most of the cost. The model's 3000 and 200 take twice the time, and in
    # noise misread a little less.
    "max-active": 300,
    "min-active": 50,
    "frames-per-chunk": 51,  # of 10 ms. Each chunk has all the acoustic weights fetched again
    # No partial result is ever asked for, so the lattice is tidied once, at the utterance's end.
    "prune-interval": 1000,
    "determinize-max-delay": 1000,
}
GRAMMAR_ALTERNATIVES, OPEN_ALTERNATIVES = 20, 8
RENEWED_AFTER = 300  # utterances, since a decoder's memory grows as long as it lives
_PARTS = ("am/final.mdl", "graph/HCLr.fst", "graph/Gr.fst", "conf/model.conf", "conf/mfcc.conf")
_FST_MAGIC = b"\xd6\xfd\xb2\x7e"


class VoskRecogniser:
    reliable = True

    def __init__(self, folder: Path) -> None:
        vosk.SetLogLevel(-2)
        self._model = _load(folder)
        self._phrases: list[str] = []
        self._decoders: list[Any] = []
        # For each decoder, the parts of this utterance that Vosk has already finalised.
        self._early: list[list[tuple[Reading, ...]]] = [[], []]
        self._utterances = 0
        self._open = self._decoder(None, OPEN_ALTERNATIVES)
        self.listen_for([])

    def knows(self, word: str) -> bool:
        return word.isprintable() and bool(self._model.vosk_model_find_word(word) >= 0)

    def listen_for(self, phrases: list[str]) -> None:
        # New decoders, because SetGrammar aborts on Linux and is missing on macOS.
        self._phrases = phrases
        decoys = [word for word in EVERYDAY_WORDS if self.knows(word)]
        self._decoders = [self._decoder(phrases + decoys, GRAMMAR_ALTERNATIVES), self._open]

    def feed(self, samples: Samples) -> None:
        for decoder, early in zip(self._decoders, self._early, strict=True):
            if decoder.AcceptWaveform(samples.tobytes()):
                early.append(_readings(decoder.Result()))

    def finish(self) -> Decodings:
        results = [
            _joined([*early, _readings(decoder.FinalResult())])
            for decoder, early in zip(self._decoders, self._early, strict=True)
        ]
        self._early = [[], []]
        self._utterances += 1
        if self._utterances % RENEWED_AFTER == 0:
            self._open = self._decoder(None, OPEN_ALTERNATIVES)
            self.listen_for(self._phrases)
        # Both score the same sound with the same model, so their readings can be compared.
        best = min(readings[0].behind for readings in results)
        decoyed, free = (
            tuple(Reading(one.words, round(one.behind - best, 2)) for one in readings)
            for readings in results
        )
        return Decodings(decoyed, free)

    def _decoder(self, phrases: list[str] | None, alternatives: int) -> Any:
        # An empty grammar causes a segmentation fault, so [unk] is always included.
        grammar = [] if phrases is None else [json.dumps([*phrases, "[unk]"], ensure_ascii=False)]
        decoder = vosk.KaldiRecognizer(self._model, RATE, *grammar)
        decoder.SetMaxAlternatives(alternatives)
        return decoder


def _load(folder: Path) -> Any:
    problem = RefereeError(
        f"{folder} is not a whole Vosk model of the small kind. Unzip vosk-model-small-en-us-0.15 "
        "again, and name the folder that holds am, conf and graph."
    )
    if not all((folder / part).is_file() for part in _PARTS):
        raise problem
    for graph in _PARTS[1:3]:
        with (folder / graph).open("rb") as stream:
            if stream.read(4) != _FST_MAGIC:
                raise problem
    with files.scratch_folder() as scratch:
        copy = scratch / "model"
        shutil.copytree(folder, copy, copy_function=_link_or_copy)
        # Vosk reads its settings only from the model's folder, so a copy is edited. The last wins.
        settings = copy / "conf/model.conf"
        text = settings.read_text(errors="replace")
        files.when_released(settings.unlink)
        settings.write_text(text + "".join(f"\n--{name}={to}" for name, to in SETTINGS.items()))
        try:
            # A relative path, because Vosk on Windows cannot open one with an accent in it.
            with contextlib.chdir(scratch):
                return vosk.Model("model")
        except Exception:  # Vosk raises nothing more specific
            raise problem from None


def _link_or_copy(source: str, target: str) -> None:
    try:
        Path(target).symlink_to(Path(source).resolve())
    except OSError:  # Windows allows links only to administrators
        shutil.copyfile(source, target)


def _readings(result: str) -> tuple[Reading, ...]:
    alternatives = json.loads(result).get("alternatives", [])
    return tuple(
        Reading(to_words(one["text"].replace("[unk]", "unk")), -one["confidence"])
        for one in alternatives
    )


def _joined(parts: list[tuple[Reading, ...]]) -> tuple[Reading, ...]:
    """Joins the results of an utterance that Vosk chose to end early."""
    joined = [Reading(())]
    for part in filter(None, parts):
        pairs = (Reading(a.words + b.words, a.behind + b.behind) for a in joined for b in part)
        joined = sorted(pairs, key=lambda reading: reading.behind)[:GRAMMAR_ALTERNATIVES]
    return tuple(joined)
