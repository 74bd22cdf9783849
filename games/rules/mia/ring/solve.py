"""Solves one simplified round by regret minimisation, for any number of players and any options.

The round is simpler than the real one in three ways. Everyone plays to keep their own lives and to cost
others theirs, however many they have. Whoever announces a claim owns it, even by matching. An owner who is
passed their own claim calls or rolls, but does not raise.

Players are counted clockwise from the roller, who is 0. An *ending* is a probability distribution over
[loser, cost - 1]. Under the `uncover` option it has a third column, in which that player is the only one who
does not lose a life.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from games.rules.mia.ladder import RUNGS, TOP, cost_of_call, ways
from games.rules.mia.odds import Floats, odds_of, shares
from games.rules.mia.options import DoubleStakes, Rules

ITERATIONS = 100

# A throw is numbered by the lowest rank that may be announced. The round's first throw has this number.
OPENING = RUNGS
# This is added to a throw's number to get the second roll that replaces it.
SECOND = OPENING + 1
# The roller's choice is a rank to announce, or this.
ROLL_AGAIN = RUNGS
CALL, ROLL, CONCEDE, PASS = range(4)
# Once a claim is made, the dice have one of three standings: too low, good enough, or Mia.
SHORT, GOOD, MIA = range(3)
# This gives the standing by [claim, dice].
STANDING = np.array(
    [
        [MIA if dice == TOP else GOOD if dice >= claim else SHORT for dice in range(RUNGS)]
        for claim in range(RUNGS)
    ]
)


class Setting(NamedTuple):
    players: int
    rules: Rules

    @property
    def ending_shape(self) -> tuple[int, int]:
        return self.players, 3 if self.rules.uncover else 2


class Solution(NamedTuple):
    announce: Floats  # [claim or ROLL_AGAIN, throw, dice]
    respond: Floats  # [player - 1, response, throw, claim]
    holding: Floats  # [player - 1, throw, claim, standing]: endings; the last player is the roller again
    rolling: Floats  # [throw]: endings


def lifted(players: int, caller: int, stakes: DoubleStakes, columns: int) -> Floats:
    """Return the endings by [claim, standing] when that player calls."""
    endings = np.zeros((RUNGS, 3, players, columns), np.float32)
    for claim, standing in np.ndindex(RUNGS, 3):
        loser = caller - 1 if standing == SHORT else caller % players
        cost = cost_of_call(stakes, claimed=claim == TOP, rolled=standing == MIA)
        endings[claim, standing, loser, cost - 1] = 1
    return endings


class _Round:
    def __init__(self, setting: Setting) -> None:
        (players, columns), rules = setting.ending_shape, setting.rules
        self.setting, self.rules, self.odds = setting, rules, odds_of(ways(rules))
        self.throws = SECOND * (1 + rules.second_roll)
        ranks = np.arange(RUNGS)
        # This is indexed by [player, loser, column]. Everyone else losing a life is as good as gaining one.
        losing_a_life = np.where(np.eye(players), -1, 1 / (players - 1))
        self.utility = (losing_a_life[:, :, None] * np.array([1, 2, -1][:columns])).astype(np.float32)
        self.lifts = [
            lifted(players, player, rules.double_stakes, columns) for player in range(1, players + 1)
        ]
        self.stands = np.eye(3, dtype=np.float32)[STANDING] * self.odds[:, None]
        self.blind = np.array([not rules.look] * RUNGS + [False] + [True] * SECOND)[: self.throws]
        allowed = np.greater_equal.outer(ranks, np.resize([*ranks, 0], self.throws))
        if rules.second_roll:
            allowed = np.vstack([allowed, ~self.blind])
        self.may_announce = allowed[:, :, None].repeat(RUNGS, 2)
        self.may_respond = np.ones((players - 1, 4, self.throws, RUNGS), bool)
        self.may_respond[:, ROLL, :, TOP] = rules.claims == "match"
        self.may_respond[:, CONCEDE] = (ranks == TOP) & rules.concede
        self.may_respond[:, PASS] = rules.passing
        self.may_respond[-1, PASS, :, TOP] = False

    def sweep(self, announce: Floats, respond: Floats, rolling: Floats) -> tuple[Solution, Floats, Floats]:
        """Return what these strategies lead to, and the gain from each announcement and each response."""
        players, shape = self.setting.players, self.setting.ending_shape
        mass = (announce[:RUNGS] @ self.stands).swapaxes(0, 1)  # [throw, claim, standing]
        holding = np.empty((players, self.throws, RUNGS, 3, *shape), np.float32)
        holding[-1] = self._returned(rolling)
        gains = np.empty_like(respond)
        floors = np.minimum(np.arange(RUNGS) + (self.rules.claims != "match"), TOP)
        for player in range(players - 1, 0, -1):
            stopping = np.zeros((PASS, RUNGS, 3, *shape), np.float32)
            stopping[CALL] = self.lifts[player - 1]
            stopping[ROLL] = np.roll(rolling[floors], player, 1)[:, None]
            stopping[CONCEDE, :, :, player, 0] = 1
            mix, utility = respond[player - 1], self.utility[player]
            gains[player - 1, :PASS] = np.einsum("rcs,tcs->rtc", np.tensordot(stopping, utility), mass)
            gains[player - 1, PASS] = (np.tensordot(holding[player], utility) * mass).sum(2)
            stopped = mix[:PASS].transpose(2, 1, 0) @ stopping.reshape(PASS, RUNGS, -1).swapaxes(0, 1)
            holding[player - 1] = stopped.swapaxes(0, 1).reshape(holding.shape[1:])
            holding[player - 1] += mix[PASS][:, :, None, None, None] * holding[player]
        if self.rules.uncover:
            holding[0, :, TOP] = 0
            holding[0, :, TOP, SHORT] = self.lifts[0][TOP, SHORT]
            holding[0, :, TOP, MIA, 0, -1] = 1
        worth = np.take_along_axis(np.tensordot(holding[0], self.utility[0]), STANDING[None], 2).swapaxes(
            0, 1
        )
        worth[:, self.blind] = (worth[:, self.blind] @ self.odds)[:, :, None]
        rolling = np.einsum("tcs,tcspl->tpl", mass, holding[0])
        if self.rules.second_roll:
            again = np.resize(np.tensordot(rolling[SECOND:], self.utility[0]), self.throws)
            worth = np.concatenate([worth, again[None, :, None].repeat(RUNGS, 2)])
            rolling[:SECOND] += (announce[ROLL_AGAIN, :SECOND] @ self.odds)[:, None, None] * rolling[SECOND:]
        return Solution(announce, respond, holding, rolling), worth, gains

    def _returned(self, rolling: Floats) -> Floats:
        """Return the endings when the claim comes back to the roller, who then calls or rolls optimally."""
        call, roll = self.lifts[-1], rolling[1:SECOND, None]
        edge = np.tensordot(call - roll, self.utility[0])
        blind_edge = (edge * self.stands.sum(1)).sum(1, keepdims=True)
        calls = np.where(self.blind[:, None, None], blind_edge, edge) > 0
        return np.where(calls[..., None, None], call, roll)


@lru_cache(maxsize=64)  # each is a megabyte or two, and there are thousands of settings
def solve(setting: Setting) -> Solution:
    round_ = _Round(setting)
    # Each pair is for announcing and for responding, with the choice on the first axis.
    allowed = round_.may_announce, round_.may_respond.swapaxes(0, 1)
    regrets = [np.zeros(mask.shape, np.float32) for mask in allowed]
    totals = [np.zeros(mask.shape, np.float32) for mask in allowed]
    mixes = [shares(mask.astype(np.float32)) for mask in allowed]
    rolling = np.zeros((round_.throws, *setting.ending_shape), np.float32)
    rolling[:, 0, 0] = 1
    for iteration in range(1, ITERATIONS + 1):
        for side in (0, 1):
            solution, worth, gains = round_.sweep(mixes[0], mixes[1].swapaxes(0, 1), rolling)
            gain = gains.swapaxes(0, 1) if side else worth
            regrets[side] = np.maximum(regrets[side] + gain - (gain * mixes[side]).sum(0), 0) * allowed[side]
            mixes[side] = shares((regrets[side] + 1e-9 * allowed[side]).astype(np.float32))
            totals[side] += iteration**2 * mixes[side]
        rolling += min(1, 5 / iteration) * (solution.rolling - rolling)
    announce, respond = (shares(total) * mask for total, mask in zip(totals, allowed, strict=True))
    return round_.sweep(announce, respond.swapaxes(0, 1), rolling)[0]
