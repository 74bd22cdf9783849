"""A player on a real site, over HTTP and sockets, as a script would be."""

import json
import time
from contextlib import ExitStack
from random import Random

import httpx
from websockets.sync.client import connect

from tests.support.processes import PATIENCE

SHORT_RULES = {"shithead": {"packs": 1}, "mia": {"lives": 1}, "tenthousand": {"target": 1000}}


def is_over(frame):
    return frame["status"] in ("finished", "aborted")


def choose(frame):
    """Any legal action, the same one for the same prompt. A fixed habit could go round in circles."""
    eager = [action for action in frame["legal"] if action["type"] != "pickup"] or frame["legal"]
    return Random(f"{frame['id']}:{frame['prompt']}").choice(eager[:3])


class Player:
    """Paths are under /api/v1/ unless they start with a slash. An https address needs `tls`, a context."""

    def __init__(self, url, token=None, username=None, tls=None):
        self.url, self.token, self.username, self._tls = url, token, username, tls
        self._cleanup = ExitStack()
        # No connection is kept, so a restarted server is no surprise.
        limits = httpx.Limits(max_keepalive_connections=0)
        client = httpx.Client(timeout=PATIENCE, limits=limits, trust_env=False, verify=tls or False)
        self._http = self._cleanup.enter_context(client)

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self._cleanup.close()

    @property
    def headers(self):
        return {"Authorization": f"Bearer {self.token}"} if self.token else {}

    @property
    def cookies(self):
        return self._http.cookies

    def request(self, method, path, body=None, headers=None):
        address = self.url + (path if path.startswith("/") else f"/api/v1/{path}")
        return self._http.request(method, address, json=body, headers=self.headers | (headers or {}))

    def get(self, path, headers=None):
        return self.request("GET", path, headers=headers)

    def post(self, path, **body):
        return self.request("POST", path, body)

    def send_form(self, path, **fields):
        """As a browser would, from the form's own page."""
        self.get(path)
        return self._http.post(
            self.url + path, data={"csrfmiddlewaretoken": self.cookies["csrftoken"], **fields}
        )

    def become_guest(self):
        guest = _json(self.post("guests/"))
        self.token, self.username = guest["token"], guest["username"]
        return self

    def open_table(self, game="tenthousand", seats=("me", "bot:easy"), **terms):
        """Returns the frame. The rules make for a short match unless others are given."""
        return _json(self.post("matches/", game=game, seats=seats, **{"rules": SHORT_RULES[game], **terms}))

    def join(self, match_id):
        return _json(self.post(f"matches/{match_id}/join/"))

    def frame(self, match_id):
        return _json(self.get(f"matches/{match_id}/"))

    def act(self, frame, action=None):
        """Answer the frame's prompt over HTTP, and return the next frame."""
        path = f"matches/{frame['id']}/actions/"
        return _json(self.post(path, prompt=frame["prompt"], action=action or choose(frame)))

    def socket(self, match_id=None, path=None, **options):
        address = f"ws{self.url.removeprefix('http')}{path or f'/ws/matches/{match_id}/'}"
        opened = connect(
            address,
            additional_headers=self.headers,
            proxy=None,
            ping_interval=None,  # its pings draw on the global `random`, which Hypothesis watches
            open_timeout=PATIENCE,
            ssl=self._tls,
            **options,
        )
        return Socket(self._cleanup.enter_context(opened))


def _json(response):
    assert response.is_success, f"{response.request.url}: {response.status_code} {response.text}"
    return response.json()


class Socket:
    """`frame` is the latest frame that has been read; the first is read on opening."""

    def __init__(self, connection):
        self.connection = connection
        self.frame = None
        self.first = self.receive()

    def send(self, **message):
        self.connection.send(json.dumps(message))

    def receive(self, seconds=PATIENCE):
        message = json.loads(self.connection.recv(seconds))
        if message["type"] == "frame":
            self.frame = message
        return message

    def message(self, kind, seconds=PATIENCE):
        """The next message of that type."""
        deadline = time.monotonic() + seconds
        while (message := self.receive(deadline - time.monotonic()))["type"] != kind:
            pass
        return message

    def until(self, condition, seconds=PATIENCE):
        """The first frame, from the current one on, that meets the condition."""
        deadline = time.monotonic() + seconds
        while not condition(self.frame):
            self.message("frame", deadline - time.monotonic())
        return self.frame

    def my_turn(self):
        """Wait for a prompt, or for the end."""
        return self.until(lambda frame: frame["prompt"] is not None or is_over(frame))

    def act(self, action=None):
        """Answer the current prompt, and return the frame that acknowledges it."""
        prompt = self.frame["prompt"]
        self.send(type="act", prompt=prompt, action=action or choose(self.frame))
        while self.frame["prompt"] == prompt:
            message = self.receive()
            assert message["type"] != "error", message
        return self.frame

    def close(self):
        self.connection.close()


def play_to_the_end(*sockets):
    """Every socket's seat plays until the match is over. Returns the first socket's last frame."""
    while True:
        seq = max(socket.frame["seq"] for socket in sockets)
        frames = [socket.until(lambda frame, seq=seq: frame["seq"] >= seq) for socket in sockets]
        if all(map(is_over, frames)):
            return frames[0]
        if prompted := [socket for socket in sockets if socket.frame["prompt"] is not None]:
            prompted[0].act()
        elif all(frame["seq"] == seq for frame in frames):
            sockets[0].message("frame")
