"""The three bots. Each sees only its seat's view. docs/bots.md gives their methods and their strength."""

from random import Random

from games.engine.contract import Level
from games.rules.tenthousand.actions import AnyAction
from games.rules.tenthousand.bots import easy, hard, medium
from games.rules.tenthousand.legal import ROLL
from games.rules.tenthousand.view import View

_BOTS = {"easy": easy.choose, "medium": medium.choose, "hard": hard.choose}


def choose(view: View, level: Level, rng: Random) -> AnyAction:
    return _BOTS[level](view, rng) if view.roll or view.offer else ROLL
