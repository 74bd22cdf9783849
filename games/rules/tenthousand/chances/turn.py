"""The best play of one turn, given what each way of ending it is worth."""

from collections.abc import Callable
from functools import lru_cache

import numpy as np
from msgspec.structs import replace
from numpy.typing import ArrayLike

from games.rules.tenthousand.chances.odds import Floats, Ints, odds
from games.rules.tenthousand.options import DICE, FARKLE, STEP, Rules

# A turn is followed this many steps ahead (15,000 points), and taken to be banked beyond that.
HORIZON = 300
# Twice that, for the two figures that are worked out just once for a set of rules.
FAR_HORIZON = 600


def solve_turn(
    rules: Rules,
    bank: Callable[[Ints], ArrayLike],
    least: Ints | int = 0,
    *,
    bust: Floats | float,
    wipe: Floats | float,
    horizon: int = HORIZON,
) -> Floats:
    """The worth of throwing and then playing perfectly, by steps gained so far, dice less one, and position.

    `bank` maps a column of steps gained to their worth when banked. It may answer with a column for
    each of several positions, which are then solved side by side. Fewer steps than `least` may not
    be banked. An outright win is worth 1.
    """
    table = odds(rules)
    gains = np.arange(horizon + table.reach)[:, None]
    banked = np.where(gains >= least, bank(gains), -np.inf)
    ended = table.bust[:, None] * bust + table.wipe[:, None] * wipe + table.outright[:, None]
    thrown = np.empty((horizon, DICE, banked.shape[1]))
    best = np.repeat(banked, DICE, axis=0)  # the better of banking and throwing, indexed like a move
    offered = np.empty((len(table.moves), banked.shape[1]))
    chosen, *others = (offered[layer] for layer in table.layers)
    contests = [(chosen[: len(other)], other) for other in others]
    for gained in reversed(range(horizon)):
        ahead = best[gained * DICE :]
        ahead.take(table.moves, axis=0, out=offered, mode="clip")  # the default mode copies twice
        for held, other in contests:
            np.maximum(held, other, out=held)
        thrown[gained] = ended + table.menus @ chosen
        np.maximum(ahead[:DICE], thrown[gained], out=ahead[:DICE])
    return thrown


@lru_cache(maxsize=64)
def expected_points(rules: Rules) -> float:
    """The most that a turn can average, ignoring the scores, for a player who is on the table."""
    if rules.six_alike == "win":
        rules = replace(rules, six_alike=FARKLE.six_alike)
    least = rules.least_to_bank(score=STEP) // STEP
    thrown = solve_turn(rules, lambda gained: gained * STEP, least, bust=0, wipe=0, horizon=FAR_HORIZON)
    return float(thrown[0, -1, 0])


def chance_to_beat(rules: Rules, score: Ints | int, leader: Ints | int) -> Floats:
    """The chance that one last turn takes a player from `score` past `leader`, or wins outright."""
    least = np.where(score == 0, rules.least_to_bank(0), rules.least_to_bank(STEP)) // STEP
    needed = np.maximum(leader + 1 - score, least)
    chances: Floats = _chances_to_gain(rules)[np.clip(needed, 1, FAR_HORIZON) - 1]
    return chances


@lru_cache(maxsize=64)
def _chances_to_gain(rules: Rules) -> Floats:
    """By steps needed, less one."""
    thrown = solve_turn(rules, lambda gained: gained >= FAR_HORIZON, bust=0, wipe=0, horizon=FAR_HORIZON)
    return thrown[::-1, -1, 0].copy()
