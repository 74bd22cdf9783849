"""Queues for a match and plays it: TAPROOM_TOKEN=... python bot.py http://127.0.0.1:8000 [GAME ...]"""

import argparse
import json
import os
import random
import sys
import threading
import time
from contextlib import suppress
from urllib.error import HTTPError
from urllib.request import Request, urlopen

from websockets.exceptions import WebSocketException
from websockets.sync.client import connect

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("site")
parser.add_argument("games", nargs="*", default=["shithead", "mia", "tenthousand"])
instead = parser.add_mutually_exclusive_group()
instead.add_argument("--house", choices=["easy", "medium", "hard"], help="play one match against a house bot")
instead.add_argument(
    "--challenges", action="store_true", help="accept challenges and rematches until stopped"
)
OPTIONS = parser.parse_intermixed_args()

SITE, GAMES = OPTIONS.site.rstrip("/"), OPTIONS.games
HEADERS = {"Authorization": f"Bearer {os.environ['TAPROOM_TOKEN']}"}
ANSWERED_KINDS = ("challenge", "rematch", "started", "your_turn", "pause")


def choose(frame):
    """Your strategy goes here. `frame["view"]` is all that this seat knows."""
    return random.choice(frame["legal"])


class Refused(Exception):
    pass


def api(path, body=None):
    data = None if body is None else json.dumps(body).encode()
    request = Request(f"{SITE}/api/v1/{path}", data, HEADERS | {"Content-Type": "application/json"})
    try:
        with urlopen(request, timeout=30) as response:
            return json.load(response)
    except HTTPError as refusal:
        if refusal.code >= 500:
            raise
        raise Refused(f"{path}: {refusal.read().decode()}") from None


def listen(path):
    """Yields a socket and each message on it, and opens it again if the site restarts."""
    while True:
        try:
            with connect(f"ws{SITE.removeprefix('http')}{path}", additional_headers=HEADERS) as socket:
                for message in map(json.loads, socket):
                    yield socket, message
        except (OSError, WebSocketException) as error:
            if 4400 < getattr(getattr(error, "rcvd", None), "code", 0) <= 4404:
                sys.exit(f"{path}: the site has turned this token away")
            print(f"{path}: {error}", file=sys.stderr)
        time.sleep(2)


def report(frame):
    print(json.dumps({key: frame[key] for key in ("id", "game", "status", "seat", "places")}), flush=True)


def play(match):
    """A live match, on its own socket."""
    answered = None
    for socket, message in listen(f"/ws/matches/{match}/"):
        if message["type"] == "error":
            print(message["detail"], file=sys.stderr)
        elif message["type"] != "frame":
            continue
        elif message["status"] in ("finished", "aborted"):
            report(message)
            break
        elif message["prompt"] is not None and (socket, message["prompt"]) != answered:
            answered = socket, message["prompt"]
            with suppress(WebSocketException):  # the next socket's first frame asks again
                socket.send(
                    json.dumps({"type": "act", "prompt": message["prompt"], "action": choose(message)})
                )


def queue():
    ticket = api("queue/", {"games": GAMES, "max_players": 2})
    while ticket["match"] is None:
        time.sleep(1)
        ticket = api("queue/")
    return api(f"matches/{ticket['match']}/join/", {})["id"]


def answer(kind, match):
    frame = api(f"matches/{match}/")
    slow = frame["clock"] >= 3600
    if kind in ("challenge", "rematch"):
        api(f"matches/{match}/{'join' if frame['game'] in GAMES else 'decline'}/", {})
    elif kind == "started" and not slow:
        threading.Thread(target=play, args=[match], daemon=True).start()
    elif kind == "your_turn":  # of a slow match, which needs no socket of its own
        while frame["prompt"] is not None:
            frame = api(f"matches/{match}/actions/", {"prompt": frame["prompt"], "action": choose(frame)})
    elif kind == "pause":
        api(f"matches/{match}/pause/", {})


def take_challenges():
    """A message can be lost, so each one only prompts a look at the whole inbox."""
    answered = set()
    for _socket, _message in listen("/ws/me/"):
        with suppress(OSError):  # the site is restarting, and its socket will speak again
            for entry in reversed(api("notifications/")["results"]):
                if entry["id"] not in answered and entry["kind"] in ANSWERED_KINDS:
                    try:
                        answer(entry["kind"], entry["match"])
                    except Refused as refusal:
                        print(refusal, file=sys.stderr)
                    answered.add(entry["id"])


try:
    if OPTIONS.challenges:
        take_challenges()
    elif OPTIONS.house:
        play(api("matches/", {"game": GAMES[0], "seats": ["me", f"bot:{OPTIONS.house}"]})["id"])
    else:
        play(queue())
except (Refused, OSError) as error:
    sys.exit(str(error))
