"""Everything, the slowest first: `python -m tests.benchmarks.everything [--database NAME] [--seed N]`."""

import argparse
import re
import time
from collections import defaultdict
from functools import partial
from itertools import product
from statistics import median

import psutil

from tests.benchmarks.everything.writes import queue_analyses, write_everything
from tests.benchmarks.load import SITES, add_python, own_command, show
from tests.support.patches import PAGE_OPTIONS
from tests.support.sites import Site

SCALES = (1, 10)
REPEATS = 3
IDLE_SECONDS = 20
PARAMETER = re.compile(r"<(?:\w+:)?(\w+)>")
# What a parameter stands for, unless the site's facts say. A route is timed with each value.
USUAL = {
    "game": ["shithead", "tenthousand"],
    "key": ["shithead"],
    "username": ["regular0"],
    "slug": ["house"],
    "seq": [5],
    "habit": ["wastes_power"],
}
SECOND_VALUE = {"game": " (10,000)", "match_id": " (in play)", "night_id": " (friends)"}
FILTERED = [
    "/players/regular0/?game=mia&outcome=lost&table=ranked",
    "/players/regular0/?opponent=regular7",
    "/players/regular0/?page=10",
    "/admin/matches/match/?q=regular0",
    "/admin/matches/match/?q=regular50&outcome=won",
    "/admin/matches/match/?game=mia&outcome=forfeited",
    "/admin/accounts/user/?q=regular5",
]


class Timings:
    """The seconds and the last status of each thing that was timed on one site, by its name."""

    def __init__(self, site, routes):
        self.site, self.routes = site, routes
        self.seconds, self.statuses, self.used = defaultdict(list), {}, set()

    def time(self, name, work):
        began = time.perf_counter()
        result = work()
        self.seconds[name].append(time.perf_counter() - began)
        return result

    def request(self, player, method, path, headers=None, note="", body=None):
        address = path.partition("?")[0]
        route = next(each for each in self.routes if re.fullmatch(PARAMETER.sub("[^/]+", each), address))
        self.used.add((method, route))
        name = f"{method} {PARAMETER.sub(lambda found: found[1].upper(), route)}{note}"
        answer = self.time(name, lambda: player.request(method, path, body, headers))
        self.statuses[name] = answer.status_code
        return answer

    def call(self, player, method, path, /, **body):
        answer = self.request(player, method, f"/api/v1/{path}", body=None if method == "GET" else body)
        return answer.json() if answer.content else None


def as_browser(session):
    token = "t" * 32
    return {"Cookie": f"sessionid={session}; csrftoken={token}", "X-CSRFToken": token}


def read_everything(timings, facts):
    browser, values = timings.site.player(), USUAL | facts
    for route, methods in timings.routes.items():
        keys = PARAMETER.findall(route)
        if "object_id" in keys:
            values["object_id"] = [facts["admin"][route.split("/")[3]]]
        if "GET" not in methods or not set(keys) <= set(values):
            continue
        session = facts["landlord" if route.startswith("/admin/") else "session"]
        method = "POST" if route.startswith("/admin/") and route.endswith("/export/") else "GET"
        for number, chosen in enumerate(product(*(values[key] for key in keys))):
            path = PARAMETER.sub("{}", route).format(*chosen)
            note = SECOND_VALUE[keys[0]] if number else ""
            for _ in range(REPEATS):
                timings.request(browser, method, path, as_browser(session), note)
    for path in FILTERED * REPEATS:
        session = facts["landlord" if path.startswith("/admin/") else "session"]
        timings.request(browser, "GET", path, as_browser(session), f"?{path.partition('?')[2]}")


def open_sockets(timings, facts):
    me, (night, table) = timings.site.player(facts["bearer"]), facts["night_id"]
    paths = {
        "me": "me",
        "matches/ID": f"matches/{facts['match_id'][1]}",
        "nights/ID": f"nights/{night}",
        "nights/ID (friends)": f"nights/{table}",
    }
    for (name, path), _ in product(paths.items(), range(REPEATS)):
        opening = partial(me.socket, path=f"/ws/{path}/?{PAGE_OPTIONS}")
        timings.time(f"First message of /ws/{name}", opening).connection.close()


def run_commands(timings, facts):
    site, match = timings.site, facts["match_id"][0]
    (site.folder / "record.json").write_bytes(site.player().get(f"matches/{match}/record/").content)
    for command in (
        "check",
        "migrate",
        "health",
        "token regular0",
        "reset_link regular0",
        "verify record.json",
        "referee record.json",
        "backup site.backup",
        "rebuild_ratings",
        "rebuild",
    ):
        name = f"taproom {command.split()[0]}"
        done = timings.time(name, partial(site.taproom, *command.split(), check=False))
        timings.statuses[name] = done.returncode
    with Site() as empty:
        timings.time("taproom restore", partial(empty.taproom, "restore", site.folder / "site.backup"))


def measure_idling(site):
    """Restart the web process, and measure the site's own processes while nobody uses them."""
    site.webs[0].kill()
    began = time.perf_counter()
    site.webs[0].start()
    site.player().get("/").raise_for_status()
    start_up = time.perf_counter() - began
    time.sleep(5)
    parents = [psutil.Process(each.pid) for each in site.processes]
    processes = [*parents, *(child for each in parents for child in each.children(recursive=True))]
    before = sum(sum(each.cpu_times()[:2]) for each in processes)
    time.sleep(IDLE_SECONDS)
    return {
        "start_up_s": start_up,
        "idle_mb": sum(each.memory_full_info().pss for each in processes) / 2**20,
        "idle_percent_of_a_core": 100
        * (sum(sum(each.cpu_times()[:2]) for each in processes) - before)
        / IDLE_SECONDS,
    }


def measure(options, scale):
    with SITES[options.database](taproom=own_command(options)) as site:
        facts, routes = site.python(f"""
            from tests.benchmarks.everything import pub
            result = pub.fill({scale}, {options.seed}), pub.routes()
        """)
        show(f"Idle, at {scale} times the usual size", measure_idling(site))
        timings = Timings(site, routes)
        me, *others = (
            partial(timings.call, site.player(each)) for each in (facts["bearer"], *facts["others"])
        )
        for _ in range(REPEATS):
            write_everything(me, others, facts["other_names"], facts)
        read_everything(timings, facts)
        open_sockets(timings, facts)
        run_commands(timings, facts)
        queue_analyses(me)
        assert "Traceback" not in site.output, site.output
        return timings


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    add_python(parser)
    parser.add_argument("--database", choices=SITES, default="sqlite")
    parser.add_argument("--seed", type=int, default=time.time_ns() % 1000, help="By default, a new one.")
    options = parser.parse_args()
    print(f"Seed {options.seed}")
    usual, large = (measure(options, scale) for scale in SCALES)
    print(" usual  large  (ms, the median)")
    for name, seconds in sorted(large.seconds.items(), key=lambda item: -median(item[1])):
        status = large.statuses.get(name, 0)
        remark = f"  [{status}]" if status and not 200 <= status < 300 else ""
        print(
            f"{1000 * median(usual.seconds[name] or [0]):6.0f} {1000 * median(seconds):6.0f}  {name}{remark}"
        )
    every = {(method, route) for route, methods in large.routes.items() for method in methods}
    every -= {("GET", route) for method, route in large.used if route.endswith("/export/")}
    print("Not timed:", *(f"{method} {route}" for method, route in sorted(every - large.used)), sep="\n  ")


if __name__ == "__main__":
    main()
