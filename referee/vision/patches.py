"""How pictures are cut and scaled for the networks. Training and play share this code.

Each number was chosen before training, and the networks must be trained again if it changes.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from referee.domain.captures import Image
from referee.vision.alphabets import LETTERS, NUMBERS

Point = tuple[float, float]

FINDER_STRIDE, TABLE_STRIDE = 8, 4  # pixels to a cell of the output
TABLE_CARD = 14  # pixels across a card, in the input of the table network
SEAT_UNIT = 8  # card widths, in which that network gives the way to a seat
INDEX_PATCH = (32, 48)  # width, height
INDEX_HEIGHT_IN_PATCH = 36
WIDENED, MORE_MARGIN = 1.35, 1.15  # for the second reading of an index
COVER_PATCH = (72, 88)
COVER_DIAGONAL = 41 + 51j  # from the upper index of a card to the lower one, in the patch
USUAL_HALF_CARD = 25, 35j  # from the middle of that patch to the card's right and lower edges
OUTLINE_UNIT = 10  # pixels of that patch, in which the cover network corrects that usual outline
FACE_PATCH, CARD_IN_FACE_PATCH = (64, 88), (56, 78)
FACE_CORNER = (13, 24)  # pixels that are blanked in each corner of that patch, to hide the indices
SURROUNDINGS_PATCH = (80, 64)
INDEX_HEIGHT_IN_SURROUNDINGS = 9
SURROUNDINGS_MIDDLE = 0.6 + 2.4j  # index heights from the index, rightward and downward
MOST_FINE = 4  # samples across each pixel of a patch
PAPER = 0.85  # the quantile of a patch's levels that is clear of its ink
DARKEST_PAPER, HIGHLIGHT = 0.45, 0.97  # a share of the level at this quantile, for a black card
GRAIN, BRIGHTEST, LEAST_CONTRAST = 4, 1.5, 0.03  # grey levels; and two multiples of the paper's
BLACK_LEVEL, MID_GREY = 24, 4.8  # grey levels added before the log, and the log that becomes 0
CHANGE_GAIN = 2  # so that a change from the background spreads as widely as the colours do
# What an index may show above its suit. "strange" is a sign that no known deck has.
SIGN_CLASSES = (*NUMBERS, *LETTERS, "JK", "strange", "nothing")
RANK_CLASSES = ("A", *NUMBERS, "J", "Q", "K", "JK", "nothing")
SUIT_CLASSES = ("S", "H", "D", "C")


@dataclass(frozen=True)
class Outline:
    """A card's edges, as a parallelogram in the picture."""

    centre: complex
    right: complex  # from the centre to the middle of its right edge
    down: complex  # the same, to its lower edge

    def turned(self) -> "Outline":
        """The same card, with its other end up."""
        return Outline(self.centre, -self.right, -self.down)


def index_patch(picture: Image, centre: Point, up: Point, height: float) -> Image:
    """One corner index, upright and at a fixed size. `up` is a unit vector."""
    step = complex(-up[1], up[0]) * height / INDEX_HEIGHT_IN_PATCH
    return _cut(picture, complex(*centre), step, INDEX_PATCH)


def widened_index_patch(picture: Image, centre: Point, up: Point, height: float) -> Image:
    """A slant narrows an index, and a narrow 6 or Q looks like a 10 until it is widened again."""
    step = complex(-up[1], up[0]) * height / INDEX_HEIGHT_IN_PATCH * MORE_MARGIN
    size = round(INDEX_PATCH[0] / WIDENED), INDEX_PATCH[1]
    return cv2.resize(_cut(picture, complex(*centre), step, size), INDEX_PATCH)


def cover_patch(picture: Image, upper: Point, lower: Point) -> Image:
    """The card whose opposite indices are at these two points, and a margin round it."""
    return _cut(picture, *_cover_pose(upper, lower), COVER_PATCH)


def outline_from(offsets: Image, upper: Point, lower: Point) -> Outline:
    """The outline that the cover network means by six numbers, for the patch of these points."""
    middle, step = _cover_pose(upper, lower)
    centre, right, down = (complex(*pair) * OUTLINE_UNIT for pair in offsets.reshape(3, 2))
    usual_right, usual_down = USUAL_HALF_CARD
    return Outline(middle + centre * step, (usual_right + right) * step, (usual_down + down) * step)


