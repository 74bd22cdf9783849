"""Pages over a long history: `python -m tests.benchmarks.pages [--database NAME] [--matches N]`."""

import argparse
import time
from statistics import median

from tests.benchmarks.load import SITES

PAGES = [
    "/",
    "/leaderboard/mia/",
    "/players/regular0/",
    "/players/regular0/?game=mia&outcome=lost&table=ranked",
    "/players/regular0/?opponent=regular7",
    "/players/regular0/?page=200",
    "/players/regular500/",
    "/api/v1/players/regular0/",
    "/admin/",
    "/admin/matches/match/",
    "/admin/matches/match/?q=regular0",
    "/admin/matches/match/?q=regular500&outcome=won",
    "/admin/matches/match/?game=mia&outcome=forfeited",
    "/admin/matches/match/?status=void",
    "/admin/accounts/user/",
    "/admin/accounts/user/1/change/",
]
FILL = """
    from tests.benchmarks.history import fill
    result = fill({matches})
"""


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--database", choices=SITES, default="postgresql")
    parser.add_argument("--matches", type=int, default=100_000)
    options = parser.parse_args()
    with SITES[options.database]() as site:
        browser, session = site.player(), site.python(FILL.format(matches=options.matches))
        for path in PAGES:
            seconds = []
            for _ in range(11):
                began = time.perf_counter()
                assert browser.get(path, {"Cookie": f"sessionid={session}"}).status_code == 200, path
                seconds.append(time.perf_counter() - began)
            print(f"{1000 * median(seconds):6.0f} ms  {path}", flush=True)


if __name__ == "__main__":
    main()
