"""Finds the best play of one turn, given what each way of ending it is worth."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace
from numpy.typing import ArrayLike

from games.rules.tenthousand.chances.odds import Floats, Ints, odds
from games.rules.tenthousand.options import BUSTS_TO_PAY, CLASSIC, FARKLE, STEP, Rules

# A turn is followed this many steps ahead (15,000 points), and taken to be banked beyond that.
HORIZON = 300
# Figures that are worked out only once for a set of rules look twice as far.
FAR_HORIZON = 600
_SETTLED = 1e-4  # in points
# If nearly every turn is a bust, the debts oscillate for hundreds of passes unless they are damped.
_DAMPING = 0.7


class Averages(NamedTuple):
    """The results of playing for the most points and ignoring the scores, once the opening minimum is met."""

    a_turn: float  # in the long run, with any penalty for busts paid in full
    # For each number of busts in a row so far, this is their average cost in points, by bringing a penalty
    # nearer.
    debts: Floats
    thrown: Floats  # a throw's worth with no busts so far, by [steps gained, dice - 1]


def solve_turn(
    rules: Rules,
    bank: Callable[[Ints], ArrayLike],
    least: Ints | int = 0,
    *,
    bust: Floats | float,
    wipe: Floats | float,
    horizon: int = HORIZON,
    by_dice: bool = False,
) -> Floats:
    """Return the worth of throwing and then playing perfectly, by [steps gained, dice - 1, position].

    `bank` maps a column of steps gained to their worth when banked. It may return a column for each of
    several positions, which are then solved side by side. With `by_dice`, it returns a column for each number
    of dice that one position leaves. Fewer steps than `least` may not be banked. An outright win is worth 1.
    """
    table, every = odds(rules), rules.dice_count
    gains = np.arange(horizon + table.reach)[:, None]
    banked = np.where(gains >= least, bank(gains), -np.inf)
    ended = table.bust[:, None] * bust + table.wipe[:, None] * wipe + table.outright[:, None]
    # This holds the better of banking and throwing, and is indexed by move: see `Odds`.
    best = banked.reshape(-1, 1) if by_dice else np.repeat(banked, every, axis=0)
    if rules.hot_dice == "must_roll":
        hot = best[every - 1 :: every]
        hot[:horizon] = -np.inf
        hot[horizon:] = (table.in_part * hot[horizon:] + ended[-1]) / (1 - table.all_or_nothing)
    thrown = np.empty((horizon, every, best.shape[1]))
    offered = np.empty((len(table.moves), best.shape[1]))
    chosen, *others = (offered[layer] for layer in table.layers)
    contests = [(chosen[: len(other)], other) for other in others]
    for gained in reversed(range(horizon)):
        ahead = best[gained * every :]
        ahead.take(table.moves, axis=0, out=offered, mode="clip")  # the default mode copies twice
        for held, other in contests:
            np.maximum(held, other, out=held)
        thrown[gained] = ended + table.menus @ chosen
        np.maximum(ahead[:every], thrown[gained], out=ahead[:every])
    return thrown


def averages(rules: Rules) -> Averages:
    six_alike = FARKLE.six_alike if rules.six_alike == "win" else rules.six_alike
    return _averages(
        replace(rules, six_alike=six_alike, target=CLASSIC.target, last_round=True, equal_turns=False)
    )


@lru_cache(maxsize=64)
def _averages(rules: Rules) -> Averages:
    """Solve a turn for each count of busts, and repeat until the debts agree with the results."""
    least = rules.least_to_bank(score=STEP) // STEP
    debts = np.zeros(BUSTS_TO_PAY if rules.three_busts else 1)
    while True:
        thrown = solve_turn(
            rules,
            lambda gained: (gained * STEP).repeat(len(debts), 1),  # noqa: B023
            least,
            bust=-np.append(debts[1:], rules.three_busts),
            wipe=0,
            horizon=FAR_HORIZON,
        )
        turns = thrown[0, -1]
        miss = turns[0] - turns - debts
        if np.abs(miss).max() < _SETTLED:
            return Averages(float(turns[0]), debts, thrown[:, :, 0].copy())
        debts = debts + _DAMPING * miss


def worth_of_offer(rules: Rules, steps: Ints, dice: Ints | int) -> Floats:
    """Return the average number of steps by which taking over beats a fresh turn, or 0 if it does not."""
    thrown = averages(rules).thrown
    gain: Floats = np.maximum(thrown[np.minimum(steps, FAR_HORIZON - 1), dice - 1] - thrown[0, -1], 0) / STEP
    return gain


def chance_to_beat(
    rules: Rules, score: Ints | int, leader: Ints | int, head_start: Ints | int = 0, dice: Ints | int = 0
) -> Floats:
    """Return the chance that one last turn takes a player from `score` past `leader`, or wins outright.

    A turn that is taken over begins with a head start, and may have fewer dice. 0 stands for them all.
    """
    least = np.where(score == 0, rules.least_to_bank(0), rules.least_to_bank(STEP)) // STEP
    needed = np.maximum(leader + 1 - score, least) - head_start
    chances: Floats = _chances_to_gain(rules)[np.clip(needed, 1, FAR_HORIZON) - 1, dice - 1]
    return chances


@lru_cache(maxsize=64)
def _chances_to_gain(rules: Rules) -> Floats:
    """Return the chance of gaining enough in one turn, by [steps needed - 1, dice to throw - 1]."""
    thrown = solve_turn(rules, lambda gained: gained >= FAR_HORIZON, bust=0, wipe=0, horizon=FAR_HORIZON)
    return thrown[::-1, :, 0].copy()
