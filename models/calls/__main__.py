"""Fits the model that tells a call from table talk, on `examples.csv` as typed and as heard."""

import argparse
import csv
import random
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path

import numpy as np
from scipy.sparse import lil_array
from sklearn.linear_model import LogisticRegression

from models.calls.hearings import hearings
from models.sounds.recordings import subtitles
from models.sounds.utterances import utterances
from referee.domain.observations import Heard
from referee.domain.words import Words, to_words
from referee.rules.call_odds import FEATURES, MOST_WORDS, NO_CALL, PHRASE, features
from referee.rules.loader import load_ruleset
from referee.rules.spoken_calls import CallFinder

FOLDER = Path(__file__).parent
PLAYERS = ("Ann", "Ben", "Cy", "Dee")
SUBTITLES_SAID, PHRASES_SAID, NONSENSE, PADDED = 500, 700, 1000, 500  # how many of each
TYPED_COPIES, READINGS = 5, 3  # of each example, and of each of its two decodings
PADDING = 3  # the most words on either side of a phrase that is put into talk
Example = tuple[Words, str]  # with its offence


def versions(text: str, offence: str, heard: Sequence[Heard]) -> Iterator[Words]:
    yield from [to_words(text)] * TYPED_COPIES
    if len(heard) == 1 or offence == NO_CALL:  # a piece of a call may be none
        for one in heard:
            yield from (each.words for each in (*one.open[:READINGS], *one.decoyed[:READINGS]))


def other_talk(examples: Sequence[Example], prose: Sequence[str]) -> Iterator[Words]:
    """Sentences, runs of any words as are made of distant talk, and talk around a phrase."""
    rng, sentences = random.Random(0), list(map(to_words, prose))
    any_word = [word for words, _ in examples for word in words if word.islower()]
    runs = [tuple(rng.choices(any_word, k=rng.randint(3, MOST_WORDS))) for _ in range(NONSENSE)]
    yield from (*sentences, *runs)
    for words in rng.sample(sentences, PADDED):
        place = rng.randint(0, len(words))
        yield *words[:place][-PADDING:], PHRASE, *words[place:][:PADDING]


def fit(examples: Sequence[Example]) -> dict[str, np.ndarray]:
    inputs = lil_array((len(examples), FEATURES))
    for row, (words, _) in enumerate(examples):
        inputs[row, features(words)] = 1
    offences = [offence for _, offence in examples]
    model = LogisticRegression(C=0.2, max_iter=300).fit(inputs.tocsr(), offences)
    weights = model.coef_.T.round(2).astype(np.float16)
    return {"weights": weights, "bias": model.intercept_, "offences": model.classes_}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("recordings", type=Path, help="the folder that the sound networks use")
    parser.add_argument("--piper", type=Path, nargs="*", default=[], help="more voices")
    arguments, rng = parser.parse_args(), random.Random(0)
    rows = list(csv.DictReader((FOLDER / "examples.csv").read_text("utf-8").splitlines()))
    phrases = sorted({to_words(row["phrase"]) for row in rows if row["phrase"]})
    prose = subtitles(arguments.recordings)
    offences = dict.fromkeys(rng.sample(prose, SUBTITLES_SAID), NO_CALL)
    offences |= {text: NO_CALL for text, _ in islice(utterances(rng), PHRASES_SAID)}
    offences |= {row["text"]: row["offence"] for row in rows}
    heard = hearings([*offences], phrases, arguments.piper, arguments.recordings / "calls.pickle")
    finder = CallFinder(load_ruleset("catalina"), PLAYERS, phrases)
    examples = [
        (finder.in_general(words), offence)
        for text, offence in offences.items()
        for words in versions(text, offence, heard[text])
    ]
    model = fit([*examples, *((words, NO_CALL) for words in other_talk(examples, prose))])
    np.savez_compressed(FOLDER.with_suffix(".npz"), allow_pickle=False, **model)


if __name__ == "__main__":
    main()
