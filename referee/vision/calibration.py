"""Learns a table before play, step by step: the pile and the stock, then each player's seat."""

import math
from collections.abc import Callable, Sequence

import cv2

from referee.domain.captures import Image
from referee.storage.table_profile import TableProfile, Zones
from referee.vision import picture_check, stock
from referee.vision.comparison import shrink
from referee.vision.frame_history import FrameHistory
from referee.vision.geometry import Box, apart, bearing
from referee.vision.reader import CardReader
from referee.vision.search import FoundPile, PileSearch

REPEAT_AFTER = 8.0  # seconds before a step is explained again
SETTLES_IN = 0.8  # seconds from finding the card, for the hand that laid it to leave
CLOSEST_SEATS = 15  # degrees: twice the scatter of one arm
TOUCH_TAKES = 0.25  # seconds for which fingers stay on the card, which a passing hand does not
ON_THE_CARD = 0.8  # card widths from its middle
PLAINLY_A_HAND = 0.4  # the strength of its peak. A king's picture has shown as one of 0.2

LAY_OUT = (
    "Lay a king face up where the pile will be, and the stock beside it. Then take your hands away."
)
NO_CARD = "I see no card yet. It should be whole, in focus, and a fifteenth of the picture wide."
HANDS_AWAY = "Something seems to be on the king. Take your hands away, or try another card."
NO_STOCK = "I cannot make out the stock. I will find it at the first draw."


class Calibration:
    """Show it frames until `profile` is set. It asks for each step through `say`."""

    def __init__(
        self, players: Sequence[str], reader: CardReader, say: Callable[[str], None]
    ) -> None:
        self.profile: TableProfile | None = None
        self.complaints: list[str] = []
        self.asked = LAY_OUT
        self._players, self._reader, self._say = players, reader, say
        self._search, self._history = PileSearch(reader), FrameHistory()
        self._pile: FoundPile | None = None
        self._card_width = 0.0  # in the small picture, once the layout has been checked
        self._touch: list[float] = []  # the bearings of the hand on it, frame by frame
        self._touch_lasted = self._touched_at = self._seen_at = 0.0
        self._answered: float | None = None  # the bearing of a hand that has yet to leave
        self._lingered_at = 0.0
        self._stock: Box | None = None
        self._seats: dict[str, float] = {}
        self._asked_at = self._found_at = -math.inf
        say(LAY_OUT)

    def see(self, frame: Image, at: float) -> None:
        if self.profile:
            return
        self._asked_at = at if self._asked_at < 0 else self._asked_at
        frame = cv2.flip(frame, 1) if self._pile and self._pile.mirrored else frame
        small = shrink(frame)
        if not self._pile:
            self._look_for_the_card(frame, small, at)
            return
        self._history.add(small, at)
        if self._card_width:
            self._watch_for_a_touch(self._pile, at)
        elif at - self._found_at > SETTLES_IN:
            self._check_the_layout(self._pile, frame, small, at)
        self._seen_at = at

    def _look_for_the_card(self, frame: Image, small: Image, at: float) -> None:
        self._pile, self._found_at = next(iter(self._search.see(frame, small, at)), None), at
        if not self._pile and at - self._asked_at > REPEAT_AFTER:
            self._ask([*picture_check.complaints_about(frame, None), NO_CARD][0], at)

    def _check_the_layout(self, pile: FoundPile, frame: Image, small: Image, at: float) -> None:
        """Once the hands have gone: checks the card and the picture, and finds the stock."""
        around = frame[pile.zone.slices(frame)]
        if not (found := picture_check.find_card(self._reader, around)) or found.mirrored:
            self._pile, self._search = None, PileSearch(self._reader)
            return
        self.complaints = picture_check.complaints_about(around, found)
        middle = pile.zone.centre(small)
        card_width = found.card_width * small.shape[1] / frame.shape[1]
        if self._arms_on_the_card(pile, card_width):
            if at - max(self._asked_at, self._found_at) > REPEAT_AFTER:
                self._ask(HANDS_AWAY, at)
            return
        backs = stock.stacks_beside(self._history.latest_view(card_width), middle)
        if backs:
            self._stock = Box.around(backs[0].place, stock.RADIUS * card_width, small)
        mirror = ["The picture is mirrored. I will flip it back."] if pile.mirrored else []
        for remark in (*mirror, *self.complaints, *([] if backs else [NO_STOCK])):
            self._say(remark)
        self._card_width = card_width
        self._ask_the_next_player(pile, at)

    def _arms_on_the_card(self, pile: FoundPile, card_width: float) -> list[float]:
        """Their bearings."""
        view, card = self._history.latest_view(card_width), pile.zone.centre(self._history.latest)
        hands = (one for one in view.hands if one.strength > PLAINLY_A_HAND)
        on_it = (one for one in hands if abs(one.place - card) < ON_THE_CARD * view.card_width)
        return [bearing(card, view.arm_of(hand).seat) for hand in on_it]

    def _watch_for_a_touch(self, pile: FoundPile, at: float) -> None:
        bearings = self._without_the_answered(self._arms_on_the_card(pile, self._card_width), at)
        if bearings:
            self._touch.append(bearings[0])
            # It is timed from the frame before, since a slow picture may show it only once.
            self._touch_lasted, self._touched_at = self._touch_lasted + at - self._seen_at, at
        elif at - self._touched_at > TOUCH_TAKES:
            self._touch, self._touch_lasted = [], 0
        if self._touch_lasted >= TOUCH_TAKES:
            seat = round(self._touch[len(self._touch) // 2])
            self._touch, self._touch_lasted, self._answered, self._lingered_at = [], 0, seat, at
            self._seat_the_player(pile, seat, at)
        elif at - self._asked_at > 2 * REPEAT_AFTER:
            self._ask(self.asked, at)

    def _without_the_answered(self, bearings: list[float], at: float) -> list[float]:
        """People keep their fingers on the card until they are answered, and a while longer."""
        if self._answered is None:
            return bearings
        others = [one for one in bearings if apart(one, self._answered) > 2 * CLOSEST_SEATS]
        if others != bearings:
            self._lingered_at = at
        elif at - self._lingered_at > TOUCH_TAKES:
            self._answered = None
        return others

    def _seat_the_player(self, pile: FoundPile, seat: float, at: float) -> None:
        player = self._players[len(self._seats)]
        if close := [name for name, to in self._seats.items() if apart(seat, to) < CLOSEST_SEATS]:
            text = f"That came from where {close[0]} sits. {player}, move apart and try again."
            self._ask(text, at)
            return
        self._seats[player] = seat
        self._ask_the_next_player(pile, at)

    def _ask_the_next_player(self, pile: FoundPile, at: float) -> None:
        if len(self._seats) < len(self._players):
            self._ask(f"{self._players[len(self._seats)]}, touch the face-up card.", at)
            return
        stock_zone = self._stock.clipped() if self._stock else None
        zones = Zones(pile=pile.zone.clipped(), stock=stock_zone)
        self.profile = TableProfile(zones=zones, seats=self._seats, mirrored=pile.mirrored)

    def _ask(self, text: str, at: float) -> None:
        self.asked, self._asked_at = text, at
        self._say(text)
