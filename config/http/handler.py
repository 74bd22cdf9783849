"""Django's ASGI handler, with one hop to a lasting thread for each request.

The stock one starts a thread, and on SQLite a connection, for each, and hops to it for every middleware.
"""

import asyncio
from collections.abc import AsyncIterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from contextvars import copy_context
from typing import IO, Any

from django.core import signals
from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler, get_script_prefix
from django.http import HttpResponseBase, StreamingHttpResponse
from django.urls import set_script_prefix

# More than all the lanes and all the `Waiters` take, so that no request waits here. They start when needed.
THREADS = 160


class PooledHandler(ASGIHandler):
    def __init__(self) -> None:
        self.load_middleware(is_async=False)
        self._threads = ThreadPoolExecutor(THREADS, thread_name_prefix="request")

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            body = await self.read_body(receive)
        except RequestAborted:
            return
        loop = asyncio.get_running_loop()
        response = await loop.run_in_executor(self._threads, copy_context().run, self._respond, scope, body)
        if response.streaming:
            await self._stream_while_wanted(response, receive, send)
        else:
            await self.send_response(response, send)

    async def _stream_while_wanted(self, response: HttpResponseBase, receive: Any, send: Any) -> None:
        try:
            async with asyncio.TaskGroup() as both:
                listening = both.create_task(self.listen_for_disconnect(receive))
                await self.send_response(response, send)
                listening.cancel()
        except* RequestAborted:
            pass

    def _respond(self, scope: Any, body: IO[bytes]) -> HttpResponseBase:
        set_script_prefix(get_script_prefix(scope))
        signals.request_started.send(sender=type(self), scope=scope)
        request, refusal = self.create_request(scope, body)
        response = self.get_response(request) if request else refusal
        assert response is not None
        with closing(body), closing(response):
            if isinstance(response, StreamingHttpResponse) and not response.is_async:
                response.streaming_content = _all_at_once(response.getvalue())  # a static file
        return response


async def _all_at_once(content: bytes) -> AsyncIterator[bytes]:
    yield content
