"""Long scorecards, and a large night of real tables: `python -m tests.benchmarks.scorecards`."""

import argparse
import time
from concurrent.futures import ThreadPoolExecutor

from tests.benchmarks.load import percentile, show
from tests.benchmarks.night import SITES

REAL = {"game": "tenthousand", "real": True}
SHOWN_AFTER = (10, 100, 1000)
PLAYERS, ROUNDS = 200, 30


def timed(request, *args, **body):
    """Return the milliseconds that the request took, and its response."""
    began = time.perf_counter()
    response = request(*args, **body).raise_for_status()
    return 1000 * (time.perf_counter() - began), response


def median(request, *args):
    return percentile([timed(request, *args)[0] for _ in range(9)], 50)


def long_game(site):
    scorer = site.guest()
    table = scorer.post("nights/", one_table=True, rounds=[REAL], players=list("BCD"), start=True).json()
    path, times = f"scorecards/{table['my_match']}/", []
    for seq in range(SHOWN_AFTER[-1]):
        took, answer = timed(scorer.post, f"{path}entries/?after={seq}", seq=seq, points=50 * (seq % 3 == 0))
        times.append(took)
        if seq + 1 in SHOWN_AFTER:
            figures = {
                "entry_ms": percentile(times[-9:], 50),
                "entry_bytes": len(answer.content),
                "whole_ms": median(scorer.get, path),
                "whole_bytes": len(scorer.get(path).content),
            }
            show(f"{seq + 1} entries", figures)


def large_night(site):
    organiser = site.guest()
    club = organiser.post("clubs/", name="The Regulars").json()["id"]
    night = organiser.post("nights/", name="Thursday", rounds=[REAL] * ROUNDS, club=club).json()
    path = f"nights/{night['id']}/"
    adding = [
        timed(organiser.post, f"{path}players/", name=f"Player {number}")[0] for number in range(PLAYERS)
    ]

    def finish(card):
        return timed(organiser.post, f"scorecards/{card}/entries/?after=0", seq=0, places=[1, 2, 3, 4])[0]

    for number in range(1, ROUNDS + 1):
        seating, seated = timed(organiser.post, f"{path}next/", round=number)
        began = time.perf_counter()
        with ThreadPoolExecutor(10) as phones:
            list(phones.map(finish, seated.json()["tables"]))
        if number in (1, ROUNDS):
            figures = {
                "every_result_ms": 1000 * (time.perf_counter() - began),
                "adding_a_name_ms": percentile(adding[-9:], 50),
                "seating_ms": seating,
                "night_ms": median(organiser.get, path),
                "league_ms": median(organiser.get, f"/c/{club}/"),
            }
            show(f"{PLAYERS} players, round {number}", figures)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--database", choices=SITES, default="sqlite")
    with SITES[parser.parse_args().database]() as site:
        long_game(site)
        large_night(site)


if __name__ == "__main__":
    main()
