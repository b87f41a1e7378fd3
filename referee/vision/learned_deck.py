"""Examples of a table's own indices, which play has confirmed. They sharpen later readings.

Unlike a taught deck it is never complete, and may hold several decks. So an example only speaks for
an index that is all but its double, and never against one.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np

from referee.domain.captures import Image
from referee.errors import RefereeError
from referee.vision import index_examples
from referee.vision.card_odds import RANK_OF, SUIT_OF
from referee.vision.index_examples import IndexExamples, best_of_each
from referee.vision.patches import RANK_CLASSES, SUIT_CLASSES

FORMAT = 1
NAMES = (*RANK_CLASSES, *SUIT_CLASSES)
MOST_OF_EACH = 8  # examples of one rank or suit: the latest, so that a new deck replaces an old one
# Similarities above which an example counts. On rendered decks, few of another rank or suit do.
SAME_RANK, SAME_SUIT = 0.95, 0.985
SHARPNESS = 150  # log odds for each unit of similarity beyond those
MAYBE_A_CARD = 0.3  # below which an index is not worth the matching
MOST_WEIGHT = 300  # on a card's odds: it names a strange letter, but outvotes no plain one


@dataclass(frozen=True, eq=False)
class Example:
    patch: Image
    name: str  # the rank that it shows, or the suit


@dataclass(frozen=True)
class LearnedDeck:
    examples: tuple[Example, ...] = ()  # the oldest first

    def with_examples(self, more: Iterable[Example]) -> "LearnedDeck":
        kept, counts = [], Counter[str]()
        for example in reversed([*self.examples, *more]):
            counts[example.name] += 1
            if counts[example.name] <= MOST_OF_EACH:
                kept.append(example)
        return LearnedDeck(tuple(reversed(kept)))

    def sharpen(self, patches: Sequence[Image], odds: Image) -> Image:
        """A card's odds, given the patches of its indices."""
        if not self.examples or odds.sum() < MAYBE_A_CARD:
            return odds
        kinds = np.array([NAMES.index(example.name) for example in self.examples])
        of_rank, of_suit = np.max([self._matcher.similarity(patch) for patch in patches], axis=0)
        is_a_rank = kinds < len(RANK_CLASSES)
        beyond = np.where(is_a_rank, of_rank - SAME_RANK, of_suit - SAME_SUIT)
        best = best_of_each(beyond, kinds, len(NAMES) + 1)  # the last is a joker's suit
        score = SHARPNESS * (best[RANK_OF] + best[len(RANK_CLASSES) + SUIT_OF])
        weighed = odds * np.maximum(np.exp(score - score.max()), 1 / MOST_WEIGHT)
        return np.asarray(weighed * odds.sum() / (weighed.sum() + 1e-12))

    @cached_property
    def _matcher(self) -> IndexExamples:
        return IndexExamples([example.patch for example in self.examples])

    def save(self, file: Path) -> None:
        patches = np.array([example.patch for example in self.examples], np.uint8)
        names = np.array([example.name for example in self.examples], str)
        index_examples.save(file, FORMAT, patches=patches, names=names)

    @classmethod
    def load(cls, file: Path) -> "LearnedDeck":
        """Empty if there is no such file."""
        if not file.exists():
            return cls()
        damaged = RefereeError(f"{file} is damaged. Delete it, and I will learn the deck again.")
        patches, names = index_examples.load(file, FORMAT, "names", damaged)
        if not set(names) <= set(NAMES):
            raise damaged
        return cls(tuple(map(Example, patches, names.tolist())))
