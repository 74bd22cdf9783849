"""The web process's CPU for a request: `python -m tests.benchmarks.requests [--against CHECKOUT]`."""

import argparse
from contextlib import ExitStack
from functools import partial
from itertools import product

import httpx

from tests.benchmarks.load import SITES, add_against, contenders, cpu_seconds, deal, in_rounds

REQUESTS = 150
LIVE_TABLES, OPEN_TABLES = 6, 3


def cpu_ms(site, client, path):
    """It includes what the process does meanwhile by itself."""
    client.get(path).raise_for_status()
    before = cpu_seconds(site)["web"]
    for _ in range(REQUESTS):
        client.get(path).raise_for_status()
    return 1000 * (cpu_seconds(site)["web"] - before) / REQUESTS


def prepare(site, stack):
    """By name, a client and what it asks for. The guest has a match against a bot."""
    match, *_ = deal(site, LIVE_TABLES)
    for _ in range(OPEN_TABLES):
        site.guest().open_table(seats=["me", "open"], private=False)
    program, visitor, guest = (stack.enter_context(httpx.Client(base_url=site.url)) for _ in range(3))
    program.headers["Authorization"] = f"Bearer {match.credentials[0]}"
    guest.get("/")
    post = partial(guest.post, headers={"X-CSRFToken": guest.cookies["csrftoken"]})
    post("/api/v1/guests/", json={"session": True}).raise_for_status()
    post.keywords["headers"]["X-CSRFToken"] = guest.cookies["csrftoken"]
    own = post("/api/v1/matches/", json={"game": "shithead", "seats": ["me", "bot:easy"], "clock": 600})
    return {
        "frame": (program, f"/api/v1/matches/{match.id}/"),
        "home": (visitor, "/"),
        "home_signed_in": (guest, "/"),
        "table_page": (guest, f"/m/{own.raise_for_status().json()['id']}/"),
    }


def measure(site, asks):
    return {f"{name}_ms": cpu_ms(site, *ask) for name, ask in asks.items()}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    add_against(parser)
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--databases", nargs="+", choices=SITES, default=["sqlite"])
    options = parser.parse_args()
    with ExitStack() as stack:
        runs = {}
        for database, (name, command) in product(options.databases, contenders(options).items()):
            site = stack.enter_context(SITES[database](taproom=command))
            runs[f"{name}, {database}"] = partial(measure, site, prepare(site, stack))
        in_rounds(runs, options.rounds)


if __name__ == "__main__":
    main()
