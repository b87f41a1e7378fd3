"""Turns frames into sightings: cards laid and lifted, draws, and where each came from."""

from dataclasses import replace

import cv2

from referee.domain.captures import Image
from referee.domain.observations import (
    Landed,
    Lifted,
    Lost,
    Observation,
    Reached,
    Regained,
    ViewChanged,
)
from referee.storage.table_profile import TableProfile, Zones
from referee.vision.camera_shift import CameraShiftDetector
from referee.vision.comparison import sampled, shrink
from referee.vision.draws import Draw
from referee.vision.frame_history import FrameHistory
from referee.vision.geometry import Box, apart
from referee.vision.locator import PileLocator
from referee.vision.odds import Odds, fitted
from referee.vision.pace import Pace
from referee.vision.paths import SAME_ARM
from referee.vision.reader import CardReader
from referee.vision.stock import StockWatcher
from referee.vision.tracker import PileTracker

LONGEST_WAIT = 4.5  # seconds for which a hand on the pile may hold the game's time back
DARKEST, WHITE = 42, 220  # of 255, for the brightest spot in the picture: unusable, and paper
MOST_GAIN, GAIN_MEMORY = 3, 0.98  # in a dim room, and what each frame keeps of the gain before
SLOWEST = 6.0  # frames a second, below which a drawn card may cross the picture between two
SAME_MOMENT = -0.4, 0.55  # seconds from a reach to a landing, too few for one hand to do both
DRAWS_ON_ITS_WAY = 0.02  # the odds that it did all the same. Judged
CLOSE_UP = 1.2  # card widths from the top card's centre


