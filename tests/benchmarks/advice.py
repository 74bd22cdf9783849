"""Advice, charts and daily puzzles over HTTP: `python -m tests.benchmarks.advice`."""

import argparse

from games.engine.cards import PACK
from tests.benchmarks.load import percentile, show
from tests.benchmarks.night import SITES
from tests.benchmarks.scorecards import timed

EIGHT = {
    "players": [
        {"hand": PACK * 2, "face_up": PACK[:3], "blind": 3},
        *({"hidden": 3, "face_up": PACK[3 * seat :][:3], "blind": 3} for seat in range(1, 8)),
    ],
    "stock": 20,
}
QUESTIONS = {
    "10,000, usual": ("tenthousand", {}, {"scores": [3000, 4500], "turn_points": 350, "roll": [1, 5, 2]}),
    "10,000, largest": (
        "tenthousand",
        {"target": 20_000, "take_over": True, "no_score": 500},
        {"scores": [50, *[500] * 6, 1_000_000], "turn_points": 900_000, "roll": [1, 1, 1, 5, 5, 5]},
    ),
    "Mia, usual": ("mia", {}, {"lives": [3, 2], "turns": [{"claim": 54}], "rolls": 1, "dice": 31}),
    "Mia, largest": ("mia", {"second_roll": True}, {"lives": [6] * 8, "rolls": 1, "dice": 31}),
    "Shithead, usual": (
        "shithead",
        {},
        {
            "players": [
                {"hand": ["4C", "9D", "2S"], "face_up": ["KS", "QS", "JS"], "blind": 3},
                {"hidden": 3, "face_up": ["AH", "8H", "5H"], "blind": 3},
            ],
            "pile": ["3D"],
            "stock": 20,
        },
    ),
    "Shithead, largest": ("shithead", {"packs": 4, "attack": "queens_and_kings"}, EIGHT),
}


def measure(site):
    for game in ("tenthousand", "mia", "shithead"):
        show(f"Daily puzzle of {game}", {"first_ms": timed(site.guest().get, f"puzzles/daily/{game}/")[0]})
    for name, (game, rules, position) in QUESTIONS.items():
        asker = site.guest()
        times = [
            timed(asker.post, f"games/{game}/advice/", rules=rules, position=position)[0] for _ in range(5)
        ]
        show(name, {"first_ms": times[0], "median_ms": percentile(times, 50)})
    for name, rules in {"Chart, classic": {}, "Chart, largest": QUESTIONS["10,000, largest"][1]}.items():
        first, again = (
            timed(site.guest().post, "games/tenthousand/chart/", rules=rules)[0] for _ in range(2)
        )
        show(name, {"first_ms": first, "again_ms": again})


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--database", choices=SITES, default="sqlite")
    with SITES[parser.parse_args().database]() as running:
        measure(running)
