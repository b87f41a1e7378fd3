"""Real hands: how many dealt cards the tracker notices in some videos, with no table profile."""

import argparse
import csv
from itertools import groupby
from pathlib import Path

from referee.devices.recordings import Video
from referee.observations import Landed
from referee.table import TableProfile
from referee.vision.reader import CardReader
from referee.vision.watcher import Watcher


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "labels", type=Path, help="a CSV file with the columns file, second and card"
    )
    labels = parser.parse_args().labels
    reader = CardReader()
    for file, rows in groupby(
        csv.DictReader(labels.read_text().splitlines()), lambda row: row["file"]
    ):
        watcher, dealt = Watcher(TableProfile(), {}, reader), list(rows)
        frames = Video(labels.parent / file).frames()
        landed = [
            seen
            for frame in frames
            for seen in watcher.see(frame.picture, frame.at)
            if isinstance(seen, Landed)
        ]
        noticed = sum(
            any(abs(one.at - float(row["second"])) <= 1 for one in landed) for row in dealt
        )
        true = {row["card"] for row in dealt}
        misread = sum(one.sure and str(one.cards[-1]) not in true for one in landed)
        print(
            f"{file}: {len(dealt)} cards, {noticed} with a landing within 1 s, {len(landed)} "
            f"landings, {misread} sure and wrong"
        )


if __name__ == "__main__":
    main()
