"""Estimates the chance of being the last player alive, from the players' lives alone."""

from functools import lru_cache
from math import factorial

import numpy as np

from games.rules.mia.odds import Floats, shares
from games.rules.mia.options import MAX_LIVES

# If each round costs a random player one life, players go out in the same order as they would if each lost
# lives at random moments, independently. So the winner is whoever's last moment comes latest.
_MOMENTS = np.linspace(0, 25, 501)
_EXACTLY_LOST = np.array([np.exp(-_MOMENTS) * _MOMENTS**lost / factorial(lost) for lost in range(MAX_LIVES)])
# Both arrays are indexed by [lives at the start, moment].
_GOING_OUT = np.vstack([np.zeros_like(_MOMENTS), _EXACTLY_LOST])
_ALREADY_OUT = np.maximum(1 - _GOING_OUT.cumsum(0), 0)


@lru_cache(maxsize=4096)
def survival(lives: tuple[int, ...]) -> Floats:
    """Return each seat's chance of being the last one alive."""
    out = _ALREADY_OUT[list(lives)]
    last = [_GOING_OUT[left] * np.delete(out, seat, 0).prod(0) for seat, left in enumerate(lives)]
    return shares(np.trapezoid(last, axis=1).astype(np.float32))
