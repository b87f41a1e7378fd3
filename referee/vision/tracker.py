"""Follows the cards on the pile. A play is a new card at rest there, whatever else moves.

There is no model of arms or of the background. Each corner index that lies still is a landmark
(`landmarks.py`). One that the pile has not shown before is pending (`pending.py`), until its card
has rested for longer than a hand can hold it steady, or the next card covers it. `pile.py` then
says what a card in that place means: a play, a take-back or a tidied pile.

For example, Ann lays the 7H at 10.0 s and keeps a finger on one corner. The other index is read at
10.1 s and is pending. Her hand leaves at 10.5 s, the second index is read and pairs with the first,
and the card has now rested long enough. The landing is dated back to when it first showed.
"""

from dataclasses import dataclass, replace

import numpy as np

from referee.domain.captures import Image
from referee.domain.observations import (
    CardOdds,
    Cleared,
    Hovered,
    Landed,
    Lifted,
    Rearranged,
    Sighting,
)
from referee.vision import no_move
from referee.vision.comparison import darkest_plane, square_at
from referee.vision.geometry import Box
from referee.vision.indices import CARDS
from referee.vision.landmarks import LandmarkFinder, new_ink
from referee.vision.pending import LEGIBLE, PendingLandmarks
from referee.vision.pile import Pile, PileCard, PileChange
from referee.vision.reader import SPAN, CardReader, Face

MARGIN = 0.08  # of the zone, since cards land across its edge
SLIDES_FOR = 0.1  # seconds between touching the pile, which is heard, and lying still
TOGETHER = 0.2  # seconds within which cards were laid as one play
UNREAD_RESTS = 1.2  # seconds of stillness before a card is given up as unreadable
LONG_HIDDEN = 1.0  # seconds, enough for a move to have gone unseen
CLEARED_AFTER = 3.0  # seconds


@dataclass(frozen=True)
class PileReport:
    sighting: Sighting
    place: complex | None = None  # in the frame, of the card that came or went


