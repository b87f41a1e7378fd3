"""Fits a network with one hidden layer, and stores it as `referee.storage.weights` reads it."""

import math
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from sklearn.neural_network import MLPClassifier

MEMBERS = 5  # fitted from different starts, and averaged into one wider network


def fit(
    inputs: NDArray[np.float64],
    labels: NDArray[np.bool_],
    width: int,
    penalty: float,
    file: Path,
    keeps_prior: bool = False,
) -> None:
    """Saves a network that outputs log odds. Without the labels' prior, a likelihood ratio."""
    mean, spread = inputs.mean(axis=0), np.maximum(inputs.std(axis=0), 1e-3)
    scaled = (inputs - mean) / spread
    members = [
        MLPClassifier((width,), alpha=penalty, max_iter=400, random_state=seed).fit(scaled, labels)
        for seed in range(MEMBERS)
    ]
    hidden = np.hstack([one.coefs_[0] for one in members]) / spread[:, None]
    prior = 0 if keeps_prior else math.log(labels.sum() / (~labels).sum())
    np.savez(
        file,
        hidden=hidden.astype(np.float32),
        hidden_bias=np.hstack([one.intercepts_[0] for one in members]) - mean @ hidden,
        output=np.hstack([one.coefs_[1][:, 0] for one in members]) / MEMBERS,
        output_bias=np.mean([one.intercepts_[1] for one in members]) - prior,
    )
