"""An unusual deck, learned by dealing through it: an index is matched to its nearest example."""

import io
import zipfile
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import cv2
import numpy as np

from referee.domain.captures import Image
from referee.domain.cards import DECK, RANKS, SUITS
from referee.errors import RefereeError
from referee.storage import files
from referee.vision.patches import INDEX_PATCH, patch_batch

FORMAT = 1
# Matching. Judged, so that close examples decide and the network breaks ties between suits.
LEAST_SIMILARITY = 0.8  # a cosine, which both the rank and the suit must exceed
RANK_SHARPNESS, SUIT_SHARPNESS = 100, 40  # log odds for each unit of similarity
UNMATCHED_WEIGHT = 0.5  # the factor on the network's odds, for a patch that is like no example
SUIT_SMOOTHING = 0.005  # added to the network's share for each suit, so that it rules none out
# Pixels of a patch, judged from where an index lies in it and how fine its strokes are.
_HALVES = (slice(4, 28), slice(26, 44))  # rows: the rank, and the suit
_COLUMNS = slice(8, 24)
_BLUR, _STEP = 0.8, 2  # the sigma of the softening, and the step between the pixels that are kept
# The poses in which each example is tried, judged from the finder's errors.
_SHIFTS = [(x, y) for x in (-2, -1, 0, 1, 2) for y in (-2, -1, 0, 1, 2)]  # pixels
_POSES = [(turn, scale) for turn in (-7, 0, 7) for scale in (0.92, 1.0, 1.08)]  # degrees, factor
# For each card and then the joker, the number of its rank and of its suit.
_KINDS = (
    np.array([*(RANKS.index(card.rank) for card in DECK), len(RANKS)]),
    np.array([*(SUITS.index(card.suit) for card in DECK), len(SUITS)]),
)


@dataclass(frozen=True)
class TaughtDeck:
    """The patches are kept, not a network's features, so a deck outlasts any change of model."""

    patches: Image
    cards: Image  # for each patch, its place among the reader's cards

    def amend(self, cut: Sequence[Image], odds: Image) -> Image:
        """Where a patch is like the examples, they override the network's odds.

        Rank and suit are matched apart, so that each has the examples of several cards.
        """
        ranks, suits = (
            _best_of_each(_features(cut, rows) @ examples.T, kinds[self.cards])[:, kinds]
            for rows, examples, kinds in zip(_HALVES, self._examples, _KINDS, strict=True)
        )
        score = RANK_SHARPNESS * ranks + SUIT_SHARPNESS * suits
        weights = np.exp(score - score.max(axis=1, keepdims=True)) * _suit_weights(odds)
        alike = np.minimum(ranks, suits).max(axis=1, keepdims=True) > LEAST_SIMILARITY
        # The network misreads this deck, so its own opinion is never enough to be sure.
        unmatched = odds * UNMATCHED_WEIGHT
        return np.where(alike, weights / weights.sum(axis=1, keepdims=True), unmatched)

    @cached_property
    def _examples(self) -> list[Image]:
        middle = (INDEX_PATCH[0] / 2, INDEX_PATCH[1] / 2)
        poses = [
            cv2.getRotationMatrix2D(middle, turn, scale) + np.array([[0, 0, x], [0, 0, y]])
            for turn, scale in _POSES
            for x, y in _SHIFTS
        ]

        def posed(patch: Image) -> list[Image]:
            return [
                cv2.warpAffine(patch, pose, INDEX_PATCH, borderMode=cv2.BORDER_REPLICATE)
                for pose in poses
            ]

        return [
            np.vstack([_features(posed(patch), rows) for patch in self.patches]) for rows in _HALVES
        ]

    def save(self, file: Path) -> None:
        content = io.BytesIO()
        np.savez_compressed(content, format=FORMAT, patches=self.patches, cards=self.cards)
        files.write_atomically(file, content.getvalue())

    @classmethod
    def load(cls, file: Path) -> "TaughtDeck":
        try:
            with np.load(file, allow_pickle=False) as content:
                if content["format"] != FORMAT:
                    raise RefereeError(f"{file} was made by a newer referee. Update referee.")
                return cls(content["patches"], content["cards"])
        except (OSError, ValueError, KeyError, EOFError, zipfile.BadZipFile):
            raise RefereeError(
                f"The taught deck {file} is missing or damaged. Teach the deck again.",
                "Run referee teach.",
            ) from None


def _suit_weights(odds: Image) -> Image:
    """The network's weight for each card's suit. Unusual decks mostly have the usual suits."""
    by_suit = odds[:, : len(DECK)].reshape(len(odds), len(SUITS), -1).sum(axis=2)
    shares = by_suit / (by_suit.sum(axis=1, keepdims=True) + 1e-12) + SUIT_SMOOTHING
    return np.column_stack([np.repeat(shares, len(RANKS), axis=1), np.ones(len(odds))])


def _best_of_each(similarity: Image, kinds: Image) -> Image:
    """From the similarity to every pose of every example, the best for each rank or suit."""
    best = np.zeros((len(similarity), len(RANKS) + 1), np.float32)
    np.maximum.at(best.T, kinds, similarity.reshape(len(similarity), len(kinds), -1).max(axis=2).T)
    return best


def _features(cut: Sequence[Image], rows: slice) -> Image:
    """Some rows from the middle of each patch, softened and of unit length."""
    soft = [cv2.GaussianBlur(patch, (0, 0), _BLUR)[rows, _COLUMNS] for patch in cut]
    flat = patch_batch(soft)[:, :, ::_STEP, ::_STEP].reshape(len(cut), -1)
    return np.asarray(flat / (np.linalg.norm(flat, axis=1, keepdims=True) + 1e-6))
