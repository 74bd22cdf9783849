"""A long evening at a friends' table, with each phone doing what its page does.

Run it with `python -m tests.benchmarks.evening`.
"""

import argparse
import json
import time
from collections import defaultdict
from contextlib import ExitStack, contextmanager

from websockets.sync.client import connect

from tests.benchmarks.load import percentile, show
from tests.benchmarks.night import SITES

SHOWN_AFTER = (10, 100, 200)
MEASURED = 10  # the games before each of those


def until(socket, holds):
    while not holds(message := json.loads(text := socket.recv(60))):
        pass
    return message | {"bytes": len(text)}


def play_evening(site, people):
    seconds = defaultdict(list)

    @contextmanager
    def timed(what):
        began = time.perf_counter()
        yield
        seconds[what].append(time.perf_counter() - began)

    host, *_ = players = [site.guest() for _ in range(people)]
    night = host.post("nights/", one_table=True, rounds=[{"game": "mia"}]).json()
    path = f"nights/{night['id']}/"
    with ExitStack() as stack:
        address = f"ws{site.url[4:]}/ws/{path}"
        sockets = [
            stack.enter_context(connect(address, additional_headers=each.headers, proxy=None, max_queue=None))
            for each in players
        ]
        for player in players:
            player.post(f"{path}join/")
        for number in range(1, SHOWN_AFTER[-1] + 1):
            with timed("code"):
                host.get(f"codes/{night['code']}/").raise_for_status()
            with timed("page"):
                host.get(f"/n/{night['id']}/").raise_for_status()
            with timed("line_to_every_phone"):
                host.post(f"{path}chat/", text="Cheers!")
                for socket in sockets:
                    until(socket, lambda message: message["type"] == "chat")
            with timed("first_tap_to_every_countdown"):
                [match_id] = host.post(f"{path}next/", round=number).json()["tables"]
                for socket in sockets:
                    shown = until(socket, lambda message, due=[match_id]: message.get("tables") == due)
                    socket.send(json.dumps({"type": "watch_table", "match": match_id}))
                for socket in sockets:
                    until(socket, lambda message, due=match_id: message.get("id") == due)
            for player in players[1:]:
                player.post(f"matches/{match_id}/join/")
            with timed("last_tap_to_every_hand"):
                host.post(f"matches/{match_id}/join/")
                for socket in sockets:
                    until(socket, lambda message: message.get("seq") == 1)
            for player in players[1:]:
                player.post(f"matches/{match_id}/resign/")
            if number in SHOWN_AFTER:
                figures = {
                    f"{what}_ms": 1000 * percentile(each[-MEASURED:], 50) for what, each in seconds.items()
                }
                show(f"{people} phones, after {number} games", figures | {"night_bytes": shown["bytes"]})
            if any(0 <= last - number <= MEASURED for last in SHOWN_AFTER):
                time.sleep(1.5)  # people look at the result


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--database", choices=SITES, default="sqlite")
    parser.add_argument("--people", type=int, default=4)
    options = parser.parse_args()
    with SITES[options.database]() as site:
        play_evening(site, options.people)


if __name__ == "__main__":
    main()
