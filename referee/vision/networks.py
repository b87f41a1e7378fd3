"""Loads the card networks into `cv2.dnn`."""

from pathlib import Path

import cv2
import numpy as np

from referee.errors import RefereeError
from referee.vision.patches import Image

_IN_THE_WHEEL = Path(__file__).parent / "weights"
_IN_A_CHECKOUT = Path(__file__).parents[2] / "models"


class Network:
    def __init__(self, name: str, folder: Path | None = None) -> None:
        folder = folder or (_IN_THE_WHEEL if _IN_THE_WHEEL.is_dir() else _IN_A_CHECKOUT)
        file = folder / f"{name}.onnx"
        try:
            # From bytes, because OpenCV cannot open every path on Windows.
            self._net = cv2.dnn.readNetFromONNX(np.frombuffer(file.read_bytes(), np.uint8))
        except (OSError, cv2.error):
            raise RefereeError(
                f"The card model {file} is missing or damaged. Install referee again."
            ) from None

    def __call__(self, batch: Image) -> Image:
        self._net.setInput(batch)
        return np.array(self._net.forward())
