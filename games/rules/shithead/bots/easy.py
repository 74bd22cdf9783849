"""The easy bot mostly plays its lowest cards, and now and then any cards that fit."""

from random import Random

from games.rules.shithead.actions import AnyAction, Flip, JumpIn, Play
from games.rules.shithead.legal import default_action, legal, out_of_turn
from games.rules.shithead.view import View

RANDOM_PLAY_RATE = 0.3
ALERTNESS = 0.4  # how often it notices that it could jump in


def choose(view: View, rng: Random) -> AnyAction:
    plays = [action for action in legal(view) if isinstance(action, Play | Flip)]
    return rng.choice(plays) if plays and rng.random() < RANDOM_PLAY_RATE else default_action(view)


def jump(view: View, rng: Random) -> JumpIn | None:
    return rng.choice(out_of_turn(view)) if rng.random() < ALERTNESS else None
