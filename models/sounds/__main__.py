"""Fits a sound network: `phrase` on folders of clips, and the others on a folder of recordings."""

import argparse
from pathlib import Path

import numpy as np

from models.fitting import fit
from models.sounds import phrases, thumps, words

# For each network: its examples, the hidden width of each ensemble member, and the L2 penalty.
NETWORKS = {
    "phrase": (phrases.examples, 12, 0.5),
    "thump": (thumps.examples, 24, 0.03),
    "words": (words.examples, 8, 1.0),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("network", choices=NETWORKS)
    parser.add_argument("folders", type=Path, nargs="+")
    arguments = parser.parse_args()
    examples, width, penalty = NETWORKS[arguments.network]
    found = (example for folder in arguments.folders for example in examples(folder))
    inputs, labels = map(np.array, zip(*found, strict=True))
    print(f"{len(labels)} examples, {labels.sum()} of them true")
    file = Path(__file__).parents[1] / f"{arguments.network}.npz"
    fit(inputs, labels, width, penalty, file, keeps_prior=arguments.network == "words")


if __name__ == "__main__":
    main()
