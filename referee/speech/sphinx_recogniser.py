"""The fallback recogniser. Its wheel embeds a model, so it works with no download."""

import io

import pocketsphinx
from pocketsphinx.lm import ArpaBoLM

from referee.domain.captures import RATE, Samples
from referee.domain.observations import Reading
from referee.domain.words import to_words
from referee.speech.decoys import EVERYDAY_WORDS
from referee.speech.recogniser import Decodings
from referee.storage import files


class SphinxRecogniser:
    reliable = False  # it mishears too often for anything but silence to be penalised

    def __init__(self) -> None:
        self._decoder = pocketsphinx.Decoder(lm=None, samprate=RATE, loglevel="FATAL")
        self._sound = b""
        self._grammars = 0
        self.listen_for([])

    def knows(self, word: str) -> bool:
        return word.isprintable() and self._decoder.lookup_word(word) is not None

    def listen_for(self, phrases: list[str]) -> None:
        decoys = [word for word in EVERYDAY_WORDS[::4] if self.knows(word)]
        model = ArpaBoLM(io.StringIO("\n".join(phrases * 3 + decoys)), add_start=True)
        model.compute()
        self._grammars += 1
        with files.scratch_folder() as scratch:
            model.write_file(file := str(scratch / "phrases.lm"))
            self._decoder.add_lm_file(name := f"phrases-{self._grammars}", file)
        self._decoder.activate_search(name)

    def feed(self, samples: Samples) -> None:
        self._sound += samples.tobytes()

    def finish(self) -> Decodings:
        sound, self._sound = self._sound, b""
        if not sound:
            return Decodings()
        self._decoder.start_utt()
        self._decoder.process_raw(sound, full_utt=True)
        self._decoder.end_utt()
        best = self._decoder.hyp()
        readings = (Reading(to_words(best.hypstr if best else "")),)
        return Decodings(readings, readings)
