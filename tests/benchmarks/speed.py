"""Moves a second and latency, beside boardgame.io: `python -m tests.benchmarks.speed [--peer FOLDER]`."""

import argparse
import asyncio
import json
import subprocess
from collections import defaultdict
from statistics import median

import uvloop

from tests.benchmarks.load import SITES, Load, deal, show
from tests.support.processes import free_port
from tests.support.services import Postgres

WARM_SECONDS = 3
PACED_RATE = 40
GAMES = {
    "tenthousand": ("tenthousand", {}),
    # The peer's matches last 150 moves. These last about 160, and classic ones about 80.
    "twentythousand": ("tenthousand", {"target": 20_000}),
    "shithead": ("shithead", {}),
}


async def play(site, matches, seconds):
    async with Load.seated(site, matches) as load:
        load.go_flat_out()
        await asyncio.sleep(WARM_SECONDS)
        flat_out = await load.measure(asyncio.sleep(seconds))
        async with load.paced(PACED_RATE):
            paced = await load.measure(asyncio.sleep(seconds))
    return flat_out | {"paced_p50_ms": paced["p50_ms"], "paced_p99_ms": paced["p99_ms"]}


def run_taproom(database, games, seconds):
    with SITES[database]() as site:
        for game in games:
            matches = deal(site, 100 + 50 * (WARM_SECONDS + seconds), *GAMES[game])
            yield f"Taproom, {database}, {game}", uvloop.run(play(site, matches, seconds))


def run_peer(folder, seconds):
    with Postgres() as postgres:
        options = ["--pg", postgres.create_database(), "--port", free_port(), "--idle", 0]
        command = ["node", "peer.js", *options, "--secs", seconds, "--lat-secs", seconds]
        output = subprocess.run(
            list(map(str, command)), cwd=folder, check=True, stdout=subprocess.PIPE
        ).stdout
    report = json.loads(output)
    for store, label in (("mem", "memory"), ("pg", "postgresql")):
        flat_out, paced = report[store]["sat"], report[store]["low"]
        figures = {"moves_per_s": flat_out["moves_per_s"], "other_cores": flat_out["other_cores"]}
        yield f"boardgame.io, {label}", figures | {f"paced_{p}": paced[p] for p in ("p50_ms", "p99_ms")}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--peer", help="A folder with an installed benchmark of boardgame.io, as peer.js.")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--seconds", type=int, default=5)
    parser.add_argument("--databases", nargs="+", choices=SITES, default=list(SITES))
    parser.add_argument("--games", nargs="+", choices=GAMES, default=list(GAMES))
    options = parser.parse_args()

    results = defaultdict(list)
    for number in range(1, options.rounds + 1):
        runs = [run_taproom(database, options.games, options.seconds) for database in options.databases]
        if options.peer:
            runs.insert(1, run_peer(options.peer, options.seconds))
        for run in runs:
            for label, figures in run:
                show(f"Round {number}, {label}", figures)
                results[label].append(figures)
    for label, rounds in results.items():
        show(f"Median, {label}", {name: median(each[name] for each in rounds) for name in rounds[0]})


if __name__ == "__main__":
    main()
