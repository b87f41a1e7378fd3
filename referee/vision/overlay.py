"""Draws what was read on a picture, and makes pictures small enough to keep."""

import cv2
import numpy as np

from referee.vision.patches import Image
from referee.vision.reader import View

TOP, SURE, DOUBTFUL = (60, 200, 40), (230, 150, 30), (0, 160, 255)


def draw_view(picture: Image, view: View) -> Image:
    drawn, unit = picture.copy(), max(picture.shape[:2]) / 900
    thickness = max(2, round(2 * unit))
    if view.top and view.top.whole:
        cv2.polylines(
            drawn, [view.top.outline(1.25).astype(np.int32)], True, TOP, thickness, cv2.LINE_AA
        )
    for index in view.indices:
        on_top = view.top and any(index is own for own in view.top.indices)
        colour = TOP if on_top else SURE if index.confidence > 0.9 else DOUBTFUL
        x, y, radius = *map(round, index.find.centre), round(0.7 * index.find.height)
        cv2.circle(drawn, (x, y), radius, colour, thickness, cv2.LINE_AA)
        label, corner = f"{index.card} {index.confidence:.0%}", (x + radius + 4, y)
        (width, height), below = cv2.getTextSize(label, cv2.FONT_HERSHEY_SIMPLEX, 0.6 * unit, 1)
        cv2.rectangle(
            drawn, (corner[0], y - height - 2), (corner[0] + width, y + below), (0, 0, 0), -1
        )
        cv2.putText(
            drawn, label, corner, cv2.FONT_HERSHEY_SIMPLEX, 0.6 * unit, colour, 1, cv2.LINE_AA
        )
    return drawn


def as_jpeg(picture: Image, width: int = 800) -> bytes:
    scale = min(1.0, width / picture.shape[1])
    small = cv2.resize(picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    return cv2.imencode(".jpg", small, [cv2.IMWRITE_JPEG_QUALITY, 80])[1].tobytes()
