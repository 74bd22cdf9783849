"""Short notices to every web process, this one included, or to those that follow what they are `about`.

Between processes they travel over the channel layer, at most once and in no set order. So a message
says only "look again", or carries what is also stored, and listeners have a slower way to find out.
"""

import asyncio
import logging
import os
import secrets
import threading
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

from channels.layers import get_channel_layer
from django.conf import settings
from django.db import transaction

logger = logging.getLogger(__name__)

GROUP = "notices"
MAX_IN_FLIGHT = 200
# Within this process only: the subjects that it has just begun to hear of, or to hear of again.
SUBSCRIBED = "following"

Listener = Callable[[Any], None]

_listeners: defaultdict[str, list[tuple[asyncio.AbstractEventLoop, Listener]]] = defaultdict(list)


def publish(topic: str, payload: Any, about: str = "") -> None:
    """Tell everyone, once the current transaction has committed. The payload is plain JSON data."""

    def send() -> None:
        publish_locally(topic, payload)
        publish_remotely(topic, payload, about)

    transaction.on_commit(send)


def publish_locally(topic: str, payload: Any) -> None:
    for loop, listener in tuple(_listeners[topic]):
        loop.call_soon_threadsafe(listener, payload)


def publish_remotely(topic: str, payload: Any, about: str = "") -> None:
    """Never blocks, and may be called from any thread."""
    if settings.CHANNEL_LAYERS:
        _publisher(os.getpid()).send(topic, payload, about)


def subscribe(subject: str) -> None:
    """Hear what other processes say about it, from a moment later. Call this on the event loop."""
    if settings.CHANNEL_LAYERS:
        _subscriptions.change(subject, wanted=True)


def unsubscribe(subject: str) -> None:
    if settings.CHANNEL_LAYERS:
        _subscriptions.change(subject, wanted=False)


@contextmanager
def listening(topic: str, listener: Listener) -> Iterator[None]:
    """Call the listener on the running event loop for each message on that topic."""
    entry = (asyncio.get_running_loop(), listener)
    _listeners[topic].append(entry)
    try:
        yield
    finally:
        _listeners[topic].remove(entry)


async def receive_from_others() -> None:
    """Runs for the life of a web process."""
    layer: Any = get_channel_layer()
    publisher = _publisher(os.getpid())
    publisher.loop = asyncio.get_running_loop()
    while True:
        try:
            channel = await layer.new_channel()
            await layer.group_add(GROUP, channel)
            async with asyncio.TaskGroup() as both:
                both.create_task(_subscriptions.keep_subscribed(layer, channel))
                while True:
                    message = await layer.receive(channel)
                    if message["sender"] != publisher.name:
                        publish_locally(message["topic"], message["payload"])
        except* Exception as errors:
            logger.warning("Cannot hear other processes: %s", errors.exceptions[0])
            await layer.flush()
            await asyncio.sleep(1)


def _group_of(subject: str) -> str:
    return f"{GROUP}.{subject}" if subject else GROUP


class _Subscriptions:
    """Nobody who follows one waits for Redis, which may be frozen."""

    def __init__(self) -> None:
        self._wanted: set[str] = set()
        self._changes: set[str] = set()
        self._changed = asyncio.Event()

    def change(self, subject: str, *, wanted: bool) -> None:
        (self._wanted.add if wanted else self._wanted.discard)(subject)
        self._changes.add(subject)
        self._changed.set()

    async def keep_subscribed(self, layer: Any, channel: str) -> None:
        """From nothing, as the channel is new."""
        self._changes, self._changed = set(self._wanted), asyncio.Event()
        while True:
            changes, self._changes = self._changes, set()
            added = changes & self._wanted
            for subject in changes:
                change = layer.group_add if subject in added else layer.group_discard
                await change(_group_of(subject), channel)
            if added:
                publish_locally(SUBSCRIBED, added)
            await self._changed.wait()
            self._changed.clear()


_subscriptions = _Subscriptions()


class _Publisher:
    """Sends on the server's event loop or, in a process that has none, on a thread of its own."""

    def __init__(self) -> None:
        self.name = secrets.token_hex(8)
        self.loop: asyncio.AbstractEventLoop | None = None
        self._in_flight: set[asyncio.Task[None]] = set()
        self._failing = False

    def send(self, topic: str, payload: Any, about: str) -> None:
        if self.loop is None or self.loop.is_closed():
            self.loop = asyncio.new_event_loop()
            threading.Thread(target=self.loop.run_forever, name="pubsub", daemon=True).start()
        message = {"type": "notice", "sender": self.name, "topic": topic, "payload": payload}
        self.loop.call_soon_threadsafe(self._start, _group_of(about), message)

    def _start(self, group: str, message: dict[str, Any]) -> None:
        if len(self._in_flight) < MAX_IN_FLIGHT:
            task = asyncio.create_task(self._deliver(group, message))
            self._in_flight.add(task)
            task.add_done_callback(self._in_flight.discard)

    async def _deliver(self, group: str, message: dict[str, Any]) -> None:
        layer: Any = get_channel_layer()
        try:
            await layer.group_send(group, message)
        except Exception as error:
            if not self._failing:
                logger.warning("Cannot reach other processes: %s", error)
            self._failing = True
        else:
            self._failing = False


@cache
def _publisher(pid: int) -> _Publisher:
    """One for each process, since a forked worker does not inherit threads."""
    return _Publisher()