class PileTracker:
    def __init__(self, zone: Box, reader: CardReader) -> None:
        self.zone = zone
        self.hidden = 0.0  # seconds since the last sighting in which the top card did not show
        self._reader = reader
        self._pile, self._pending = Pile(), PendingLandmarks()
        self._finder = LandmarkFinder(reader.index_reader)
        self._spans: list[float] = []
        self._picture: Image = np.zeros((0, 0, 3), np.uint8)
        self._empty: Image = np.zeros(0)  # the zone's detail at rest, before the first card
        self._origin = 0j  # of the picture, in the frame
        self._now = self._shown_at = self._unchanged_at = 0.0
        self._paper = 255.0  # how white the top card is
        self._is_cleared = self._seemed_gone = False

    @property
    def has_cards(self) -> bool:
        return self._pile.top is not None and not self._is_cleared

    @property
    def top(self) -> Face | None:
        """In the coordinates of the zone: see `in_frame`."""
        return self._pile.layers[-1].face if self.has_cards else None

    @property
    def lies_as_it_landed(self) -> bool:
        """The top card has not stirred since, as one in a hand would have."""
        return self.has_cards and self._pile.layers[-1].showing(self._finder.detail) > 0

    @property
    def card_width(self) -> float | None:
        """In the frame's pixels. A slant shortens most spans, so the longer ones count."""
        return sorted(self._spans)[len(self._spans) * 7 // 10] / SPAN if self._spans else None

    @property
    def unreported_since(self) -> float:
        """No sighting still to come will be earlier than this."""
        arrivals = [landmark.arrived for landmark in self._pending.legible]
        return min([self._unchanged_at if self.has_cards else self._now, *arrivals]) - SLIDES_FOR

    def in_frame(self, place: complex) -> complex:
        return place + self._origin

    def move(self, zone: Box) -> None:
        """The camera has moved. The top card will be found again, as a rearrangement."""
        self.zone, self._picture = zone, self._picture[:0]

    def see(self, frame: Image, at: float) -> list[PileReport]:
        rows, columns = self.zone.grown(MARGIN).slices(frame)
        picture, elapsed = frame[rows, columns], at - self._now
        if picture.shape != self._picture.shape:
            self._finder, self._pending = (
                LandmarkFinder(self._reader.index_reader),
                PendingLandmarks(),
            )
            self._pile.forget_places(picture.shape[:2])
            self._spans = []
            self._shown_at, self._unchanged_at, elapsed = at, at, 0
        self._picture, self._origin, self._now = picture, complex(columns.start, rows.start), at
        self._find_marks()
        return self._landings(patience=1) or self._watch_the_top(elapsed)

    def finish(self) -> list[PileReport]:
        """The film has ended, so a card that lies there now has been laid."""
        return self._landings(patience=0.3) if self._picture.size else []

    def _find_marks(self) -> None:
        pile, top = self._pile, self._pile.top
        known = [*pile.landmarks, *self._pending.landmarks]
        for landmark in self._finder.see(
            self._picture, self._now, known, top.detail if top else None
        ):
            if not pile.recognises(landmark):
                self._pending.add(landmark)
        detail = self._finder.detail
        is_as_before = top is not None and top.likeness(detail, top.detail) > 0.9
        for landmark in self._pending.review(detail, self._now, is_as_before):
            self._finder.look_again_at(landmark)

    def _landings(self, patience: float) -> list[PileReport]:
        pending, detail = self._pending, self._finder.detail
        if not pending.has_rested(patience):
            return []
        self._finder.read_again(self._picture, pending.showing)
        faces = [
            face
            for face in self._reader.faces(self._picture, pending.on_show)
            if face.confidence > (0.5 if face.whole else LEGIBLE)
        ]
        topmost = max(faces, key=self._pile.chance_on_top, default=None)
        if topmost and not pending.has_rested(patience, topmost):
            return []
        meaning = self._pile.meaning_of(topmost, detail) if topmost else None
        if not (topmost and meaning):
            self._pile.add_strays(pending.take_the_rested())
            return []
        reports = self._record(topmost, *meaning, faces)
        self._pile.add_strays(pending.showing)
        return self._closed(reports)

    def _record(
        self, face: Face, change: PileChange, doubt: float, faces: list[Face]
    ) -> list[PileReport]:
        layer, pile = self._layer(face), self._pile
        at = self._arrival(layer)
        if face.whole:
            self._spans = [*self._spans[-8:], face.span]
            self._finder.index_height = float(np.mean([i.find.height for i in face.indices]))
        if change is PileChange.LAID:
            return self._lay(layer, at, doubt, faces)
        old = pile.lift()
        if change is PileChange.LIFTED:
            pile.layers[-1] = layer
            return [
                PileReport(Lifted(self._unchanged_at, no_move=doubt), self.in_frame(old.centre))
            ]
        pile.lay(layer)
        return [PileReport(Rearranged(at, face.card, no_move=doubt), self.in_frame(face.centre))]

    def _lay(self, layer: PileCard, at: float, doubt: float, faces: list[Face]) -> list[PileReport]:
        """Reports the card, after any that came too soon before it to be confirmed alone."""
        if self._is_cleared and not self._pile.shows_in(layer.detail):
            self._pile = Pile()
        under = self._came_under(layer, faces)
        plays: list[list[PileCard]] = []
        for one in [*under, layer]:
            if plays and one.arrived - plays[-1][0].arrived < TOGETHER:
                plays[-1].append(one)
            else:
                plays.append([one])
        reports = []
        for play in plays:
            landed = Landed(
                max(0.0, (play[0].arrived if under else at) - SLIDES_FOR),
                tuple(_likeliest(one.face) for one in play if one.face),
                self._pile.top.card if self._pile.top else None,
                no_move=doubt if play == [layer] else max(doubt, no_move.WITH_OTHER_CARDS),
            )
            reports.append(PileReport(landed, self.in_frame(play[-1].centre)))
            for one in play:
                self._pile.lay(one)
        return reports

    def _came_under(self, top: PileCard, faces: list[Face]) -> list[PileCard]:
        """The lowest first."""
        pending = self._pending
        showing = [
            face
            for face in faces
            for landmark in pending.marks_of([face])[:1]
            if landmark.rested > TOGETHER
            if not any(landmark.partly_shows_in(layer.detail) for layer in self._pile.layers)
        ]
        covered = self._reader.faces(self._picture, pending.covered(top.arrived - TOGETHER))
        layers = [
            replace(self._layer(face), arrived=min(top.arrived, pending.first_arrival(face.card)))
            for face in self._pile.came_under(top, showing, covered)
        ]
        return sorted(layers, key=lambda layer: layer.arrived)

    def _layer(self, face: Face) -> PileCard:
        landmarks = self._pending.marks_of([face])
        latest = max(landmarks, key=lambda landmark: landmark.seen_at)
        detail = self._finder.detail if latest.seen_at == self._now else latest.detail
        return PileCard(
            face, landmarks, face.centre, face.span, detail, min(m.arrived for m in landmarks)
        )

    def _arrival(self, layer: PileCard) -> float:
        """Its middle may have shown between the fingers long before an index did."""
        history = self._finder.history
        before = self._pile.top.detail if self._pile.top else history[0][1]
        least = max(0.35, layer.likeness(layer.detail, before) + 0.25)
        times = [
            at
            for at, detail in history
            if at >= self._unchanged_at and layer.likeness(layer.detail, detail) > least
        ]
        return min([layer.arrived, *times])

    def _watch_the_top(self, elapsed: float) -> list[PileReport]:
        """While no new card is confirmed: whether the top card shows, is hidden or has gone."""
        detail, top = self._finder.detail, self._pile.top
        stillness = self._now - self._finder.still_since
        if top is None:
            return self._watch_the_empty_zone(stillness)
        is_new = top.detail is not detail
        if not self._pending.legible and top.keep_if_clearer(detail, stillness) and is_new:
            self._paper = float(np.percentile(self._whiteness(top), 80))
        is_unchanged = top.detail is detail or top.likeness(detail, top.detail) > 0.8
        if is_unchanged:
            self._unchanged_at = self._now
        if is_unchanged or top.showing(detail):
            return self._shows_again(top)
        self.hidden += elapsed
        seemed_gone, self._seemed_gone = self._seemed_gone, self._pile.top_has_gone(detail)
        if seemed_gone and self._seemed_gone:
            place = self.in_frame(self._pile.lift().centre)
            return self._closed(
                [PileReport(Lifted(self._shown_at, no_move=no_move.PILE_AS_IT_WAS_BEFORE), place)]
            )
        if self._is_cleared or self._pending.legible:
            return []
        if stillness > UNREAD_RESTS and np.median(self._whiteness(top)) > 0.75 * self._paper:
            at = max(self._unchanged_at, self._finder.still_since - 0.5)
            self._pile.lay(PileCard(None, [], top.centre, top.span, detail))
            unread = Landed(at, ({},), top.card, no_move=no_move.UNREAD_CARD)
            return self._closed([PileReport(unread, self.in_frame(top.centre))])
        if self._now - self._shown_at > CLEARED_AFTER and not self._pile.shows_in(detail):
            return self._closed([PileReport(Cleared(self._shown_at, no_move=no_move.CERTAIN))])
        return []

    def _watch_the_empty_zone(self, stillness: float) -> list[PileReport]:
        """Something that lies there unread may be the flip, and the first card read a play."""
        if stillness < 0.5 or self._pending.legible:
            return []
        empty, self._empty = self._empty, self._finder.detail
        if empty.shape != self._empty.shape or new_ink(self._empty, empty) < 0.05:
            return []
        return [PileReport(Hovered(self._now, no_move=no_move.UNREAD_IN_AN_EMPTY_ZONE))]

    def _shows_again(self, top: PileCard) -> list[PileReport]:
        hidden_at, self._shown_at, self._seemed_gone = self._shown_at, self._now, False
        if self._is_cleared:
            return self._closed(
                [PileReport(Rearranged(self._now, top.card, no_move=no_move.CERTAIN))]
            )
        if self._now - hidden_at > LONG_HIDDEN and not self._pending.legible:
            return self._closed(
                [PileReport(Hovered(hidden_at, no_move=no_move.HIDDEN_AND_UNCHANGED))]
            )
        return []

    def _whiteness(self, layer: PileCard) -> Image:
        """Of the part of it that is in the picture: a card may lie across the zone's edge."""
        height, width = self._picture.shape[:2]
        x, y = np.clip((layer.centre.real, layer.centre.imag), 0, (width - 1, height - 1))
        return darkest_plane(self._picture[square_at(complex(x, y), 0.3 * layer.span)])

    def _closed(self, reports: list[PileReport]) -> list[PileReport]:
        """Adds the time for which the pile was hidden, and starts afresh."""
        hidden, self.hidden, self._pending = round(self.hidden, 2), 0.0, PendingLandmarks()
        self._shown_at = self._unchanged_at = self._now
        self._is_cleared = isinstance(reports[-1].sighting, Cleared)
        self._finder.look_again()
        return [replace(one, sighting=replace(one.sighting, hidden=hidden)) for one in reports]


def _likeliest(face: Face) -> CardOdds:
    """Given that it is a card at all. One index is never trusted as far as two."""
    odds = face.odds / face.odds.sum() * (1 if face.whole else 0.98)
    return {CARDS[n]: round(float(odds[n]), 4) for n in np.argsort(-odds)[:3] if odds[n] > 0.001}
