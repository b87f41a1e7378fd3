"""Reads piles of decks that were never trained on, from several cameras."""

import argparse
import math
import random
from collections import Counter
from collections.abc import Sequence

import cv2
import numpy as np

from benchmarks.decks import DECKS, OTHER_DECKS, STRANGE_DECKS
from referee.domain.captures import Image
from referee.vision.card_odds import CARDS
from referee.vision.reader import CardReader
from simulator.painting import TABLES, card_corners, paint_card, table_top
from simulator.stage import DeckArtwork

SIZE, CARD = 720, 220  # pixels, as painted
CLAIM = 0.99
# A card's width in pixels, and degrees off the vertical: a lamp arm, a tripod and a laptop.
CAMERAS = ((80, 0), (95, 45), (110, 55))


def photograph(picture: Image, card_width: int, degrees: int, rng: random.Random) -> Image:
    """The picture from `degrees` off vertical and eight card lengths away, blurred, as JPEG."""
    tilt, scale = math.radians(degrees), card_width / CARD
    to_middle = np.array([[1, 0, -SIZE / 2], [0, 1, -SIZE / 2], [0, 0, 1]])
    slant = np.array([[1, 0, 0], [0, math.cos(tilt), 0], [0, -math.sin(tilt) / (11 * CARD), 1]])
    pose = np.linalg.inv(to_middle) @ slant @ to_middle
    seen = cv2.warpPerspective(picture, pose, (SIZE, SIZE), borderMode=cv2.BORDER_REPLICATE)
    small = cv2.resize(seen, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    blurred = cv2.GaussianBlur(small, (0, 0), 0.6)
    jpeg = cv2.imencode(".jpg", blurred, [cv2.IMWRITE_JPEG_QUALITY, rng.randint(60, 90)])[1]
    return np.asarray(cv2.imdecode(jpeg, cv2.IMREAD_COLOR))


def measure(
    reader: CardReader, decks: Sequence[DeckArtwork], camera: tuple[int, int], piles: int, seed: str
) -> Counter[str]:
    rng, tally = random.Random(seed), Counter(piles=piles)
    for number in range(piles):
        deck, cards = decks[number % len(decks)], rng.sample(CARDS, rng.randint(1, 6))
        picture = table_top(rng.choice(list(TABLES)), (SIZE, SIZE), np.random.default_rng(number))
        for card in cards:
            centre = complex(rng.gauss(SIZE / 2, 35), rng.gauss(SIZE / 2, 35))
            paint_card(picture, deck.face(card), card_corners(centre, rng.uniform(0, 7), CARD))
        if top := reader.read(photograph(picture, *camera, rng)).top:
            verdict = "right" if top.card == cards[-1] else "wrong"
            tally.update([verdict, *[f"{verdict} claims"] * (top.confidence > CLAIM)])
    return tally


def report(label: str, n: Counter[str]) -> None:
    print(
        f"{label}: {n['right']}/{n['piles']} right, {n['wrong']} wrong; "
        f"{n['wrong claims']} of {n['right claims'] + n['wrong claims']} claims of {CLAIM} wrong",
        flush=True,
    )


def by_deck(reader: CardReader, piles: int, seed: int) -> None:
    for group, decks in ("usual", DECKS | OTHER_DECKS), ("strange", STRANGE_DECKS):
        totals = {camera: Counter[str]() for camera in CAMERAS}
        for name, deck in decks.items():
            own = {c: measure(reader, [deck], c, piles, f"{seed} {name} {c}") for c in CAMERAS}
            report(name, sum(own.values(), Counter()))
            totals = {camera: totals[camera] + own[camera] for camera in CAMERAS}
        for (_, degrees), total in totals.items():
            report(f"All {group} decks, from {degrees} degrees", total)


def limits(reader: CardReader, piles: int, seed: int) -> None:
    cameras = [(width, 0) for width in (130, 100, 80, 70, 60, 50)]
    for camera in [*cameras, *((130, degrees) for degrees in (30, 40, 50, 60))]:
        tally = measure(reader, [*DECKS.values()], camera, piles, str(seed))
        report("{} px wide, {} degrees".format(*camera), tally)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=["decks", "limits"])
    parser.add_argument("--piles", type=int, default=100, help="for each deck and camera")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    run = by_deck if arguments.what == "decks" else limits
    run(CardReader(), arguments.piles, arguments.seed)


if __name__ == "__main__":
    main()
