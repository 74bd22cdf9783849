"""Values the two ways in which a throw can end: a lifted cup or a new roll."""

import numpy as np

from games.rules.mia.duel.graph import OPENING, Lift, Reroll
from games.rules.mia.ladder import RUNGS, TOP
from games.rules.mia.odds import Floats


class Stakes:
    """The roller's chance of winning the match after each way of ending a throw.

    `mine` and `theirs` give a roller's chance by [throw, roller's lives - 1, other's lives - 1]. `mine`
    applies when this throw's roller is the next to roll, and `theirs` when the other player is. They differ
    only when the two play different strategies.
    """

    def __init__(self, mine: Floats, theirs: Floats) -> None:
        self._rolls = {True: mine, False: 1 - theirs.swapaxes(1, 2)}
        lives = mine.shape[1]
        # Whoever wins a call opens the next round. Two rows or columns are added for having no lives left.
        won = np.pad(self._rolls[True][OPENING], ((0, 0), (2, 0)), constant_values=1)
        lost = np.pad(self._rolls[False][OPENING], ((2, 0), (0, 0)), constant_values=0)
        ends = np.array([[lost[1:-1], lost[:lives]], [won[:, 1:-1], won[:, :lives]]])
        claim, dice = np.indices((RUNGS, RUNGS))
        double, true = ((claim == TOP) | (dice == TOP)).astype(int), (dice >= claim).astype(int)
        self._lifts = {True: ends[1 - true, double], False: ends[true, double]}

    def of(self, outcome: Lift | Reroll) -> Floats:
        """Return the roller's chance after this outcome, by [dice, roller's lives - 1, other's lives - 1]."""
        lifts = self._lifts[outcome.by_roller]
        if isinstance(outcome, Reroll):
            return np.broadcast_to(self._rolls[outcome.by_roller][outcome.throw], lifts.shape[1:])
        worth: Floats = lifts[outcome.claim]
        return worth
