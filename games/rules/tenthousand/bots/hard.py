"""The hard bot plays the action with the best chance of first place."""

from random import Random

from games.rules.tenthousand.actions import AnyAction
from games.rules.tenthousand.coach import rank
from games.rules.tenthousand.view import View


def choose(view: View, rng: Random) -> AnyAction:
    action, _ = rank(view)[0]
    return action
