"""A whole night, with each player doing what a phone does: `python -m tests.benchmarks.night`."""

import argparse
import asyncio
import json
import time
from collections import Counter, defaultdict
from copy import deepcopy
from random import Random

import httpx
import msgspec
from websockets.asyncio.client import connect

from games.nights.night import draw
from tests.benchmarks.load import add_python, cpu_seconds, memory_kb, own_command, percentile, show
from tests.nights.counting import count_points
from tests.support.patches import PAGE_OPTIONS, Expander
from tests.support.players import SHORT_RULES, choose, is_over
from tests.support.sites import EmbeddedSite, ProductionSite

SITES = {"sqlite": EmbeddedSite, "postgresql": lambda **variables: ProductionSite(webs=1, **variables)}
THINKING_SECONDS = (0.5, 1.5)
ROUND_SECONDS = 75
SECONDS_ON_THE_RESULT = 10
BREAK_SECONDS = 30
CSRF_TOKEN = "t" * 32


def time_the_draw(players, rounds=10):
    rng, tables, slowest = Random(0), [], 0
    for _ in range(rounds):
        began = time.perf_counter()
        tables += draw.mixed(list(range(players)), 4, draw.count_meetings(tables), (), rng)
        slowest = max(slowest, time.perf_counter() - began)
    repeats = sum(count - 1 for count in draw.count_meetings(tables).values())
    show(f"The draw alone, {rounds} rounds", {"slowest_ms": 1000 * slowest, "repeated_meetings": repeats})


class Phone:
    """Makes the requests that a browser was seen to make, but for static files."""

    def __init__(self, room, session):
        self.room, self.session, self.rng = room, session, Random(session)
        self.table = self.prompt = self.sent_at = self.socket = self.tasks = self.calls = self.thinking = None
        self.reached, self.dealt, self.joined = set(), set(), set()
        self.rush, self.drawn_at = False, 0.0

    async def attend(self):
        room, latest = self.room, Expander()
        self.drawn_at = time.time()
        self.rush = '"rush":true' in await room.request(self.session, f"/n/{room.night}/")
        headers = {"Cookie": f"sessionid={self.session}", "Origin": room.site.url}
        address = f"ws{room.site.url[4:]}/ws/nights/{room.night}/?{PAGE_OPTIONS}"
        address += "" if self.rush else f"&calls_at={int(1000 * self.drawn_at)}"
        opening = connect(address, additional_headers=headers, proxy=None, open_timeout=120)
        async with opening as self.socket, asyncio.TaskGroup() as self.tasks:
            await self.send(type="watch", subjects=["calls"])
            await self.send(type="attend")
            async for text in self.socket:
                message = latest.expand(msgspec.json.decode(text))
                if message["type"] == "night":
                    await self.hear_night(message)
                elif message["type"] == "frame" and message["id"] == self.table:
                    await self.hear_frame(message)
                elif message["type"] == "calls_changed" and not self.calls:
                    self.calls = self.tasks.create_task(
                        self.fetch_calls(len(latest.get("night", {}).get("standings", ())))
                    )
                elif message["type"] == "error":
                    room.errors[message["code"]] += 1
                if latest.get("night", {}).get("status") == "finished" and not self.table:
                    return
        raise ConnectionError("The night's socket closed.")

    async def send(self, **message):
        await self.socket.send(json.dumps(message))

    async def fetch_calls(self, crowd):
        """It waits as frontend/src/core/crowd.ts does."""
        crowd = max(crowd, 200 if self.rush and time.time() < self.drawn_at + 20 else 0)
        await asyncio.sleep(crowd * 0.02 * self.rng.uniform(1, 2) if crowd >= 20 else 0)
        self.calls = None
        calls = await self.room.request(self.session, "calls/")
        if self.table in calls["inbox"]["unread_by_match"]:
            await self.room.request(self.session, "notifications/read/", {"match": self.table})

    async def hear_night(self, night):
        if night["my_match"] and night["my_match"] not in self.reached:
            self.room.note("called")
            self.table, self.prompt = night["my_match"], None
            self.reached.add(self.table)
            await self.send(type="watch_table", match=self.table, play=True)

    async def hear_frame(self, frame):
        if self.table not in self.joined:
            self.joined.add(self.table)
            await self.send(type="join", match=self.table, entropy=self.rng.randbytes(16).hex())
        if frame["seq"] and self.table not in self.dealt:
            self.dealt.add(self.table)
            self.room.note("dealt")
        if frame["prompt"] != self.prompt:
            if self.sent_at:
                self.room.seconds["move"].append(time.perf_counter() - self.sent_at)
            if self.thinking:
                self.thinking.cancel()
            self.prompt, self.sent_at = frame["prompt"], None
            if self.prompt:
                self.thinking = self.tasks.create_task(self.answer(self.prompt, choose(frame)))
        if is_over(frame):
            self.room.frames[self.table], table, self.table = deepcopy(frame), self.table, None
            self.tasks.create_task(self.look_at_the_result(table))

    async def answer(self, prompt, action):
        await asyncio.sleep(self.rng.uniform(*THINKING_SECONDS))
        self.sent_at = time.perf_counter()
        await self.send(type="act", match=self.table, prompt=prompt, action=action)

    async def look_at_the_result(self, table):
        routes = ("replay/?as=all", "chat/")
        await asyncio.gather(*(self.room.request(self.session, f"matches/{table}/{each}") for each in routes))
        await asyncio.sleep(SECONDS_ON_THE_RESULT)
        if not self.table:
            await self.send(type="watch_table", match=None, play=True)


