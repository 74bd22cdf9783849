"""Searches for a new puzzle. The arguments can be pickled, so the search can run in another process."""

from games.engine.puzzles import FoundPuzzle, Wanted, find_puzzle
from games.rules import find_game


def find(game: str, seed: bytes, wanted: Wanted) -> FoundPuzzle | None:
    return find_puzzle(find_game(game), seed, wanted)
