"""The ASGI lifespan handler, which starts and stops a web process's background work."""

from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager

from django.conf import settings

from config.http.gate import Message, Receive, Send
from games.jobs import embedded
from games.jobs.heartbeat import heartbeat_loop
from games.routing import serving_sockets


async def lifespan(scope: Message, receive: Receive, send: Send) -> None:
    await receive()
    async with _background_work():
        await send({"type": "lifespan.startup.complete"})
        await receive()
    await send({"type": "lifespan.shutdown.complete"})


@asynccontextmanager
async def _background_work() -> AsyncIterator[None]:
    async with AsyncExitStack() as stack:
        heartbeat = await stack.enter_async_context(heartbeat_loop.beating())
        await stack.enter_async_context(serving_sockets())
        if settings.TAPROOM_EMBEDDED:
            await stack.enter_async_context(embedded.running(heartbeat))
        yield
