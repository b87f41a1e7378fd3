"""Learns an odd deck as it is dealt, one named card after another, onto one spot."""

from collections.abc import Callable, Sequence
from itertools import combinations

import cv2
import numpy as np

from referee.cards import DECK, Card
from referee.table import TableProfile
from referee.vision.geometry import Box
from referee.vision.indices import CARDS, Find, IndexReader
from referee.vision.patches import Image
from referee.vision.reader import is_diagonal
from referee.vision.stills import Stills
from referee.vision.taught import TaughtDeck

ALIKE = 0.6  # between a card's two indices
UNCHANGED = 0.9  # between an index and the same spot before the card came

SORT_THE_DECK = (
    "Sort the deck from ace to king in spades, hearts, diamonds and clubs. "
    "Lay each card face up on the pile when I name it, and take your hand away."
)


class Teaching:
    """Show it frames until `deck` is set. It names each card through `say`."""

    def __init__(
        self, profile: TableProfile, say: Callable[[str], None], cards: Sequence[Card] = DECK
    ) -> None:
        self.deck: TaughtDeck | None = None
        self.wanted = list(cards)
        self._zone, self._mirrored, self._say = Box(*profile.zones.pile), profile.mirrored, say
        self._reader, self._stills = IndexReader(), Stills(self._zone)
        self._before: Image | None = None
        self._examples: list[tuple[Image, int]] = []
        say(SORT_THE_DECK)
        self._ask()

    def see(self, frame: Image, at: float) -> None:
        frame = cv2.flip(frame, 1) if self._mirrored else frame
        picture = frame[self._zone.slices(frame)]
        if self._before is None:
            self._before = picture.copy()
        if self.deck or not self._stills.has_settled(frame, at):
            return
        before, self._before = self._before, picture.copy()
        fresh = [
            find
            for find in self._reader.finds(picture)
            if _likeness(find.patch(picture), find.patch(before)) < UNCHANGED
        ]
        if pair := _best_pair(fresh, picture):
            card = CARDS.index(self.wanted.pop(0))
            self._examples += [(find.patch(picture), card) for find in pair]
            self._ask()
        elif fresh:
            self._say(f"I could not see both its corners. Lay the {self.wanted[0].spoken} again.")

    def _ask(self) -> None:
        if self.wanted:
            self._say(f"{self.wanted[0].spoken.capitalize()}.")
        else:
            patches, cards = zip(*self._examples, strict=True)
            self.deck = TaughtDeck(np.stack(patches), np.array(cards))


def _best_pair(finds: list[Find], picture: Image) -> tuple[Find, Find] | None:
    """Two finds at opposite corners that look alike, whatever they may say."""
    scored = [
        (likeness * (first.heat + second.heat), first, second)
        for first, second in combinations(finds, 2)
        if is_diagonal(first, second)
        if (likeness := _likeness(first.patch(picture), second.patch(picture))) > ALIKE
    ]
    return max(scored, key=lambda pair: pair[0])[1:] if scored else None


def _likeness(patch: Image, other: Image) -> float:
    return float(cv2.matchTemplate(other, patch[5:-5, 7:-7], cv2.TM_CCOEFF_NORMED).max())
