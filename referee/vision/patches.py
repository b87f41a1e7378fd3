"""How pictures are cut and scaled for the networks. Training and play share this code.

Each number was chosen before training, and the networks must be trained again if it changes.
"""

from collections.abc import Sequence

import cv2
import numpy as np

from referee.domain.captures import Image

Point = tuple[float, float]

FINDER_STRIDE, TABLE_STRIDE = 8, 4  # pixels to a cell of the output
TABLE_CARD = 14  # pixels across a card, in the input of the table network
SEAT_UNIT = 8  # card widths, in which that network gives the way to a seat
INDEX_PATCH = (32, 48)  # width, height
INDEX_HEIGHT_IN_PATCH = 36
WIDENED, MORE_MARGIN = 1.35, 1.15  # for the second reading of an index
FACE_PATCH = (72, 88)
FACE_DIAGONAL = (41.0, 51.0)  # from the upper index of a card to the lower one, in the patch
SURROUNDINGS_PATCH = (80, 64)
INDEX_HEIGHT_IN_SURROUNDINGS = 9
SURROUNDINGS_MIDDLE = 0.6 + 2.4j  # index heights from the index, rightward and downward
MOST_FINE = 4  # samples across each pixel of a patch
PAPER = 0.85  # the quantile of a patch's levels that is clear of its ink
GRAIN, BRIGHTEST, LEAST_CONTRAST = 4, 1.5, 0.03  # grey levels; and two multiples of the paper's
BLACK_LEVEL, MID_GREY = 24, 4.8  # grey levels added before the log, and the log that becomes 0
CHANGE_GAIN = 2  # so that a change from the background spreads as widely as the colours do
RANK_CLASSES = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "JK", "nothing")
SUIT_CLASSES = ("S", "H", "D", "C")


def index_patch(picture: Image, centre: Point, up: Point, height: float) -> Image:
    """One corner index, upright and at a fixed size. `up` is a unit vector."""
    step = complex(-up[1], up[0]) * height / INDEX_HEIGHT_IN_PATCH
    return _cut(picture, complex(*centre), step, INDEX_PATCH)


def widened_index_patch(picture: Image, centre: Point, up: Point, height: float) -> Image:
    """A slant narrows an index, and a narrow 6 or Q looks like a 10 until it is widened again."""
    step = complex(-up[1], up[0]) * height / INDEX_HEIGHT_IN_PATCH * MORE_MARGIN
    size = round(INDEX_PATCH[0] / WIDENED), INDEX_PATCH[1]
    return cv2.resize(_cut(picture, complex(*centre), step, size), INDEX_PATCH)


def face_patch(picture: Image, upper: Point, lower: Point) -> Image:
    """The whole card whose opposite indices are at these two points."""
    first, second = complex(*upper), complex(*lower)
    step = (second - first) / complex(*FACE_DIAGONAL)
    return _cut(picture, (first + second) / 2, step, FACE_PATCH)


def surroundings_patch(picture: Image, centre: Point, up: Point, height: float) -> Image:
    """The area in which the rest of a card may lie, with its index upright near the top."""
    right = complex(-up[1], up[0]) * height
    middle = complex(*centre) + right * SURROUNDINGS_MIDDLE
    return _cut(picture, middle, right / INDEX_HEIGHT_IN_SURROUNDINGS, SURROUNDINGS_PATCH)


def _cut(picture: Image, centre: complex, step: complex, size: tuple[int, int]) -> Image:
    """A patch in which one pixel to the right is `step` in the picture."""
    # Sampling finely and then averaging keeps thin strokes that a single warp would skip.
    fine = min(MOST_FINE, max(1, round(abs(step))))
    width, height = size[0] * fine, size[1] * fine
    step /= fine
    origin = centre - step * complex(width - 1, height - 1) / 2
    matrix = np.array([[step.real, -step.imag, origin.real], [step.imag, step.real, origin.imag]])
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    patch = cv2.warpAffine(picture, matrix, (width, height), None, flags, cv2.BORDER_REPLICATE)
    return patch if fine == 1 else cv2.resize(patch, size, interpolation=cv2.INTER_AREA)


def paper_colour(pixels: Image) -> Image:
    """For each row of pixels, the level of its paper in each colour. A sort is much the fastest."""
    return np.sort(pixels, axis=1)[:, round(PAPER * (pixels.shape[1] - 1))]


def patch_batch(patches: Sequence[Image]) -> Image:
    """Patches as network input, with the paper made white whatever the colour of the light."""
    batch = np.stack(patches).astype(np.float32)
    pixels = batch.reshape(len(batch), -1, 3)[:, ::5]
    paper = paper_colour(pixels)[:, None, None, :]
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
