"""The ASGI lifespan handler, which starts and stops a web process's background work."""

from contextlib import nullcontext

from django.conf import settings

from config.http.gate import Message, Receive, Send
from games.jobs import embedded
from games.jobs.heartbeat import heartbeat_loop
from games.routing import serving_sockets


async def lifespan(scope: Message, receive: Receive, send: Send) -> None:
    await receive()
    async with (
        heartbeat_loop.beating() as heartbeat,
        serving_sockets(),
        embedded.running(heartbeat) if settings.TAPROOM_EMBEDDED else nullcontext(),
    ):
        await send({"type": "lifespan.startup.complete"})
        await receive()
    await send({"type": "lifespan.shutdown.complete"})
