"""Remembers how the pile has looked, and works out what one more look at it means."""

import math
from dataclasses import dataclass
from enum import Enum, auto

import cv2
import numpy as np

from referee.cards import Card
from referee.vision.foreground import differs, logs, solid
from referee.vision.indices import Index
from referee.vision.patches import Image
from referee.vision.reader import SURE, Face, View

REMEMBERED_LAYERS = 4
VERY_SURE = 0.985  # what a reading needs before anybody is penalised on it
NUDGE_TURN = 22  # degrees, and
NUDGE_SHIFT = 0.25  # spans, within which a card like the top one is the top one


class Change(Enum):
    NONE = auto()
    LAID = auto()
    LIFTED = auto()
    REARRANGED = auto()
    CLEARED = auto()


@dataclass(frozen=True)
class Look:
    picture: Image  # of the pile's zone
    view: View
    top: Face | None = None


@dataclass(frozen=True)
class Finding:
    change: Change
    top: Face | None = None
    under: tuple[Card, ...] = ()  # other cards that came with it
    sure: bool = False


class Pile:
    def __init__(self) -> None:
        self.layers: list[Look] = []

    @property
    def top(self) -> Face | None:
        return self.layers[-1].top if self.layers else None

    def looks_the_same(self, picture: Image) -> bool:
        """Far cheaper than reading it, for an arm that only passed over."""
        return bool(self.layers) and _changed_area(picture, self.layers[-1].picture) == 0

    def compare(self, picture: Image, view: View) -> Finding:
        if not self.layers:
            return _first_card(view)
        last = self.layers[-1]
        if not any(index.confidence > 0.6 for index in view.indices) and _is_bare(picture, last):
            return Finding(Change.CLEARED)
        fresh = [
            index
            for index in view.indices
            if not _among(index, last.view) and _ink_changed(index, picture, last)
        ]
        if len(self.layers) > 1 and _is_back_to(self.layers[-2], last, picture, view, fresh):
            return Finding(Change.LIFTED, self.layers[-2].top)
        new_faces = [
            face
            for face in view.faces
            if any(index is new for index in face.indices for new in fresh)
        ]
        top = _topmost(new_faces, fresh)
        if top and last.top and _lies_beside(top, last.top, view):
            return Finding(Change.NONE)
        if top:
            return self._with_new_top(top, new_faces, view)
        if (
            last.top
            and all(_among(index, view) for index in last.top.indices)
            and not _is_covered(last.top, view)
        ):
            return Finding(Change.NONE)
        # Nothing new could be read, though perhaps something the size of a card arrived.
        size = last.top.span**2 if last.top and last.top.whole else picture[..., 0].size / 4
        if _changed_area(picture, last.picture) < 0.12 * size:
            return Finding(Change.NONE)
        return Finding(Change.LAID if _stayed_put(last.view, view) else Change.REARRANGED)

    def record(self, finding: Finding, picture: Image, view: View) -> None:
        if finding.change is Change.LAID:
            self.layers = [*self.layers[1 - REMEMBERED_LAYERS :], Look(picture, view, finding.top)]
        elif finding.change is Change.LIFTED:
            self.layers[-2:] = [Look(picture, view, finding.top)]
        elif finding.change is Change.REARRANGED:
            self.layers = [Look(picture, view, finding.top)]
        elif finding.change is Change.CLEARED:
            self.layers = []

    def _with_new_top(self, top: Face, new_faces: list[Face], view: View) -> Finding:
        last = self.layers[-1]
        old = last.top
        same_card = old is not None and old.card == top.card
        if old and same_card and not any(_among(index, view) for index in old.indices):
            others_moved = any(
                face.card != top.card and face.confidence > SURE for face in new_faces
            )
            if others_moved or _is_nudge(old, top):
                return Finding(Change.REARRANGED, top)
            return Finding(Change.LAID, top, sure=False)
        if old and same_card and any(_among(index, last.view) for index in top.indices):
            return Finding(Change.REARRANGED, top)  # turned about one of its corners
        if top.confidence < SURE:
            return Finding(Change.LAID)
        others = [
            face
            for face in new_faces
            if face.card != top.card and face.confidence > SURE
            if _could_lie_under(face, top)
        ]
        known = {
            index.card
            for look in self.layers
            for index in look.view.indices
            if not _among(index, view)
        }
        under = tuple(dict.fromkeys(face.card for face in others if face.card not in known))
        shifted = any(face.card in known for face in others) and not _is_anchored(last.view, view)
        was_showing = top.card in known and not same_card
        if shifted and (was_showing or len(under) > 1):
            return Finding(Change.REARRANGED, top)
        plain = top.whole and top.confidence > VERY_SURE and top.covered < 0.8
        return Finding(Change.LAID, top, () if shifted else under, plain and not (shifted or under))


