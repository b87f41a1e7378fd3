"""python -m models.moves WORK STAGE COUNT. See `models/moves.sh` for the stages in order."""

import argparse
import pickle
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import cv2

from referee.vision.reader import CardReader

from .examples import examples_of
from .signs import fit_odds, signs_of


def main() -> None:
    parser = argparse.ArgumentParser(description="Render examples, or fit on them.")
    parser.add_argument("work", type=Path, help="folder for examples, checkpoints and weights")
    parser.add_argument("stage", choices=["examples", "table", "signs", "odds"])
    parser.add_argument("count", type=int, nargs="?", default=0, help="scenes, or steps to train")
    parser.add_argument("--first", type=int, default=0, help="the first scene's seed")
    arguments = parser.parse_args()
    work, seeds = arguments.work, range(arguments.first, arguments.first + arguments.count)
    cv2.setNumThreads(1)

    def stored(stage: str) -> list[Any]:
        files = sorted(work.glob(f"{stage}-*.pickle"))
        return [one for file in files for one in pickle.loads(file.read_bytes())]

    def store(found: Iterable[object]) -> None:
        file = work / f"{arguments.stage}-{arguments.first}.pickle"
        file.write_bytes(pickle.dumps(list(found)))

    match arguments.stage:
        case "examples":
            store(example for seed in seeds for example in examples_of(seed))
        case "table":
            from .network import train  # only this stage needs PyTorch

            train(stored("examples"), arguments.count, work)
        case "signs":
            reader = CardReader()
            store(row for seed in seeds for row in signs_of(seed, reader))
        case "odds":
            fit_odds(stored("signs"), work)


if __name__ == "__main__":
    main()
