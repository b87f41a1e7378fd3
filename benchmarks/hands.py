"""Real hands: whether an arm is seen to touch the table at each time that a card is dealt."""

import argparse
import csv
from itertools import groupby
from pathlib import Path

from referee.devices.recordings import Video
from referee.vision.foreground import shrink
from referee.vision.geometry import Box
from referee.vision.stills import Stills

WITHIN = 0.6  # seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("labels", type=Path, help="a CSV file with the columns file and second")
    parser.add_argument("zone", type=float, nargs=4, help="where cards land: x, y, width, height")
    arguments = parser.parse_args()
    zone, rows = Box(*arguments.zone), csv.DictReader(arguments.labels.read_text().splitlines())
    for file, cards in groupby(rows, lambda row: row["file"]):
        stills, dealt, touched = Stills(zone), [float(card["second"]) for card in cards], []
        for frame in Video(arguments.labels.parent / file).frames():
            stills.has_settled(frame.picture, frame.at)
            touched += [
                one.at for one in stills.touches if zone.holds(one.tip, shrink(frame.picture))
            ]
        noticed = sum(any(abs(at - second) <= WITHIN for at in touched) for second in dealt)
        stray = sum(
            at < dealt[-1] and all(abs(at - second) > WITHIN for second in dealt) for at in touched
        )
        print(f"{file}: a touch for {noticed} of {len(dealt)} cards, and {stray} between cards")


if __name__ == "__main__":
    main()