def _first_card(view: View) -> Finding:
    if top := view.top:
        return Finding(Change.LAID, top, sure=top.confidence > VERY_SURE)
    whole = [face for face in view.faces if face.whole and face.confidence > SURE]
    return (
        Finding(Change.LAID, whole[0] if len(whole) == 1 else None)
        if whole
        else Finding(Change.NONE)
    )


def _among(index: Index, view: View) -> bool:
    return any(index.is_same(other) for other in view.indices)


def _ink_changed(index: Index, picture: Image, last: Look) -> bool:
    """An index that the last look merely overlooked is not new."""
    now, then = (
        cv2.cvtColor(index.find.patch(p), cv2.COLOR_BGR2GRAY) for p in (picture, last.picture)
    )
    return float(cv2.matchTemplate(then, now[6:-6, 7:-7], cv2.TM_CCOEFF_NORMED).max()) < 0.88


def _topmost(new_faces: list[Face], fresh: list[Index]) -> Face | None:
    def wholly_new(face: Face) -> bool:
        return all(any(index is new for new in fresh) for index in face.indices)

    if whole := [face for face in new_faces if face.whole]:
        return min(whole, key=lambda face: face.covered - wholly_new(face) - face.confidence)
    sure = [face for face in new_faces if face.confidence > SURE]
    return sure[0] if len({face.card for face in sure}) == 1 else None


def _could_lie_under(face: Face, top: Face) -> bool:
    """Within the top card it is a misreading, and far from it a card in somebody's hand."""
    if not top.whole:
        return True
    return (
        not top.surrounds(face.centre, 1.1) and math.dist(face.centre, top.centre) < 0.95 * top.span
    )


def _lies_beside(new: Face, old: Face, view: View) -> bool:
    """The old top card is still bare, so the new one is probably in somebody's hand."""
    bare = (
        view.top is not None
        and view.top.card == old.card
        and all(_among(i, view) for i in old.indices)
    )
    return bare and old.whole and math.dist(new.centre, old.centre) > 0.75 * old.span


def _is_covered(face: Face, view: View) -> bool:
    return any(
        other.whole and other.card == face.card and other.covered > 0.9 > face.covered
        for other in view.faces
    )


def _is_back_to(earlier: Look, last: Look, picture: Image, view: View, fresh: list[Index]) -> bool:
    """The latest card has gone, and the one before shows again, even if it has shifted a little."""
    if last.top and any(_among(index, view) for index in last.top.indices):
        return False
    if (
        earlier.top
        and view.top
        and view.top.card == earlier.top.card
        and _is_nudge(earlier.top, view.top)
    ):
        return True
    if any(index.confidence > SURE and not _among(index, earlier.view) for index in fresh):
        return False
    return _changed_area(picture, earlier.picture) < 0.3 * _changed_area(picture, last.picture)


def _is_nudge(old: Face, new: Face) -> bool:
    if not (old.whole and new.whole):
        return True
    turn = abs(float(np.dot(old.indices[0].find.up, new.indices[0].find.up)))
    return (
        turn > math.cos(math.radians(NUDGE_TURN))
        and math.dist(old.centre, new.centre) < NUDGE_SHIFT * old.span
    )


def _is_anchored(before: View, after: View) -> bool:
    """Two of the pile's indices are just where they were, so it has not been moved as a whole."""
    return sum(_among(index, before) for index in after.indices if index.confidence > SURE) >= 2


def _stayed_put(before: View, after: View) -> bool:
    unmoved = all(_among(index, before) for index in after.indices if index.confidence > SURE)
    return unmoved or _is_anchored(before, after)


def _changed_area(picture: Image, before: Image) -> float:
    small = [
        cv2.resize(p, None, fx=0.25, fy=0.25, interpolation=cv2.INTER_AREA)
        for p in (picture, before)
    ]
    return 16.0 * cv2.countNonZero(solid(differs(logs(small[0]), logs(small[1]))))


def _is_bare(picture: Image, last: Look) -> bool:
    """Where the top card's indices were, there is no longer white paper."""
    spots = last.top.indices if last.top else last.view.indices
    ratios = [
        np.median(i.find.patch(picture).min(axis=2))
        / (np.median(i.find.patch(last.picture).min(axis=2)) + 1)
        for i in spots
    ]
    return not ratios or bool(np.median(ratios) < 0.8)
