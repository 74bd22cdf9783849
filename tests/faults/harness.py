"""Breaks a site again and again under live play, then checks that nothing was lost."""

import time
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from random import Random
from statistics import median

import msgspec

from tests.faults.crowd import Crowd
from tests.faults.faults import takes_the_site_down
from tests.faults.home_page import HomePageWatch
from tests.support.processes import PATIENCE, wait_until

ACCOUNTS = """
from accounts.models import User
from accounts.auth.tokens import issue_token
result = [issue_token(User.objects.create_user(f"regular_{{n}}")) for n in range({count})]
"""


@dataclass(frozen=True)
class Plan:
    faults: tuple
    count: int
    # The seconds that a fault lasts, in rotation. Some should outlast the clock.
    lengths: tuple = (1, 8, 0.3)
    clock: int = 5
    tables: int = 6
    ranked_tables: int = 1
    pause: float = 0.2  # a player's mean time to think
    seed: int = 0
    # The most seconds without a home page, during a fault that leaves a server and the database running.
    home_page_within: float = 3


@dataclass
class Report:
    problems: list = field(default_factory=list)
    counts: Counter = field(default_factory=Counter)
    # By fault, the seconds from its end until both players and bots had moved again.
    recoveries: dict = field(default_factory=lambda: defaultdict(list))
    # By fault, the most seconds between two home pages.
    silences: dict = field(default_factory=dict)

    def __str__(self):
        lines = [
            "| fault | times | median recovery | slowest | longest without a home page |",
            "|---" * 5 + "|",
        ]
        for name, seconds in self.recoveries.items():
            silence = f"{self.silences[name]:.1f} s" if name in self.silences else "(the site is down)"
            lines.append(
                f"| {name} | {len(seconds)} | {median(seconds):.1f} s | {max(seconds):.1f} s | {silence} |"
            )
        counts = "; ".join(f"{name}: {count:,}" for name, count in sorted(self.counts.items()))
        return "\n".join([*lines, "", counts, "", *self.problems, f"Problems: {len(self.problems)}"])


def run(site, plan, say=lambda line: None):
    report, rng = Report(), Random(plan.seed)
    tokens = site.python(ACCOUNTS.format(count=2 * (plan.tables + plan.ranked_tables)))
    urls = [web.url for web in site.webs]
    pace = {"clock": plan.clock, "pause": plan.pause, "ranked": plan.ranked_tables}
    with Crowd(urls, tokens, Random(plan.seed), **pace) as crowd, HomePageWatch(site) as home_page:
        try:
            _wait_for_play(site, crowd)
            for number in range(plan.count):
                lap, place = divmod(number, len(plan.faults))  # each lap gives each fault its next length
                fault, seconds = plan.faults[place], plan.lengths[(lap + place) % len(plan.lengths)]
                name = fault.__name__.replace("_", " ")
                say(f"{time.strftime('%X')} {number + 1}/{plan.count}: {name} for {seconds} s")
                began = time.monotonic()
                with fault(site, rng):
                    time.sleep(seconds)
                recovery = _wait_for_play(site, crowd)
                report.recoveries[name].append(recovery)
                if not takes_the_site_down(fault, site):
                    silence = home_page.longest_silence(began)
                    report.silences[name] = max(report.silences.get(name, 0), silence)
                    if silence > plan.home_page_within:
                        report.problems.append(f"No home page for {silence:.1f} s, during: {name}.")
            crowd.finish(PATIENCE)
            _let_a_clock_run_out(site)
        except TimeoutError as error:
            report.problems.append(str(error))
    if crowd.error:
        report.problems.append(f"A player gave up: {crowd.error!r}")
    report.problems += [f"{process.log.stem} died." for process in site.processes if not process.running]
    report.problems += [
        f"Clients met {name}." for name in ("HTTP 500", "refused: server_error") if crowd.counts[name]
    ]
    report.counts.update({name: count for name, count in crowd.counts.items() if "moves" not in name})
    _audit(site, crowd.witnesses, report)
    return report


def _wait_for_play(site, crowd):
    """Each fault is healed in its own right, and not by a restart that happens to follow it."""
    began, before = time.monotonic(), crowd.counts.copy()
    spectator = site.player()

    def playing():
        moved = crowd.counts - before
        return moved["player moves"] >= 5 and moved["bot moves seen"] >= 5

    wait_until(lambda: playing() or crowd.error, "players and bots to move again")
    wait_until(lambda: spectator.get("/healthz").is_success, "the site to be healthy again", every=0.2)
    return time.monotonic() - began


def _let_a_clock_run_out(site):
    """A site whose clocks had stopped for good would pass every other check."""
    sleeper = site.guest()
    socket = sleeper.socket(sleeper.open_table("mia", clock=5)["id"])
    try:
        socket.until(lambda frame: any(event["type"] == "timed_out" for event in frame["events"]))
    except TimeoutError:
        raise TimeoutError("After the faults, a clock did not run out.") from None


def _audit(site, witnesses, report):
    ledger = site.folder / "ledger.json"
    ledger.write_bytes(msgspec.json.encode(witnesses))
    found = site.python(f"from tests.faults.audit import audit_file\nresult = audit_file({str(ledger)!r})")
    report.problems += found["problems"]
    report.counts.update(found["counts"])
    rebuild = site.taproom("rebuild", "--check", check=False)
    if rebuild.returncode:
        report.problems.append(f"A rebuild differs:\n{rebuild.stdout}{rebuild.stderr}")
