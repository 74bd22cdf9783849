"""The medium bot knows the odds and remembers its own dice, but it bluffs at random and is slow to call."""

from random import Random

from games.rules.mia.actions import Announce, AnyAction, Call, Concede, Roll
from games.rules.mia.ladder import (
    MIA,
    chance_of_reaching,
    chance_of_rolling,
    falls_short,
    rank,
    value_of,
    ways,
)
from games.rules.mia.legal import claimable, legal, may_roll_again
from games.rules.mia.throw import current_throw
from games.rules.mia.view import View

_BLUFF_RATE = 0.3  # how often it lies though the truth would do
_LIES = 3  # a lie is one of this many lowest false claims
_HOPELESS = 0.25  # below this chance of a lie, it gives in to Mia
# It calls only if calling beats rolling by a margin, which it draws each turn from 0 up to this.
_CALL_MARGIN = 0.6
# This is how often it lies about a low roll that it could throw again. It expects the same of others.
_SHORT_ROLL_BLUFF_RATE = 0.3


def choose(view: View, rng: Random) -> AnyAction:
    allowed, values = legal(view), claimable(view)
    if view.must_announce:
        short = view.dice is not None and value_of(view.dice) not in values
        certain_loss = view.rules.uncover and values == (MIA,)
        if short and may_roll_again(view) and (certain_loss or rng.random() > _SHORT_ROLL_BLUFF_RATE):
            return Roll()
        return Announce(_claim(view, values, rng))
    if view.claim is None:
        return Roll()
    if view.dice and Announce(value_of(view.dice)) in allowed:
        return Announce(value_of(view.dice))
    lie = _chance_of_a_lie(view, view.claim.value)
    if Concede() in allowed and lie < _HOPELESS and view.call_cost != 1:
        return Concede()
    if Roll() not in allowed or lie == 1:
        return Call()
    rolling_well = chance_of_rolling(view.rules, values[0])
    return Call() if lie > rolling_well + rng.uniform(0, _CALL_MARGIN) else Roll()


def _claim(view: View, values: tuple[int, ...], rng: Random) -> int:
    if view.dice is None:
        return values[0]
    truth = value_of(view.dice)
    lies = [value for value in values if falls_short(view.rules, view.dice, value) and value != MIA][:_LIES]
    if not lies:
        return truth if truth in values else MIA
    if truth in values and rng.random() > _BLUFF_RATE:
        return truth
    return rng.choices(lies, [ways(view.rules)[rank(view.rules, value)] for value in lies])[0]


def _chance_of_a_lie(view: View, value: int) -> float:
    """Return the chance that the claim is false, counting only lies that the roller was forced into."""
    if view.dice:
        return float(falls_short(view.rules, view.dice, value))
    throw = current_throw(view)
    if view.rules.raise_unseen and any(m.kind == "raise" and m.seat != throw.roller for m in throw.since):
        return 1 - chance_of_rolling(view.rules, value)
    true = chance_of_reaching(throw.lowest if throw.looked else rank(view.rules, value), ways(view.rules))
    if throw.looked and view.rules.second_roll:
        return 1 - true / (true + _SHORT_ROLL_BLUFF_RATE * (1 - true))
    return 1 - true
