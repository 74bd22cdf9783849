"""Estimates the chance of winning, from the players' lives alone."""

from functools import cache, lru_cache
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


def ahead_at_first_out(lives: tuple[int, ...], playing: tuple[int, ...]) -> Floats:
    """Return each seat's share of first place, in a match that ends once one of `playing` has no lives."""
    chances = np.zeros(len(lives), np.float32)
    for seat in playing:
        chances[seat] = _share_of_lead(
            lives[seat], tuple(sorted(lives[other] for other in playing if other != seat))
        )
    return chances


@cache
def _share_of_lead(own: int, others: tuple[int, ...]) -> float:
    """Return one player's share of first place, if each round costs a random player one life."""
    if not own or not others[0]:
        return 1 / (1 + others.count(own)) if own >= others[-1] else 0.0
    hit = [
        tuple(sorted((*others[:index], left - 1, *others[index + 1 :]))) for index, left in enumerate(others)
    ]
    return (_share_of_lead(own - 1, others) + sum(_share_of_lead(own, each) for each in hit)) / (
        1 + len(others)
    )
