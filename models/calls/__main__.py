"""Fits the model that tells a call from table talk, on `examples.csv`."""

import csv
import random
from pathlib import Path

import numpy as np
from scipy.sparse import lil_array
from sklearn.linear_model import LogisticRegression

from referee.domain.words import Words, to_words
from referee.rules.call_odds import FEATURES, NO_CALL, PHRASE, features
from referee.rules.loader import load_ruleset
from referee.rules.spoken_calls import CallFinder

FOLDER = Path(__file__).parent
PLAYERS = ("Ann", "Ben", "Cy", "Dee")
MISHEARD_COPIES, DROPPED, REPLACED = 3, 0.08, 0.12  # of each example, and shares of its words
NONSENSE = 1500  # runs of any words, as the recogniser makes of noise and distant talk
PADDING = 3  # the most words on either side of a phrase that is put into talk


def examples() -> list[tuple[Words, str]]:
    rows = list(csv.DictReader((FOLDER / "examples.csv").read_text("utf-8").splitlines()))
    phrases = sorted({to_words(row["phrase"]) for row in rows if row["phrase"]})
    finder = CallFinder(load_ruleset("catalina"), PLAYERS, phrases)
    return [(finder.in_general(to_words(row["text"])), row["offence"]) for row in rows]


def with_mishearings(said: list[tuple[Words, str]], rng: random.Random) -> list[tuple[Words, str]]:
    any_word = [word for words, _ in said for word in words if word.islower()]

    def misheard(words: Words) -> Words:
        kept = (word for word in words if rng.random() > DROPPED)
        return tuple(rng.choice(any_word) if rng.random() < REPLACED else word for word in kept)

    copies = [(misheard(words), offence) for words, offence in said * MISHEARD_COPIES]
    runs = (tuple(rng.choices(any_word, k=rng.randint(1, 16))) for _ in range(NONSENSE))
    talk = [*(words for words, offence in said if offence == NO_CALL), *runs]
    # Players pad their phrases, so one among other words is no sign of a call.
    padded = [with_a_phrase(words, rng) for words in talk if PHRASE not in words]
    return said + copies + [(words, NO_CALL) for words in (*talk, *padded)]


def with_a_phrase(words: Words, rng: random.Random) -> Words:
    place = rng.randint(0, len(words))
    return (*words[:place][-PADDING:], PHRASE, *words[place:][:PADDING])


def main() -> None:
    utterances, offences = zip(*with_mishearings(examples(), random.Random(0)), strict=True)
    inputs = lil_array((len(utterances), FEATURES))
    for row, words in enumerate(utterances):
        inputs[row, features(words)] = 1
    model = LogisticRegression(C=1.0, max_iter=300).fit(inputs.tocsr(), offences)
    np.savez_compressed(
        FOLDER.with_suffix(".npz"),
        weights=model.coef_.T.round(2).astype(np.float16),
        bias=model.intercept_,
        offences=model.classes_,
    )


if __name__ == "__main__":
    main()
