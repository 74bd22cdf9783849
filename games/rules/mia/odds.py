"""Probabilities as arrays."""

import numpy as np
from numpy.typing import NDArray

from games.rules.mia.ladder import WAYS

Floats = NDArray[np.float32]

# By rank: the chance that one roll makes it.
ODDS: Floats = (np.array(WAYS) / sum(WAYS)).astype(np.float32)


def shares(weights: Floats) -> Floats:
    """Scaled to add up to 1 along the first axis; equal shares where there is no weight at all."""
    weights = weights + np.float32(1e-20)
    weights /= weights.sum(0)
    return weights
