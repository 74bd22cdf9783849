"""A bot's choice from plain arguments, so that it can be asked for in another process."""

from random import Random

from games.engine import arena
from games.engine.contract import Level
from games.engine.messages import Action
from games.rules import all_games, find_game


def choose(game: str, view: object, level: Level, seed: int) -> Action:
    action: Action = find_game(game).bot(view, level, Random(seed))
    return action


def warm_up() -> None:
    """Run as a program, this leaves the compiled code on disk for the first hard bot, hint or puzzle."""
    for game in all_games().values():
        arena.warm_up(game)


if __name__ == "__main__":
    warm_up()
