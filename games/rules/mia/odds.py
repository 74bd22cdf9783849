"""The probabilities of the rolls, as NumPy arrays."""

import numpy as np
from numpy.typing import NDArray

from games.rules.mia.ladder import WAYS

Floats = NDArray[np.float32]


def odds_of(ways: tuple[int, ...]) -> Floats:
    """Return the chance that one roll makes each rank."""
    return np.asarray(np.array(ways) / sum(ways), np.float32)


ODDS = odds_of(WAYS)


def shares(weights: Floats) -> Floats:
    """Scale the weights to add up to 1 along the first axis. If all are 0, they get equal shares."""
    weights = weights + np.float32(1e-20)
    weights /= weights.sum(0)
    return weights
