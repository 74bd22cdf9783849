"""A whole night, with each player doing what a phone does: `python -m tests.benchmarks.night`."""

import argparse
import asyncio
import json
import time
from collections import Counter, defaultdict
from contextlib import asynccontextmanager
from random import Random

import httpx
import msgspec
from websockets.asyncio.client import connect

from games.nights.night import draw
from tests.benchmarks.load import cpu_seconds, memory_kb, percentile, show
from tests.nights.counting import count_points
from tests.support.players import SHORT_RULES, choose, is_over
from tests.support.sites import EmbeddedSite, ProductionSite

SITES = {"sqlite": EmbeddedSite, "postgresql": lambda **variables: ProductionSite(webs=1, **variables)}
THINKING_SECONDS = (0.5, 1.5)
ROUND_SECONDS = 75
SECONDS_ON_THE_RESULT = 10
BREAK_SECONDS = 30


class Tagged(msgspec.Struct):
    type: str


class Shown(Tagged):
    status: str = ""
    my_match: str | None = None


def time_the_draw(players, rounds=10):
    rng, tables, slowest = Random(0), [], 0
    for _ in range(rounds):
        began = time.perf_counter()
        tables += draw.mixed(list(range(players)), 4, draw.count_meetings(tables), (), rng)
        slowest = max(slowest, time.perf_counter() - began)
    repeats = sum(count - 1 for count in draw.count_meetings(tables).values())
    show(f"The draw alone, {rounds} rounds", {"slowest_ms": 1000 * slowest, "repeated_meetings": repeats})


