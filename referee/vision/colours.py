"""Tells a card from the hand that holds it, by colour."""

from collections.abc import Callable, Sequence

import cv2
import numpy as np

from referee.domain.captures import Image
from referee.vision.comparison import LOG_LEVELS, darkest_plane, logs

# Histogram bins, on a log scale: red and blue against green, and the level of green.
HUES, HUE_STEP = 64, 0.04
LEVELS, LEVEL_STEP = 15, 0.18
HAND_WEIGHT = 3.0  # a hand is about this many times the size of a card
ANYTHING_ELSE = 0.12  # the weight of other things, as a share of the card's commonest colour

Colouring = Callable[[Image], Image]  # for each pixel, from 0 to 1, how like the card it is


def paper_colouring(sample: Image) -> Colouring:
    """Scores pixels by how like the white paper in `sample` they are. A hand scores a little."""
    whiteness = darkest_plane(sample)
    paper = sample[whiteness >= np.percentile(whiteness, 85)].mean(axis=0) + 1
    as_shares = np.diag(1 / paper)

    def colouring(picture: Image) -> Image:
        blue, green, red = cv2.split(cv2.transform(picture.astype(np.float32), as_shares))
        least, most = cv2.min(cv2.min(blue, green), red), cv2.max(cv2.max(blue, green), red)
        bright = np.clip(2 * least - 0.5, 0, 1)
        colourless = np.clip(4 * least / (most + 0.01) - 2.4, 0.25, 1)
        return np.asarray(np.maximum(0.1, bright * colourless))

    return colouring


def card_colouring(card: Image, hand: Sequence[Image]) -> Colouring:
    """Scores pixels as card rather than hand, from samples of each.

    The card's histogram is blurred more, since its colour changes as it is lifted and tilted.
    """
    of_card = _histogram(card, hue_spread=1.3, level_spread=1.2)
    of_hand = _histogram(np.concatenate([card[:0], *hand]), hue_spread=1.0, level_spread=0.8)
    probability = of_card / (of_card + HAND_WEIGHT * of_hand + ANYTHING_ELSE * of_card.max() + 1e-9)
    return lambda picture: probability.take(_bins(cv2.blur(picture, (3, 3))))


def _bins(picture: Image) -> Image:
    blue, green, red = cv2.split(logs(picture))
    warm, cool = (
        np.clip((plane - green) / HUE_STEP + HUES / 2, 0, HUES - 1).astype(np.int32)
        for plane in (red, blue)
    )
    level = ((green - LOG_LEVELS[0]) / LEVEL_STEP).astype(np.int32)
    return np.asarray((warm * HUES + cool) * LEVELS + level)


def _histogram(pixels: Image, hue_spread: float, level_spread: float) -> Image:
    shape = (HUES, HUES, LEVELS)
    if not pixels.size:
        return np.zeros(shape, np.float32)
    counts = np.bincount(_bins(pixels[None]).ravel(), minlength=HUES * HUES * LEVELS)
    shares = (counts / len(pixels)).astype(np.float32).reshape(shape)
    across_hues = cv2.GaussianBlur(shares, (0, 0), hue_spread).reshape(-1, LEVELS)
    return cv2.GaussianBlur(across_hues, (7, 1), level_spread).reshape(shape)
