"""What one still picture says about a table: whether a card shows, and how well."""

from dataclasses import dataclass

import cv2
import numpy as np

from referee.domain.captures import Image
from referee.vision.comparison import lightest_plane
from referee.vision.faces import SPAN, Face
from referee.vision.reader import CardReader

SMALLEST_CARD = 70  # pixels across. Rendered cards read at 50, and this allows for real lenses
# Judged, as the poorest picture in which an index can be read.
DIMMEST_PAPER = 70  # of 255
DIMMEST_LIGHT = (
    85  # the same, for the lightest colour in an index, which on a black card is its ink
)
SOFTEST_EDGE = 0.3  # the steepest step in an index, as a share of its contrast
# Percentiles, judged from how much of a picture each thing takes up.
INK_PERCENTILE, PAPER_PERCENTILE = 3, 85  # of the grey levels in an index's patch
LIGHT_PERCENTILE = 97  # of its lightest colours
EDGE_PERCENTILE = 98  # of the steps between its pixels
BRIGHTEST_PERCENTILE = 99.5  # of a whole frame, which stands for paper if no card is found
SAMPLE_STEP = 4  # pixels between the samples for that
# Sums of the confidences of a card's indices. Judged, so that only a whole card proves mirroring.
SURELY_UNMIRRORED = 1.9  # above this, the mirror image is not read
LEAST_MIRRORED = 1.7  # what the mirror image needs
MIRRORED_LEAD = 0.2  # and by how much it must then beat the picture as it is

TOO_SMALL = "The cards are too small. Bring the camera closer."
TOO_DARK = "The picture is too dark. Add a lamp, to one side of the table."
BLURRED = "The picture is blurred. Clean the lens, and focus it or move it farther away."


@dataclass(frozen=True)
class FoundCard:
    face: Face  # in the picture as flipped back
    mirrored: bool

    @property
    def card_width(self) -> float:
        return self.face.span / SPAN


def find_card(
    reader: CardReader, frame: Image, index_height: float | None = None
) -> FoundCard | None:
    """The top card, read in the picture as it is or else in its mirror image."""
    plain = reader.read(frame, index_height).top
    if plain and _quality(plain) > SURELY_UNMIRRORED:
        return FoundCard(plain, mirrored=False)
    flipped = reader.read(cv2.flip(frame, 1), index_height).top
    # Many a single index reads alike in a mirror, so only a whole card can prove mirroring.
    if flipped and _quality(flipped) > max(LEAST_MIRRORED, _quality(plain) + MIRRORED_LEAD):
        return FoundCard(flipped, mirrored=True)
    return FoundCard(plain, mirrored=False) if plain else None


def _quality(face: Face | None) -> float:
    return sum(index.confidence for index in face.indices) if face else 0


def complaints_about(frame: Image, found: FoundCard | None) -> list[str]:
    """What is wrong with the picture, as advice for the user."""
    if found is None:
        brightest = np.percentile(frame[::SAMPLE_STEP, ::SAMPLE_STEP], BRIGHTEST_PERCENTILE)
        return [TOO_DARK] if brightest < DIMMEST_PAPER else []
    patch = found.face.indices[0].detection.patch(frame)
    grey = cv2.cvtColor(patch, cv2.COLOR_BGR2GRAY)
    ink, paper = np.percentile(grey, (INK_PERCENTILE, PAPER_PERCENTILE))
    gradient = cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, np.ones((2, 2), np.uint8))
    steepest = np.percentile(gradient, EDGE_PERCENTILE)
    small = found.card_width < SMALLEST_CARD
    faults = {
        TOO_SMALL: small,
        TOO_DARK: np.percentile(lightest_plane(patch), LIGHT_PERCENTILE) < DIMMEST_LIGHT,
        BLURRED: not small and steepest < SOFTEST_EDGE * (paper - ink),
    }
    return [complaint for complaint, applies in faults.items() if applies]
