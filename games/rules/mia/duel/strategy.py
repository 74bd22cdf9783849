"""Rounds, packs and loads the shipped strategy: a whole-number weight for each choice at each spot."""

import lzma
from functools import cache
from itertools import accumulate
from math import prod
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.rules.mia.duel.graph import THROWS, Spot, all_spots, choices, start_of
from games.rules.mia.ladder import RUNGS
from games.rules.mia.odds import Floats
from games.rules.mia.options import MAX_LIVES

PATH = Path(__file__).with_name("strategy.xz")
# The weights at a spot add up to this. The key says whether they are the roller's, because bluffs need finer
# steps than calls.
GRAIN = {True: 250, False: 100}

Weights = NDArray[np.uint8]


class Strategy(NamedTuple):
    # Each array is indexed by [choice, throw, dice, roller's lives - 1, other's lives - 1]: see `shape_at`.
    weights: dict[Spot, Weights]
    # A roller's chance by [throw, roller's lives - 1, other's lives - 1].
    chances: Floats

    def at(self, spot: Spot, throw: int) -> Weights:
        """Return the weights by [choice, dice from `lowest_dice`, lives, lives]; 0 where unreachable."""
        return self.weights[spot][:, range(THROWS)[all_spots()[spot]].index(throw)]


def shape_at(spot: Spot, lives: int) -> tuple[int, ...]:
    dice = RUNGS - spot.lowest_dice if spot.rollers_turn else 1
    return len(choices(spot)), len(range(THROWS)[all_spots()[spot]]), dice, lives, lives


def tabulate(solution: dict[Spot, Floats], chances: Floats) -> Strategy:
    """Round a solution, and blank the spots that the roller's own play never leads to."""
    lives = chances.shape[1]
    visited = {spot: np.zeros((THROWS, RUNGS, lives, lives), bool) for spot in all_spots()}
    for throw in range(THROWS):
        visited[start_of(throw)][throw] = True
    weights = {}
    for spot, throws in all_spots().items():
        here = visited[spot][throws]
        here[:, spot.lowest_dice] |= here[:, : spot.lowest_dice].any(1)
        here = here[:, spot.lowest_dice :]
        weights[spot] = _rounded(spot, solution[spot]) * (here if spot.rollers_turn else True)
        for index, outcome in enumerate(choices(spot).values()):
            if isinstance(outcome, Spot):
                onward = weights[spot][index] > 0 if spot.rollers_turn else here
                visited[outcome][throws, spot.lowest_dice :] |= onward
    return Strategy(weights, chances)


def _rounded(spot: Spot, shares: Floats) -> Weights:
    if spot.rollers_turn and spot.announced and not spot.with_owner:
        # Against a blind raise: call if it is false, and otherwise take the better of rolling and passing.
        # The solver would pass some lies back as a trap, which catches only a player who forgets the history.
        picks = 1 + shares[1:].argmax(0)
        picks[:, 0] = 0
        return np.asarray(np.equal.outer(range(len(shares)), picks), np.uint8)
    return np.rint(GRAIN[spot.rollers_turn] * shares).astype(np.uint8)


def pack(strategy: Strategy) -> bytes:
    weights = b"".join(weights.tobytes() for weights in strategy.weights.values())
    return lzma.compress(weights + strategy.chances.astype("<f4").tobytes())


def unpack(packed: bytes, lives: int) -> Strategy:
    data = lzma.decompress(packed)
    shapes = {spot: shape_at(spot, lives) for spot in all_spots()}
    *offsets, end = accumulate(map(prod, shapes.values()), initial=0)
    weights = {
        spot: np.frombuffer(data, np.uint8, prod(shape), offset).reshape(shape)
        for (spot, shape), offset in zip(shapes.items(), offsets, strict=True)
    }
    return Strategy(weights, np.frombuffer(data, "<f4", offset=end).reshape(THROWS, lives, lives))


@cache
def shipped() -> Strategy:
    return unpack(PATH.read_bytes(), MAX_LIVES)
