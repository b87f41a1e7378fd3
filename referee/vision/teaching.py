"""Learns an unusual deck as it is dealt, one named card after another, onto one spot."""

from collections.abc import Callable, Sequence
from itertools import combinations

import cv2
import numpy as np

from referee.domain.captures import Image
from referee.domain.cards import DECK, Card
from referee.storage.table_profile import TableProfile
from referee.vision.card_odds import CARDS
from referee.vision.comparison import MOVED, difference, shrink
from referee.vision.faces import is_diagonal
from referee.vision.geometry import Box
from referee.vision.indices import Detection, IndexReader
from referee.vision.taught_deck import TaughtDeck

# Comparing two patches. Judged, to allow for the finder's errors.
ALIKE = 0.7  # the least correlation between a card's two indices
UNCHANGED = 0.9  # the correlation from which an index was there before the card came
SLACK_DOWN, SLACK_ACROSS = 5, 7  # pixels either way, by which one may slide over the other
# Waiting for the hand to leave. Judged, from how a card is dealt and the size of an arm.
STILL_FOR, GIVEN_UP_AFTER = 0.3, 2.5  # seconds: a finger may stay on a corner for a while
THUMBNAIL = 64  # pixels along the longer side
LEAST_MOTION = 0.005  # the share of the thumbnail that changes in a frame, if anything moves
CHANGED = 25  # grey levels of difference from the pile without the wanted card
NARROWEST_ARM = THUMBNAIL / 8  # changed pixels on the thumbnail's border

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
        self._reader = IndexReader()
        self._before: Image | None = None  # the pile without the wanted card
        self._thumbnail: Image | None = None
        self._moved_at = 0.0
        self._attempts: list[float] = []  # the readings still to try, in seconds after that motion
        self._examples: list[tuple[Image, int]] = []
        say(SORT_THE_DECK)
        self._ask()

    def see(self, frame: Image, at: float) -> None:
        frame = cv2.flip(frame, 1) if self._mirrored else frame
        picture = frame[self._zone.slices(frame)]
        if self.deck or not self._is_time_to_read(picture, at):
            return
        before = picture.copy() if self._before is None else self._before
        if self._attempts and _has_an_arm(picture, before):
            return
        fresh = [
            detection
            for detection in self._reader.detect(picture)
            if _correlation(detection.patch(picture), detection.patch(before)) < UNCHANGED
        ]
        if pair := _best_pair(fresh, picture):
            card = CARDS.index(self.wanted.pop(0))
            self._examples += [(detection.patch(picture), card) for detection in pair]
            self._before, self._attempts = picture.copy(), []
            self._ask()
        elif not self._attempts:
            self._before = picture.copy()
            if fresh:
                name = self.wanted[0].spoken
                self._say(f"I could not see both its corners. Lay the {name} again.")

    def _is_time_to_read(self, picture: Image, at: float) -> bool:
        before, self._thumbnail = self._thumbnail, shrink(picture, THUMBNAIL)
        if before is None:
            return True
        if np.mean(difference(self._thumbnail, before) > MOVED) > LEAST_MOTION:
            self._moved_at, self._attempts = at, [STILL_FOR, GIVEN_UP_AFTER]
        is_due = bool(self._attempts) and at - self._moved_at > self._attempts[0]
        self._attempts = self._attempts[is_due:]
        return is_due

    def _ask(self) -> None:
        if self.wanted:
            self._say(f"{self.wanted[0].spoken.capitalize()}.")
        else:
            patches, cards = zip(*self._examples, strict=True)
            self.deck = TaughtDeck(np.stack(patches), np.array(cards))


def _has_an_arm(picture: Image, before: Image) -> bool:
    """Whether the zone's border has changed. A card changes only its middle."""
    changed = difference(shrink(picture, THUMBNAIL), shrink(before, THUMBNAIL)) > CHANGED
    return bool(changed.sum() - changed[1:-1, 1:-1].sum() > NARROWEST_ARM)


def _best_pair(detections: list[Detection], picture: Image) -> tuple[Detection, Detection] | None:
    """Two detections at opposite corners that look alike, however they are read."""
    scored = []
    for first, second in combinations(detections, 2):
        if not is_diagonal(first, second):
            continue
        correlation = _correlation(first.patch(picture), second.patch(picture))
        if correlation > ALIKE:
            scored.append((correlation * (first.score + second.score), first, second))
    return max(scored, key=lambda pair: pair[0])[1:] if scored else None


def _correlation(patch: Image, other: Image) -> float:
    middle = patch[SLACK_DOWN:-SLACK_DOWN, SLACK_ACROSS:-SLACK_ACROSS]
    return float(cv2.matchTemplate(other, middle, cv2.TM_CCOEFF_NORMED).max())
