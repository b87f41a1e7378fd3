"""Follows the cards on the pile. A play is a card that a hand has brought there and let go.

Each frame is cropped to the pile's zone, and then:

1. Each corner index that lies still becomes a landmark (`landmarks.py`).
2. A landmark that the pile has not shown before is pending (`pending.py`) for as long as a hand is
   on its card (`pile_hands.py`), however still that hand is. If the card leaves first, it was
   never played. If the next card comes first, it waits, and is weighed along with that card.
3. The card that was let go is read whole (`new_cards.py`) and compared with the pile (`pile.py`),
   and its way there is traced (`paths.py`). Fitted odds (`weighing.py`) say whether it was laid,
   uncovered or only moved.
4. If no card was let go, `top_monitor.py` checks whether the old top card shows or has gone.

For example, Ann holds the 7H over the 5H, thinks better of it, and then lays it:

    10.1 s   An index of the 7H lies still and is read. Her hand is on the card, so it is pending.
    11.0 s   The hand leaves with the card. The 5H shows as before, and the landmark is dropped.
    12.1 s   The 7H shows again under her hand.
    12.6 s   Her hand has gone and the card has not. The report is Landed(at=12.0, 7H,
             let_go=12.5), dated from when the card first showed, less the time that it slides.
"""

from dataclasses import replace
from typing import TypeVar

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
from referee.vision.arrival_times import ArrivalTimes
from referee.vision.card_odds import CARDS
from referee.vision.faces import LEGIBLE, SPAN, SURE, Face
from referee.vision.frame_history import FrameHistory
from referee.vision.geometry import Box
from referee.vision.landmarks import LandmarkFinder
from referee.vision.new_cards import NewCards
from referee.vision.odds import SUREST, Odds
from referee.vision.paths import CardPath
from referee.vision.pending import PendingLandmarks
from referee.vision.pile import ZONE, Pile, PileCard
from referee.vision.pile_hands import PileHands
from referee.vision.reader import CardReader
from referee.vision.top_monitor import TopCardMonitor, TopChange
from referee.vision.weighing import EVEN, MAYBE, TOGETHER, Arrival, Weighing

MARGIN = 0.08  # of the zone, since cards land across its edge
ZONE_WIDTH = 2.7  # card widths across a usual zone, until a card has been measured
SLIDES_FOR = 0.1  # seconds between touching the pile, which is heard, and lying still
AS_BEFORE = 0.9  # the correlation of a top card on which nothing lies
SPANS_KEPT, USUAL_SPAN = 9, 0.7  # cards, and the quantile of their spans, which a slant shortens
READINGS, LEAST_READING = 3, 0.001  # that are reported for a card, and the least probability of one
Seen = TypeVar("Seen", bound=Sighting)


