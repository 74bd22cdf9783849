"""Mia's hard bot against players with habits, for docs/bots.md: `python -m tests.benchmarks.mia`."""

import argparse

from games.engine import arena
from games.rules.mia.game import GAME
from tests.rules.mia.test_bots import balanced, bluffer, fixed_strategy

OPPONENTS = {
    **{f"calls from {value}": fixed_strategy(value) for value in (31, 54, 61, 65, 11, 21)},
    "passes": fixed_strategy(65, passes=True),
    "bluffs": bluffer(1),
    "bluffs from round 5": bluffer(5),
    "balanced": balanced,
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=2000)
    matches, hard = parser.parse_args().matches, arena.named_player(GAME, "hard")
    for name, opponent in OPPONENTS.items():
        wins = sum(arena.challenge(GAME, GAME.read_rules(2), 2, hard, opponent, matches=matches, seed=1))
        print(f"{name}: {wins / matches:.1%}", flush=True)
