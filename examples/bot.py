"""Queues for a match and plays it: TAPROOM_TOKEN=... python bot.py http://127.0.0.1:8000 [GAME ...]"""

import json
import os
import random
import sys
import time
from urllib.error import HTTPError
from urllib.request import Request, urlopen

from websockets.sync.client import connect

SITE, GAMES = sys.argv[1].rstrip("/"), sys.argv[2:] or ["shithead", "mia", "tenthousand"]
HEADERS = {"Authorization": f"Bearer {os.environ['TAPROOM_TOKEN']}"}


def choose(frame):
    """Your strategy goes here. `frame["view"]` is all that this seat knows."""
    return random.choice(frame["legal"])


def api(path, body=None):
    data = None if body is None else json.dumps(body).encode()
    request = Request(f"{SITE}/api/v1/{path}", data, HEADERS | {"Content-Type": "application/json"})
    try:
        with urlopen(request, timeout=30) as response:
            return json.load(response)
    except HTTPError as refusal:
        sys.exit(f"{path}: {refusal.read().decode()}")


ticket = api("queue/", {"games": GAMES, "max_players": 2})
while ticket["match"] is None:
    time.sleep(1)
    ticket = api("queue/")
api(f"matches/{ticket['match']}/join/", {})

answered = None
with connect(
    f"ws{SITE.removeprefix('http')}/ws/matches/{ticket['match']}/", additional_headers=HEADERS
) as socket:
    for message in map(json.loads, socket):
        if message["type"] == "error":
            print(message["detail"], file=sys.stderr)
        elif message["type"] != "frame":
            continue
        elif message["status"] in ("finished", "aborted"):
            print(json.dumps({key: message[key] for key in ("id", "game", "status", "seat", "places")}))
            break
        elif message["prompt"] not in (None, answered):
            answered = message["prompt"]
            socket.send(json.dumps({"type": "act", "prompt": answered, "action": choose(message)}))
