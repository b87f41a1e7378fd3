"""What a poor camera does to the picture."""

import math
from dataclasses import dataclass
from functools import cache

import cv2
import numpy as np

from referee.devices.recorder import FPS
from referee.domain.captures import Image


@dataclass(frozen=True)
class Lens:
    rate: float = FPS  # frames a second
    shutter: float = 0.0  # seconds for which it is open, which smears what moves
    bands: float = 0.0  # the depth of the stripes that mains lighting rolls down the picture
    hunting: float = 0.0  # pixels of blur, at the worst of a focus that hunts
    barrel: float = 0.0  # the share by which the corners are pulled in
    glare: float = 0.0  # how far a lamp's reflection washes out the middle
    shake: float = 0.0  # pixels by which a flimsy stand sways
    quality: int = 0  # of the JPEG that each frame goes through, which smears small print. 0: none

    def moments(self, at: float) -> list[float]:
        """The moments that are averaged into one frame."""
        count = 1 + min(2, math.ceil(self.shutter * 20))
        return [at - self.shutter * n / count for n in range(count)]

    def blur(self, at: float) -> float:
        return self.hunting * max(0, math.sin(at * 0.9)) ** 4

    def distort(self, picture: Image, at: float) -> Image:
        height, width = picture.shape[:2]
        if self.bands:
            light = 1 - self.bands * (1 + np.sin(np.arange(height) * 25 / height + 9 * at)) / 2
            column = cv2.merge([(255 * light[:, None]).astype(np.uint8)] * 3)
            stripes = cv2.resize(column, (width, height), interpolation=cv2.INTER_NEAREST)
            picture = cv2.multiply(picture, stripes, scale=1 / 255)
        if self.glare:
            picture = cv2.add(picture, _glare(width, height, self.glare))
        if self.barrel:
            picture = cv2.remap(picture, *_barrel(width, height, self.barrel), cv2.INTER_LINEAR)
        if self.shake:
            shift = self.shake * math.sin(2.1 * at), self.shake * math.sin(1.3 * at)
            matrix = np.column_stack([np.eye(2), shift])
            picture = cv2.warpAffine(picture, matrix, (width, height), None, 1, cv2.BORDER_REFLECT)
        if self.quality:
            coded = cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, self.quality])[1]
            picture = np.asarray(cv2.imdecode(coded, cv2.IMREAD_COLOR))
        return picture


def _from_the_middle(width: int, height: int) -> Image:
    """Each pixel's place, in half widths of the picture."""
    rows, columns = np.ogrid[:height, :width]
    return np.asarray((columns - width / 2 + 1j * (rows - height / 2)) / (width / 2))


@cache
def _glare(width: int, height: int, strength: float) -> Image:
    spot = np.exp(-((np.abs(_from_the_middle(width, height) - 0.15 + 0.1j) / 0.3) ** 2))
    return np.dstack([(255 * strength * spot).astype(np.uint8)] * 3)


@cache
def _barrel(width: int, height: int, share: float) -> tuple[Image, Image]:
    places = _from_the_middle(width, height)
    source = places * (1 + share * np.abs(places) ** 2) * width / 2 + complex(width, height) / 2
    across, down = source.real.astype(np.float32), source.imag.astype(np.float32)
    return cv2.convertMaps(across, down, cv2.CV_16SC2)
