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
    Sighting,
    ViewChanged,
)
from referee.storage.table_profile import TableProfile, Zones
from referee.vision.camera_shift import CameraShiftDetector
from referee.vision.comparison import sampled, shrink
from referee.vision.frame_history import FrameHistory
from referee.vision.geometry import Box
from referee.vision.locator import PileLocator
from referee.vision.pace import Pace
from referee.vision.paths import arm, arrival, departure, seat_bearing
from referee.vision.reader import CardReader
from referee.vision.search import PILE_RADIUS
from referee.vision.stock import StockWatcher
from referee.vision.tracker import PileReport, PileTracker

LONGEST_WAIT = 3.5  # seconds for which a hidden pile may hold the game's time back
DARKEST, WHITE = 42, 220  # of 255, for the brightest spot in the picture
ZONE_WIDTH = 2.7  # card widths across the pile's zone, until a card has been measured
CLOSE_UP = 1.2  # card widths from the top card's centre


class Watcher:
    def __init__(self, profile: TableProfile, reader: CardReader) -> None:
        self.reported_to = 0.0  # nothing earlier than this will be reported
        self._locator = PileLocator(profile, reader)
        self._history, self._shifts = FrameHistory(), CameraShiftDetector()
        stock = profile.zones.stock
        self._stock = StockWatcher(Box(*stock) if stock else None, self._history)
        self._shape: tuple[int, ...] = ()
        self._pace = Pace()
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
        return self._stock.zone is None or self._stock.is_doubtful

    def around_the_top_card(self, frame: Image) -> Box | None:
        """The pile and little else, however wide its zone was drawn."""
        if not (self.tracker and self.tracker.top and self.tracker.card_width):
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

    def finish(self) -> list[Observation]:
        """At the end of the video, reports a card that was still waiting to be confirmed."""
        reports = self.tracker.finish() if self.tracker else []
        return self._not_too_early([self._with_bearing(report) for report in reports])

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
        self._white = (self._white or brightest) * 0.98 + brightest * 0.02
        gain = min(3, WHITE / self._white)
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
            stock = self._stock.zone if change.why == "mirrored" else None
            self._stock = StockWatcher(stock, self._history)
        return [*seen, *map(self._with_bearing, reports), *self._watch_the_stock(at)]

    def _reset_history(self, stock: Box | None) -> None:
        self._history = FrameHistory()
        self._stock = StockWatcher(stock, self._history)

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
        if not (tracker := self.tracker):
            return []
        stock, width = self._stock, self._card_width(tracker)
        pile = tracker.zone.centre(self._history.latest)
        was_expected = stock.zone is not None and not stock.has_been_checked
        top = self._in_small(tracker.in_frame(tracker.top.centre)) if tracker.top else None
        seen: list[Observation] = [
            Reached(
                draw.at,
                bearing=seat_bearing(draw.path, draw.start, pile, width),
                no_move=round(1 - draw.probability, 3),
                hidden=round(tracker.hidden, 2),
            )
            for draw in stock.see(at, top, width)
        ]
        if top and was_expected and not stock.zone:
            # The stock is not where the profile has it, so the pile's zone may be wrong too.
            tracker.move(Box.around(top, PILE_RADIUS * width, self._history.latest))
            seen.append(ViewChanged(at, "moved"))
        return seen

    def _in_small(self, place: complex) -> complex:
        return complex(place * self._history.latest.shape[1] / self._shape[1])

    def _with_bearing(self, report: PileReport) -> Sighting:
        sighting, tracker, small = report.sighting, self.tracker, self._history.latest
        if not (tracker and report.place and isinstance(sighting, Landed | Lifted)):
            return sighting
        place, width = self._in_small(report.place), self._card_width(tracker)
        follow = arrival if isinstance(sighting, Landed) else departure
        for trace in (follow, arm):
            path = trace(self._history, place, sighting.at, width)
            bearing = seat_bearing(path, place, tracker.zone.centre(small), width)
            if bearing is not None:
                return replace(sighting, bearing=bearing)
        return sighting

    def _card_width(self, tracker: PileTracker) -> float:
        """A card's width in the small picture."""
        measured = tracker.card_width and tracker.card_width / self._shape[1]
        return float((measured or tracker.zone.width / ZONE_WIDTH) * self._history.latest.shape[1])
