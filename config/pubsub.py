"""Publish and subscribe: short messages that tell web processes that something has changed.

A message has a topic and a payload. `publish` sends one, and `listening` registers a function for a topic.
The listeners in the sender's own process are called directly. Other processes get the message through Redis,
by way of Channels' layer. Embedded mode has one process, and so no layer.

A message normally goes to every process. One that is `about` a subject, such as a match's id, goes only to
the other processes that have called `subscribe` for that subject.

Between processes, messages can be lost or arrive out of order. So a message must never be the only record of
a change. It tells listeners to read the database, or repeats what is stored there, and each listener also
needs a slower way to find out, such as a timer.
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

GROUP = "notices"  # the channel layer's group that every web process joins
MAX_IN_FLIGHT = 200  # while this many messages are waiting for Redis, further ones are dropped
# This topic stays within the process. Its payload is the subjects whose subscriptions have just taken effect,
# at first or after a reconnection. Listeners use it to catch up on what they missed.
SUBSCRIBED = "subscribed"

Listener = Callable[[Any], None]

_listeners: defaultdict[str, list[tuple[asyncio.AbstractEventLoop, Listener]]] = defaultdict(list)


def publish(topic: str, payload: Any, about: str = "") -> None:
    """Send a message to this process and the others, once the current transaction has committed.

    The payload must be plain JSON data.
    """

    def send() -> None:
        publish_locally(topic, payload)
        publish_remotely(topic, payload, about)

    transaction.on_commit(send)


def publish_locally(topic: str, payload: Any) -> None:
    """Call this process's listeners for the topic, each on its own event loop. Any thread may call this."""
    for loop, listener in tuple(_listeners[topic]):
        loop.call_soon_threadsafe(listener, payload)


def publish_remotely(topic: str, payload: Any, about: str = "") -> None:
    """Send a message to the other processes at once. This never blocks, and any thread may call it."""
    if settings.CHANNEL_LAYERS:
        _publisher(os.getpid()).send(topic, payload, about)


def subscribe(subject: str) -> None:
    """Start receiving other processes' messages about the subject. Call this on the event loop.

    The subscription takes effect a moment later, and the topic `SUBSCRIBED` then announces it.
    """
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
    """Pass other processes' messages to the local listeners, and reconnect whenever Redis fails.

    This runs for the life of a web process.
    """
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
    """The subjects that this process subscribes to.

    A background task sends the changes to Redis, so that no caller has to wait if Redis is frozen.
    """

    def __init__(self) -> None:
        self._wanted: set[str] = set()
        self._changes: set[str] = set()
        self._changed = asyncio.Event()

    def change(self, subject: str, *, wanted: bool) -> None:
        (self._wanted.add if wanted else self._wanted.discard)(subject)
        self._changes.add(subject)
        self._changed.set()

    async def keep_subscribed(self, layer: Any, channel: str) -> None:
        """Subscribe a new channel to every wanted subject, and then apply each change as it comes."""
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
    """Sends messages to Redis from the server's event loop, or from its own thread if there is no server."""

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
    """Return this process's publisher. A forked worker needs a new one, because threads are not inherited."""
    return _Publisher()
