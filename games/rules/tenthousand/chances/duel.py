"""Solves the game for two: the chance of winning from the start of a turn, for every pair of scores."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path

import numpy as np

from games.engine.errors import BadRules
from games.rules.tenthousand.chances.odds import Floats, Ints
from games.rules.tenthousand.chances.turn import chance_to_beat, solve_turn
from games.rules.tenthousand.options import STEP, Rules

# This file solves the classic rules. It is indexed by [whether there is a last round, the score of the player
# to roll, the other score].
SHIPPED = Path(__file__).with_name("classic.npy")
TOLERANCE = 1e-8
MOST_PASSES = 50


@cache
def shipped(last_round: bool) -> Floats:
    table: Floats = np.load(SHIPPED)[int(last_round)].astype(np.float64)
    return table


def solve(rules: Rules) -> Iterator[Floats]:
    """Fill in the table from the end of the match backwards, yielding it after each sum of the scores."""
    for option in ("four_twos", "three_busts"):
        if getattr(rules, option):
            raise BadRules(f"The option {option!r} lets scores fall, so its game cannot be solved backwards.")
    if rules.take_over:
        raise BadRules("With the option 'take_over', two scores do not say where a turn starts from.")
    if rules.equal_turns:
        raise BadRules("With the option 'equal_turns', two scores do not say who has a turn to come.")
    size = rules.target // STEP
    table = np.full((size, size), 0.5)
    for total in reversed(range(2 * size - 1)):
        own = np.arange(max(0, total - size + 1), min(total, size - 1) + 1)
        table[own, total - own] = _solve_diagonal(rules, table, own)
        yield table


def _solve_diagonal(rules: Rules, table: Floats, own: Ints) -> Floats:
    """Solve the positions whose scores have the same sum. Banking leads to a greater sum, which is solved.

    A bust leads to the same scores with the other player to roll, which is this diagonal reversed. So each
    such pair gives two equations. They are linear except where the best play changes, and the secant method
    solves them.
    """
    other = own[::-1]
    last = len(table) - 1
    least = np.array([rules.least_to_bank(score * STEP) // STEP for score in own])

    def bank(gained: Ints) -> Floats:
        score = own + gained
        racing = 1 - table[other, np.minimum(score, last)]
        closing = 1 - chance_to_beat(rules, other, score) if rules.last_round else 1
        return np.where(score > last, closing, racing)

    def play(after_bust: Floats) -> Floats:
        return solve_turn(rules, bank, least, bust=after_bust, wipe=0)[0, -1, :]

    after_bust = 1 - table[np.minimum(other + 1, last), np.minimum(own + 1, last)]
    wins = play(after_bust)
    slope = np.full(len(own), 0.25)  # how often the turn ends in a bust
    for _ in range(MOST_PASSES):
        miss = 1 - wins[::-1] - after_bust
        if np.abs(miss).max() < TOLERANCE:
            return wins
        change = (miss - slope[::-1] * miss[::-1]) / (1 - slope * slope[::-1])
        after_bust += change
        before, wins = wins, play(after_bust)
        np.divide(wins - before, change, out=slope, where=np.abs(change) > TOLERANCE)
    raise ArithmeticError(
        f"The positions whose scores add up to {(own[0] + other[0]) * STEP} did not settle."
    )
