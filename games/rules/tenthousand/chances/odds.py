"""Lists every way that one to six dice can fall, grouped by the choices that each roll leaves."""

from collections import Counter, defaultdict
from functools import lru_cache
from itertools import accumulate, combinations_with_replacement, pairwise, starmap, zip_longest
from math import factorial, prod

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from games.rules.tenthousand.dice import Dice
from games.rules.tenthousand.options import STEP, Rules
from games.rules.tenthousand.scoring import dice_left, selections, wins_outright, wipes_out

Floats = NDArray[np.float64]
Ints = NDArray[np.intp]


class Odds(Struct, frozen=True):
    """The chances of each kind of roll. The arrays are indexed by the number of dice thrown, minus one.

    A *move* is `steps gained * dice_count + dice left - 1`, and a *menu* is the set of moves that a roll
    offers.
    """

    bust: Floats
    wipe: Floats
    outright: Floats
    menus: Floats  # a column for each menu, the longest first
    moves: Ints  # the first move of every menu, then the second of those that have one, and so on
    layers: tuple[slice, ...]  # where those runs lie in `moves`
    reach: int  # the most steps that one roll can gain
    # For a throw of all the dice, these are the chances that it scores only as a whole, and that it scores in
    # any other way.
    all_or_nothing: float
    in_part: float
    busting: tuple[Dice, ...]  # a roll that scores nothing, where there is one


@lru_cache(maxsize=64)
def odds(rules: Rules) -> Odds:
    every = rules.dice_count
    bust, wipe, outright = np.zeros((3, every))
    menus: dict[frozenset[int], Floats] = defaultdict(lambda: np.zeros(every))
    busting: list[Dice] = [()] * every
    for count in range(1, every + 1):
        for roll in combinations_with_replacement(range(1, 7), count):
            if wins_outright(rules, roll):
                outcome = outright
            elif wipes_out(rules, roll):
                outcome = wipe
            else:
                menu = _menu(rules, roll)
                outcome = menus[menu] if menu else bust
                if not menu:
                    busting[count - 1] = roll
            outcome[count - 1] += _orderings(roll) / 6**count
    longest_first = sorted(menus, key=len, reverse=True)
    runs = [[move for move in run if move] for run in zip_longest(*longest_first)]
    layers = tuple(starmap(slice, pairwise(accumulate(map(len, runs), initial=0))))
    moves = np.concatenate(runs)
    chances = np.column_stack([menus[menu] for menu in longest_first])
    whole = np.array([all(move % every == every - 1 for move in menu) for menu in longest_first])
    in_all = float(chances[-1, whole].sum()), float(chances[-1, ~whole].sum())
    return Odds(
        bust, wipe, outright, chances, moves, layers, int(moves.max()) // every, *in_all, tuple(busting)
    )


def _menu(rules: Rules, roll: Dice) -> frozenset[int]:
    # Poorer selections stay on the menu: just short of the target, fewer points can be better.
    return frozenset(
        kept.points // STEP * rules.dice_count + dice_left(rules, roll, kept) - 1
        for kept in selections(rules, roll)
    )


def _orderings(roll: Dice) -> int:
    return factorial(len(roll)) // prod(map(factorial, Counter(roll).values()))
