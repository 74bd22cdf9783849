"""The medium bot plays by the rules of thumb in `heuristics`."""

from random import Random

from games.rules.shithead.actions import AnyAction, JumpIn
from games.rules.shithead.heuristics import heuristic_action, heuristic_jump
from games.rules.shithead.view import View

ALERTNESS = 0.85  # how often it notices that it could jump in


def choose(view: View, rng: Random) -> AnyAction:
    return heuristic_action(view)


def jump(view: View, rng: Random) -> JumpIn | None:
    return heuristic_jump(view) if rng.random() < ALERTNESS else None
