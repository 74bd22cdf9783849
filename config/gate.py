"""ASGI middleware that refuses a bad request before Django spools its body, and queues heavy ones."""

from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack
from typing import Any

import msgspec

from config.lanes import lane_of
from config.limits import network_of
from config.refusal import Refusal
from config.strict_json import MAX_BODY_BYTES, too_large

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]


class RequestGate:
    def __init__(self, app: Callable[..., Awaitable[None]]) -> None:
        self.app = app

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        async with AsyncExitStack() as turn:
            try:
                _check_head(scope)
                pending = [await _whole_body(receive)]
                if lane := lane_of(scope.get("method", "GET"), scope["path"]):
                    peer, _ = scope.get("client") or ("", 0)
                    await turn.enter_async_context(lane.turn(network_of(peer)))
            except Refusal as refusal:
                await _refuse(refusal, send)
                return

            async def replay() -> Message:
                return pending.pop() if pending else await receive()

            async def send_out_of_turn(message: Message) -> None:
                await turn.aclose()  # the work is done, and a slow reader must not keep others waiting
                await send(message)

            # Django REST framework takes a body of unstated length, as a chunked one is, to be empty.
            length = str(len(pending[0].get("body", b""))).encode()
            headers = [header for header in scope["headers"] if header[0] != b"content-length"]
            measured = {**scope, "headers": [*headers, (b"content-length", length)]}
            await self.app(measured, replay, send_out_of_turn)


async def _refuse(refusal: Refusal, send: Send) -> None:
    headers = [(b"content-type", b"application/json"), (b"connection", b"close")]
    if refusal.retry_after:
        headers.append((b"retry-after", b"%d" % refusal.retry_after))
    await send({"type": "http.response.start", "status": refusal.status, "headers": headers})
    await send({"type": "http.response.body", "body": msgspec.json.encode(refusal.as_json())})


def _check_head(scope: Message) -> None:
    if "\0" in scope["path"] or b"%00" in scope["query_string"]:
        raise Refusal("bad_address", "An address may not hold a NUL character.")
    length = dict(scope["headers"]).get(b"content-length", b"")
    if length.isdigit() and int(length) > MAX_BODY_BYTES:
        raise too_large()


async def _whole_body(receive: Receive) -> Message:
    body = b""
    while (message := await receive())["type"] == "http.request":
        body += message.get("body", b"")
        if len(body) > MAX_BODY_BYTES:
            raise too_large()
        if not message.get("more_body"):
            return {"type": "http.request", "body": body}
    return message
