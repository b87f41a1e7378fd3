"""How often simulated knocks are noticed, alone and under a phrase, and the false alarms."""

import argparse
from collections import Counter, defaultdict

import numpy as np

from referee.rules.vocabulary import shipped_phrases
from referee.speech.levels import USUAL_SPEECH
from referee.speech.thumps import ThumpDetector
from simulator.simulated_game import VOICES
from simulator.soundtrack import CONDITIONS, Soundtrack, flite

CARD_AT, PHRASE_AT, ALONE_AT = 0.5, 0.8, 5.5  # seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--trials", type=int, default=900)
    parser.add_argument("--seed", type=int, default=10_000)
    arguments = parser.parse_args()
    rng, phrases = np.random.default_rng(arguments.seed), shipped_phrases()
    tallies: dict[str, Counter[str]] = defaultdict(Counter)
    for trial in range(arguments.trials):
        room = CONDITIONS[rng.choice(["quiet", "room"])]
        sound, gain = Soundtrack(6, room, arguments.seed + trial), (1, 0.5, 0)[trial % 3]
        words = " ".join(phrases[rng.integers(len(phrases))][:7])
        under_at = rng.uniform(PHRASE_AT, sound.say(PHRASE_AT, flite(words, rng.choice(VOICES))))
        sound.card(CARD_AT)
        sound.knock(under_at, gain)
        sound.knock(ALONE_AT, gain)
        thumps = ThumpDetector().hear(sound.samples(), 0, USUAL_SPEECH)
        tallies[f"knocks at gain {gain}" if gain else "no knock"].update(
            trials=1,
            alone=any(one.at > ALONE_AT - 0.1 for one in thumps),
            with_the_phrase=any(one.at < ALONE_AT - 0.1 for one in thumps),
        )
    for kind, tally in tallies.items():
        print(f"{kind}, a possible knock reported: {dict(tally)}")


if __name__ == "__main__":
    main()
