"""Compares pictures by their fine detail, which shadows, exposure and white balance leave alone."""

from collections.abc import Sequence

import cv2
import numpy as np

from referee.domain.captures import Image

SMALL = 320  # pixels along the longer side of the picture in which motion is followed
MOVED = 18  # grey levels of difference from the frame before, above a dim room's grain
BLACK_LEVEL = 20  # grey levels added before the log, so that grain in the dark is no detail. Judged
LOG_LEVELS = np.log(np.arange(256, dtype=np.float32) + BLACK_LEVEL)
INK_SIZE = 9  # pixels: a little wider than a stroke of an index, on a card of the usual size
RED_SHARE = 0.35  # about as much as a camera sees of green in red ink
BLACK_PAPER = 0.2  # of the picture's white, for the lightest of a black card's colours. Judged
_NOISE = 0.012  # log levels: the detail of blank paper, so that two blanks do not correlate


def shrink(frame: Image, longest: int = SMALL) -> Image:
    """Every pixel is averaged in. With fewer, a dim room's grain passes for motion."""
    while max(frame.shape[:2]) >= 2 * longest:  # halving is much the fastest way
        frame = cv2.resize(frame, None, fx=0.5, fy=0.5)
    if (scale := longest / max(frame.shape[:2])) == 1:
        return frame
    return cv2.resize(frame, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)


def logs(picture: Image) -> Image:
    """The picture on a log scale, where a change of light adds the same to every pixel."""
    return cv2.LUT(picture, LOG_LEVELS)


def detail_of(picture: Image, size: int = INK_SIZE) -> Image:
    """A high-pass filter of `size` pixels.

    The green plane shows red ink on white paper, and a little of the red shows it on black.
    """
    green, red = (cv2.extractChannel(picture, plane) for plane in (1, 2))
    plane = cv2.max(green, cv2.convertScaleAbs(red, alpha=RED_SHARE))
    levels = cv2.GaussianBlur(logs(plane), (3, 3), 0)
    return cv2.subtract(levels, cv2.blur(levels, (size, size)))


def correlation(first: Image, second: Image, centre: complex, radius: float) -> float:
    """The correlation of two pictures' detail round one place: 1 if nothing has moved there."""
    square = square_at(centre, radius)
    a, b = first[square].ravel(), second[square].ravel()
    if not a.size:
        return 0.0
    floor = a.size * _NOISE**2
    return float(a @ b / np.sqrt((a @ a + floor) * (b @ b + floor)))


def square_at(centre: complex, radius: float) -> tuple[slice, slice]:
    return _span(centre.imag, radius), _span(centre.real, radius)


def _span(middle: float, radius: float) -> slice:
    return slice(max(0, round(middle - radius)), max(0, round(middle + radius) + 1))


def sampled(picture: Image, step: int) -> Image:
    """Every so many pixels each way. OpenCV gathers them much faster than a NumPy slice does."""
    size = max(1, picture.shape[1] // step), max(1, picture.shape[0] // step)
    return cv2.resize(picture, size, interpolation=cv2.INTER_NEAREST)


def darkest_plane(picture: Image) -> Image:
    """Each pixel's lowest channel, which is high only where it is white, as paper is."""
    blue, green, red = cv2.split(picture)
    return cv2.min(cv2.min(blue, green), red)


def lightest_plane(picture: Image) -> Image:
    blue, green, red = cv2.split(picture)
    return cv2.max(cv2.max(blue, green), red)


def is_paper(picture: Image, white: float, least_whiteness: float) -> Image:
    """Which pixels may be a card's paper, white or black. `white` is the picture's own."""
    is_black = lightest_plane(picture) < BLACK_PAPER * white
    return np.asarray((darkest_plane(picture) > least_whiteness * white) | is_black)


def difference(first: Image, second: Image) -> Image:
    """The largest change in any colour, for each pixel."""
    return lightest_plane(cv2.absdiff(first, second))


def median_picture(pictures: Sequence[Image]) -> Image:
    """The median of five evenly spaced pictures. A partial bubble sort is far faster than NumPy."""
    five = [pictures[n * len(pictures) // 5] for n in range(5)]
    for last in (4, 3, 2):
        for n in range(last):
            five[n : n + 2] = cv2.min(*five[n : n + 2]), cv2.max(*five[n : n + 2])
    return five[2]
