"""Solves the game for two by discounted counterfactual regret minimisation, for all throws and lives at once.

Arrays are indexed by [choice, throw, dice, roller's lives - 1, other's lives - 1], without any axis that does
not apply. The dice axis starts at the spot's `lowest_dice`, and has length 1 if the player has not seen the
dice.
"""

import numpy as np

from games.rules.mia.duel.graph import THROWS, Spot, all_spots, choices
from games.rules.mia.duel.stakes import Stakes
from games.rules.mia.duel.strategy import shape_at
from games.rules.mia.ladder import RUNGS
from games.rules.mia.odds import ODDS, Floats, shares


class _Learner:
    """The regrets and strategies at one spot."""

    def __init__(self, spot: Spot, throws: slice, lives: int) -> None:
        self.spot, self.throws = spot, throws
        self.outcomes = list(choices(spot).values())
        dice = RUNGS - spot.lowest_dice
        shape = shape_at(spot, lives)
        self.regrets = np.zeros(shape, np.float32)
        self.total = np.zeros(shape, np.float32)
        self.strategy = shares(self.regrets)
        self.worth = np.zeros((THROWS, dice, lives, lives), np.float32)
        # These two say how likely play is to reach this spot: through the dice and the roller's choices, and
        # through the other player's choices.
        self.roller_reach = np.zeros_like(self.worth)
        self.other_reach = np.zeros((THROWS, 1, lives, lives), np.float32)

    def spread(self, learners: dict[Spot, "_Learner"], weight: float) -> None:
        """Add the current strategy to the average, and pass the reach probabilities on to later spots."""
        roller, other = self.roller_reach[self.throws], self.other_reach[self.throws]
        flows = self.strategy * (roller if self.spot.rollers_turn else other + np.float32(1e-6))
        self.total += np.float32(weight) * flows
        for outcome, flow in zip(self.outcomes, flows, strict=True):
            if isinstance(outcome, Spot):
                child = learners[outcome]
                by_dice = flow if self.spot.rollers_turn else roller
                merged = outcome.lowest_dice - self.spot.lowest_dice
                child.roller_reach[self.throws] += by_dice[:, merged:]
                if merged:
                    child.roller_reach[self.throws, 0] += by_dice[:, :merged].sum(1)
                child.other_reach[self.throws] += other if self.spot.rollers_turn else flow

    def learn(self, learners: dict[Spot, "_Learner"], stakes: Stakes, keep: float) -> None:
        worths = np.empty((len(self.outcomes), *self.worth[self.throws].shape), np.float32)
        for outcome, worth in zip(self.outcomes, worths, strict=True):
            if isinstance(outcome, Spot):
                later = learners[outcome].worth[self.throws]
                merged = outcome.lowest_dice - self.spot.lowest_dice
                worth[:, :merged], worth[:, merged:] = later[:, :1], later
            else:
                worth[:] = stakes.of(outcome)[self.spot.lowest_dice :]
        if self.spot.rollers_turn:
            gains = worths
        else:
            gains = -np.einsum("ctdab,tdab->ctab", worths, self.roller_reach[self.throws])[:, :, None]
        self.regrets += gains - np.einsum("c...,c...->...", gains, self.strategy)
        self.regrets = np.maximum(self.regrets * np.float32(keep), self.regrets * np.float32(0.5))
        self.strategy = shares(np.maximum(self.regrets, 0))
        self.worth[self.throws] = np.einsum("c...,c...->...", worths, self.strategy)
        self.roller_reach[self.throws] = self.other_reach[self.throws] = 0


def solve(lives: int, iterations: int) -> tuple[dict[Spot, Floats], Floats]:
    """Return the average strategy at each spot, and the roller's chance of winning by throw and lives."""
    learners = {spot: _Learner(spot, throws, lives) for spot, throws in all_spots().items()}
    starts = [learner for spot, learner in learners.items() if not spot.announced]
    chances = np.full((THROWS, lives, lives), 0.5, np.float32)
    for iteration in range(1, iterations + 1):
        for start in starts:
            start.roller_reach[start.throws], start.other_reach[start.throws] = _odds_at(start.spot), 1
        for learner in learners.values():
            learner.spread(learners, weight=(iteration / iterations) ** 3)
        stakes = Stakes(chances, chances)
        for learner in reversed(learners.values()):
            learner.learn(learners, stakes, keep=1 - 1 / (iteration**1.5 + 1))
        latest = np.zeros_like(chances)
        for start in starts:
            latest[start.throws] += (start.worth[start.throws] * _odds_at(start.spot)).sum(1)
        chances += min(1, 12 / iteration) * (latest - chances)
    return {spot: shares(learner.total) for spot, learner in learners.items()}, chances


def _odds_at(spot: Spot) -> Floats:
    odds = ODDS[spot.lowest_dice :].copy()
    odds[0] += ODDS[: spot.lowest_dice].sum()
    return odds[:, None, None]
