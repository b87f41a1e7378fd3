"""Loads the card networks into `cv2.dnn`."""

from pathlib import Path

import cv2
import numpy as np

from referee.domain.captures import Image
from referee.errors import RefereeError
from referee.storage.weights import FOLDER


class Network:
    def __init__(self, name: str, folder: Path | None = None) -> None:
        folder = folder or FOLDER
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
