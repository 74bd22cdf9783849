"""One decision as a strong player sees it. The hard bot and the coach both work from this."""

from abc import ABC, abstractmethod
from functools import cached_property

import numpy as np

from games.rules.mia.actions import AnyAction
from games.rules.mia.ladder import RUNGS, rank, value_of, ways
from games.rules.mia.odds import Floats, odds_of, shares
from games.rules.mia.throw import current_throw
from games.rules.mia.view import View

# People make moves that the model never would, and those must still say something about the dice.
_DOUBT = 0.004


class Outlook(ABC):
    """Built from the view of the seat that is to act."""

    def __init__(self, view: View) -> None:
        assert view.turn is not None
        self.view, self.seat = view, view.turn
        self.throw = current_throw(view)

    @abstractmethod
    def chances_after(self, action: AnyAction) -> Floats:
        """Everyone's chance of winning the match, by [rank of the dice under the cup, seat]."""

    @abstractmethod
    def mix(self) -> dict[AnyAction, float]:
        """The legal actions that a strong player would choose among, with their weights."""

    @abstractmethod
    def likelihood(self) -> Floats:
        """By rank: how likely a strong player who saw those dice was to act as the roller has."""

    @cached_property
    def belief(self) -> Floats:
        """By rank: the chance of those dice, for all that this seat knows."""
        if self.view.dice:
            return np.eye(RUNGS, dtype=np.float32)[rank(self.view.rules, value_of(self.view.dice))]  # type: ignore[no-any-return]
        odds = odds_of(ways(self.view.rules))
        if not self.throw.looked or not self.throw.since:
            return odds
        return shares(odds * (self.likelihood() + np.float32(_DOUBT) * self._casual_likelihood()))

    def win(self, action: AnyAction) -> float:
        return float(np.clip(self.belief @ self.chances_after(action)[:, self.seat], 0, 1))

    def _casual_likelihood(self) -> Floats:
        """For a roller who mostly tells the truth, and seldom lets a known lie go uncalled."""
        dice, weights, standing = np.arange(RUNGS), np.ones(RUNGS, np.float32), 0
        for move in self.throw.since:
            assert move.value
            claim = rank(self.view.rules, move.value)
            if move.seat == self.throw.roller:
                weights[dice < standing] *= 0.1
                if move.kind != "pass":
                    weights[dice != claim] *= 0.15
            standing = claim
        return weights
