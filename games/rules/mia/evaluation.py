"""Evaluates one decision as a strong player would. The hard bot and the coach both use this."""

from abc import ABC, abstractmethod
from functools import cached_property

import numpy as np

from games.rules.mia.actions import AnyAction, Call, Pass, Roll
from games.rules.mia.ladder import RUNGS, rank, value_of, ways
from games.rules.mia.legal import legal
from games.rules.mia.model import Answer
from games.rules.mia.odds import Floats, odds_of, shares
from games.rules.mia.throw import current_throw
from games.rules.mia.view import View

ANSWERS: dict[Answer, AnyAction] = {"call": Call(), "roll": Roll(), "pass": Pass()}
# People make moves that the model never would, and those must still say something about the dice.
_DOUBT = 0.004
# No action of a mixed strategy is further behind the best than this, which is less than any fault.
SOUND_WITHIN = 0.009
# These are all the ways to split a probability of 1 between three cases, in steps of half a per cent: the
# claim is a lie, it is exactly the roll, or the roll is better.
_SPLITS = np.diff(np.triu_indices(201), axis=0, prepend=0, append=200).T.astype(np.float32, order="C") / 200
_FOR_MOVING = 0.005  # This much regret is accepted rather than moving a belief from one extreme to the other.


class Evaluation(ABC):
    """The chances after each legal action, judged from the view of the seat that is to act."""

    def __init__(self, view: View) -> None:
        assert view.turn is not None
        self.view, self.seat = view, view.turn
        self.throw = current_throw(view)

    @abstractmethod
    def chances_after(self, action: AnyAction) -> Floats:
        """Return everyone's chance of winning the match, by [rank of the dice under the cup, seat]."""

    @abstractmethod
    def likelihood(self) -> Floats:
        """Return, for each rank, how likely a strong player with those dice was to act as the roller has."""

    @abstractmethod
    def solved_mix(self) -> dict[AnyAction, float]:
        """Return the solver's weight for each action. Use `belief` only when the roller is to act."""

    @abstractmethod
    def strong_claims(self, lowest: int | None) -> Floats:
        """Return how often a strong player claims each rank on each roll, by [claim, dice].

        `lowest` is the least rank that may be claimed, or None for the roll that opens a round.
        """

    @abstractmethod
    def strong_answers(self, lowest: int | None, claim: int) -> Floats:
        """Return how often a strong player answers such a claim in each of the ways in `ANSWERS`."""

    def sound(self) -> dict[AnyAction, float]:
        """Return the legal actions that are about as good as the best, with their chances of winning."""
        wins = {action: self.win(action) for action in legal(self.view)}
        least = max(wins.values()) - self._tolerance()
        return {action: win for action, win in wins.items() if win >= least}

    def mix(self) -> dict[AnyAction, float]:
        """Return the legal actions that a strong player would choose among, with their weights."""
        sound = self.sound()
        solved = {action: weight for action, weight in self.solved_mix().items() if action in sound}
        # The solver's own play never leaves it without a sound action, but a person's may.
        return solved or {max(sound, key=sound.__getitem__): 1.0}

    @cached_property
    def belief(self) -> Floats:
        """Return the chance that the dice have each rank, given all that this seat knows."""
        if self.view.dice:
            return np.eye(RUNGS, dtype=np.float32)[rank(self.view.rules, value_of(self.view.dice))]  # type: ignore[no-any-return]
        guess, reach = self.common_guess
        return guess if reach is None or self._is_well_founded(reach) else self._agreeing_with_mix(guess)

    @cached_property
    def common_guess(self) -> tuple[Floats, float | None]:
        """Return the chance of each rank for someone who has not seen the dice.

        If the roller has acted on them, also return how likely a strong player was to act like that.
        """
        odds = odds_of(ways(self.view.rules))
        if not self.throw.looked or not self.throw.since:
            return odds, None
        strong, casual = odds * self.likelihood(), odds * np.float32(_DOUBT) * self._casual_likelihood()
        return shares(strong + casual), float(strong.sum())

    def win(self, action: AnyAction) -> float:
        return float(np.clip(self.belief @ self.chances_after(action)[:, self.seat], 0, 1))

    def _tolerance(self) -> float:
        return SOUND_WITHIN

    def _is_well_founded(self, reach: float) -> bool:
        """Return whether the solver's roller acts like this often enough to tell how often it is a bluff."""
        return reach > _DOUBT

    def _agreeing_with_mix(self, guess: Floats) -> Floats:
        """Adjust a belief so that the solver's answers are worth the same, as against a strong bluffer."""
        assert self.view.claim
        standing = np.sign(np.arange(RUNGS) - rank(self.view.rules, self.view.claim.value))
        cases = guess * np.equal.outer((-1, 0, 1), standing)
        split = cases.sum(1)
        cases /= np.maximum(split, 1e-30)[:, None]
        splits = np.vstack([split, _SPLITS[(_SPLITS[:, split == 0] == 0).all(1)]])
        wins = {a: splits @ (cases @ self.chances_after(a)[:, self.seat]) for a in legal(self.view)}
        best, mix = np.max(list(wins.values()), axis=0), self.solved_mix()
        regret = np.max([best - wins[action] for action in mix] or [0 * best], axis=0)
        chosen: Floats = splits[np.argmin(regret + _FOR_MOVING * abs(splits - split).sum(1) / 2)] @ cases
        return chosen

    def _casual_likelihood(self) -> Floats:
        """Return `likelihood` for a roller who mostly tells the truth, and seldom lets a known lie pass."""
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
