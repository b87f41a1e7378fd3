"""An unusual deck, learned by dealing through it: an index is matched to its nearest example."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np

from referee.domain.captures import Image
from referee.errors import RefereeError
from referee.vision import index_examples
from referee.vision.card_odds import CARDS, RANK_OF, SUIT_OF
from referee.vision.index_examples import IndexExamples, best_of_each

FORMAT = 1
# Matching. Judged, so that close examples decide and the network breaks ties between suits.
# Cosines between which an example comes to be trusted. Another deck's R is up to 0.92 like a P.
LEAST_SIMILARITY, FULL_SIMILARITY = 0.84, 0.96
RANK_SHARPNESS, SUIT_SHARPNESS = 100, 40  # log odds for each unit of similarity
UNMATCHED_WEIGHT = 0.5  # the share of its odds that a card keeps, if the index is like no example
SUIT_SMOOTHING = 0.005  # added to the network's share for each suit, so that it rules none out


@dataclass(frozen=True)
class TaughtDeck:
    patches: Image
    cards: Image  # for each patch, its place in CARDS

    def amend(self, patch: Image, odds: Image) -> tuple[Image, float]:
        """The examples override the network's odds as far as the patch is like them: 0 to 1."""
        ranks, suits = (
            best_of_each(similarity, kinds[self.cards], len(CARDS))[kinds]
            for similarity, kinds in zip(
                self._examples.similarity(patch), (RANK_OF, SUIT_OF), strict=True
            )
        )
        trust = np.interp(
            np.minimum(ranks, suits).max(), (LEAST_SIMILARITY, FULL_SIMILARITY), (0, 1)
        )
        # The network misreads this deck, so its own opinion is not enough without the face's.
        unmatched = odds * UNMATCHED_WEIGHT + odds.mean() * (1 - UNMATCHED_WEIGHT)
        score = RANK_SHARPNESS * ranks + SUIT_SHARPNESS * suits
        by_suit = np.bincount(SUIT_OF, odds) / (odds.sum() + 1e-12) + SUIT_SMOOTHING
        by_suit[-1] = 1  # a joker has none
        weights = np.exp(score - score.max()) * by_suit[SUIT_OF]
        return np.asarray(trust * weights / weights.sum() + (1 - trust) * unmatched), float(trust)

    @cached_property
    def _examples(self) -> IndexExamples:
        return IndexExamples(list(self.patches))

    def save(self, file: Path) -> None:
        index_examples.save(file, FORMAT, patches=self.patches, cards=self.cards)

    @classmethod
    def load(cls, file: Path) -> "TaughtDeck":
        damaged = RefereeError(
            f"The taught deck {file} is missing or damaged. Teach the deck again.",
            "Run referee teach.",
        )
        return cls(*index_examples.load(file, FORMAT, "cards", damaged))
