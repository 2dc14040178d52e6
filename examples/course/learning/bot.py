"""Exercise 3, learning: take the way whose features have the highest weighted sum.

train.py finds the weights.
"""

from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from pacbattle import FAR, Column, run_bot

WEIGHTS = Path(__file__).with_name("weights.txt")

# Each count gives two features, which fall from 1 to 0 as it grows: one quickly, and one slowly.
SCALES = np.array([2.0, 12.0])
FEATURES = len(Column) * len(SCALES)
FEATURES_OF_COUNT = np.exp(-np.arange(FAR + 1)[:, None] / SCALES)


def choose(weights: NDArray[Any], distances: NDArray[np.uint8]) -> Any:  # noqa: ANN401
    """Works for one game, and for many that each have their own weights."""
    features = FEATURES_OF_COUNT[distances].reshape(*distances.shape[:-1], FEATURES)
    values = np.einsum("...wf,...f->...w", features, weights)
    return np.where(distances[..., Column.OPEN], values, -np.inf).argmax(axis=-1)


if __name__ == "__main__":
    learned = np.loadtxt(WEIGHTS)
    run_bot(lambda game: choose(learned, game.distances()))
