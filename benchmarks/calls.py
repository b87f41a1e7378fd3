"""Players' calls through the real recogniser: are they taken for calls, and is other talk?

`calls.csv` has calls and table talk that were written without sight of the wordings that the
referee knows. Mend and fit nothing on them: `models/calls/examples.csv` is for that.
"""

import argparse
import csv
import random
from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import partial
from pathlib import Path

import soxr
from tqdm import tqdm

from benchmarks.games import pipeline_for
from referee.devices.recordings import read_sound
from referee.devices.synthesis import VOICE_RATE, Piper, Synthesiser
from referee.domain.captures import Samples
from referee.domain.observations import Heard, HeardCall
from referee.domain.words import contains, forms_of, to_words
from referee.rules.spoken_calls import call_finder
from referee.script import parse_script
from referee.speech.heard_calls import with_any_call
from referee.speech.phrase_check import Verdict, best_words, check_phrase
from referee.storage.table_profile import TableProfile
from simulator.soundtrack import CONDITIONS, Soundtrack, flite, in_blocks

ROOMS = ("quiet", "room")


class Table:
    """Plays catalina, with one more rule that asks for all the phrases that the calls name."""

    def __init__(self, phrases: Iterable[str]) -> None:
        rule = f'rule: named = {{ when = "card.joker", say = "{" | ".join(phrases)}" }}'
        script = parse_script(f"rules: catalina\n{rule}\nplayers: Ann, Ben, Cy, Dee")
        self._listener = pipeline_for(script, TableProfile()).listener
        self._finder = call_finder(script.ruleset, script.setup.players)

    def hear_a_clip(self, samples: Samples, awaited: str) -> list[Heard]:
        heard = self._listener.hear_clip(samples)
        return [with_any_call(one, self._finder, forms_of(awaited)) for one in heard]

    def hear_a_recording(self, samples: Samples) -> list[Heard]:
        blocks = in_blocks(samples)
        found = [one for block in blocks for one in self._listener.hear(block.samples, block.at)]
        speech = (one for one in (*found, *self._listener.flush()) if isinstance(one, Heard))
        return [with_any_call(one, self._finder, []) for one in speech]

    def meets(self, phrase: str, heard: list[Heard]) -> bool:
        """By the words that the engine is given, or by the phrase check."""
        forms = [to_words(phrase)]
        said = (best_words(one, self._finder.phrases) for one in heard)
        spare = (words[: c.start] if (c := self._finder.find(words)) else words for words in said)
        is_in_the_words = any(contains(words, forms) for words in spare)
        return is_in_the_words or check_phrase(forms, heard) is Verdict.SAID


def calls_among(heard: list[Heard]) -> list[HeardCall]:
    return [one for one in heard if isinstance(one, HeardCall) and one.words]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--piper", type=Path, nargs="*", default=[], help="voices, beside kal16")
    parser.add_argument("--talk", type=Path, nargs="*", default=[], help="recordings with no call")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    rows = list(csv.DictReader(Path(__file__).with_suffix(".csv").read_text("utf-8").splitlines()))
    table = Table(sorted({row["phrase"] for row in rows} - {""}))
    voices: dict[str, Synthesiser] = {"kal16": partial(flite, voice="kal16")}
    voices |= {model.stem: Piper(model) for model in arguments.piper}
    rng, totals = random.Random(arguments.seed), defaultdict[str, Counter[str]](Counter)
    for row, room in tqdm([(row, room) for row in rows for room in ROOMS], disable=None):
        voice = rng.choice(list(voices))
        speech = soxr.resample(voices[voice](row["text"]), 1, rng.uniform(0.92, 1.08))
        sound = Soundtrack(1.6 + len(speech) / VOICE_RATE, CONDITIONS[room], rng.getrandbits(32))
        sound.say(0.7, speech)
        heard = table.hear_a_clip(sound.samples(), row["phrase"])
        counts = Counter(clips=1, taken=bool(calls := calls_among(heard)))
        counts.update(sure=any(one.is_sure for one in calls))
        if row["phrase"]:
            counts.update(naming_a_phrase=1, meeting_it=table.meets(row["phrase"], heard))
        for key in ("calls", f"calls, {room}", f"calls, {voice}") if row["offence"] else ("talk",):
            totals[key].update(counts)
    for file in arguments.talk:
        heard = table.hear_a_recording(read_sound(file))
        totals["recordings"].update(utterances=len(heard), taken=len(calls_among(heard)))
    for key, tally in sorted(totals.items()):
        print(f"{key}: {dict(tally)}")


if __name__ == "__main__":
    main()
