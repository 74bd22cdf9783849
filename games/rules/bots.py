"""A bot's choice from plain arguments, so that it can be asked for in another process."""

from random import Random

from games.engine.contract import Level
from games.engine.messages import Action
from games.rules import find_game


def choose(game: str, view: object, level: Level, seed: int) -> Action:
    action: Action = find_game(game).bot(view, level, Random(seed))
    return action
