"""A player's chance of first place at any table: exact for two under the classic rules, else an estimate."""

from functools import lru_cache

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from games.rules.tenthousand.chances import duel
from games.rules.tenthousand.chances.odds import Floats, Ints
from games.rules.tenthousand.chances.turn import chance_to_beat, expected_points, solve_turn
from games.rules.tenthousand.options import CLASSIC, STEP, Rules

_SIZE = CLASSIC.target // STEP
# A turn is solved afresh from each multiple of this, so that its horizon always lies far ahead.
_STRIDE = 60


def is_solved(rules: Rules, seats: int) -> bool:
    """A nearer target is the same game with a head start, so the shipped table holds that too."""
    scored_as_classic = replace(rules, target=CLASSIC.target, last_round=True) == CLASSIC
    return seats == 2 and scored_as_classic and rules.target <= CLASSIC.target


def heads_up(rules: Rules, roller: Ints | int, other: Ints | int) -> Floats:
    """The chance that the player about to roll beats one other, both being short of the target.

    It is read from the classic position with as many average turns to go.
    """
    pace = expected_points(CLASSIC) / expected_points(replace(rules, target=CLASSIC.target, last_round=True))
    roots = np.sqrt(
        np.stack(np.broadcast_arrays(*(rules.target // STEP - s for s in (roller, other)))) * pace
    )
    # Luck grows as the root of the distance, so a race that is too long for the table is cut by that measure.
    roots -= np.maximum(0, roots.max(axis=0) - np.sqrt(_SIZE))
    rows, columns = _SIZE - np.clip(np.maximum(roots, 0) ** 2, 1, _SIZE)
    return _interpolate(duel.shipped(rules.last_round), rows, columns)


def _interpolate(table: Floats, rows: Floats, columns: Floats) -> Floats:
    row, column = (np.minimum(index.astype(np.intp), len(table) - 2) for index in (rows, columns))
    down, across = rows - row, columns - column
    upper = (1 - across) * table[row, column] + across * table[row, column + 1]
    lower = (1 - across) * table[row + 1, column] + across * table[row + 1, column + 1]
    between: Floats = (1 - down) * upper + down * lower
    return between


class Turn(Struct, frozen=True):
    """One seat's turn. Its methods take the turn's points, and give that seat's chance of first place."""

    rules: Rules
    scores: tuple[int, ...]
    seat: int
    closer: int | None

    def after_banking(self, points: int) -> float:
        return float(self.ending_on(np.array([(self.scores[self.seat] + points) // STEP]))[0])

    def after_throwing(self, points: int, dice: int) -> float:
        stride, gained = divmod(points // STEP, _STRIDE)
        return float(_throws(self, stride * _STRIDE)[gained, dice - 1])

    def seats_after(self) -> list[int]:
        """The other seats in order of play; in the last round, only those who have a turn to come."""
        count = len(self.scores)
        seats = [(self.seat + offset) % count for offset in range(1, count)]
        return seats if self.closer is None else seats[: seats.index(self.closer)]

    def ending_on(self, score: Ints) -> Floats:
        """The chances if the turn ends with the seat on each of these scores, in steps."""
        others = [self.scores[seat] // STEP for seat in self.seats_after()]
        unbeaten = np.ones(score.shape)
        for other in others if self.rules.last_round else ():
            unbeaten *= 1 - chance_to_beat(self.rules, other, score)
        if self.closer is not None:
            return np.where(score * STEP > max(self.scores), unbeaten, 0)
        target = self.rules.target // STEP
        # Each rival's odds of beating this seat alone add up to the odds against it.
        rivals = [heads_up(self.rules, other, np.minimum(score, target - 1)) for other in others]
        odds_against = sum(rival / (1 - rival) for rival in rivals)
        return np.where(score >= target, unbeaten, 1 / (1 + odds_against))


@lru_cache(maxsize=128)
def _throws(turn: Turn, start: int) -> Floats:
    """By steps gained beyond `start`, and dice less one."""
    score = turn.scores[turn.seat] // STEP
    least = turn.rules.least_to_bank(turn.scores[turn.seat]) // STEP
    bust, wipe = turn.ending_on(np.array([score, 0]))
    thrown = solve_turn(
        turn.rules, lambda gained: turn.ending_on(score + start + gained), least - start, bust=bust, wipe=wipe
    )
    return thrown[:_STRIDE, :, 0].copy()
