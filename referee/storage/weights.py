"""Where the project's own trained networks are: inside the wheel, or in a checkout's models/."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike, NDArray

from referee.errors import RefereeError

_IN_THE_WHEEL = Path(__file__).parents[1] / "weights"
FOLDER = _IN_THE_WHEEL if _IN_THE_WHEEL.is_dir() else Path(__file__).parents[2] / "models"


def log_odds(name: str, inputs: ArrayLike) -> NDArray[np.float64]:
    """The named network's output for one row of inputs, or for each of several."""
    return run(stored(name), inputs)


def run(weights: Mapping[str, NDArray[np.float32]], inputs: ArrayLike) -> NDArray[np.float64]:
    """Runs a network with one hidden layer."""
    hidden = np.maximum(0, np.asarray(inputs) @ weights["hidden"] + weights["hidden_bias"])
    return np.asarray(hidden @ weights["output"] + weights["output_bias"])


@cache
def stored(name: str) -> dict[str, NDArray[np.float32]]:
    file = FOLDER / f"{name}.npz"
    if not file.is_file():
        raise RefereeError(f"The model {file} is missing. Install referee again.")
    with np.load(file) as arrays:
        return dict(arrays)
