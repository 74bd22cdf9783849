"""Django's ASGI handler, changed to run each request in one piece on a thread from a pool.

The stock handler starts a thread for each request, and on SQLite a connection too. It then hops to that
thread for each middleware. docs/performance.md has what that costs. This module uses undocumented methods
of `ASGIHandler`, so check it when Django is upgraded.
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

# This is more than all the queues and `Waiters` can use, so no request waits here. Threads start on demand.
THREADS = 180


class PooledHandler(ASGIHandler):
    def __init__(self) -> None:
        super().__init__()
        self._threads = ThreadPoolExecutor(THREADS, thread_name_prefix="request")

    def load_middleware(self, is_async: bool = False) -> None:
        super().load_middleware(is_async=False)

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
