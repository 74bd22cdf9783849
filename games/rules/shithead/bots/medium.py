"""The medium bot plays by the rules of thumb in `heuristics`."""

from random import Random

from games.rules.shithead.actions import AnyAction
from games.rules.shithead.heuristics import heuristic_action
from games.rules.shithead.view import View


def choose(view: View, rng: Random) -> AnyAction:
    return heuristic_action(view)
