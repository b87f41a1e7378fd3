"""Checks on the pile's top card in the frames in which no new card is confirmed."""

from collections import deque

import numpy as np

from referee.domain.captures import Image
from referee.domain.observations import Cleared, Hovered, Landed, Lifted, Rearranged, Sighting
from referee.vision import no_move
from referee.vision.comparison import darkest_plane, square_at
from referee.vision.landmarks import LandmarkFinder, new_ink
from referee.vision.pile import Pile, PileCard

UNREAD_RESTS = 1.2  # seconds of stillness before a card is given up as unreadable
LONG_HIDDEN = 1.0  # seconds, enough for a move to have gone unseen
CLEARED_AFTER = 3.0  # seconds


class TopCardMonitor:
    """Notices that the top card was hidden, taken back, covered by an unread card, or cleared."""

    def __init__(self) -> None:
        self.hidden = 0.0  # seconds since the last sighting in which the top card did not show
        self._latest_hidden: deque[tuple[float, float]] = deque(maxlen=40)  # when, and how long
        self.is_cleared = False  # the last sighting was of a table with no cards
        self.unchanged_at = 0.0  # when the top card last looked as it is remembered
        self._shown_at = 0.0  # when it last showed at all, if only by one index
        self._seemed_gone = False  # a take-back must be seen in two frames running
        self._paper = 255.0  # how white the top card is
        self._empty: Image = np.zeros(0)  # the zone's detail at rest, before the first card

    def hidden_before(self, at: float) -> float:
        """`hidden`, as it was at a moment in the last two seconds or so."""
        return max(
            0, self.hidden - sum(lasted for when, lasted in self._latest_hidden if when > at)
        )

    def restart_timers(self, now: float) -> None:
        self._shown_at = self.unchanged_at = now

    def note_reported(self, sighting: Sighting, now: float) -> None:
        self.hidden, self.is_cleared = 0.0, isinstance(sighting, Cleared)
        self._latest_hidden.clear()
        self.restart_timers(now)

    def see(
        self, pile: Pile, finder: LandmarkFinder, picture: Image, elapsed: float, has_pending: bool
    ) -> Sighting | None:
        """Updates `pile` to match what it returns. `has_pending` means a new index is legible."""
        top, detail, now = pile.layers[-1], finder.detail, finder.now
        is_new_picture = top.detail is not detail
        if not has_pending and top.keep_if_clearer(detail, finder.still_for) and is_new_picture:
            self._paper = float(np.percentile(_whiteness(top, picture), 80))
        is_unchanged = top.detail is detail or top.correlation(detail, top.detail) > 0.8
        if is_unchanged:
            self.unchanged_at = now
        if is_unchanged or top.showing(detail):
            return self._on_visible(top, now, has_pending)
        self.hidden += elapsed
        self._latest_hidden.append((now, elapsed))
        seemed_gone, self._seemed_gone = self._seemed_gone, pile.top_has_gone(detail)
        if seemed_gone and self._seemed_gone:
            pile.lift()
            return Lifted(self._shown_at, no_move=no_move.PILE_AS_IT_WAS_BEFORE)
        if self.is_cleared or has_pending:
            return None
        if finder.still_for > UNREAD_RESTS and self._is_under_paper(top, picture):
            at = max(self.unchanged_at, finder.still_since - 0.5)
            pile.lay(PileCard(None, [], top.centre, top.span, detail))
            return Landed(at, ({},), top.card, no_move=no_move.UNREAD_CARD)
        if now - self._shown_at > CLEARED_AFTER and not pile.shows_in(detail):
            return Cleared(self._shown_at, no_move=no_move.CERTAIN)
        return None

    def see_empty_zone(self, finder: LandmarkFinder, has_pending: bool) -> Sighting | None:
        """Notices unread print before the first card: if it is the flip, the next is a play."""
        if finder.still_for < 0.5 or has_pending:
            return None
        before, self._empty = self._empty, finder.detail
        if before.shape != self._empty.shape or new_ink(self._empty, before) < 0.05:
            return None
        return Hovered(finder.now, no_move=no_move.UNREAD_IN_AN_EMPTY_ZONE)

    def _on_visible(self, top: PileCard, now: float, has_pending: bool) -> Sighting | None:
        hidden_at, self._shown_at, self._seemed_gone = self._shown_at, now, False
        if self.is_cleared:
            return Rearranged(now, top.card, no_move=no_move.CERTAIN)
        if now - hidden_at > LONG_HIDDEN and not has_pending:
            return Hovered(hidden_at, no_move=no_move.HIDDEN_AND_UNCHANGED)
        return None

    def _is_under_paper(self, top: PileCard, picture: Image) -> bool:
        """Whether what covers the top card is white enough to be another card."""
        return bool(np.median(_whiteness(top, picture)) > 0.75 * self._paper)


def _whiteness(card: PileCard, picture: Image) -> Image:
    """How white each pixel of the card's middle is. The card may lie across the picture's edge."""
    height, width = picture.shape[:2]
    x, y = np.clip((card.centre.real, card.centre.imag), 0, (width - 1, height - 1))
    return darkest_plane(picture[square_at(complex(x, y), 0.3 * card.span)])
