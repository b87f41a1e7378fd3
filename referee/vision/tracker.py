"""Follows the cards on the pile. A play is a new card at rest there, whatever else moves.

There is no model of arms or of the background. Each frame is cropped to the pile's zone, and then:

1. Each corner index that lies still becomes a landmark (`landmarks.py`).
2. A landmark that the pile has not shown before is pending (`pending.py`) until its card has
   rested for longer than a hand can hold it steady: 0.2 to 0.4 s with both indices in view, and
   1.4 s with one. If the next card covers it sooner, it is reported along with that card.
3. The rested indices are paired into cards (`reader.py`), and `pile.py` says what the topmost one
   means: a play, a take-back or a tidied pile. A play is dated back to when the card first showed.
4. If no card was confirmed, `top_monitor.py` checks whether the old top card shows, is hidden or
   has gone.

For example, Ann lays the 7H on the 5H, with a finger on one corner:

    10.1 s   One index of the 7H lies still and is read. It is pending.
    10.5 s   It has rested for 0.4 s, which is not enough for one index.
    10.8 s   Her hand leaves. The second index is read and pairs with the first, so 0.4 s is enough.
             The 7H is new to the pile, so the report is Landed(at=10.0, 7H, beneath=5H): 10.1 s,
             less the time that a card slides.

Had she only held the card over the pile, it would not have rested, and no play would be reported.
Who played it is not decided here: see `paths.py` and `seats.py`.
"""

from dataclasses import dataclass, replace

import numpy as np

from referee.domain.captures import Image
from referee.domain.observations import CardOdds, Landed, Lifted, Rearranged, Sighting
from referee.vision import no_move
from referee.vision.geometry import Box
from referee.vision.indices import CARDS
from referee.vision.landmarks import LandmarkFinder
from referee.vision.pending import LEGIBLE, STEADY_RESTS, WHOLE_RESTS, PendingLandmarks
from referee.vision.pile import Pile, PileCard, PileChange
from referee.vision.reader import SPAN, CardReader, Face
from referee.vision.top_monitor import TopCardMonitor

MARGIN = 0.08  # of the zone, since cards land across its edge
SLIDES_FOR = 0.1  # seconds between touching the pile, which is heard, and lying still
TOGETHER = 0.2  # seconds within which cards were laid as one play


@dataclass(frozen=True)
class PileReport:
    sighting: Sighting
    place: complex | None = None  # in the frame, of the card that came or went


