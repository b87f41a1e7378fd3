"""Learns a table in three steps: the pile, the stock, and each player's seat."""

import math
from collections.abc import Callable, Sequence

import cv2

from referee.table import TableProfile, Zones
from referee.vision import survey
from referee.vision.arms import Touch
from referee.vision.foreground import WIDTH
from referee.vision.geometry import Box, apart, bearing
from referee.vision.patches import Image, Point
from referee.vision.reader import CardReader
from referee.vision.stills import Stills

MIDDLE = Box(0.3, 0.3, 0.4, 0.4)
LOOKS_EVERY = 1.5  # seconds, until a card is found
PATIENCE = 8.0  # seconds before a step is explained again
CLOSEST_SEATS = 22  # degrees
PILE_RADIUS, STOCK_RADIUS = 1.45, 0.85  # in card widths

LAY_OUT = (
    "Lay a king face up where the pile will be, and the stock beside it. Then take your hands away."
)
NO_CARD = "I see no card yet. It should be whole, in focus, and a tenth of the picture wide."
TOUCH_THE_STOCK = "Now touch the stock, and take your hand away."


class Calibration:
    """Show it frames until `profile` is set. It asks for each step through `say`."""

    def __init__(
        self, players: Sequence[str], reader: CardReader, say: Callable[[str], None]
    ) -> None:
        self.profile: TableProfile | None = None
        self.complaints: list[str] = []
        self.asked = LAY_OUT
        self._players, self._reader, self._say = players, reader, say
        self._stills = Stills(MIDDLE)
        self._card: survey.Sighted | None = None
        self._stock: Point | None = None
        self._seats: dict[str, float] = {}
        self._touch: Touch | None = None
        self._looked_at = self._asked_at = -math.inf
        say(LAY_OUT)

    def see(self, frame: Image, at: float) -> None:
        if self.profile:
            return
        self._asked_at = at if self._asked_at < 0 else self._asked_at
        frame = cv2.flip(frame, 1) if self._card and self._card.mirrored else frame
        settled = self._stills.has_settled(frame, at)
        if not self._card:
            if settled or (self._stills.is_still and at - self._looked_at > LOOKS_EVERY):
                self._look_for_the_card(frame, at)
            return
        scale = frame.shape[1] / WIDTH
        for touch in self._stills.touches:
            if self._is_where_asked((touch.tip[0] * scale, touch.tip[1] * scale)):
                self._touch = touch
        if self._touch and _has_left(self._touch):
            entry, tip = ((x * scale, y * scale) for x, y in (self._touch.entry, self._touch.tip))
            self._touch = None
            self._learn(entry, tip, frame, at)
        elif at - self._asked_at > 2 * PATIENCE:
            self._ask(self.asked, at)

    def _look_for_the_card(self, frame: Image, at: float) -> None:
        self._looked_at, self._card = at, survey.find_card(self._reader, frame)
        if self._card and self._card.mirrored:
            frame, self._stills = cv2.flip(frame, 1), Stills(MIDDLE)
            self._say("The picture is mirrored. I will flip it back.")
        complaints = survey.complaints_about(frame, self._card)
        if self._card:
            self.complaints = complaints
            for complaint in complaints:
                self._say(complaint)
            self._stock = survey.find_stock(frame, self._card)
            self._ask_for_the_next(frame, at)
        elif at - self._asked_at > PATIENCE:
            self._ask(complaints[0] if complaints else NO_CARD, at)

    def _is_where_asked(self, tip: Point) -> bool:
        assert self._card
        widths = math.dist(tip, self._card.face.centre) / self._card.card_width
        return widths < 1.1 if self._stock else 1.1 < widths < 3.5

    def _learn(self, entry: Point, tip: Point, frame: Image, at: float) -> None:
        assert self._card
        if self._stock is None:
            self._stock = tip
        else:
            player, seat = (
                self._players[len(self._seats)],
                round(bearing(self._card.face.centre, entry)),
            )
            if close := [
                name for name, other in self._seats.items() if apart(seat, other) < CLOSEST_SEATS
            ]:
                self._ask(
                    f"That came from where {close[0]} sits. {player}, move apart and try again.", at
                )
                return
            self._seats[player] = seat
        self._ask_for_the_next(frame, at)

    def _ask_for_the_next(self, frame: Image, at: float) -> None:
        if self._stock is None:
            self._ask(TOUCH_THE_STOCK, at)
        elif len(self._seats) < len(self._players):
            self._ask(f"{self._players[len(self._seats)]}, touch the face-up card.", at)
        else:
            self.profile = self._finished(frame)

    def _ask(self, text: str, at: float) -> None:
        self.asked, self._asked_at = text, at
        self._say(text)

    def _finished(self, frame: Image) -> TableProfile:
        assert self._card and self._stock

        def zone(centre: Point, radius: float) -> tuple[float, float, float, float]:
            box = Box.around(centre, radius, frame)
            left, top = max(0.0, box.x), max(0.0, box.y)
            right, bottom = min(1.0, box.x + box.width), min(1.0, box.y + box.height)
            return round(left, 3), round(top, 3), round(right - left, 3), round(bottom - top, 3)

        width, pile = self._card.card_width, self._card.face.centre
        gap = max(abs(pile[0] - self._stock[0]), abs(pile[1] - self._stock[1])) - 0.7 * width
        zones = Zones(
            pile=zone(pile, min(PILE_RADIUS * width, max(1.1 * width, gap))),
            stock=zone(self._stock, STOCK_RADIUS * width),
        )
        return TableProfile(zones=zones, seats=self._seats, mirrored=self._card.mirrored)


def _has_left(touch: Touch) -> bool:
    return touch.reach.gone or touch.reach.latest.length < math.dist(touch.entry, touch.tip) / 2
