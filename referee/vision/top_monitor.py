"""Checks on the pile's top card in the frames in which no new card has been let go."""

from enum import Enum, auto

import numpy as np

from referee.domain.captures import Image
from referee.vision.comparison import darkest_plane, square_at
from referee.vision.landmarks import LandmarkFinder, new_ink
from referee.vision.pile import MIDDLE, Pile, PileCard

# These are seconds, judged from how long hands stay on a pile.
UNREAD_RESTS = 1.2  # of stillness, before a card is given up as unreadable
EMPTY_RESTS = 0.5  # of stillness, before an empty zone is compared
LONG_HIDDEN = 1.0  # which is worth a line in the journal
CLEARED_AFTER = 3.0
UNCHANGED = 0.8  # the correlation of a top card that has not moved, under a passing shadow
COVERED = 0.6  # the same, below which something lies on its middle, though an index shows
PAPER = 80  # the percentile of a card's whiteness that is clear of its ink
AS_WHITE = 0.75  # of the top card's paper, for what covers it to be a card and not a sleeve
LEAST_NEW_INK = 0.05  # the share of the zone that a card's print takes up


class TopChange(Enum):
    GONE = auto()  # the pile is as it was before this card
    UNDER_PAPER = auto()  # something white covers it, on which no index can be read
    CLEARED = auto()
    BACK = auto()  # it shows again on a table that seemed cleared
    WAS_HIDDEN = auto()


class TopCardMonitor:
    def __init__(self) -> None:
        self.is_cleared = False  # the last sighting was of a table with no cards
        self.unchanged_at = 0.0  # when the top card last looked as it is remembered
        self.whole_at = 0.0  # the same, but no report that it was hidden puts this forward
        self.shown_at = 0.0  # when it last showed at all, if only by one index
        self.hidden_from = 0.0  # the start of the latest time for which it did not
        self._reported_at = 0.0  # no card can have come since, unless something has moved
        self._seemed_gone = False  # a take-back must be seen in two frames running
        self._paper = 255.0  # how white the top card is
        self._empty: Image = np.zeros(0)  # the zone's detail at rest, before the first card

    def restart(self, now: float, is_cleared: bool = False) -> None:
        self.shown_at = self.unchanged_at = self._reported_at = now
        self.is_cleared, self._seemed_gone = is_cleared, False

    def restart_on_a_new_top(self, now: float) -> None:
        self.restart(now)
        self.whole_at = now

    def see(
        self, pile: Pile, finder: LandmarkFinder, picture: Image, has_pending: bool
    ) -> TopChange | None:
        """`has_pending` means that a new index is legible."""
        top, detail, now = pile.layers[-1], finder.detail, finder.now
        is_new_picture, self.hidden_from = top.detail is not detail, self.shown_at
        if not has_pending and top.keep_if_clearer(detail, finder.still_for) and is_new_picture:
            self._paper = float(np.percentile(_whiteness(top, picture), PAPER))
        likeness = 1 if top.detail is detail else top.correlation(detail, top.detail)
        if likeness > UNCHANGED:
            self.unchanged_at = self.whole_at = now
        has_rested = UNREAD_RESTS < finder.still_for < now - self._reported_at and not has_pending
        is_under_paper = has_rested and likeness < COVERED and self._is_white(top, picture)
        if likeness > UNCHANGED or top.showing(detail):
            self.shown_at, self._seemed_gone = now, False
            if self.is_cleared:
                return TopChange.BACK
            if is_under_paper:
                return TopChange.UNDER_PAPER
            was_hidden = now - self.hidden_from > LONG_HIDDEN and not has_pending
            return TopChange.WAS_HIDDEN if was_hidden else None
        seemed_gone, self._seemed_gone = self._seemed_gone, pile.top_has_gone(detail)
        if seemed_gone and self._seemed_gone:
            return TopChange.GONE
        if self.is_cleared or has_pending:
            return None
        if has_rested and self._is_white(top, picture):
            return TopChange.UNDER_PAPER
        is_bare = now - self.shown_at > CLEARED_AFTER and not pile.shows_in(detail)
        return TopChange.CLEARED if is_bare else None

    def _is_white(self, top: PileCard, picture: Image) -> bool:
        return bool(np.median(_whiteness(top, picture)) > AS_WHITE * self._paper)

    def sees_new_print(self, finder: LandmarkFinder) -> bool:
        """Whether something unread has come to lie in a zone that has had no card yet."""
        if finder.still_for < EMPTY_RESTS:
            return False
        before, self._empty = self._empty, finder.detail
        return before.shape == self._empty.shape and new_ink(self._empty, before) >= LEAST_NEW_INK


def _whiteness(card: PileCard, picture: Image) -> Image:
    """How white each pixel of the card's middle is. The card may lie across the picture's edge."""
    height, width = picture.shape[:2]
    x, y = np.clip((card.centre.real, card.centre.imag), 0, (width - 1, height - 1))
    return darkest_plane(picture[square_at(complex(x, y), MIDDLE * card.span)])
