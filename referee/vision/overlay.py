"""Draws what was read on a picture, and makes pictures small enough to keep."""

import cmath
import math
from collections.abc import Mapping, Sequence

import cv2
import numpy as np

from referee.domain.captures import Image
from referee.vision.geometry import Box
from referee.vision.reader import FrameReading
from referee.vision.watcher import Watcher

TOP, SURE, DOUBTFUL = (60, 200, 40), (230, 150, 30), (0, 160, 255)  # green, blue, orange


def draw_view(picture: Image, view: FrameReading) -> Image:
    drawn, unit = picture.copy(), max(picture.shape[:2]) / 900
    thickness = max(2, round(2 * unit))
    if view.top and view.top.whole:
        outline = view.top.outline(1.25).astype(np.int32)
        cv2.polylines(drawn, [outline], True, TOP, thickness, cv2.LINE_AA)
    for index in view.indices:
        on_top = view.top and view.top.owns(index)
        colour = TOP if on_top else SURE if index.confidence > 0.9 else DOUBTFUL
        x, y, radius = *map(round, index.detection.centre), round(0.7 * index.detection.height)
        cv2.circle(drawn, (x, y), radius, colour, thickness, cv2.LINE_AA)
        _label(drawn, f"{index.card} {index.confidence:.0%}", complex(x + radius + 4, y), colour)
    return drawn


def draw_table(
    frame: Image, watcher: Watcher, seats: Mapping[str, float], captions: Sequence[str]
) -> Image:
    """The zones, the top card and the seats as the watcher has them, and some lines of text."""
    drawn = cv2.flip(frame, 1) if watcher.mirrored else frame.copy()
    if tracker := watcher.tracker:
        for name, zone in (("pile", watcher.zones.pile), ("stock", watcher.zones.stock)):
            if zone:
                rows, columns = Box(*zone).slices(drawn)
                cv2.rectangle(drawn, (columns.start, rows.start), (columns.stop, rows.stop), SURE)
                _label(drawn, name, complex(columns.start, rows.start - 5), SURE)
        if top := tracker.top:
            origin = tracker.in_frame(0)
            outline = top.outline(1.25) + np.array([origin.real, origin.imag])
            cv2.polylines(drawn, [outline.astype(np.int32)], True, TOP, 2, cv2.LINE_AA)
            _label(drawn, str(top.card), complex(*outline.max(axis=0)), TOP)
        for name, bearing in seats.items():
            toward = cmath.rect(0.36 * min(drawn.shape[:2]), math.radians(bearing - 90))
            _label(drawn, name, tracker.zone.centre(drawn) + toward, DOUBTFUL)
    for number, caption in enumerate(captions, 1):
        _label(drawn, caption, complex(8, number * 36 * _text_size(drawn)), (255, 255, 255))
    return drawn


def _label(picture: Image, text: str, place: complex, colour: tuple[int, int, int]) -> None:
    x, y, size = round(place.real), round(place.imag), _text_size(picture)
    (width, height), below = cv2.getTextSize(text, cv2.FONT_HERSHEY_SIMPLEX, size, 1)
    cv2.rectangle(picture, (x, y - height - 2), (x + width, y + below), (0, 0, 0), -1)
    cv2.putText(picture, text, (x, y), cv2.FONT_HERSHEY_SIMPLEX, size, colour, 1, cv2.LINE_AA)


def _text_size(picture: Image) -> float:
    return max(0.4, float(max(picture.shape[:2])) / 1200)


def as_jpeg(picture: Image, width: int = 800) -> bytes:
    scale = min(1.0, width / picture.shape[1])
    small = cv2.resize(picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    return cv2.imencode(".jpg", small, [cv2.IMWRITE_JPEG_QUALITY, 80])[1].tobytes()
