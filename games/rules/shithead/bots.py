"""The bots. Each sees only its seat's view."""

from random import Random

from games.engine.contract import Level
from games.rules.shithead.actions import AnyAction, Flip, Play
from games.rules.shithead.habits import by_habit
from games.rules.shithead.legal import default_action, legal
from games.rules.shithead.search import best_action
from games.rules.shithead.view import View

EASY_WHIM = 0.3


def choose(view: View, level: Level, rng: Random) -> AnyAction:
    match level:
        case "easy":
            return _easy(view, rng)
        case "medium":
            return by_habit(view)
        case "hard":
            return best_action(view, rng)


def _easy(view: View, rng: Random) -> AnyAction:
    """Mostly its lowest cards, and now and then any that fit."""
    plays = [action for action in legal(view) if isinstance(action, Play | Flip)]
    return rng.choice(plays) if plays and rng.random() < EASY_WHIM else default_action(view)
