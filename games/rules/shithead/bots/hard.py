"""The hard bot plays each action out on many guessed deals, and picks the best average place."""

from random import Random

from games.rules.shithead.actions import AnyAction
from games.rules.shithead.search import best_action
from games.rules.shithead.view import View


def choose(view: View, rng: Random) -> AnyAction:
    return best_action(view, rng)
