"""The best play of one turn, given what each way of ending it is worth."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace
from numpy.typing import ArrayLike

from games.rules.tenthousand.chances.odds import Floats, Ints, odds
from games.rules.tenthousand.options import BUSTS_TO_PAY, CLASSIC, DICE, FARKLE, STEP, Rules

# A turn is followed this many steps ahead (15,000 points), and taken to be banked beyond that.
HORIZON = 300
# Twice that, for the figures that are worked out just once for a set of rules.
FAR_HORIZON = 600
_SETTLED = 1e-4  # points
# Where nearly every turn is a bust, undamped debts go round the three counts for hundreds of passes.
_DAMPING = 0.7


class Averages(NamedTuple):
    """Play for the most points, ignoring the scores, by a player who is on the table."""

    a_turn: float
    # By busts in a row so far: the points that they will cost, on average, by bringing a penalty nearer.
    debts: Floats
    thrown: Floats  # with no busts behind it: a throw's worth, by steps gained so far and dice less one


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
    """The worth of throwing and then playing perfectly, by steps gained so far, dice less one, and position.

    `bank` maps a column of steps gained to their worth when banked. It may answer with a column for
    each of several positions, which are then solved side by side; or, with `by_dice`, for each number
    of dice that one position leaves. Fewer steps than `least` may not be banked. An outright win is worth 1.
    """
    table = odds(rules)
    gains = np.arange(horizon + table.reach)[:, None]
    banked = np.where(gains >= least, bank(gains), -np.inf)
    ended = table.bust[:, None] * bust + table.wipe[:, None] * wipe + table.outright[:, None]
    # The better of banking and throwing, indexed like a move.
    best = banked.reshape(-1, 1) if by_dice else np.repeat(banked, DICE, axis=0)
    if rules.hot_dice == "must_roll":
        hot = best[DICE - 1 :: DICE]
        hot[:horizon] = -np.inf
        hot[horizon:] = (table.in_part * hot[horizon:] + ended[-1]) / (1 - table.all_or_nothing)
    thrown = np.empty((horizon, DICE, best.shape[1]))
    offered = np.empty((len(table.moves), best.shape[1]))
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


def expected_points(rules: Rules) -> float:
    """The most that a turn can average in the long run, with any penalty for busts paid in full."""
    return averages(rules).a_turn


def averages(rules: Rules) -> Averages:
    six_alike = FARKLE.six_alike if rules.six_alike == "win" else rules.six_alike
    return _averages(replace(rules, six_alike=six_alike, target=CLASSIC.target, last_round=True))


@lru_cache(maxsize=64)
def _averages(rules: Rules) -> Averages:
    """A turn for each count of busts, played again and again until their debts agree with their results."""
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
    """The steps by which taking over beats a fresh turn, on average, or 0."""
    thrown = averages(rules).thrown
    gain: Floats = np.maximum(thrown[np.minimum(steps, FAR_HORIZON - 1), dice - 1] - thrown[0, -1], 0) / STEP
    return gain


def chance_to_beat(
    rules: Rules, score: Ints | int, leader: Ints | int, head_start: Ints | int = 0, dice: Ints | int = DICE
) -> Floats:
    """The chance that one last turn takes a player from `score` past `leader`, or wins outright.

    A turn that is taken over begins with a head start, and may have fewer dice.
    """
    least = np.where(score == 0, rules.least_to_bank(0), rules.least_to_bank(STEP)) // STEP
    needed = np.maximum(leader + 1 - score, least) - head_start
    chances: Floats = _chances_to_gain(rules)[np.clip(needed, 1, FAR_HORIZON) - 1, dice - 1]
    return chances


@lru_cache(maxsize=64)
def _chances_to_gain(rules: Rules) -> Floats:
    """By steps needed and dice to throw, each less one."""
    thrown = solve_turn(rules, lambda gained: gained >= FAR_HORIZON, bust=0, wipe=0, horizon=FAR_HORIZON)
    return thrown[::-1, :, 0].copy()
