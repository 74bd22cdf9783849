"""Works out a player's chance of first place. It is exact for two under the classic rules, else estimated."""

from functools import lru_cache

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from games.rules.tenthousand.chances import duel
from games.rules.tenthousand.chances.odds import Floats, Ints
from games.rules.tenthousand.chances.turn import averages, chance_to_beat, solve_turn, worth_of_offer
from games.rules.tenthousand.model import Race
from games.rules.tenthousand.options import BUSTS_TO_PAY, CLASSIC, STEP, Rules

_SIZE = CLASSIC.target // STEP
# A turn is solved afresh from each multiple of this, so that its horizon always lies far ahead.
_STRIDE = 60
# With equal turns, whoever plays earlier in each round is this many average turns worse off than in a race
# with no last round. The figure is fitted to an exact solution for two players.
_EARLIER_IN_THE_ROUND = 0.8


def is_solved(rules: Rules, seats: int) -> bool:
    """Return whether the shipped table is exact here. A lower target is the same game with a head start."""
    scored_as_classic = replace(rules, target=CLASSIC.target, last_round=True) == CLASSIC
    return seats == 2 and scored_as_classic and rules.target <= CLASSIC.target


def heads_up(rules: Rules, roller: Floats | Ints | float, other: Floats | Ints | float) -> Floats:
    """Return the chance that the player about to roll beats one other. Both are short of the target.

    The chance is read from the classic position that has as many average turns to go.
    """
    # Scores stop at 0, so they still climb where penalties paid in full would outweigh the gains.
    pace = averages(CLASSIC).a_turn / max(
        averages(rules).a_turn, averages(replace(rules, three_busts=0)).a_turn / 4
    )
    roots = np.sqrt(
        np.stack(np.broadcast_arrays(*(rules.target // STEP - s for s in (roller, other)))) * pace
    )
    # Luck grows with the square root of the distance, so a race that is too long for the table is shortened
    # on that scale.
    roots -= np.maximum(0, roots.max(axis=0) - np.sqrt(_SIZE))
    rows, columns = _SIZE - np.clip(np.maximum(roots, 0) ** 2, 1, _SIZE)
    return _interpolate(duel.shipped(rules.last_round and not rules.equal_turns), rows, columns)


def _interpolate(table: Floats, rows: Floats, columns: Floats) -> Floats:
    row, column = (np.minimum(index.astype(np.intp), len(table) - 2) for index in (rows, columns))
    down, across = rows - row, columns - column
    upper = (1 - across) * table[row, column] + across * table[row, column + 1]
    lower = (1 - across) * table[row + 1, column] + across * table[row + 1, column + 1]
    between: Floats = (1 - down) * upper + down * lower
    return between


class TurnEvaluation(Struct, frozen=True):
    """Evaluates one seat's turn. Its methods take the turn's points, and return the chance of first place."""

    race: Race
    scores: tuple[int, ...]
    seat: int
    busts: tuple[int, ...] = ()
    leads: bool = False  # the seat is first in the last round, because whoever was ahead has left

    @property
    def rules(self) -> Rules:
        return self.race.rules

    def after_banking(self, points: int, dice: int) -> float:
        """Return the chance after banking. `dice` is how many dice the next player could take over."""
        return float(self.banking(np.array([points // STEP]), dice)[0])

    def after_throwing(self, points: int, dice: int) -> float:
        stride, gained = divmod(points // STEP, _STRIDE)
        return float(_throws(self, stride * _STRIDE)[gained, dice - 1])

    def banking(self, steps: Ints, dice: Ints | int) -> Floats:
        score, following = self.scores[self.seat] // STEP + steps, self.race.seats_after(self.seat)
        offered = following and self.rules.may_take_over(self.scores[following[0]])
        return self.ending_on(score, (steps, dice) if offered else None)

    def going_bust(self) -> float:
        """Return the chance after a bust. One that brings a penalty nearer costs its average share of it."""
        score, penalty = self.scores[self.seat] // STEP, self.rules.three_busts // STEP
        unhurt, paying = self.ending_on(np.array([score, max(0, score - penalty)]))
        run = self.busts[self.seat] + 1 if self.busts else 0
        share = 1.0 if run == BUSTS_TO_PAY else 0.0 if self.race.closer is not None else self._share_owed(run)
        return float(unhurt + share * (paying - unhurt))

    def ending_on(self, score: Ints, offer: tuple[Ints, Ints | int] | None = None) -> Floats:
        """Return the chances if the turn ends with the seat on each of these scores, given in steps.

        `offer` holds the steps and the dice that the next player may then take over.
        """
        rules, following = self.rules, self.race.seats_after(self.seat)
        chasers = [self.scores[seat] // STEP for seat in self.race.chasers(self.seat)]
        unbeaten = np.ones(np.broadcast(score, *offer or ()).shape)
        for order, other in enumerate(chasers):
            beaten = chance_to_beat(rules, other, score)
            if offer and not order:
                beaten = np.maximum(beaten, chance_to_beat(rules, other, score, *offer))
            unbeaten *= 1 - beaten
        if self.race.closer is not None:
            best_other = max(points for seat, points in enumerate(self.scores) if seat != self.seat)
            holds_on = self.leads & (score * STEP == self.scores[self.seat])
            return np.where((score * STEP > best_other) | holds_on, unbeaten, 0)
        target = rules.target // STEP
        positions: list[Floats | float] = [self._worth_of_score(seat) for seat in following]
        if offer:
            positions[0] = positions[0] + worth_of_offer(rules, *offer)
        # Each rival's odds of beating this seat alone add up to the odds against it.
        rivals = [
            self._beaten_by(rival, np.minimum(other, target - 1), np.minimum(score, target - 1))
            for rival, other in zip(following, positions, strict=True)
        ]
        odds_against = sum(rival / (1 - rival) for rival in rivals)
        return np.where(score >= target, unbeaten, 1 / (1 + odds_against))

    def _worth_of_score(self, seat: int) -> float:
        """Return the seat's score in steps, minus what its busts in a row are likely to cost."""
        at_stake = min(self.rules.three_busts, self.scores[seat])
        return (self.scores[seat] - at_stake * self._share_owed(self.busts[seat] if self.busts else 0)) / STEP

    def _beaten_by(self, rival: int, theirs: Floats | float, own: Ints) -> Floats:
        """Return the chance that a rival who is about to roll beats this seat alone."""
        rules = self.rules
        if not rules.equal_turns:
            return heads_up(rules, theirs, own)
        handicap = _EARLIER_IN_THE_ROUND * max(averages(rules).a_turn, 0) / STEP
        if rival in self.race.chasers(self.seat):
            return heads_up(rules, theirs, own.astype(np.float64) - handicap)
        return heads_up(rules, theirs - handicap, own)

    def _share_owed(self, run: int) -> float:
        return float(averages(self.rules).debts[run]) / self.rules.three_busts if run else 0.0


@lru_cache(maxsize=128)
def _throws(turn: TurnEvaluation, start: int) -> Floats:
    """Return the chance after throwing, by [steps gained beyond `start`, dice - 1]."""
    least = turn.rules.least_to_bank(turn.scores[turn.seat]) // STEP
    dice = np.arange(1, turn.rules.dice_count + 1)
    thrown = solve_turn(
        turn.rules,
        lambda gained: np.broadcast_to(turn.banking(start + gained, dice), (len(gained), len(dice))),
        least - start,
        bust=turn.going_bust(),
        wipe=turn.ending_on(np.array([0])),
        by_dice=True,
    )
    return thrown[:_STRIDE, :, 0].copy()
