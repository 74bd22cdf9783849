"""Real two-player matches over authenticated sockets, at full speed or at a set rate."""

import asyncio
import time
from contextlib import asynccontextmanager
from functools import partial
from itertools import cycle
from statistics import median
from typing import NamedTuple

import psutil

from tests.benchmarks.wire import Wire
from tests.support.sites import TAPROOM, EmbeddedSite, ProductionSite, taproom_of

SITES = {"sqlite": EmbeddedSite, "postgresql": partial(ProductionSite, webs=1)}


class Dealt(NamedTuple):
    id: str
    credentials: tuple[str, str]


LONGEST_LIVE_CLOCK = 3599


def add_against(parser):
    parser.add_argument(
        "--against", nargs="+", default=[], metavar="CHECKOUT", help="Others, set up by `./run --help`."
    )
    add_python(parser)


def add_python(parser):
    parser.add_argument("--python", help="Another Python for this checkout, which has requirements/run.txt.")


def own_command(options):
    return (options.python, *TAPROOM[1:]) if options.python else TAPROOM


def contenders(options):
    """By name, the command of this checkout and of those others."""
    return {"Taproom": own_command(options)} | {folder: taproom_of(folder) for folder in options.against}


def deal(site, count, game="tenthousand", rules=None, clock=LONGEST_LIVE_CLOCK, players=200, browsers=False):
    """Deal matches between guests, who have tokens, or sessions if they are `browsers`."""
    rows = site.python(f"""
        from django.db import transaction
        from accounts.guests.users import create_guest
        from accounts.auth.tokens import issue_token
        from games.matches.setup import seating
        from games.matches.setup.terms import Terms
        from tests.support.sessions import session_of
        guests = [create_guest() for _ in range({min(players, 2 * count)})]
        tokens = [session_of(guest) if {browsers} else issue_token(guest) for guest in guests]
        terms, result = Terms({game!r}, rules={rules or {}!r}, clock={clock}), []
        for index in range({count}):
            first, second = 2 * index % len(guests), (2 * index + 1) % len(guests)
            with transaction.atomic():
                match_id = seating.open_table(terms, [guests[first], None], host=guests[first]).header.id
                seating.join(match_id, guests[second])
            result.append((match_id, (tokens[first], tokens[second])))
    """)
    return [Dealt(*row) for row in rows]


def first_choice(legal):
    return legal[0]


class Table:
    """A move is sent only when both players have seen the one before."""

    def __init__(self, load):
        self.load, self.wires, self.seq = load, [], 0
        self.busy, self._mover, self._sent_at = True, None, 0.0

    async def sit(self, match):
        wires = [
            await self.load.wire.open(self.load.port, match.id, each, self._hear)
            for each in match.credentials
        ]
        for wire in wires:
            wire.received = 0
        self.wires, self.seq, self.busy = wires, wires[0].frame.seq, False
        if self.load.flat_out:
            self.move()

    def move(self):
        if self.busy or self.seq >= self.load.stop_at_seq:
            return
        self._mover = self.wires[self.wires[0].frame.prompt is None]
        self.busy, self._sent_at = True, time.perf_counter()
        self._mover.act(self.load.choose(self._mover.frame.legal))

    def _hear(self, wire, frame):
        load = self.load
        if wire not in self.wires or (frame.seq == self.seq and frame.type == "frame"):
            return
        if frame.seq != self.seq + 1:
            load.errors.append(frame)
            return
        load.bytes, wire.received = load.bytes + wire.received, 0
        if wire is not self._mover:
            load.latencies.append(time.perf_counter() - self._sent_at)
        if self.wires[0].frame.seq == self.wires[1].frame.seq:
            self.seq = frame.seq
            if frame.status != "playing":
                self.leave()
                load.reseat(self)
                return
            self.busy = False
            if load.flat_out:
                self.move()

    def leave(self):
        for wire in self.wires:
            wire.close()


class Load:
    """A finished match is replaced with the next one from `matches`, on new sockets."""

    def __init__(self, site, matches, choose=first_choice, wire=Wire):
        self.port, self.choose, self.wire = site.webs[0].port, choose, wire
        self.flat_out, self.stop_at_seq = False, float("inf")
        self.latencies, self.errors, self.tables = [], [], []
        self.bytes = 0
        self._site, self._matches, self._tasks = site, iter(matches), set()
        self._dealing = asyncio.Lock()

    @classmethod
    @asynccontextmanager
    async def seated(cls, site, matches, tables=50, **options):
        load = cls(site, matches, **options)
        load.tables = [Table(load) for _ in range(tables)]
        for table in load.tables:
            await load._sit(table)
        try:
            yield load
            await load.rest()
            assert not load.errors, load.errors[:3]
        finally:
            for table in load.tables:
                table.leave()

    def reseat(self, table):
        task = asyncio.create_task(self._sit(table))
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def _sit(self, table):
        try:
            async with self._dealing:
                match = await asyncio.to_thread(next, self._matches, None)
            await table.sit(match)
        except Exception as error:
            self.errors.append(f"No next match, or no socket to it: {error!r}")

    def go_flat_out(self):
        self.flat_out = True
        for table in self.tables:
            table.move()

    async def rest(self):
        self.flat_out = False
        async with asyncio.timeout(60):
            while not self.errors and any(table.busy for table in self.tables):
                await asyncio.sleep(0.01)

    @asynccontextmanager
    async def paced(self, rate):
        async def pace():
            due = time.perf_counter()
            for table in cycle(self.tables):
                due += 1 / rate
                await asyncio.sleep(max(0, due - time.perf_counter()))
                table.move()

        await self.rest()
        pacer = asyncio.create_task(pace())
        try:
            yield
        finally:
            pacer.cancel()

    async def measure(self, waiting):
        """The figures for as long as the awaitable takes."""
        self.latencies, self.bytes = [], 0
        cpu, began = cpu_seconds(self._site), time.perf_counter()
        await waiting
        seconds, moves = time.perf_counter() - began, len(self.latencies)
        spent = {part: after - cpu[part] for part, after in cpu_seconds(self._site).items()}
        return {
            "moves_per_s": moves / seconds,
            "web_cpu_ms": 1000 * spent["web"] / moves,
            "bytes": self.bytes / moves / 2,
            "p50_ms": 1000 * percentile(self.latencies, 50),
            "p99_ms": 1000 * percentile(self.latencies, 99),
            "generator_cores": spent["generator"] / seconds,
            "other_cores": (spent["machine"] - spent["web"] - spent["generator"]) / seconds,
        }


def percentile(values, share):
    return sorted(values)[min(len(values) - 1, len(values) * share // 100)]


def cpu_seconds(site):
    machine, web = psutil.cpu_times(), psutil.Process(site.webs[0].pid).cpu_times()
    return {
        "web": web.user + web.system,
        "generator": time.process_time(),
        "machine": sum(machine) - machine.idle - getattr(machine, "iowait", 0),
    }


def memory_kb(site):
    return psutil.Process(site.webs[0].pid).memory_info().rss / 1024


def show(label, figures):
    numbers = (f"{name} {value:,.{0 if abs(value) >= 100 else 2}f}" for name, value in figures.items())
    print(f"{label}: {', '.join(numbers)}", flush=True)


def in_rounds(runs, rounds):
    """Each in turn, again and again, since the machine's speed wanders. A run returns figures by name."""
    results = {label: [] for label in runs}
    for number in range(1, rounds + 1):
        for label, run in runs.items():
            results[label].append(run())
            show(f"Round {number}, {label}", results[label][-1])
    for label, found in results.items():
        show(f"Median, {label}", {name: median(each[name] for each in found) for name in found[0]})
