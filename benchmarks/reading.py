"""How small a card can be, and how steep the camera, on piles from decks never trained on."""

import math
import random

import cv2
import numpy as np

from benchmarks.decks import DECKS
from referee.domain.captures import Image
from referee.domain.cards import DECK
from referee.vision.reader import CardReader
from simulator.painting import TABLES, card_corners, paint_card, table_top

PILES = 100
SIZE, CARD = 720, 220  # pixels, as painted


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


def measure(reader: CardReader, card_width: int, degrees: int) -> str:
    rng, right, wrong = random.Random(0), 0, 0
    for number in range(PILES):
        deck = list(DECKS.values())[number % len(DECKS)]
        cards = rng.sample(DECK, rng.randint(1, 6))
        picture = table_top(rng.choice(list(TABLES)), (SIZE, SIZE), np.random.default_rng(number))
        for card in cards:
            centre = complex(rng.gauss(SIZE / 2, 35), rng.gauss(SIZE / 2, 35))
            paint_card(picture, deck.face(card), card_corners(centre, rng.uniform(0, 7), CARD))
        if top := reader.read(photograph(picture, card_width, degrees, rng)).top:
            right, wrong = right + (top.card == cards[-1]), wrong + (top.card != cards[-1])
    return f"{card_width} px wide, {degrees} degrees: {right}/{PILES} right, {wrong} wrong"


def main() -> None:
    reader = CardReader()
    for card_width in (130, 100, 80, 70, 60, 50):
        print(measure(reader, card_width, 0))
    for degrees in (30, 40, 50, 60):
        print(measure(reader, 130, degrees))


if __name__ == "__main__":
    main()