class PileTracker:
    def __init__(self, zone: Box, reader: CardReader, history: FrameHistory, odds: Odds) -> None:
        self.zone = zone
        self.is_mirrored = False  # its frames are flipped, and those of `history` are not
        self._reader, self._history, self._odds = reader, history, odds
        self._pile, self._pending = Pile(), PendingLandmarks()
        self._finder, self._monitor = LandmarkFinder(reader.index_reader), TopCardMonitor()
        self._spans: list[float] = []  # of the last few whole cards
        self._picture: Image = np.zeros((0, 0, 3), np.uint8)  # the latest frame, cropped
        self._origin, self._frame_width = 0j, 1  # where the picture is in the frame, and its width
        self._has_moved = False  # the zone, since that frame
        self._now = 0.0
        self._dismissed = 0.0  # the likeliest card since the last landing that was not reported

    @property
    def hidden(self) -> float:
        """Seconds since the top card last showed whole."""
        return round(self._now - self._monitor.whole_at, 2) if self.has_cards else 0.0

    @property
    def has_cards(self) -> bool:
        return self._pile.top is not None and not self._monitor.is_cleared

    @property
    def waits_for_a_hand(self) -> bool:
        """Whether it has read a new card that has yet to be let go."""
        return bool(self._pending.legible)

    @property
    def top(self) -> Face | None:
        """The top card, in the coordinates of the cropped picture: see `in_frame`."""
        return self._pile.layers[-1].face if self.has_cards else None

    @property
    def lies_as_it_landed(self) -> bool:
        """Whether the top card is exactly where it landed."""
        return self.has_cards and self._pile.layers[-1].showing(self._finder.detail) > 0

    @property
    def card_width(self) -> float:
        """In the frame's pixels."""
        if not self._spans:
            return self.zone.width * self._frame_width / ZONE_WIDTH
        return sorted(self._spans)[int(len(self._spans) * USUAL_SPAN)] / SPAN

    @property
    def unreported_since(self) -> float:
        """No sighting still to come will be earlier than this."""
        arrivals = [landmark.arrived for landmark in self._pending.legible]
        unchanged_at = self._monitor.unchanged_at if self.has_cards else self._now
        return min([unchanged_at, *arrivals]) - SLIDES_FOR

    def top_patches(self) -> list[Image]:
        """The top card's indices, of those that show in the latest frame."""
        landmarks = self._pile.layers[-1].landmarks if self.has_cards else []
        showing = [one for one in landmarks if one.shows_in(self._finder.detail)]
        return [one.index.detection.patch(self._picture) for one in showing[:2]]

    def in_frame(self, place: complex) -> complex:
        return place + self._origin

    def move(self, zone: Box) -> None:
        """Follows a camera shift. The top card will be found again, as a rearrangement."""
        self.zone, self._has_moved = zone, True

    def see(self, frame: Image, at: float) -> list[Sighting]:
        rows, columns = self.zone.grown(MARGIN).slices(frame)
        picture = frame[rows, columns]
        if self._has_moved or picture.shape != self._picture.shape:
            self._has_moved = False
            self._finder = LandmarkFinder(self._reader.index_reader)
            self._pending, self._spans = PendingLandmarks(), []
            self._pile.forget_places(picture.shape[:2])
            self._monitor.restart(at, self._monitor.is_cleared)
        self._picture, self._now = picture, at
        self._origin, self._frame_width = complex(columns.start, rows.start), frame.shape[1]
        self._update_pending()
        seen = self._weigh_new_cards() or self._check_the_top()
        if seen:
            if isinstance(seen[-1], Hovered | Cleared):
                self._monitor.restart(at, is_cleared=isinstance(seen[-1], Cleared))
            else:
                self._monitor.restart_on_a_new_top(at)
            self._pending = PendingLandmarks()
            self._finder.request_reread()
        return seen

    @property
    def _hands(self) -> PileHands:
        scale = self._history.latest.shape[1] / self._frame_width
        return PileHands(self._history, self._origin, scale, self.card_width, self.is_mirrored)

    @property
    def _weighing(self) -> Weighing:
        return Weighing(self._pile, self._hands, self._finder.detail, self._odds, bool(self._spans))

    @property
    def _new_cards(self) -> NewCards:
        return NewCards(self._reader, self._pending, self._picture)

    @property
    def _arrival_times(self) -> ArrivalTimes:
        top, history = self._pile.top, self._finder.history
        before = top.detail if top else history[0][1]
        return ArrivalTimes(history, before, self._monitor.unchanged_at)

    def _update_pending(self) -> None:
        pile, top = self._pile, self._pile.top
        known = [*pile.landmarks, *self._pending.landmarks]
        for landmark in self._finder.see(
            self._picture, self._now, known, top.detail if top else None
        ):
            if not pile.recognises(landmark):
                self._pending.add(landmark)
        detail = self._finder.detail
        if not (self._pending.landmarks or self._finder.has_just_settled):
            return
        is_as_before = top is not None and top.correlation(detail, top.detail) > AS_BEFORE
        if self._finder.has_just_settled and not is_as_before:
            self._new_cards.look_for_one_squared_on(pile, self._finder)
        for vanished in self._pending.review(detail, self._now, is_as_before):
            self._finder.request_reread_at(vanished)
        if self._pending.showing:
            self._pending.note_hands(self._hands.is_touched, self._now)

    def _weigh_new_cards(self) -> list[Sighting]:
        """Once a pending card has been let go, reports what it means for the pile."""
        pending, pile = self._pending, self._pile
        if not pending.is_let_go():
            return []
        self._finder.read_again(self._picture, pending.showing)
        read = self._new_cards.showing()
        faces = [face for face in read if face.is_legible]
        topmost = self._new_cards.topmost(faces, pile, self._now)
        if faces and not (topmost and pending.is_let_go(topmost)):
            return []
        seen = (
            self._weigh(topmost, [face for face in read if face is not topmost]) if topmost else []
        )
        pile.add_strays(pending.showing if seen else pending.pop_free(topmost))
        return seen

    def _weigh(self, face: Face, others: list[Face]) -> list[Sighting]:
        pile, card = self._pile, self._as_pile_card(face)
        card.arrived, gone_at = self._arrival_times.first_showed(card), self._monitor.shown_at
        if not pile.top or (self._monitor.is_cleared and not pile.shows_in(card.detail)):
            return self._begin_the_pile(card, others)
        earlier = self._earlier_cards(card, others)
        self._arrival_times.correct(card, earlier)
        came = self._hands.arrival(card.centre, card.arrived)
        went = self._hands.departure(pile.top.centre, gone_at)
        signs = self._weighing.signs(card, came, went)
        is_found_again = signs.is_like_the_top and pile.layers[-1].is_unplaced
        laid = 0 if is_found_again else self._odds("laid", signs, card.arrived, face.card)
        if pile.beneath and face.card == pile.beneath.card:
            lifted = self._odds("lifted", signs, gone_at, None)
            if lifted > max(laid, MAYBE):
                pile.lift()
                pile.layers[-1] = card
                return [self._with_mover(Lifted(gone_at, no_move=round(1 - lifted, 3)), went)]
        if signs.is_like_the_top and laid < EVEN:
            pile.lift()
            pile.lay(card)
            moved = Rearranged(card.arrived, face.card, no_move=round(1 - laid, 3))
            return [self._with_mover(moved, came)]
        if laid < MAYBE:
            self._dismissed = max(self._dismissed, laid)
            return []
        beneath, dismissed = self._weighing.laid_under(card, earlier)
        self._dismissed = max(self._dismissed, dismissed)
        return [*self._lay([*beneath, Arrival(card, laid, came)])]

    def _begin_the_pile(self, card: PileCard, others: list[Face]) -> list[Sighting]:
        """Any card that lies there by itself will do. Whatever is under it came unseen."""
        face, hands = card.face, self._hands
        if not (face and face.held < EVEN and (face.whole or ZONE.holds(face.centre, card.detail))):
            return []
        is_late = any(
            one.card != face.card
            and one.confidence > SURE
            and abs(one.centre - face.centre) < face.span
            for one in others
        )
        if card.arrived == self._finder.history[0][0]:  # it was there before this tracker was
            card.arrived = hands.last_touched(card.centre, card.arrived)
            is_late |= hands.held_a_card(card.centre, card.arrived)
        self._pile = Pile()
        seen = self._lay([Arrival(card, SUREST, hands.arrival(card.centre, card.arrived))])
        return [replace(one, covers_unseen=float(is_late)) for one in seen]

    def _lay(self, cards: list[Arrival]) -> list[Landed]:
        """Puts the cards on the pile. Those that came together are one play."""
        seen, hidden_from = list[Landed](), self._monitor.whole_at
        while cards:
            first = cards[0].card.arrived
            play = [one for one in cards if one.card.arrived - first < TOGETHER]
            cards, last = cards[len(play) :], play[-1].card
            let_go = min(self._now, *(one.free_since for one in last.landmarks))
            landed = Landed(
                max(0.0, first - SLIDES_FOR),
                tuple(_card_odds(one.card.face) for one in play if one.card.face),
                self._pile.top.card if self._pile.top else None,
                let_go=round(cards[0].card.arrived if cards else let_go, 3),
                covers_unseen=round(self._dismissed, 4),
                no_move=round(1 - min(one.probability for one in play), 4),
                hidden=round(max(0, first - hidden_from), 2) if self._pile.top else 0,
            )
            seen.append(self._with_mover(landed, play[-1].came))
            for one in play:
                self._pile.lay(one.card)
            hidden_from, self._dismissed = first, 0.0
        if last.face and last.face.whole:
            self._spans = [*self._spans[1 - SPANS_KEPT :], last.span]
            heights = [index.detection.height for index in last.face.indices]
            self._finder.index_height = float(np.mean(heights))
            self._reader.index_reader.note_letter(last.face.sign)
        return seen

    def _with_mover(self, seen: Seen, path: CardPath) -> Seen:
        middle = complex(*self._picture.shape[1::-1]) / 2
        at = seen.at + SLIDES_FOR * isinstance(seen, Landed)
        mover = self._hands.mover(path, at, middle)
        bearing, heading = (
            way and (360 - way if self.is_mirrored else way)
            for way in (mover.bearing, mover.heading)
        )
        return replace(
            seen, bearing=bearing, arm=mover.arm, heading=heading, another_arm=mover.another_arm
        )

    def _as_pile_card(self, face: Face) -> PileCard:
        landmarks = self._pending.belonging_to([face])
        latest = max(landmarks, key=lambda landmark: landmark.seen_at)
        detail = self._finder.detail if latest.seen_at == self._now else latest.detail
        arrived = min(landmark.arrived for landmark in landmarks)
        return PileCard(face, landmarks, face.centre, face.span, detail, arrived)

    def _earlier_cards(self, card: PileCard, others: list[Face]) -> list[PileCard]:
        """The other new cards, but for those that had left before this one came."""
        faces, times = self._new_cards.beneath(card, others, self._pile), self._arrival_times
        cards = map(self._as_pile_card, faces)
        return [one for one in cards if not times.was_taken_away(one, until=card.arrived)]

    def _check_the_top(self) -> list[Sighting]:
        pile, monitor, has_pending = self._pile, self._monitor, bool(self._pending.legible)
        if not (top := pile.top):
            has_print = not has_pending and monitor.sees_new_print(self._finder)
            return [Hovered(self._now, no_move=EVEN)] if has_print else []
        change = monitor.see(pile, self._finder, self._picture, has_pending)
        since, hidden = monitor.hidden_from, round(self._now - monitor.hidden_from, 2)
        match change:
            case TopChange.GONE | TopChange.UNDER_PAPER if not (
                self._pending.showing or self._hands.is_over(top.centre)
            ):
                return self._weigh_an_unread_change(top, is_gone=change is TopChange.GONE)
            case TopChange.CLEARED if not self._hands.is_over(top.centre):
                kind = Hovered if self._reads_a_card() else Cleared
                return [kind(since, no_move=1, hidden=hidden)]
            case TopChange.BACK:
                return [Rearranged(self._now, top.card, no_move=1)]
            case TopChange.WAS_HIDDEN:
                return [Hovered(since, no_move=1, hidden=hidden)]
        return []

    def _reads_a_card(self) -> bool:
        """Looks afresh, since a camera that sways makes a pile unlike its remembered pictures."""
        faces = self._reader.read(self._picture, self._finder.index_height).faces
        lying = (face for face in faces if face.confidence > LEGIBLE and face.held < EVEN)
        return any(ZONE.holds(face.centre, self._picture) for face in lying)

    def _weigh_an_unread_change(self, top: PileCard, is_gone: bool) -> list[Sighting]:
        """The top card has gone or been covered, and no other was read in its place."""
        pile, detail, since = self._pile, self._finder.detail, self._monitor.shown_at
        if since == self._now:  # one of its indices shows still
            since = self._monitor.unchanged_at
        at = since if is_gone else max(self._monitor.unchanged_at, since - TOGETHER)
        came = self._hands.arrival(top.centre, at + TOGETHER)
        went = self._hands.departure(top.centre, since)
        signs = self._weighing.unread_signs(is_gone, came, went)
        no_move = round(1 - self._odds("lifted" if is_gone else "laid", signs, at, None), 3)
        if is_gone:
            pile.lift()
            return [self._with_mover(Lifted(at, no_move=no_move), went)]
        pile.lay(PileCard(None, [], top.centre, top.span, detail))
        self._dismissed = 0.0  # an unread card leaves no more to doubt
        return [self._with_mover(Landed(at, ({},), top.card, no_move=no_move), came)]


def _card_odds(face: Face) -> CardOdds:
    """The likeliest cards, given that it is a card."""
    odds = face.odds / face.odds.sum()
    return {
        CARDS[n]: round(float(odds[n]), 4)
        for n in np.argsort(-odds)[:READINGS]
        if odds[n] > LEAST_READING
    }
