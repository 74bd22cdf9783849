"""Compares moves by playing them on the same deals. Moves that are hard to tell apart get more deals.

Effort is counted in steps of a playout, never in seconds, so a seed always gives the same figures.
"""

from collections.abc import Callable, Sequence
from functools import cache
from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.rules.shithead.guess import Guess
from games.rules.shithead.playouts import loop
from games.rules.shithead.playouts.compiling import IS_COMPILED
from games.rules.shithead.playouts.position import Places, PlayoutPosition, Policies

# Without Numba a step counts as this many, so that thinking takes about as long but is less accurate.
STEP_COST = 1 if IS_COMPILED else 50
SET_UP_STEPS = 4  # what it costs to start a playout
FIRST_DEALS = 128 if IS_COMPILED else 16

# A style gives the weights with which each step draws `loop.DEFAULT`, `ONE_CARD`, `NEXT_RANK` or `SHREWD`.
Style = tuple[int, int, int, int]
SHREWD: Style = (0, 0, 0, 1)
STRONG: Style = (2, 1, 1, 36)  # its few slips keep an estimate from depending on one line of play
ORDINARY: Style = (10, 3, 1, 6)

Scores = NDArray[np.int8]


class MoveComparison(NamedTuple):
    """How one move did against the best, on the deals that both played."""

    shortfall: float
    stopped_early: bool  # so that results sort with the best first
    mean: float  # the best's mean score, less the shortfall
    error: float  # the shortfall's standard error


class Playouts:
    """Plays batches of random deals, and counts how much of the allowed effort they have used."""

    def __init__(
        self, guess: Guess, rng: Random, effort: int, own: Style = STRONG, others: Style = STRONG
    ) -> None:
        self._position, self._policies = PlayoutPosition(guess), _policies(own, others)
        self._generator = np.random.default_rng(rng.getrandbits(64))
        self._effort, self._spent, self._played = effort // STEP_COST, 0, 0

    def play(self, moves: Sequence[int], deals: int, until: int | None, result: int = loop.PLACE) -> Places:
        places, steps = self._position.play_at_random(
            moves, deals, self._policies, until, self._generator, result
        )
        self._played += deals * len(moves)
        self._spent += steps + deals * len(moves) * SET_UP_STEPS
        return places

    def play_on(self, move: int, most: int) -> Places:
        """Play one move on up to `most` deals, until anyone goes out. Return the places by [deal, seat]."""
        first = self.play([move], FIRST_DEALS, None)
        rest = self.play([move], max(1, min(most - FIRST_DEALS, self.affordable(1))), None)
        return np.concatenate([first[0], rest[0]])

    def affordable(self, moves: int) -> int:
        """Return how many more deals the remaining effort allows for this many moves."""
        return max(0, self._effort - self._spent) * self._played // self._spent // moves


def race(
    playouts: Playouts,
    moves: Sequence[int],
    until: int | None,
    score: Callable[[Places], Scores],
    is_settled: Callable[[MoveComparison], bool],
    least: int = 0,
) -> list[MoveComparison]:
    """Return a comparison with the best move for each move. A higher score is better.

    A move gets no more deals once `is_settled` accepts its comparison with the leader. The leader goes on
    alone until it has had `least` deals, so that its own mean is accurate.
    """
    running, deals = list(range(len(moves))), FIRST_DEALS
    scores = [np.empty(0, np.int8)] * len(moves)
    while deals >= FIRST_DEALS:
        batch = score(playouts.play([moves[index] for index in running], deals, until))
        for index, new in zip(running, batch, strict=True):
            scores[index] = np.concatenate([scores[index], new])
        leader = max(running, key=lambda index: scores[index].sum())
        running = [i for i in running if i == leader or not is_settled(_compare(scores[i], scores[leader]))]
        played = len(scores[leader])
        deals = min(played if len(running) > 1 else least - played, playouts.affordable(len(running)))
    return [_compare(own, scores[leader]) for own in scores]


def _compare(own: Scores, best: Scores) -> MoveComparison:
    gaps = best[: len(own)] - own
    shortfall = max(0.0, float(gaps.mean()))
    # The 1 allows for a difference too rare to have come up.
    error = float(np.sqrt(np.square(gaps).sum() + 1)) / len(own)
    return MoveComparison(shortfall, len(own) < len(best), float(best.mean()) - shortfall, error)


@cache
def _policies(own: Style, others: Style) -> Policies:
    """Return two long runs of policies, in which a playout starts at a random point.

    Equal styles get equal runs, so that it does not matter which seat starts.
    """
    draws = np.random.default_rng(0).random(40 * loop.MAX_STEPS)
    return np.array(
        [np.searchsorted(np.cumsum(style), draws * sum(style)) for style in (own, others)], np.uint8
    )
