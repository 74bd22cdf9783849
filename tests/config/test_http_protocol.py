"""A connection that does not finish its request is closed. One that is being answered is not."""

import asyncio

import pytest
import uvicorn
from websockets.asyncio.client import connect

from config.http import protocol
from tests.support.processes import PATIENCE, free_port

LIMIT = 1.5
HEAD = b"POST / HTTP/1.1\r\nHost: localhost\r\nContent-Length: 2\r\n\r\n"


async def slow_app(scope, receive, send):
    while (await receive()).get("more_body"):
        pass
    if scope["type"] == "websocket":
        await send({"type": "websocket.accept"})
        await asyncio.sleep(2 * LIMIT)
        await send({"type": "websocket.send", "text": "Still here."})
        await receive()
    else:
        await asyncio.sleep(2 * LIMIT)
        await send({"type": "http.response.start", "status": 204})
        await send({"type": "http.response.body"})


@pytest.fixture
async def port(monkeypatch):
    monkeypatch.setattr(protocol, "REQUEST_SECONDS", LIMIT)
    options = {
        "lifespan": "off",
        "log_config": None,
        "timeout_keep_alive": 10 * PATIENCE,
        "ws": "websockets-sansio",
    }
    config = uvicorn.Config(slow_app, port=free_port(), http=protocol.TimeLimitedProtocol, **options)
    server = uvicorn.Server(config)
    serving = asyncio.create_task(server.serve())
    while not server.started:
        await asyncio.sleep(0.01)
    yield config.port
    server.should_exit = True
    await serving


async def test_only_a_whole_request_is_answered_and_every_idle_connection_is_closed(port):
    async def answer_to(sent):
        reader, writer = await asyncio.open_connection("127.0.0.1", port)
        writer.write(sent)
        answer = await asyncio.wait_for(reader.read(), PATIENCE)
        writer.close()
        return answer[:12]

    answers = await asyncio.gather(*map(answer_to, [b"", HEAD[:20], HEAD + b"a", HEAD + b"ab"]))
    assert answers == [b"", b"", b"", b"HTTP/1.1 204"]


async def test_a_websocket_outlives_the_limit(port):
    async with connect(f"ws://127.0.0.1:{port}/", proxy=None) as socket:
        assert await socket.recv() == "Still here."
