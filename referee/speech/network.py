"""Runs the phrase and thump networks. Each has one hidden layer, and outputs log odds."""

from functools import cache

import numpy as np
from numpy.typing import ArrayLike, NDArray

from referee.errors import RefereeError
from referee.storage.weights import FOLDER


def log_odds(name: str, inputs: ArrayLike) -> NDArray[np.float64]:
    """The named network's output for each row of inputs."""
    weights = _weights(name)
    hidden = np.maximum(0, np.asarray(inputs) @ weights["hidden"] + weights["hidden_bias"])
    return np.asarray(hidden @ weights["output"] + weights["output_bias"])


@cache
def _weights(name: str) -> dict[str, NDArray[np.float32]]:
    file = FOLDER / f"{name}.npz"
    if not file.is_file():
        raise RefereeError(f"The sound model {file} is missing. Install referee again.")
    with np.load(file) as stored:
        return dict(stored)