def outline_offsets(outline: Outline, upper: Point, lower: Point) -> list[float]:
    """The inverse of `outline_from`, which the cover network is trained to give."""
    middle, step = _cover_pose(upper, lower)
    upright = outline if (outline.down / step).imag > 0 else outline.turned()
    parts = np.array([upright.centre - middle, upright.right, upright.down]) / step
    offsets = (parts - (0, *USUAL_HALF_CARD)) / OUTLINE_UNIT
    return [float(part) for offset in offsets for part in (offset.real, offset.imag)]


def _cover_pose(upper: Point, lower: Point) -> tuple[complex, complex]:
    first, second = complex(*upper), complex(*lower)
    return (first + second) / 2, (second - first) / COVER_DIAGONAL


def face_patch(picture: Image, outline: Outline) -> Image:
    """A card as if seen from above. Its corners are blank, so that it is read apart from them."""
    (width, height), (across, down) = CARD_IN_FACE_PATCH, FACE_CORNER
    right_step, down_step = outline.right * 2 / width, outline.down * 2 / height
    patch = _cut(picture, outline.centre, right_step, FACE_PATCH, down_step)
    blank = np.median(patch[::4, ::4], axis=(0, 1))
    for rows in slice(down), slice(-down, None):
        patch[rows, :across] = patch[rows, -across:] = blank
    return patch


def surroundings_patch(picture: Image, centre: Point, up: Point, height: float) -> Image:
    """The area in which the rest of a card may lie, with its index upright near the top."""
    right = complex(-up[1], up[0]) * height
    middle = complex(*centre) + right * SURROUNDINGS_MIDDLE
    return _cut(picture, middle, right / INDEX_HEIGHT_IN_SURROUNDINGS, SURROUNDINGS_PATCH)


def _cut(
    picture: Image, centre: complex, step: complex, size: tuple[int, int], down: complex = 0
) -> Image:
    """A patch in which one pixel to the right is `step` in the picture, and one down is `down`.

    Without `down`, the patch is not skewed or stretched.
    """
    # Sampling finely and then averaging keeps thin strokes that a single warp would skip.
    fine = min(MOST_FINE, max(1, round(abs(step))))
    width, height = size[0] * fine, size[1] * fine
    step, down = step / fine, (down or step * 1j) / fine
    origin = centre - step * (width - 1) / 2 - down * (height - 1) / 2
    matrix = np.array([[step.real, down.real, origin.real], [step.imag, down.imag, origin.imag]])
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    patch = cv2.warpAffine(picture, matrix, (width, height), None, flags, cv2.BORDER_REPLICATE)
    return patch if fine == 1 else cv2.resize(patch, size, interpolation=cv2.INTER_AREA)


def patch_batch(patches: Sequence[Image]) -> Image:
    """Patches as network input, with the paper made white whatever the colour of the light."""
    batch = np.stack(patches).astype(np.float32)
    levels = np.sort(batch.reshape(len(batch), -1, 3)[:, ::5], axis=1)  # much the fastest quantiles
    paper, highlight = (levels[:, round(q * (levels.shape[1] - 1))] for q in (PAPER, HIGHLIGHT))
    paper = np.maximum(paper, DARKEST_PAPER * highlight.max(axis=1, keepdims=True))[:, None, None]
    batch = np.minimum((batch + GRAIN) / (paper + GRAIN), BRIGHTEST)
    batch -= batch.mean(axis=(1, 2, 3), keepdims=True)
    batch /= batch.std(axis=(1, 2, 3), keepdims=True) + LEAST_CONTRAST
    return np.ascontiguousarray(batch.transpose(0, 3, 1, 2), dtype=np.float32)


_LOG_LEVELS = (np.log(np.arange(256, dtype=np.float32) + BLACK_LEVEL) - MID_GREY).astype(np.float32)


def picture_batch(pictures: Sequence[Image]) -> Image:
    """Whole pictures as finder input. On a log scale, dim ink has the contrast of bright ink."""
    batch = np.stack([cv2.LUT(picture, _LOG_LEVELS) for picture in pictures])
    return np.ascontiguousarray(batch.transpose(0, 3, 1, 2))


def table_input(picture: Image, background: Image) -> Image:
    """A small picture as input to the table network: its colours, and how they have changed."""
    now, usual = (cv2.LUT(one, _LOG_LEVELS) for one in (picture, background))
    change = now - usual
    exposure = np.median(change[::8, ::8].reshape(-1, 3), axis=0)
    planes = [*cv2.split(now - float(usual.mean())), *cv2.split(CHANGE_GAIN * (change - exposure))]
    return np.stack(planes)
