"""The games. Each game is a package in this folder whose `game` module defines `GAME`."""

import pkgutil
from collections.abc import Mapping
from functools import cache
from importlib import import_module
from importlib.util import find_spec

from games.engine.contract import AnyGame
from games.engine.errors import BadRules
from games.engine.language import gettext as _


@cache
def all_games() -> Mapping[str, AnyGame]:
    modules = [f"{__name__}.{folder.name}.game" for folder in pkgutil.iter_modules(__path__) if folder.ispkg]
    games: list[AnyGame] = [import_module(module).GAME for module in modules if find_spec(module)]
    return {game.key: game for game in sorted(games, key=lambda game: (game.order, game.key))}


def find_game(key: str) -> AnyGame:
    games = all_games()
    game = games.get(key.strip().lower())
    if game is None:
        fault = _("There is no game {name}; choose from {choices}.")
        raise BadRules(fault.format(name=f"{key!r:.40}", choices=", ".join(games)))
    return game
