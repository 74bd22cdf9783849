"""The easy bot tells the truth when it can, and doubts a claim by its size alone."""

from random import Random

from games.rules.mia.actions import Announce, AnyAction, Call, Concede, Pass, Roll
from games.rules.mia.ladder import MIA, chance_of_rolling, value_of
from games.rules.mia.legal import claimable, legal, may_roll_again, raisable
from games.rules.mia.view import View

_IMPULSE_RATE = 0.15
_GULLIBILITY = 0.3  # how often it believes even the tallest claim
_LIES = 6  # a forced lie is one of this many lowest claims


def choose(view: View, rng: Random) -> AnyAction:
    if view.must_announce:
        values = claimable(view)
        if view.dice and value_of(view.dice) in values:
            return Announce(value_of(view.dice))
        if view.dice and may_roll_again(view):
            return Roll()
        if view.rules.uncover:
            values = tuple(value for value in values if value != MIA) or values
        return Announce(rng.choice(values[:_LIES]))
    if view.claim is None:
        return Roll()
    allowed = legal(view)
    blind_raise = map(Announce, raisable(view)[:1] if view.rules.raise_unseen else ())
    for impulse in (Concede(), Pass(), *blind_raise):
        if impulse in allowed and rng.random() < _IMPULSE_RATE:
            return impulse
    believable = chance_of_rolling(view.rules, view.claim.value)
    return (
        Roll()
        if Roll() in allowed and rng.random() < _GULLIBILITY + believable * (1 - _GULLIBILITY - _IMPULSE_RATE)
        else Call()
    )
