"""The slowest answer to a typed sentence: over the usual ones, and over ones made to be slow."""

import argparse
import json
import random
import statistics
import subprocess
import sys
import time
import tomllib
from collections.abc import Iterator
from pathlib import Path

from referee.rules.read_back import read_back_sentence
from referee.rules.sentences import LONGEST_SENTENCE, grammar
from referee.rules.sentences.patterns import TEXT, Pattern, Repeat, Series, Terminal
from referee.rules.sentences.words import ARTICLE, QUOTE

TESTS = Path(__file__).parents[1] / "tests/rules"
# Each can be read in many ways, and so can any run of them.
REPEATED = (
    "♥♠", "♥", "2 ", "2,", "7s ", "K ", "red ", "red black ", "2 or ", "not ", "say ", "say hi ",
    "kings skip ", "on a 2 ", "2 on ", "and ", "ok ", "is ", "its ", "2 plus ", "same suit ",
    "like 2 ", "if ", "kigns ", "xqzv ", '"a" ', "number times 2 ", "2 then ", "draw 2 ", "99999 ",
)  # fmt: skip
ENDINGS = (" skip", " say hello", " on tuesdays")
COLD = """import sys, time
from referee.rules.read_back import read_back_sentence
read_back_sentence(sys.argv[1])
print(time.process_time())"""
TRIED_COLD = 5
_STAND_INS = {TEXT: "good day", QUOTE: '"hello"', ARTICLE: "a"}


def usual_sentences() -> list[str]:
    files = sorted((TESTS / "house_rules").glob("*.jsonl"))
    rows = (json.loads(line) for file in files for line in file.read_text("utf-8").splitlines())
    table = tomllib.loads((TESTS / "sentences.toml").read_text("utf-8"))
    return [*(row["sentence"] for row in rows), *table]


def repeated_words() -> Iterator[str]:
    for words in REPEATED:
        for ending in ENDINGS:
            yield words * ((LONGEST_SENTENCE - len(ending)) // len(words)) + ending


def random_words(rng: random.Random) -> str:
    """From the whole vocabulary, or from a few words of it."""
    words = sorted(word for word in grammar.vocabulary() if word not in _STAND_INS)
    pool = [*rng.sample(words, rng.choice([2, 5, len(words)])), "2", "♥", "red", ","]
    return " ".join(rng.choices(pool, k=LONGEST_SENTENCE))[:LONGEST_SENTENCE]


def grammatical_words(rng: random.Random) -> str:
    """A walk through the grammar. It need make no sense."""
    words: list[str] = []
    waiting: list[Pattern] = [grammar.patterns()["sentence"]]
    while waiting and len(" ".join(words)) < LONGEST_SENTENCE:
        pattern = waiting.pop()
        if isinstance(pattern, Terminal):
            words += [_STAND_INS.get(word, word) for word in rng.choice(pattern.options)]
        elif isinstance(pattern, Series):
            waiting += reversed(pattern.items)
        elif isinstance(pattern, Repeat):
            waiting += [pattern.item] * (not pattern.may_be_empty or rng.random() < 0.4)
        else:
            if pattern.extensions and rng.random() < 0.15:
                waiting.append(rng.choice(pattern.extensions).pattern)
            waiting.append(rng.choice(pattern.forms).pattern)
    return " ".join(words)[:LONGEST_SENTENCE]


def joined_sentences(rng: random.Random, usual: list[str]) -> str:
    return rng.choice([" ", ", ", " and "]).join(rng.sample(usual, 20))[:LONGEST_SENTENCE]


def cpu_seconds(sentence: str) -> float:
    start = time.process_time()
    read_back_sentence(sentence)
    return time.process_time() - start


def cold_seconds(sentence: str) -> tuple[float, float]:
    """CPU and clock time in a new process, with Python's start and every import."""
    start = time.perf_counter()
    done = subprocess.run([sys.executable, "-c", COLD, sentence], check=True, capture_output=True)
    return float(done.stdout), time.perf_counter() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=200, help="of each random kind")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    rng, usual, times = random.Random(options.seed), usual_sentences(), range(options.count)
    kinds = {
        "usual": usual,
        "repeated words": list(repeated_words()),
        "random words": [random_words(rng) for _ in times],
        "walks through the grammar": [grammatical_words(rng) for _ in times],
        "sentences run together": [joined_sentences(rng, usual) for _ in times],
    }
    read_back_sentence("kings skip")  # loads the grammar
    for kind, sentences in kinds.items():
        timed = sorted((cpu_seconds(sentence), sentence) for sentence in sentences)
        median = statistics.median(seconds for seconds, _ in timed)
        cold = [cold_seconds(sentence) for _, sentence in timed[-TRIED_COLD:]]
        cpu, clock = (max(column) for column in zip(*cold, strict=True))
        most, slowest = timed[-1]
        print(f"{kind} ({len(timed)}): median {median:.3f} s of CPU, at most {most:.2f} s")
        print(f"  cold: {cpu:.2f} s of CPU, {clock:.2f} s by the clock. Slowest: {slowest[:40]}")


if __name__ == "__main__":
    main()
