"""Evaluates a real decision by looking it up in the solved game for two."""

from collections.abc import Callable, Iterator
from functools import lru_cache

import numpy as np
from msgspec.structs import replace

from games.rules.mia.actions import Announce, AnyAction, Call, Pass
from games.rules.mia.duel.exploit import rollers_best
from games.rules.mia.duel.graph import OPENING, DuelAction, Node, Reroll, Spot, choices, start_of, throw_for
from games.rules.mia.duel.stakes import Stakes
from games.rules.mia.duel.strategy import shipped
from games.rules.mia.evaluation import ANSWERS, Evaluation
from games.rules.mia.ladder import RUNGS, rank
from games.rules.mia.legal import legal
from games.rules.mia.model import neighbour
from games.rules.mia.odds import Floats, shares
from games.rules.mia.options import CLASSIC, Rules
from games.rules.mia.view import View


def is_solved(rules: Rules, players: int) -> bool:
    """Return whether the shipped strategy covers these rules and this many players.

    The order of the doubles only renames the ranks. With two players, the loser's neighbour is the winner,
    and the first player out leaves the last one alive.
    """
    winner_opens = rules.next_round in ("before_loser", "after_loser", "winner")
    classic = replace(
        CLASSIC, lives=rules.lives, doubles=rules.doubles, next_round=rules.next_round, ends=rules.ends
    )
    return players == 2 and winner_opens and rules == classic


class DuelEvaluation(Evaluation):
    def __init__(self, view: View) -> None:
        super().__init__(view)
        self._strategy = shipped()
        self._index = throw_for(self.throw.lowest, matches=self.throw.matches)
        self._other = neighbour(view.lives, self.throw.roller)
        self._lives = view.lives[self.throw.roller] - 1, view.lives[self._other] - 1
        self._made: list[DuelAction] = [
            "pass" if move.kind == "pass" or move.value is None else rank(view.rules, move.value)
            for move in self.throw.since
        ]

    def chances_after(self, action: AnyAction) -> Floats:
        outcome: Node = Reroll(OPENING, by_roller=True)
        if self.view.trail:
            *_, spot = self._path()
            outcome = choices(spot)[self.choice_for(action)]
        chances = np.zeros((RUNGS, len(self.view.lives)), np.float32)
        chances[:, self.throw.roller] = _worth(self._index)(outcome)[:, *self._lives]
        chances[:, self._other] = 1 - chances[:, self.throw.roller]
        return chances

    def solved_mix(self) -> dict[AnyAction, float]:
        if not self.view.trail:
            return {}
        *_, spot = self._path()
        by_dice = self._weights(spot, self._index)
        weights = by_dice @ self.belief if spot.rollers_turn else by_dice[:, 0]
        by_choice = dict(zip(choices(spot), weights.tolist(), strict=True))
        return {action: w for action in legal(self.view) if (w := by_choice[self.choice_for(action)])}

    def likelihood(self) -> Floats:
        weights = np.ones(RUNGS, np.float32)
        for spot, made in zip(self._path(), self._made, strict=False):
            if spot.rollers_turn:
                by_choice = self._weights(spot, self._index)
                weights *= by_choice[list(choices(spot)).index(made)] / np.maximum(by_choice.sum(0), 1)
        return weights

    def strong_claims(self, lowest: int | None) -> Floats:
        index = _usual_throw(lowest)
        claims = np.zeros((RUNGS, RUNGS), np.float32)
        claims[lowest or 0 :] = shares(self._weights(start_of(index), index))
        return claims

    def strong_answers(self, lowest: int | None, claim: int) -> Floats:
        index = _usual_throw(lowest)
        spot = choices(start_of(index))[claim]
        assert isinstance(spot, Spot)
        weights = dict(zip(choices(spot), self._weights(spot, index)[:, 0], strict=True))
        return shares(np.array([weights.get(answer, 0) for answer in ANSWERS], np.float32))

    def choice_for(self, action: AnyAction) -> DuelAction:
        if isinstance(action, Announce):
            return rank(self.view.rules, action.value)
        return "call" if isinstance(action, Call) else "pass" if isinstance(action, Pass) else "roll"

    def _is_well_founded(self, reach: float) -> bool:
        """Return False. The strategy is rounded and forgets some raises, so its claims are a poor guide."""
        return False

    def _path(self) -> Iterator[Spot]:
        """Yield the spots from the last roll up to now."""
        spot = start_of(self._index)
        yield spot
        for made in self._made:
            later = choices(spot)[made]
            assert isinstance(later, Spot)
            yield (spot := later)

    def _weights(self, spot: Spot, throw: int) -> Floats:
        """Return the strategy's weights at this spot, by [choice, rank of the dice]."""
        weights = self._strategy.at(spot, throw)[:, :, *self._lives]
        rows = np.clip(np.arange(RUNGS) - spot.lowest_dice, 0, weights.shape[1] - 1)
        return weights[:, rows].astype(np.float32)


def _usual_throw(lowest: int | None) -> int:
    return OPENING if lowest is None else throw_for(lowest, matches=True)


@lru_cache(maxsize=8)  # each is up to a few megabytes
def _worth(throw: int) -> Callable[[Node], Floats]:
    strategy = shipped()
    return rollers_best(strategy, throw, Stakes(strategy.chances, strategy.chances))