class Room:
    def __init__(self, site, http):
        self.site, self.http = site, http
        self.night, self.seated_at = None, 0.0
        self.seconds = defaultdict(list)
        self.frames, self.errors = {}, Counter()

    def note(self, name):
        self.seconds[name].append(time.perf_counter() - self.seated_at)

    async def request(self, session, path, body=None):
        """Paths are under /api/v1/ unless they start with a slash."""
        cookies = f"sessionid={session}; csrftoken={CSRF_TOKEN}"
        headers = {"Cookie": cookies, "X-CSRFToken": CSRF_TOKEN}
        is_page, method = path.startswith("/"), "GET" if body is None else "POST"
        answer = await self.http.request(
            method, path if is_page else f"/api/v1/{path}", json=body, headers=headers
        )
        return (
            answer.raise_for_status().text if is_page else answer.raise_for_status().content and answer.json()
        )

    async def organise(self, session, players):
        async def until(holds, pause=1):
            while not holds(night := await self.request(session, f"nights/{self.night}/")):
                await asyncio.sleep(pause)
            return night

        async def timed(name, route, **body):
            began = time.perf_counter()
            await self.request(session, f"nights/{self.night}/{route}/", body)
            self.seconds[name].append(time.perf_counter() - began)

        began = time.perf_counter()
        await until(lambda night: len(night["standings"]) == players, 0.25)
        self.seconds["everyone_in"].append(time.perf_counter() - began)
        for number in range(1, len(SHORT_RULES) + 1):
            await asyncio.sleep(BREAK_SECONDS)
            self.seated_at = time.perf_counter()
            await timed("seating", "next", round=number)
            night = await until(
                lambda night: not night["in_play"] or time.perf_counter() > self.seated_at + ROUND_SECONDS
            )
            if night["in_play"]:
                await timed("calling_time", "time", round=number, now=True)


async def run_night(site, players):
    organiser, *guests = site.python(f"""
        from accounts.guests.users import create_guest
        from tests.support.sessions import session_of
        result = [session_of(create_guest(f"Player {{number}}")) for number in range({players + 1})]
    """)
    limits = httpx.Limits(max_connections=None, max_keepalive_connections=0)
    async with httpx.AsyncClient(base_url=site.url, timeout=120, limits=limits, trust_env=False) as http:
        room = Room(site, http)
        rounds = [{"game": game, "rules": rules} for game, rules in SHORT_RULES.items()]
        club = (await room.request(organiser, "clubs/", {"name": "Everyone"}))["id"]
        room.night = (
            await room.request(organiser, "nights/", {"name": "Big", "rounds": rounds, "club": club})
        )["id"]
        cpu, began = cpu_seconds(site), time.perf_counter()
        async with asyncio.timeout(900):
            await asyncio.gather(
                room.organise(organiser, players), *(Phone(room, each).attend() for each in guests)
            )
        seconds = time.perf_counter() - began
        for name, values in room.seconds.items():
            figures = {
                "median_ms": percentile(values, 50),
                "p99_ms": percentile(values, 99),
                "slowest_ms": max(values),
            }
            show(name, {"count": len(values), **{key: 1000 * value for key, value in figures.items()}})
        cores = {f"{part}_cores": (spent - cpu[part]) / seconds for part, spent in cpu_seconds(site).items()}
        show("The night", {"seconds": seconds, "web_mb": memory_kb(site) / 1024, **cores})
        print("Refused on sockets:", dict(room.errors))

        counted = count_points(room.frames.values())
        for path in (f"nights/{room.night}/", f"clubs/{club}/"):
            rows = [row for row in (await room.request(organiser, path))["standings"] if row["played"]]
            assert [row["played"] for row in rows] == [len(rounds)] * players
            assert all(abs(row["points"] - counted[row["name"]]) < 1e-9 for row in rows)
        assert not any(frame["forfeits"] for frame in room.frames.values())
        for match_id in room.frames:
            assert (await room.request(organiser, f"matches/{match_id}/check/"))["ok"]
        print(f"All {len(room.frames)} records verify, and the standings and the league add up.")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=200)
    parser.add_argument("--database", choices=SITES, default="postgresql")
    add_python(parser)
    asked = parser.parse_args()
    time_the_draw(asked.players)
    with SITES[asked.database](taproom=own_command(asked), TAPROOM_RATE_LIMITS="on") as site:
        try:
            asyncio.run(run_night(site, asked.players))
        finally:
            print(*(line for line in site.webs[0].output.splitlines() if "/healthz" not in line), sep="\n")
        assert "Traceback" not in site.output, site.output


if __name__ == "__main__":
    main()
