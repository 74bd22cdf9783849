import asyncio
import sys

import pytest

from config.http import gate, queues
from config.http.gate import RequestGate
from config.http.queues import RequestQueue, queue_of_view

MATCH = f"/api/v1/matches/{'a' * 16}"


class Server:
    """The gate, before an app that answers only when it is told to."""

    def __init__(self):
        self.started, self.statuses, self.go = [], [], asyncio.Semaphore(0)
        self.reading = asyncio.Event()
        self.reading.set()

    async def _app(self, scope, receive, send):
        self.started.append(scope["client"][0])
        await self.go.acquire()
        await send({"type": "http.response.start", "status": 200})

    async def _receive(self):
        return {"type": "http.request"}

    async def _send(self, message):
        await self.reading.wait()
        self.statuses += [message["status"]] if "status" in message else []

    async def ask(self, *addresses, path="/"):
        scope = {"method": "GET", "path": path, "query_string": b"", "headers": []}
        requests = (
            RequestGate(self._app)(scope | {"client": (each, 1)}, self._receive, self._send)
            for each in addresses
        )
        answers = asyncio.gather(*requests)
        await self.let_through(0)
        return answers

    async def let_through(self, count):
        for _ in range(count):
            self.go.release()
        for _ in range(100):
            await asyncio.sleep(0)


@pytest.fixture
def server(monkeypatch):
    queue = RequestQueue(1)
    monkeypatch.setattr(gate, "queue_of_view", lambda method, path: queue)
    return Server()


async def test_heavy_requests_take_turns_and_one_address_does_not_keep_out_another(server):
    answers = await server.ask(*["10.0.0.1"] * 5, "10.0.0.2")
    assert server.started == ["10.0.0.1"]
    await server.let_through(6)
    await answers
    assert server.started.index("10.0.0.2") == 1
    assert server.statuses == [200] * 6


async def test_a_slow_reader_does_not_keep_the_turn(server):
    server.reading.clear()
    answers = await server.ask("10.0.0.1", "10.0.0.1")
    await server.let_through(2)
    assert (len(server.started), server.statuses) == (2, [])
    server.reading.set()
    await answers


async def test_past_the_length_of_the_queue_a_request_is_refused_at_once(server, monkeypatch):
    monkeypatch.setattr(queues, "MOST_WAITING_FROM_AN_ADDRESS", 2)
    answers = await server.ask(*["10.0.0.1"] * 3, "10.0.0.2")
    assert server.statuses == [429]
    await server.let_through(3)
    await answers
    assert server.statuses == [429, 200, 200, 200]


@pytest.mark.parametrize(
    ("method", "path", "heavy"),
    [
        *(("GET", f"{MATCH}/{route}/", True) for route in ("replay", "record", "check", "analysis")),
        *(("POST", f"/accounts/{page}/", True) for page in ("login", "signup", "password/change")),
        ("POST", f"{MATCH}/hint/", True),
        ("POST", "/admin/matches/match/", True),
        ("GET", "/accounts/login/", False),
        ("POST", f"{MATCH}/actions/", False),
        ("GET", f"{MATCH}/", False),
        ("GET", "/static/bundle/admin.js", False),
    ],
)
def test_what_is_heavy_has_a_queue_and_play_has_none(method, path, heavy):
    assert bool(queue_of_view(method, path)) == heavy


async def test_a_whole_rooms_requests_wait_for_a_few_at_a_time_and_moves_pass_them():
    server = Server()
    pages = await server.ask(*["10.0.0.1"] * 600)
    move = await server.ask("10.0.0.2", path=f"{MATCH}/actions/")
    assert (len(server.started), server.started[-1]) == (5, "10.0.0.2")
    await server.let_through(601)
    await asyncio.gather(pages, move)
    assert server.statuses == [200] * 601


@pytest.mark.parametrize(
    ("method", "path", "worked"),
    [("GET", "/", 4), ("POST", f"{MATCH}/hint/", 2), ("POST", f"{MATCH}/resign/", 6)],
    ids=["a page", "a heavy write", "an ordinary write"],
)
async def test_a_request_whose_client_has_gone_is_dropped_unless_it_is_an_ordinary_write(
    monkeypatch, method, path, worked
):
    queue, server, gone = RequestQueue(min(worked, 4)), Server(), asyncio.Event()
    monkeypatch.setattr(gate, "queue_of_view", lambda *request: queue_of_view(*request) and queue)
    monkeypatch.setattr(gate, "default_queue", lambda path: queue)

    def client():
        unread = [{"type": "http.request"}]

        async def receive():
            return unread.pop() if unread else await gone.wait() and {"type": "http.disconnect"}

        scope = {"method": method, "path": path, "query_string": b"", "headers": [], "client": ("::1", 1)}
        return RequestGate(server._app)(scope, receive, server._send)

    requests = asyncio.gather(*(client() for _ in range(6)))
    await server.let_through(0)
    gone.set()
    await server.let_through(0)
    await server.let_through(6)
    await requests
    assert len(server.started) == worked


async def test_threads_switch_more_often_only_during_a_long_read():
    usual = sys.getswitchinterval()
    async with queues.LONG_READS.turn("a"):
        assert sys.getswitchinterval() < usual / 10
    assert sys.getswitchinterval() == usual
