"""ASGI middleware that refuses a bad request before Django spools its body, and queues the rest."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from typing import Any

import msgspec
from django.utils import translation
from django.utils.translation import gettext as _

from config.http.queues import Turn, current_turn, default_queue, queue_of_view
from config.http.rate_limits import network_of
from config.i18n import languages
from config.refusal import Refusal
from config.rest.strict_json import MAX_BODY_BYTES, too_large

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]

# A footer page is long, and a form takes up to twelve bytes for a character.
PAGE_FORMS, MAX_PAGE_BYTES = "/admin/site/page/", 640 * 1024


class RequestGate:
    def __init__(self, app: Callable[..., Awaitable[None]]) -> None:
        self.app = app

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        translation.activate(languages.asked_for(headers_of(scope)))
        method, path = scope.get("method", "GET"), scope["path"]
        peer, _port = scope.get("client") or ("", 0)
        try:
            limit = MAX_PAGE_BYTES if path.startswith(PAGE_FORMS) else MAX_BODY_BYTES
            _check_head(scope, limit)
            pending = [await _whole_body(receive, limit)]
            heavy = queue_of_view(method, path)
            queue, address = heavy or default_queue(path), network_of(peer)
            queue.require_room(address)
        except Refusal as refusal:
            await _refuse(refusal, send)
            return
        turn = Turn(queue, address)

        async def replay() -> Message:
            return pending.pop() if pending else await receive()

        async def send_out_of_turn(message: Message) -> None:
            await turn.give_up()  # the work is done, and a slow reader must not keep others waiting
            await send(message)

        # Django REST framework takes a body of unstated length, as a chunked one is, to be empty.
        length = str(len(pending[0].get("body", b""))).encode()
        headers = [header for header in scope["headers"] if header[0] != b"content-length"]
        measured = {**scope, "headers": [*headers, (b"content-length", length)]}
        outside = current_turn.set(turn)
        try:
            # An ordinary write still counts if its sender has gone on to the next page.
            if not heavy and method not in ("GET", "HEAD"):
                await turn.take()
            elif not await _take_unless_gone(turn, receive):
                return
            await self.app(measured, replay, send_out_of_turn)
        finally:
            current_turn.reset(outside)
            await turn.give_up()


async def _take_unless_gone(turn: Turn, receive: Receive) -> bool:
    """Wait for the turn. Returns False as soon as the client hangs up."""

    async def listen(wait: asyncio.Timeout) -> None:
        if (await receive())["type"] == "http.disconnect":
            wait.reschedule(0)

    try:
        async with asyncio.timeout(None) as wait:
            listening = asyncio.create_task(listen(wait))
            try:
                await turn.take()
            finally:
                listening.cancel()
    except TimeoutError:
        return False
    return True


def headers_of(scope: Mapping[str, Any]) -> dict[str, str]:
    return {name.decode("latin-1"): value.decode("latin-1") for name, value in scope["headers"]}


async def _refuse(refusal: Refusal, send: Send) -> None:
    headers = [(b"content-type", b"application/json"), (b"connection", b"close")]
    if refusal.retry_after:
        headers.append((b"retry-after", b"%d" % refusal.retry_after))
    await send({"type": "http.response.start", "status": refusal.status, "headers": headers})
    await send({"type": "http.response.body", "body": msgspec.json.encode(refusal.as_json())})


def _check_head(scope: Message, limit: int) -> None:
    if "\0" in scope["path"] or b"%00" in scope["query_string"]:
        raise Refusal("bad_address", _("An address may not hold a NUL character."))
    length = dict(scope["headers"]).get(b"content-length", b"")
    if length.isdigit() and int(length) > limit:
        raise too_large(limit)


async def _whole_body(receive: Receive, limit: int) -> Message:
    body = b""
    while (message := await receive())["type"] == "http.request":
        body += message.get("body", b"")
        if len(body) > limit:
            raise too_large(limit)
        if not message.get("more_body"):
            return {"type": "http.request", "body": body}
    return message