class PileTracker:
    def __init__(self, zone: Box, reader: CardReader) -> None:
        self.zone = zone
        self._reader = reader
        self._pile, self._pending = Pile(), PendingLandmarks()
        self._finder = LandmarkFinder(reader.index_reader)
        self._monitor = TopCardMonitor()
        self._spans: list[float] = []  # of the last few whole cards
        self._picture: Image = np.zeros((0, 0, 3), np.uint8)  # the latest frame, cropped
        self._origin = 0j  # of the picture, in the frame
        self._now = 0.0

    @property
    def hidden(self) -> float:
        """Seconds since the last sighting in which the top card did not show."""
        return self._monitor.hidden

    @property
    def has_cards(self) -> bool:
        return self._pile.top is not None and not self._monitor.is_cleared

    @property
    def top(self) -> Face | None:
        """The top card, in the coordinates of the cropped picture: see `in_frame`."""
        return self._pile.layers[-1].face if self.has_cards else None

    @property
    def lies_as_it_landed(self) -> bool:
        """Whether the top card is exactly where it landed. One in a hand would have swayed."""
        return self.has_cards and self._pile.layers[-1].showing(self._finder.detail) > 0

    @property
    def card_width(self) -> float | None:
        """In the frame's pixels. A slant shortens most spans, so it uses the 70th percentile."""
        return sorted(self._spans)[len(self._spans) * 7 // 10] / SPAN if self._spans else None

    @property
    def unreported_since(self) -> float:
        """No sighting still to come will be earlier than this."""
        arrivals = [landmark.arrived for landmark in self._pending.legible]
        unchanged_at = self._monitor.unchanged_at if self.has_cards else self._now
        return min([unchanged_at, *arrivals]) - SLIDES_FOR

    def in_frame(self, place: complex) -> complex:
        return place + self._origin

    def move(self, zone: Box) -> None:
        """Follows a camera shift. The top card will be found again, as a rearrangement."""
        self.zone, self._picture = zone, self._picture[:0]

    def see(self, frame: Image, at: float) -> list[PileReport]:
        rows, columns = self.zone.grown(MARGIN).slices(frame)
        picture, elapsed = frame[rows, columns], at - self._now
        if picture.shape != self._picture.shape:  # the first frame, or the zone has moved
            self._finder = LandmarkFinder(self._reader.index_reader)
            self._pending = PendingLandmarks()
            self._pile.forget_places(picture.shape[:2])
            self._monitor.restart_timers(at)
            self._spans, elapsed = [], 0
        self._picture, self._origin, self._now = picture, complex(columns.start, rows.start), at
        self._update_pending()
        return self._confirm_cards(rest_factor=1) or self._check_the_top(elapsed)

    def finish(self) -> list[PileReport]:
        """At the end of the video, confirms a card that has had only a short time to rest."""
        return self._confirm_cards(rest_factor=0.3) if self._picture.size else []

    def _update_pending(self) -> None:
        pile, top = self._pile, self._pile.top
        known = [*pile.landmarks, *self._pending.landmarks]
        familiar = top.detail if top else None
        for landmark in self._finder.see(self._picture, self._now, known, familiar):
            if not pile.recognises(landmark):
                self._pending.add(landmark)
        if not self._pending.landmarks:
            return
        detail = self._finder.detail
        is_as_before = top is not None and top.correlation(detail, top.detail) > 0.9
        for vanished in self._pending.review(detail, self._now, is_as_before):
            self._finder.request_reread_at(vanished)

    def _confirm_cards(self, rest_factor: float) -> list[PileReport]:
        """Once a pending card has rested, reports what it means for the pile."""
        pending, detail = self._pending, self._finder.detail
        if not pending.has_rested(rest_factor, self._pile.cards):
            return []
        self._finder.read_again(self._picture, pending.showing)
        faces = [
            face
            for face in self._reader.faces(self._picture, pending.visible_indices)
            if face.confidence > (0.5 if face.whole else LEGIBLE)
        ]
        topmost = max(faces, key=self._pile.chance_on_top, default=None)
        if topmost and not pending.has_rested(rest_factor, self._pile.cards, topmost):
            return []
        meaning = self._pile.meaning_of(topmost, detail) if topmost else None
        if not (topmost and meaning):
            self._pile.add_strays(pending.pop_rested())
            return []
        reports = self._apply_change(topmost, *meaning, faces)
        self._pile.add_strays(pending.showing)
        # However long this card has then lain in view, no other can have come unseen meanwhile.
        rested_since = min(landmark.since for landmark in self._pile.layers[-1].landmarks)
        return self._report_and_reset(reports, hidden_until=rested_since + WHOLE_RESTS)

    def _apply_change(
        self, face: Face, change: PileChange, p_no_move: float, faces: list[Face]
    ) -> list[PileReport]:
        layer, pile = self._as_pile_card(face), self._pile
        at = self._arrival_time(layer)
        if face.whole:
            self._spans = [*self._spans[-8:], face.span]
            heights = [index.detection.height for index in face.indices]
            self._finder.index_height = float(np.mean(heights))
        if change is PileChange.LAID:
            return self._lay(layer, at, p_no_move, faces)
        old = pile.lift()
        if change is PileChange.LIFTED:
            pile.layers[-1] = layer
            lifted = Lifted(self._monitor.unchanged_at, no_move=p_no_move)
            return [PileReport(lifted, self.in_frame(old.centre))]
        pile.lay(layer)
        rearranged = Rearranged(at, face.card, no_move=p_no_move)
        return [PileReport(rearranged, self.in_frame(face.centre))]

    def _lay(
        self, layer: PileCard, at: float, p_no_move: float, faces: list[Face]
    ) -> list[PileReport]:
        """Reports the card, after any that came too soon before it to be confirmed alone."""
        if self._monitor.is_cleared and not self._pile.shows_in(layer.detail):
            self._pile = Pile()
        under = self._laid_under(layer, faces)
        reports = []
        for play in _group_into_plays([*under, layer]):
            landed = Landed(
                max(0.0, (play[0].arrived if under else at) - SLIDES_FOR),
                tuple(_card_odds(one.face) for one in play if one.face),
                self._pile.top.card if self._pile.top else None,
                no_move=p_no_move if play == [layer] else max(p_no_move, no_move.WITH_OTHER_CARDS),
            )
            reports.append(PileReport(landed, self.in_frame(play[-1].centre)))
            for one in play:
                self._pile.lay(one)
        return reports

    def _laid_under(self, top: PileCard, faces: list[Face]) -> list[PileCard]:
        """The unreported cards that were laid with `top` or just before it, the lowest first."""
        pending = self._pending
        showing = [face for face in faces if self._is_new_and_at_rest(face)]
        covered = self._reader.faces(self._picture, pending.covered(top.arrived - TOGETHER))
        layers = []
        for face in self._pile.laid_under(top, showing, covered):
            arrived = min(top.arrived, pending.first_arrival(face.card))
            layers.append(replace(self._as_pile_card(face), arrived=arrived))
        return sorted(layers, key=lambda layer: layer.arrived)

    def _is_new_and_at_rest(self, face: Face) -> bool:
        landmarks = self._pending.belonging_to([face])
        if not landmarks or landmarks[0].rested < STEADY_RESTS:
            return False
        return not any(landmarks[0].partly_shows_in(layer.detail) for layer in self._pile.layers)

    def _as_pile_card(self, face: Face) -> PileCard:
        landmarks = self._pending.belonging_to([face])
        latest = max(landmarks, key=lambda landmark: landmark.seen_at)
        detail = self._finder.detail if latest.seen_at == self._now else latest.detail
        arrived = min(landmark.arrived for landmark in landmarks)
        return PileCard(face, landmarks, face.centre, face.span, detail, arrived)

    def _arrival_time(self, layer: PileCard) -> float:
        """When the card first showed. Its middle may show between fingers before an index does."""
        history = self._finder.history
        before = self._pile.top.detail if self._pile.top else history[0][1]
        least = max(0.35, layer.correlation(layer.detail, before) + 0.25)
        times = [
            at
            for at, detail in history
            if at >= self._monitor.unchanged_at and layer.correlation(layer.detail, detail) > least
        ]
        return min([layer.arrived, *times])

    def _check_the_top(self, elapsed: float) -> list[PileReport]:
        top, has_pending = self._pile.top, bool(self._pending.legible)
        if top is None:
            sighting = self._monitor.see_empty_zone(self._finder, has_pending)
            return [PileReport(sighting)] if sighting else []
        sighting = self._monitor.see(self._pile, self._finder, self._picture, elapsed, has_pending)
        if not sighting:
            return []
        place = self.in_frame(top.centre) if isinstance(sighting, Landed | Lifted) else None
        return self._report_and_reset([PileReport(sighting, place)], hidden_until=self._now)

    def _report_and_reset(self, reports: list[PileReport], hidden_until: float) -> list[PileReport]:
        """Adds to each report the time for which the pile was hidden, and drops what is pending."""
        hidden = round(self._monitor.hidden_before(hidden_until), 2)
        self._monitor.note_reported(reports[-1].sighting, self._now)
        self._pending = PendingLandmarks()
        self._finder.request_reread()
        return [replace(one, sighting=replace(one.sighting, hidden=hidden)) for one in reports]


def _group_into_plays(layers: list[PileCard]) -> list[list[PileCard]]:
    plays: list[list[PileCard]] = []
    for layer in layers:
        if plays and layer.arrived - plays[-1][0].arrived < TOGETHER:
            plays[-1].append(layer)
        else:
            plays.append([layer])
    return plays


def _card_odds(face: Face) -> CardOdds:
    """The three likeliest cards, given that it is a card. One index is trusted less than two."""
    odds = face.odds / face.odds.sum() * (1 if face.whole else 0.98)
    return {CARDS[n]: round(float(odds[n]), 4) for n in np.argsort(-odds)[:3] if odds[n] > 0.001}
