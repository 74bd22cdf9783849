"""The three bots. Each sees only its seat's view. docs/bots.md gives their methods and their strength."""

from random import Random

from games.engine.contract import Level
from games.rules.mia.actions import AnyAction
from games.rules.mia.bots import easy, hard, medium
from games.rules.mia.view import View

_BOTS = {"easy": easy.choose, "medium": medium.choose, "hard": hard.choose}


def choose(view: View, level: Level, rng: Random) -> AnyAction:
    return _BOTS[level](view, rng)
