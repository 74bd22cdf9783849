"""The three bots. Each sees only its seat's view; docs/bots.md gives their methods and strength."""

from collections.abc import Callable
from random import Random

from games.engine.contract import Level
from games.rules.tenthousand.actions import AnyAction

# In the first release `easy`, `medium` and `hard` were functions here, so those names stay theirs.
from games.rules.tenthousand.bots.easy import NERVES as NERVES, choose as easy
from games.rules.tenthousand.bots.hard import choose as hard
from games.rules.tenthousand.bots.medium import choose as medium
from games.rules.tenthousand.habits import BANK_FROM as BANK_FROM
from games.rules.tenthousand.legal import ROLL
from games.rules.tenthousand.view import View

_BOTS: dict[Level, Callable[[View, Random], AnyAction]] = {"easy": easy, "medium": medium, "hard": hard}


def choose(view: View, level: Level, rng: Random) -> AnyAction:
    return _BOTS[level](view, rng) if view.roll or view.offer else ROLL
