"""Many more conformance matches than the tests play: `python -m tests.conformance.soak --matches 100000`."""

import argparse
import os
import sys
import time
import traceback
from collections import Counter

import django
from tqdm import tqdm

from games.rules import all_games, find_game


def soak(games, numbers, depth, options=()):
    """Play the games in turn, and return each one's counts. A failure is printed, and counted."""
    from tests.conformance.trial import Trial  # it builds the site's frames, so Django must be set up first

    totals = {game.key: Counter(failures=0) for game in games}
    for number in tqdm(numbers, unit="match", disable=None):
        game = games[number % len(games)]
        began = time.process_time()
        try:
            totals[game.key].update(Trial(game, number, depth, options).run())
        except Exception:
            traceback.print_exc()
            totals[game.key]["failures"] += 1
        totals[game.key]["CPU seconds"] += time.process_time() - began
    return totals


def main(arguments=None):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", metavar="GAME", help="default: every game")
    parser.add_argument("--matches", type=int, default=1000, help="in all")
    parser.add_argument("--first", type=int, default=0, help="the number of the first match")
    parser.add_argument("--depth", type=float, default=0.005, help="the share of positions that are probed")
    parser.add_argument(
        "--vary", nargs="+", default=(), metavar="OPTION", help="every table changes one of these"
    )
    options = parser.parse_args(arguments)
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tests.settings")
    django.setup()
    games = [find_game(key) for key in options.games or all_games()]
    totals = soak(games, range(options.first, options.first + options.matches), options.depth, options.vary)
    print(f"{'':40}", *(f"{key:>12}" for key in totals))
    for check in sorted({check for counts in totals.values() for check in counts}):
        print(f"{check:40}", *(f"{counts[check]:12,.0f}" for counts in totals.values()))
    return 1 if any(counts["failures"] for counts in totals.values()) else 0


if __name__ == "__main__":
    sys.exit(main())
