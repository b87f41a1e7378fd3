"""Tells what has come into the picture from the table itself, its shadows and its lighting."""

from dataclasses import dataclass

import cv2
import numpy as np

from referee.vision.patches import Image

WIDTH = 240  # pixels: arms and motion need no more
TINT = 0.12  # a change of colour, as a log ratio between channels, that no shadow makes
EDGE = 0.11  # a change of brightness from one pixel to the next that no soft shadow makes
STIR = 14  # grey levels between frames that count as motion
RESTING = 1.5  # seconds after which a still hand is part of the table
FORGOTTEN = 30.0  # and after which the table beneath it is forgotten

_LOG = np.log(np.arange(256, dtype=np.float32) + 20).astype(np.float32)
_SMALL = np.ones((3, 3), np.uint8)
_BRIDGE = np.ones((11, 11), np.uint8)
_ROUND = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (7, 7))


@dataclass(frozen=True)
class Glance:
    picture: Image  # small
    changed: Image  # mask of what is not the table as it last lay
    moving: Image  # mask

    def arms(self) -> Image:
        """Gaps are bridged, since a cuff or a wrist may be the colour of the table."""
        if not self.changed.any():
            return self.changed
        return from_the_edge(cv2.morphologyEx(self.changed, cv2.MORPH_CLOSE, _BRIDGE))


def shrink(frame: Image) -> Image:
    height = round(WIDTH * frame.shape[0] / frame.shape[1])
    # Picking pixels and then averaging four costs a fraction of averaging them all.
    picked = cv2.resize(frame, (2 * WIDTH, 2 * height), interpolation=cv2.INTER_LINEAR)
    return cv2.resize(picked, (WIDTH, height), interpolation=cv2.INTER_AREA)


def logs(picture: Image) -> Image:
    return np.asarray(cv2.LUT(picture, _LOG))


def differs(now: Image, then: Image) -> Image:
    """Where two pictures (as logs) differ in a way that light alone does not explain."""
    ratio = cv2.subtract(now, then)
    blue, green, red = cv2.split(cv2.blur(ratio, (2, 2)))
    warm, violet = red - blue, green - (red + blue) / 2
    tint = np.maximum(
        np.abs(warm - np.median(warm[::6, ::6])), np.abs(violet - np.median(violet[::6, ::6])) * 1.5
    )
    edge = cv2.morphologyEx(green, cv2.MORPH_GRADIENT, _SMALL)
    return np.asarray(((tint > TINT) | (edge > 2 * EDGE)).astype(np.uint8))


class Foreground:
    """Keeps two memories of the table, so that a resting hand leaves no ghost when it goes."""

    def __init__(self, picture: Image, at: float) -> None:
        self._recent, self._bare = logs(picture), logs(picture)
        self._grey = cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)
        self._moved_at = np.full(picture.shape[:2], at, np.float32)
        self._last = Glance(picture, *[np.zeros(picture.shape[:2], np.uint8)] * 2)
        self._refreshed = at

    def glance(self, picture: Image, at: float) -> Glance:
        grey = cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)
        stirred = (cv2.absdiff(grey, self._grey) > STIR).astype(np.uint8)
        moving = cv2.morphologyEx(stirred, cv2.MORPH_OPEN, _SMALL[:2, :2])
        self._grey = grey
        anything_moves = bool(cv2.countNonZero(moving))
        if anything_moves:
            self._moved_at[cv2.dilate(moving, _ROUND, iterations=2) > 0] = at
        elif at - self._refreshed < 0.4 and not self._last.moving.any():
            self._last = Glance(picture, self._last.changed, moving)
            return self._last
        now = logs(picture)
        changed = differs(now, self._recent)
        if changed.any():
            changed &= cv2.dilate(differs(now, self._bare), _SMALL)
        changed = solid(changed)
        self._last, self._refreshed = Glance(picture, changed, moving), at
        self._remember(now, at)
        return self._last

    def accept(self, region: Image) -> None:
        """What shows in this mask is the table from now on."""
        now = logs(self._last.picture)
        cv2.copyTo(now, region, self._recent)
        cv2.copyTo(now, region, self._bare)
        self._last = Glance(
            self._last.picture, self._last.changed * (region == 0), self._last.moving
        )

    def _remember(self, now: Image, at: float) -> None:
        still_for = at - self._moved_at
        at_rest = (still_for > RESTING).astype(np.uint8)
        cv2.copyTo(now, at_rest, self._recent)
        if not self._last.moving.any():
            hands = cv2.dilate(from_the_edge(solid(differs(now, self._bare))), _ROUND)
            bare = ((still_for > RESTING) & (hands == 0)) | (still_for > FORGOTTEN)
            cv2.copyTo(now, bare.astype(np.uint8), self._bare)


def solid(mask: Image) -> Image:
    """Outlines joined up and filled, and specks removed."""
    if not mask.any():
        return mask
    joined = cv2.morphologyEx(mask, cv2.MORPH_CLOSE, _ROUND)
    outlines = cv2.findContours(joined, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
    filled = np.zeros_like(mask)
    cv2.drawContours(
        filled, [o for o in outlines if len(o) > 3 and cv2.arcLength(o, True) > 30], -1, (1,), -1
    )
    return filled


def from_the_edge(mask: Image) -> Image:
    """The parts of a mask that touch the edge of the picture, as arms do."""
    if not mask.any():
        return mask
    labels = cv2.connectedComponents(mask)[1]
    touching = np.unique(np.concatenate([labels[1], labels[-2], labels[:, 1], labels[:, -2]]))
    return np.asarray(np.isin(labels, touching[touching > 0]).astype(np.uint8))
