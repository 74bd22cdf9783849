"""ASGI middleware that refuses a bad request before Django spools its body."""

from collections.abc import Awaitable, Callable
from typing import Any

import msgspec

from config.refusal import Refusal
from config.strict_json import MAX_BODY_BYTES, too_large

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]


class RequestGate:
    def __init__(self, app: Callable[..., Awaitable[None]]) -> None:
        self.app = app

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        try:
            _check_head(scope)
            pending = [await _whole_body(receive)]
        except Refusal as refusal:
            headers = [(b"content-type", b"application/json"), (b"connection", b"close")]
            await send({"type": "http.response.start", "status": refusal.status, "headers": headers})
            await send({"type": "http.response.body", "body": msgspec.json.encode(refusal.as_json())})
            return

        async def replay() -> Message:
            return pending.pop() if pending else await receive()

        # Django REST framework takes a body of unstated length, as a chunked one is, to be empty.
        length = str(len(pending[0].get("body", b""))).encode()
        headers = [header for header in scope["headers"] if header[0] != b"content-length"]
        await self.app({**scope, "headers": [*headers, (b"content-length", length)]}, replay, send)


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
