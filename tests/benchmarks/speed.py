"""Moves a second and latency: `python -m tests.benchmarks.speed [--peer] [--against CHECKOUT]`."""

import argparse
import asyncio
from contextlib import nullcontext
from functools import partial
from itertools import product

import uvloop

from tests.benchmarks import peer
from tests.benchmarks.load import SITES, Load, add_against, contenders, deal, in_rounds

WARM_SECONDS = 3
PACED_RATE = 40
GAMES = {
    "tenthousand": ("tenthousand", {}),
    # The peer's matches last 150 moves. These last about 160, and classic ones about 80.
    "twentythousand": ("tenthousand", {"target": 20_000}),
    "shithead": ("shithead", {}),
    "mia": ("mia", {}),
}
# More than the server can finish.
MATCHES_A_SECOND = {"tenthousand": 70, "twentythousand": 40, "shithead": 60, "mia": 150}


async def play(site, matches, seconds, **options):
    async with Load.seated(site, matches, **options) as load:
        load.go_flat_out()
        await asyncio.sleep(WARM_SECONDS)
        flat_out = await load.measure(asyncio.sleep(seconds))
        async with load.paced(PACED_RATE):
            paced = await load.measure(asyncio.sleep(seconds))
    return flat_out | {"paced_p50_ms": paced["p50_ms"], "paced_p99_ms": paced["p99_ms"]}


def run_taproom(command, database, game, seconds):
    with SITES[database](taproom=command) as site:
        matches = deal(
            site, 100 + MATCHES_A_SECOND[game] * (WARM_SECONDS + seconds), *GAMES[game], browsers=True
        )
        return uvloop.run(play(site, matches, seconds))


def run_peer(script, store, seconds):
    with peer.serving(script, store, 100 + 60 * (WARM_SECONDS + seconds)) as (site, matches):
        return uvloop.run(play(site, matches, seconds, wire=peer.PeerWire))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--peer", action="store_true", help="Also boardgame.io, which npm installs.")
    add_against(parser)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--seconds", type=int, default=5)
    parser.add_argument("--databases", nargs="+", choices=SITES, default=list(SITES))
    parser.add_argument("--games", nargs="+", choices=GAMES, default=["tenthousand"])
    options = parser.parse_args()

    runs = {
        f"{name}, {database}, {game}": partial(run_taproom, command, database, game, options.seconds)
        for game, database, (name, command) in product(
            options.games, options.databases, contenders(options).items()
        )
    }
    with peer.installed() if options.peer else nullcontext() as script:
        for store in ("memory", "postgresql") if script else ():
            runs[f"boardgame.io, {store}"] = partial(run_peer, script, store, options.seconds)
        in_rounds(runs, options.rounds)


if __name__ == "__main__":
    main()
