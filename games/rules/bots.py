"""Asks a bot for its action. The arguments can be pickled, so the call can run in another process.

`python -m games.rules.bots` compiles the bots ahead of time, so that the first hard bot, hint or puzzle does
not have to wait for that.
"""

import os
from pathlib import Path
from random import Random

from games.engine import arena
from games.engine.contract import Level
from games.engine.messages import Action
from games.rules import all_games, find_game

_RULES = Path(__file__).parent
_COMPILED_AT = _RULES / "__pycache__" / "compiled"


def choose(game: str, view: object, level: Level, seed: int) -> Action:
    action: Action = find_game(game).bot(view, level, Random(seed))
    return action


def warm_up() -> None:
    """Load and compile what every game's hard bot needs. The compiled code stays on disk."""
    for game in all_games().values():
        arena.warm_up(game)


def needs_compiling() -> bool:
    """Return whether the rules changed since the bots were compiled. A read-only copy returns False."""
    compiled_at = _COMPILED_AT.stat().st_mtime if _COMPILED_AT.exists() else 0
    return os.access(_RULES, os.W_OK) and any(
        source.stat().st_mtime > compiled_at for source in _RULES.rglob("*.py")
    )


if __name__ == "__main__":
    warm_up()
    if needs_compiling():
        _COMPILED_AT.parent.mkdir(exist_ok=True)
        _COMPILED_AT.touch()
