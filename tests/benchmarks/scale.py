"""What happens as things grow: `python -m tests.benchmarks.scale SCENARIO... [--database NAME]`."""

import argparse
import asyncio
import resource
import time
from itertools import cycle

import uvloop

from tests.benchmarks.load import SITES, Dealt, Load, deal, memory_kb, percentile, show
from tests.benchmarks.wire import Wire

NO_INSTANT_WIN = {"six_alike": 3000}


def never_bank(legal):
    """Nobody scores, so the match lasts as long as it is needed."""
    return next(action for action in legal if action["type"] == "roll")


async def open_many(port, seats):
    wires = []
    for start in range(0, len(seats), 50):
        wires += await asyncio.gather(*(Wire.open(port, *seat) for seat in seats[start : start + 50]))
    return wires


async def sockets(site, count=10_000):
    """Memory for each seated socket, and play beside them."""
    batches = (deal(site, min(1000, count // 2 - done), players=2000) for done in range(0, count // 2, 1000))
    seats = [(match.id, token) for batch in batches for match in batch for token in match.credentials]
    matches = deal(site, 50, rules=NO_INSTANT_WIN)
    async with Load.seated(site, matches, choose=never_bank) as load, load.paced(40):
        show("Alone", await load.measure(asyncio.sleep(10)))
        before, began = memory_kb(site), time.perf_counter()
        wires = await open_many(load.port, seats)
        rate = count / (time.perf_counter() - began)
        # Long enough for every socket to be pinged, swept and have its credentials checked.
        show(f"Beside {count:,} sockets", await load.measure(asyncio.sleep(30)))
        held = {"open": sum(wire.is_open for wire in wires), "opened_per_s": rate}
        show("Sockets", held | {"kb_each": (memory_kb(site) - before) / count})


async def spectators(site, count=500):
    """One table's players at 10 moves a second, without and with a crowd."""
    (match,) = matches = deal(site, 1, rules=NO_INSTANT_WIN)
    async with Load.seated(site, matches, tables=1, choose=never_bank) as load:
        for crowd in (0, count, 0, count):
            wires = await open_many(load.port, [(match.id,)] * crowd)
            async with load.paced(10):
                figures = await load.measure(asyncio.sleep(8))
            await asyncio.sleep(1)
            behind = sum(wire.frame.seq != load.tables[0].seq for wire in wires)
            show(f"{crowd} spectators", figures | {"behind_a_second_later": behind})
            for wire in wires:
                wire.close()


async def depth(site):
    """Fifty matches at full speed, early and late, over a short log and a long one."""

    async def play_until(load, seq):
        load.stop_at_seq = seq
        load.go_flat_out()
        while not load.errors and any(table.busy for table in load.tables):
            await asyncio.sleep(0.005)

    async with Load.seated(site, deal(site, 50, rules=NO_INSTANT_WIN), choose=never_bank) as load:
        await play_until(load, 200)
    for stored in (10_000, 1_000_000):
        stored = grow_log(site, stored)
        async with Load.seated(site, deal(site, 50, rules=NO_INSTANT_WIN), choose=never_bank) as load:
            for seq in (10, 1000):
                await play_until(load, seq)
                show(f"Step {seq:,}, {stored:,} stored", await load.measure(play_until(load, seq + 200)))


def grow_log(site, steps):
    """Copy one match's first 100 steps under new matches, until about that many are stored."""
    return site.python(f"""
        from django.db import connection
        from games.matches.models import Match, Step
        source = Match.objects.filter(seq__gte=100).first()
        Match.objects.bulk_create(
            Match(game=source.game, preset="filler", rules={{}}, clock=5, join_within=0, status="aborted")
            for _ in range(max(0, {steps} - Step.objects.count()) // 100)
        )
        with connection.cursor() as cursor:
            cursor.execute(
                "INSERT INTO matches_step (match_id, seq, seat, source, action, events, at) "
                "SELECT m.id, s.seq, s.seat, s.source, s.action, s.events, s.at FROM matches_match m, "
                "matches_step s WHERE m.preset = 'filler' AND s.match_id = %s AND s.seq <= 100",
                [source.pk],
            )
        Match.objects.filter(preset="filler").update(preset="classic")
        result = Step.objects.count()
    """)


async def soak(site, minutes=20):
    """Memory under 500 moves a second, with matches forever being opened over HTTP, played and left."""

    def opened_over_http():
        for host, visitor in cycle([(site.guest(), site.guest()) for _ in range(10)]):
            match_id = visitor.join(host.open_table(seats=["me", "open"], rules={}, clock=600)["id"])["id"]
            yield Dealt(match_id, (host.token, visitor.token))

    async with Load.seated(site, opened_over_http()) as load, load.paced(500):
        for minute in range(1, minutes + 1):
            figures = await load.measure(asyncio.sleep(60))
            show(f"Minute {minute}", {"memory_mb": memory_kb(site) / 1024} | figures)


async def jobs(site, seconds=30):
    """Bots at full speed in 100 matches and 40 moves a second by people, while 200 clocks run out."""
    played = deal(site, 50, rules=NO_INSTANT_WIN)
    async with Load.seated(site, played, choose=never_bank) as load, load.paced(40):
        began = await asyncio.to_thread(site.python, _START_BOTS_AND_CLOCKS)
        figures = await load.measure(asyncio.sleep(seconds))
    found = site.python(_COUNT_BOTS_AND_CLOCKS.format(began=began, seconds=seconds))
    late = {f"timeout_late_p{share}_s": percentile(found["late"], share) for share in (50, 99, 100)}
    show("People", figures)
    show("Jobs", {"bot_turns_per_s": found["bots"] / seconds, "timeouts": len(found["late"])} | late)


_START_BOTS_AND_CLOCKS = """
    from django.utils import timezone
    from accounts.guests.users import create_guest
    from games.matches.setup import seating
    from games.matches.setup.terms import Terms
    host, visitor = create_guest(), create_guest()
    for _ in range(100):
        seating.open_table(Terms("tenthousand", rules={"target": 20000}), ["easy"] * 4)
    for _ in range(200):
        terms = Terms("tenthousand", clock=5)
        seating.join(seating.open_table(terms, [host, None], host=host).header.id, visitor)
    result = timezone.now().isoformat()
"""

_COUNT_BOTS_AND_CLOCKS = """
    from datetime import datetime, timedelta
    from games.matches.models import Step
    began = datetime.fromisoformat("{began}")
    bots = Step.objects.filter(source="bot", at__range=(began, began + timedelta(seconds={seconds})))
    times = {{(step.match_id, step.seq): step.at for step in Step.objects.filter(match__clock=5)}}
    late = [(at - times[match, seq - 1]).total_seconds() - 5 for (match, seq), at in times.items() if seq > 1]
    result = {{"bots": bots.count(), "late": late}}
"""

SCENARIOS = {scenario.__name__: scenario for scenario in (sockets, spectators, depth, soak, jobs)}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenarios", nargs="+", choices=SCENARIOS)
    parser.add_argument("--database", choices=SITES, default="postgresql")
    options = parser.parse_args()
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 65_536), most_files))
    for name in options.scenarios:
        print(f"{name}, {options.database}: {SCENARIOS[name].__doc__}", flush=True)
        with SITES[options.database]() as site:
            uvloop.run(SCENARIOS[name](site))


if __name__ == "__main__":
    main()
