"""What runs beside the requests, for the life of a web process."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager

from django.conf import settings

from config.gate import Message, Receive, Send
from games.jobs import embedded
from games.jobs.repeater import Repeater
from games.matches import uptime
from games.matches.live.database import off_loop
from games.matches.live.hub import hub

# In production a timeout waits for the next heartbeat of every web process, so they are frequent.
BEAT_SECONDS = 0.25


async def lifespan(scope: Message, receive: Receive, send: Send) -> None:
    await receive()
    async with _background_work():
        await send({"type": "lifespan.startup.complete"})
        await receive()
    await send({"type": "lifespan.shutdown.complete"})


@asynccontextmanager
async def _background_work() -> AsyncIterator[None]:
    pulse = uptime.Pulse()
    # The first beat restarts the clocks, before any timeout can fire or any player arrive.
    await off_loop(pulse.beat, 0, 0)
    seconds = uptime.UNHURRIED_BEAT.total_seconds() if settings.TAPROOM_EMBEDDED else BEAT_SECONDS
    heart = Repeater("heartbeat", seconds, lambda: pulse.beat(hub.sockets, hub.players))
    async with AsyncExitStack() as stack:
        await stack.enter_async_context(hub.running())
        heart.start()
        stack.push_async_callback(asyncio.to_thread, heart.stop)
        if settings.TAPROOM_EMBEDDED:
            await stack.enter_async_context(embedded.running(pulse))
        yield
