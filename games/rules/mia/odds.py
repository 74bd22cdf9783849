"""Probabilities as arrays."""

import numpy as np
from numpy.typing import NDArray

from games.rules.mia.ladder import WAYS

Floats = NDArray[np.float32]


def odds_of(ways: tuple[int, ...]) -> Floats:
    """By rank: the chance that one roll makes it."""
    return np.asarray(np.array(ways) / sum(ways), np.float32)


ODDS = odds_of(WAYS)


def shares(weights: Floats) -> Floats:
    """Scaled to add up to 1 along the first axis; equal shares where there is no weight at all."""
    weights = weights + np.float32(1e-20)
    weights /= weights.sum(0)
    return weights