class Room:
    def __init__(self, site, http):
        self.site, self.http = site, http
        self.night, self.seated_at = None, 0.0
        self.seconds = defaultdict(list)
        self.frames, self.sent_at, self.errors = {}, {}, Counter()

    async def request(self, token, path, body=None):
        method = "GET" if body is None else "POST"
        answer = await self.http.request(
            method, f"/api/v1/{path}", json=body, headers={"Authorization": f"Bearer {token}"}
        )
        return answer.raise_for_status().content and answer.json()

    def socket(self, token, path):
        headers = {"Authorization": f"Bearer {token}"}
        return connect(
            f"ws{self.site.url[4:]}/ws/{path}", additional_headers=headers, proxy=None, open_timeout=120
        )

    async def load_page(self, session, path):
        (await self.http.get(path, headers={"Cookie": f"sessionid={session}"})).raise_for_status()

    async def phone(self, token, session):
        """It makes the requests that a browser was seen to make, but for static files."""
        await self.load_page(session, f"/n/{self.night}/")
        await self.request(token, f"nights/{self.night}/join/", {})
        while match_id := await self.wait_to_be_seated(token):
            self.seconds["called"].append(time.perf_counter() - self.seated_at)
            await self.load_page(session, f"/m/{match_id}/")
            async with asyncio.TaskGroup() as page:
                for route in ("rules", "chat", "chat", "chat"):
                    page.create_task(self.request(token, f"matches/{match_id}/{route}/"))
                await self.play(token, match_id)
                replay = page.create_task(self.request(token, f"matches/{match_id}/replay/?as=all"))
                page.create_task(self.request(token, f"matches/{match_id}/chat/"))
                page.create_task(self.request(token, "notifications/read/", {"match": match_id}))
                await asyncio.sleep(SECONDS_ON_THE_RESULT)
                replay.cancel()  # if it still waits in its queue, a browser leaves without it
            await self.load_page(session, f"/n/{self.night}/")

    @asynccontextmanager
    async def page_socket(self, token, path):
        """A page's one socket, and its messages. The calls are fetched whenever it says so."""
        changed = asyncio.Event()

        async def messages(socket):
            async for text in socket:
                if msgspec.json.decode(text, type=Tagged).type in ("calls_changed", "changed"):
                    changed.set()
                yield text

        async def fetch():
            while await changed.wait():
                changed.clear()
                await self.request(token, "calls/")

        async with self.socket(token, f"{path}?with=updates") as socket, asyncio.TaskGroup() as group:
            await socket.send(json.dumps({"type": "watch", "subjects": ["calls"]}))
            fetching = group.create_task(fetch())
            yield socket, messages(socket)
            fetching.cancel()

    async def wait_to_be_seated(self, token):
        """None once the night is over."""
        async with self.page_socket(token, f"nights/{self.night}/") as (_, messages):
            async for text in messages:
                night = msgspec.json.decode(text, type=Shown)
                if night.status == "finished":
                    return None
                if night.my_match and night.my_match not in self.frames:
                    return night.my_match
        raise ConnectionError("The night's socket closed.")

    async def play(self, token, match_id):
        rng, thinking = Random(token), None

        async def answer(socket, frame):
            await asyncio.sleep(rng.uniform(*THINKING_SECONDS))
            self.sent_at[token] = time.perf_counter()
            await socket.send(json.dumps({"type": "act", "prompt": frame["prompt"], "action": choose(frame)}))

        async with self.page_socket(token, f"matches/{match_id}/") as (socket, messages):
            await self.request(token, f"matches/{match_id}/join/", {"entropy": rng.randbytes(16).hex()})
            prompt, dealt = None, False
            async for text in messages:
                frame = json.loads(text)
                if frame["type"] == "error":
                    self.errors[frame["code"]] += 1
                if frame["type"] != "frame":
                    continue
                if frame["seq"] and not dealt:
                    dealt = True
                    self.seconds["dealt"].append(time.perf_counter() - self.seated_at)
                if frame["prompt"] != prompt:
                    if token in self.sent_at:
                        self.seconds["move"].append(time.perf_counter() - self.sent_at.pop(token))
                    if prompt := frame["prompt"]:
                        thinking = asyncio.create_task(answer(socket, frame))
                if is_over(frame):
                    self.frames[match_id] = frame
                    break
            if thinking:
                thinking.cancel()

    async def organise(self, token, players):
        async def until(holds):
            while not holds(night := await self.request(token, f"nights/{self.night}/")):
                await asyncio.sleep(1)
            return night

        async def timed(name, route, **body):
            began = time.perf_counter()
            await self.request(token, f"nights/{self.night}/{route}/", body)
            self.seconds[name].append(time.perf_counter() - began)

        began = time.perf_counter()
        await until(lambda night: len(night["standings"]) == players)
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
        from accounts.auth.tokens import issue_token
        from tests.support.cast import browser_for
        guests = [create_guest(f"Player {{number}}") for number in range({players + 1})]
        result = [(issue_token(each), browser_for(each).cookies["sessionid"].value) for each in guests]
    """)
    limits = httpx.Limits(max_connections=None, max_keepalive_connections=0)
    async with httpx.AsyncClient(base_url=site.url, timeout=120, limits=limits, trust_env=False) as http:
        room, token = Room(site, http), organiser[0]
        rounds = [{"game": game, "rules": rules} for game, rules in SHORT_RULES.items()]
        club = (await room.request(token, "clubs/", {"name": "Everyone"}))["id"]
        room.night = (await room.request(token, "nights/", {"name": "Big", "rounds": rounds, "club": club}))[
            "id"
        ]
        cpu, began = cpu_seconds(site), time.perf_counter()
        async with asyncio.timeout(900):
            await asyncio.gather(room.organise(token, players), *(room.phone(*each) for each in guests))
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
            rows = [row for row in (await room.request(token, path))["standings"] if row["played"]]
            assert [row["played"] for row in rows] == [len(rounds)] * players
            assert all(abs(row["points"] - counted[row["name"]]) < 1e-9 for row in rows)
        assert not any(frame["forfeits"] for frame in room.frames.values())
        for match_id in room.frames:
            assert (await room.request(token, f"matches/{match_id}/check/"))["ok"]
        print(f"All {len(room.frames)} records verify, and the standings and the league add up.")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=200)
    parser.add_argument("--database", choices=SITES, default="postgresql")
    asked = parser.parse_args()
    time_the_draw(asked.players)
    with SITES[asked.database](TAPROOM_RATE_LIMITS="on") as site:
        try:
            asyncio.run(run_night(site, asked.players))
        finally:
            print(*(line for line in site.webs[0].output.splitlines() if "/healthz" not in line), sep="\n")
        assert "Traceback" not in site.output, site.output


if __name__ == "__main__":
    main()
