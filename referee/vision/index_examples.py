"""Matches an index with examples of the same deck's print, and stores such examples.

The patches are kept, and not a network's features, so that they outlast any change of model.
Rank and suit are matched apart, so that each has the examples of several cards.
"""

import io
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from referee.domain.captures import Image
from referee.errors import RefereeError
from referee.storage import files
from referee.vision.patches import INDEX_PATCH, patch_batch

# Pixels of a patch, judged from where an index lies in it and how fine its strokes are.
_HALVES = ((4, 28), (26, 44))  # rows: the rank, and the suit
_LEFT, _RIGHT = 8, 24
_BLUR, _STEP = 0.8, 2  # the sigma of the softening, and the step between the pixels that are kept
# The poses in which an index is tried, judged from the finder's errors.
_SHIFTS = [(x, y) for x in range(-3, 4) for y in range(-3, 4)]  # pixels
_POSES = [
    cv2.getRotationMatrix2D((INDEX_PATCH[0] / 2, INDEX_PATCH[1] / 2), degrees, scale)
    for degrees in (-7, 0, 7)
    for scale in (0.84, 0.92, 1.0, 1.08, 1.18)
]


class IndexExamples:
    def __init__(self, patches: Sequence[Image]) -> None:
        self._ranks, self._suits = _features(patches, [(0, 0)])

    def similarity(self, patch: Image) -> tuple[Image, Image]:
        """How like each example its rank is, and its suit. Each is a cosine."""
        posed = [
            cv2.warpAffine(patch, pose, INDEX_PATCH, borderMode=cv2.BORDER_REPLICATE)
            for pose in _POSES
        ]
        ranks, suits = _features(posed, _SHIFTS)
        return (ranks @ self._ranks.T).max(axis=0), (suits @ self._suits.T).max(axis=0)


def best_of_each(similarity: Image, kinds: Image, count: int) -> Image:
    """For each of `count` ranks or suits, its best example's similarity, or 0 if it has none."""
    best = np.zeros(count, np.float32)
    np.maximum.at(best, kinds, similarity)
    return best


def save(file: Path, version: int, **arrays: Any) -> None:
    content = io.BytesIO()
    np.savez_compressed(content, format=version, **arrays)
    files.write_atomically(file, content.getvalue())


def load(file: Path, version: int, labels: str, if_damaged: RefereeError) -> tuple[Image, Image]:
    """The patches, and the array called `labels`."""
    try:
        with np.load(file, allow_pickle=False) as content:
            if content["format"] != version:
                raise RefereeError(f"{file} was made by a newer referee. Update referee.")
            patches, names = content["patches"], content[labels]
            return patches.reshape(len(names), *INDEX_PATCH[::-1], 3), names
    except RefereeError:
        raise
    except Exception:  # NumPy passes on whatever its zip, zlib and header parsers raise
        raise if_damaged from None


def _features(patches: Sequence[Image], shifts: Sequence[tuple[int, int]]) -> list[Image]:
    """For each half of an index, a row of unit length for each patch in each shift."""
    soft = patch_batch([cv2.GaussianBlur(patch, (0, 0), _BLUR) for patch in patches])
    halves = []
    # A rank is the same in any ink.
    for planes, (top, bottom) in zip((soft.mean(axis=1), soft), _HALVES, strict=True):
        parts = [
            planes[..., top + y : bottom + y : _STEP, _LEFT + x : _RIGHT + x : _STEP]
            for x, y in shifts
        ]
        rows = np.concatenate(parts).reshape(len(parts) * len(soft), -1)
        rows -= rows.mean(axis=1, keepdims=True)
        halves.append(rows / (np.linalg.norm(rows, axis=1, keepdims=True) + 1e-6))
    return halves
