"""What one still picture says about a table: where its cards are, and how well they show."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from referee.vision.foreground import WIDTH, shrink, solid
from referee.vision.geometry import Box
from referee.vision.patches import Image, Point
from referee.vision.reader import CardReader, Face, View

SPAN = 1.3  # card widths from one index to the other
SMALLEST_CARD = 70  # pixels across
DIMMEST_PAPER = 70  # of 255
SOFTEST_EDGE = 0.3  # the steepest step in an index, as a share of its contrast

TOO_SMALL = "The cards are too small. Bring the camera closer."
TOO_DARK = "The picture is too dark. Add a lamp, to one side of the table."
BLURRED = "The picture is blurred. Clean the lens, and focus it or move it farther away."


@dataclass(frozen=True)
class Sighted:
    face: Face  # in the picture as flipped back
    mirrored: bool

    @property
    def card_width(self) -> float:
        return self.face.span / SPAN


def find_card(reader: CardReader, frame: Image) -> Sighted | None:
    """A whole card, read in the picture as it is or else in its mirror image."""

    def quality(view: View) -> float:
        top = view.top
        return math.prod(index.confidence for index in top.indices) if top and top.whole else 0

    views = [reader.look(frame), reader.look(cv2.flip(frame, 1))]
    mirrored = quality(views[1]) > quality(views[0]) + 0.2
    top = views[mirrored].top
    return Sighted(top, mirrored) if top and top.whole else None


def complaints_about(frame: Image, sighted: Sighted | None) -> list[str]:
    if sighted is None:
        return [TOO_DARK] if np.percentile(frame[::4, ::4], 99.5) < DIMMEST_PAPER else []
    grey = cv2.cvtColor(sighted.face.indices[0].find.patch(frame), cv2.COLOR_BGR2GRAY)
    ink, paper = np.percentile(grey, (3, 85))
    steepest = np.percentile(
        cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, np.ones((2, 2), np.uint8)), 98
    )
    small = sighted.card_width < SMALLEST_CARD
    faults = {
        TOO_SMALL: small,
        TOO_DARK: paper < DIMMEST_PAPER,
        BLURRED: not small and steepest < SOFTEST_EDGE * (paper - ink),
    }
    return [complaint for complaint, found in faults.items() if found]


def find_stock(frame: Image, sighted: Sighted) -> Point | None:
    """The one other thing near the card that has a card's size and shape, if there is just one."""
    small, scale = cv2.blur(shrink(frame), (2, 2)), WIDTH / frame.shape[1]
    width, card = sighted.card_width * scale, np.multiply(sighted.face.centre, scale)
    nearby = small[Box.around((card[0], card[1]), 4 * width, small).slices(small)]
    shades = small.astype(np.float32) + 20
    ratio = np.log(shades / (np.median(nearby.reshape(-1, 3), axis=0) + 20))
    unlike = (np.ptp(ratio, axis=2) > 0.3) | (np.abs(ratio).max(axis=2) > 0.5)
    mask = cv2.morphologyEx(
        solid(unlike.astype(np.uint8)), cv2.MORPH_OPEN, np.ones((5, 5), np.uint8)
    )
    found = []
    for outline in cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
        (x, y), sides, _ = cv2.minAreaRect(outline)
        short, long = sorted(side / width for side in sides)
        filled = cv2.contourArea(outline) > 0.78 * sides[0] * sides[1]
        if (
            filled
            and 0.7 < short < 1.4
            and 1.1 < long < 1.9
            and 1 < math.dist((x, y), card) / width < 6
        ):
            found.append((x / scale, y / scale))
    return found[0] if len(found) == 1 else None
