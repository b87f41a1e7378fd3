"""Keeps the tracker on the pile: finds it at the flip, and again if the picture no longer fits.

Until the tracker is reading cards well, the whole picture is searched. A card found elsewhere gets
a candidate tracker, which takes over only if that card stays put and the usual place stays empty.
"""

import math
from dataclasses import dataclass, field
from functools import partial
from statistics import fmean

import cv2

from referee.domain.captures import Image
from referee.domain.observations import Cleared, Landed, Rearranged, Sighting, ViewChanged
from referee.storage.table_profile import TableProfile, Zones
from referee.vision.frame_history import FrameHistory
from referee.vision.geometry import Box
from referee.vision.odds import Odds
from referee.vision.reader import CardReader
from referee.vision.search import PILE_RADIUS, FoundPile, PileSearch
from referee.vision.stock import stacks_beside
from referee.vision.tracker import PileTracker

TRIAL_TAKES, LONGEST_TRIAL = 1.0, 3.0  # seconds before a candidate can pass, and is dropped
LEAST_FRAMES, LEAST_STEADY = 4, 0.7  # in a trial, and the share of them in which its card lay still
WELL_INSIDE = -0.2  # of a zone, by which it is shrunk to hold a card that it already follows
MOST_CANDIDATES = 3


@dataclass
class Candidate:
    """A place that may be the pile, with a tracker of its own whose reports are held back."""

    found: FoundPile
    tracker: PileTracker
    began: float
    reports: list[Sighting] = field(default_factory=list)
    steady: list[bool] = field(default_factory=list)  # for each frame since it read a card

    def see(self, frame: Image, at: float) -> None:
        self.reports += self.tracker.see(cv2.flip(frame, 1) if self.found.mirrored else frame, at)
        if self.tracker.top:
            self.steady.append(self.tracker.lies_as_it_landed)

    def has_passed(self, at: float) -> bool:
        """Whether its card was played on, or has lain still. A card in a hand sways."""
        has_shifted = any(isinstance(one, Rearranged) for one in self.reports)
        is_steady = len(self.steady) >= LEAST_FRAMES and fmean(self.steady) > LEAST_STEADY
        was_played_on = sum(isinstance(one, Landed) for one in self.reports) > 1
        return was_played_on or (at - self.began > TRIAL_TAKES and is_steady and not has_shifted)


class PileLocator:
    def __init__(
        self, profile: TableProfile, reader: CardReader, history: FrameHistory, odds: Odds
    ) -> None:
        self._new_tracker = partial(PileTracker, reader=reader, history=history, odds=odds)
        is_known = profile.zones.pile != Zones().pile
        self.tracker = self._new_tracker(Box(*profile.zones.pile)) if is_known else None
        self.mirrored = profile.mirrored
        self._history, self._search = history, PileSearch(reader)
        self._candidates: list[Candidate] = []
        self._reads_well = False  # a whole card was read, and no card has gone unread since
        self._is_a_guess = False  # one card was found there, and none has been played on it

    @property
    def unreported_since(self) -> float:
        times = [candidate.began for candidate in self._candidates]
        return min([*times, self.tracker.unreported_since if self.tracker else math.inf])

    def see(
        self, frame: Image, small: Image, at: float
    ) -> tuple[list[Sighting], ViewChanged | None]:
        reports = self.tracker.see(frame, at) if self.tracker else []
        if any(isinstance(one, Landed) and one.beneath for one in reports):
            self._is_a_guess = False
        elif any(isinstance(one, Landed) for one in reports) and self._centre_on_the_flip(frame):
            return reports, ViewChanged(at, "moved")
        top = self.tracker and self.tracker.top
        self._reads_well = bool(top and (top.whole or self._reads_well))
        if self._reads_well and not self._is_a_guess:
            self._candidates = []
            return reports, None
        for found in self._search.see(frame, small, at):
            if self._is_a_candidate(found, frame, small):
                tracker = self._new_tracker(found.zone)
                tracker.is_mirrored = found.mirrored
                self._candidates.append(Candidate(found, tracker, at))
        newest = self._candidates[-MOST_CANDIDATES:]
        self._candidates = [one for one in newest if at - one.began < LONGEST_TRIAL]
        for candidate in self._candidates:
            candidate.see(frame, at)
            top = candidate.tracker.top
            is_better = top and (
                not self.tracker or (top.whole and not self.tracker.waits_for_a_hand)
            )
            if candidate.has_passed(at) and is_better:
                return self._take_over(candidate, reports, frame)
        return reports, None

    def _centre_on_the_flip(self, frame: Image) -> bool:
        """Moves the zone if a round's first card lies at its edge, and says whether it did."""
        if not ((tracker := self.tracker) and tracker.top and tracker.top.whole):
            return False
        centre = tracker.in_frame(tracker.top.centre)
        if is_at_the_edge := not tracker.zone.grown(WELL_INSIDE).holds(centre, frame):
            tracker.move(Box.around(centre, PILE_RADIUS * tracker.card_width, frame))
        return is_at_the_edge

    def _is_a_candidate(self, found: FoundPile, frame: Image, small: Image) -> bool:
        """Whether this card may be the pile, in a place that no tracker covers yet."""
        trackers = [self.tracker] if self.tracker and not found.mirrored else []
        same_way_round = [one for one in self._candidates if one.found.mirrored == found.mirrored]
        trackers += [one.tracker for one in same_way_round]
        if any(
            one.zone.grown(WELL_INSIDE).holds(found.zone.centre(frame), frame) for one in trackers
        ):
            return False
        if not self.tracker or found.mirrored:
            return True
        # Players lay other cards face up too, but not beside the stock.
        card_width = found.card_width * small.shape[1] / frame.shape[1]
        return bool(stacks_beside(self._history.latest_view(card_width), found.zone.centre(small)))

    def _take_over(
        self, candidate: Candidate, reports: list[Sighting], frame: Image
    ) -> tuple[list[Sighting], ViewChanged | None]:
        old, self.tracker, self._candidates = self.tracker, candidate.tracker, []
        self.mirrored ^= candidate.found.mirrored
        self.tracker.is_mirrored = False
        is_near = old is not None and old.zone.holds(candidate.found.zone.centre(frame), frame)
        has_moved = old is not None and not (is_near or self._is_a_guess)
        self._is_a_guess = not is_near
        if old and old.top and candidate.tracker.top and old.top.card == candidate.tracker.top.card:
            candidate.reports.clear()
        elif old and old.has_cards:
            reports.append(Cleared(candidate.began, no_move=1))
        if candidate.found.mirrored:
            return [*reports, *candidate.reports], ViewChanged(candidate.began, "mirrored")
        change = ViewChanged(candidate.began, "moved") if has_moved else None
        return [*reports, *candidate.reports], change