class Watcher:
    def __init__(self, profile: TableProfile, reader: CardReader, odds: Odds = fitted) -> None:
        self.reported_to = 0.0  # nothing earlier than this will be reported
        self._history, self._shifts, self._odds = FrameHistory(), CameraShiftDetector(), odds
        self.reader = reader.fork()
        self._locator = PileLocator(profile, self.reader, self._history, odds)
        self._look_for_the_stock(Box(*profile.zones.stock) if profile.zones.stock else None)
        self._shape: tuple[int, ...] = ()
        self._pace = Pace()
        self._landed: Landed | Lifted | None = None  # the latest
        self._dark, self._white = False, 0.0

    @property
    def tracker(self) -> PileTracker | None:
        """None until the pile has been found."""
        return self._locator.tracker

    @property
    def mirrored(self) -> bool:
        return self._locator.mirrored

    @property
    def zones(self) -> Zones:
        """The pile's and the stock's zones, as far as they are known."""
        stock = self._stock.zone.clipped() if self._stock.zone else None
        return Zones(pile=self.tracker.zone.clipped(), stock=stock) if self.tracker else Zones()

    @property
    def sees_draws(self) -> bool:
        """Whether it watches the stock, or at least the card backs that may be the stock."""
        return self._stock.is_watching

    @property
    def guesses_stock(self) -> bool:
        return not self._stock.is_sure

    @property
    def is_slow(self) -> bool:
        return self._history.rate < SLOWEST

    def around_the_top_card(self, frame: Image) -> Box | None:
        """The pile and little else, however wide its zone was drawn."""
        if not (self.tracker and self.tracker.top):
            return None
        centre = self.tracker.in_frame(self.tracker.top.centre)
        return Box.around(centre, CLOSE_UP * self.tracker.card_width, frame)

    def wants(self, at: float) -> bool:
        """Whether it would look at a frame from that time. Any other need not be converted."""
        return self._pace.wants(at)

    def see(self, frame: Image, at: float) -> list[Observation]:
        if not self.wants(at):
            return []
        frame = cv2.flip(frame, 1) if self.mirrored else frame
        small = shrink(frame)
        brightest = float(sampled(small, 4).max())
        seen = self._check_light(brightest < DARKEST, at)
        if not self._dark:
            seen += self._watch(frame, self._brightened(small, brightest), at)
        self._set_the_pace(at)
        seen = self._not_too_early(seen)
        coming = [at, self._locator.unreported_since, self._stock.unreported_since]
        self.reported_to = max(self.reported_to, at - LONGEST_WAIT, min(coming))
        return seen

    def _set_the_pace(self, at: float) -> None:
        """Frames are skipped only while it is known where a move would show."""
        tracker, stock = self.tracker, self._stock.zone
        if tracker and tracker.has_cards and stock and not self._dark:
            small = self._history.latest
            places = [tracker.zone.centre(small), stock.centre(small)]
            self._pace.see(small, at, places, self._card_width(tracker))
        else:
            self._pace.keep_up(at)

    def _not_too_early(self, seen: list[Observation]) -> list[Observation]:
        """Dates nothing before `reported_to`, which the caller has already acted on."""
        return [replace(one, at=round(max(one.at, self.reported_to), 3)) for one in seen]

    def _brightened(self, small: Image, brightest: float) -> Image:
        """Raises the gain in a dim room, so that thresholds in grey levels still hold."""
        self._white = brightest + GAIN_MEMORY * ((self._white or brightest) - brightest)
        gain = min(MOST_GAIN, WHITE / self._white)
        return cv2.convertScaleAbs(small, alpha=gain) if gain > 1 else small

    def _check_light(self, dark: bool, at: float) -> list[Observation]:
        if dark == self._dark:
            return []
        self._dark = dark
        return [Lost(at, "sight", "the picture is dark") if dark else Regained(at, "sight")]

    def _watch(self, frame: Image, small: Image, at: float) -> list[Observation]:
        if frame.shape != self._shape:
            self._shape = frame.shape
            self._reset_history(self._stock.zone)
        self._history.add(small, at)
        seen: list[Observation] = [*self._follow_a_camera_shift(frame, small, at)]
        reports, change = self._locator.see(frame, small, at)
        if change:
            seen.append(change)
            if change.why == "mirrored":
                self._history.flip()
            self._look_for_the_stock(self._stock.zone if change.why == "mirrored" else None)
        self._landed = next(
            (one for one in reports[::-1] if isinstance(one, Landed | Lifted)), self._landed
        )
        return [*seen, *reports, *self._watch_the_stock(at)]

    def _reset_history(self, stock: Box | None) -> None:
        self._history.forget()
        self._look_for_the_stock(stock)

    def _look_for_the_stock(self, expected: Box | None) -> None:
        self._stock = StockWatcher(expected, self._history, self._odds)

    def _follow_a_camera_shift(self, frame: Image, small: Image, at: float) -> list[ViewChanged]:
        if not (tracker := self.tracker):
            return []
        stock = self._stock.zone
        shift = self._shifts.see(frame, small, tracker.zone, stock, at, tracker.lies_as_it_landed)
        if not shift:
            return []
        tracker.move(shift.moved(tracker.zone, frame))
        self._reset_history(stock and shift.moved(stock, frame))
        self._history.add(small, at)
        return [ViewChanged(at, "knocked", round(shift.turn, 1))]

    def _watch_the_stock(self, at: float) -> list[Observation]:
        """With no card on the pile, as in the deal, the stock may be anywhere."""
        if not ((tracker := self.tracker) and tracker.has_cards):
            self._look_for_the_stock(self._stock.zone)
            return []
        pile = tracker.zone.centre(self._history.latest)
        return [
            Reached(
                draw.at,
                bearing=draw.mover.bearing,
                arm=draw.mover.arm,
                heading=draw.mover.heading,
                another_arm=draw.mover.another_arm,
                is_handed_over=draw.mover.is_handed_over,
                no_move=round(1 - self._less_if_on_its_way(draw), 3),
                hidden=tracker.hidden,
            )
            for draw in self._stock.see(at, pile, self._card_width(tracker))
        ]

    def _less_if_on_its_way(self, draw: Draw) -> float:
        """An arm that moved a card on the pile just then was only on its way past the stock."""
        landed, bearing = self._landed, draw.mover.bearing
        if not (landed and SAME_MOMENT[0] < landed.at - draw.at < SAME_MOMENT[1]):
            return draw.probability
        is_another = (
            None not in (bearing, landed.bearing)
            and apart(bearing or 0, landed.bearing or 0) > 2 * SAME_ARM
        )
        odds = (
            draw.probability
            / (1 - draw.probability + 1e-9)
            * (1 if is_another else DRAWS_ON_ITS_WAY)
        )
        return odds / (1 + odds)

    def _card_width(self, tracker: PileTracker) -> float:
        """A card's width in the small picture."""
        return float(tracker.card_width / self._shape[1] * self._history.latest.shape[1])
