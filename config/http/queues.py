"""Requests take turns, so that heavy ones, or a whole room's at once, never crowd out play.

They wait on the event loop, where waiting costs no thread, no database connection and little memory.
A view that has to wait for something else gives up its turn meanwhile: see `config.http.waiting`.
"""

import asyncio
import re
import sys
from collections import Counter
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from contextvars import ContextVar
from functools import lru_cache
from typing import Any, TypeVar

from django.urls import Resolver404, resolve
from django.utils.translation import gettext as _

from config.refusal import Refusal

View = TypeVar("View", bound=Callable[..., Any])

LONGEST_CACHED_PATH = 200
MOST_WAITING = 1000
MOST_WAITING_FROM_AN_ADDRESS = 250


class RequestQueue:
    """A queue from which `width` requests run at once in each process. Use it to decorate heavy views."""

    def __init__(
        self, width: int, methods: tuple[str, ...] = ("GET", "HEAD", "POST"), length: int = 1
    ) -> None:
        """`length` multiplies the limits on how many requests may wait."""
        self.methods = methods
        self._width, self._length = width, length
        self._running = asyncio.Semaphore(width)
        self._waiting: Counter[str] = Counter()
        self._by_address: dict[str, asyncio.Semaphore] = {}

    def __call__(self, view: View) -> View:
        vars(view)["request_queue"] = self
        return view

    def require_room(self, address: str) -> None:
        """Refuse a new request if too many are waiting."""
        waiting, theirs = self._waiting.total() / self._length, self._waiting[address] / self._length
        if waiting >= MOST_WAITING or theirs >= MOST_WAITING_FROM_AN_ADDRESS:
            raise server_busy()

    @asynccontextmanager
    async def turn(self, address: str) -> AsyncIterator[None]:
        """Wait for a turn. Each address queues by itself first, so a busy one mostly delays only itself."""
        self._waiting[address] += 1
        try:
            async with self._by_address.setdefault(address, asyncio.Semaphore(self._width)), self._running:
                yield
        finally:
            self._waiting[address] -= 1
            if not self._waiting[address]:
                del self._waiting[address], self._by_address[address]


class _LongReadQueue(RequestQueue):
    """Runs one request at a time, and has Python switch threads more often while it does.

    A move gives up the GIL many times, and would wait 5 ms each time to get it back from the busy thread.
    Switching this often all the time would cost a fifth of the moves a second.
    """

    @asynccontextmanager
    async def turn(self, address: str) -> AsyncIterator[None]:
        async with super().turn(address):
            usual = sys.getswitchinterval()
            sys.setswitchinterval(0.0002)
            try:
                yield
            finally:
                sys.setswitchinterval(usual)


class Turn:
    """One request's place in a queue. The request can give it up, and wait for it again."""

    def __init__(self, queue: RequestQueue, address: str) -> None:
        self.loop = asyncio.get_running_loop()
        self._queue, self._address = queue, address
        self._held = AsyncExitStack()

    async def take(self) -> None:
        await self._held.enter_async_context(self._queue.turn(self._address))

    async def give_up(self) -> None:
        await self._held.aclose()


current_turn: ContextVar[Turn | None] = ContextVar("current_turn", default=None)

# This queue is for views that read a whole log, or draw a picture.
LONG_READS = _LongReadQueue(1)

_PLAY, _ALL_ELSE = RequestQueue(8, length=4), RequestQueue(4, length=4)
_FILES, _MONITORING = RequestQueue(2, length=20), RequestQueue(4)
# A clock may be running during these: a table's page, taking a seat, a move, and an organiser's command.
_PLAY_PATHS = re.compile(r"/m/\w+/|/api/v1/(matches/\w+/(join|actions)|nights/\w+/(next|time))/")


def server_busy() -> Refusal:
    return Refusal("busy", _("The server is busy. Try again in a moment."), 429, retry_after=5)


def queue_of_view(method: str, path: str) -> RequestQueue | None:
    """Return the queue for this request, or None if its view has none."""
    queue = _queue_at(path) if len(path) <= LONGEST_CACHED_PATH else _queue_at.__wrapped__(path)
    return queue if queue and method in queue.methods else None


def default_queue(path: str) -> RequestQueue:
    """Return the queue for an ordinary request. With none, 200 phones would use up the connection pool."""
    if path.startswith("/static/"):
        return _FILES
    if path.startswith(("/healthz", "/metrics")):
        return _MONITORING
    return _PLAY if _PLAY_PATHS.fullmatch(path) else _ALL_ELSE


@lru_cache(maxsize=1024)
def _queue_at(path: str) -> RequestQueue | None:
    try:
        return getattr(resolve(path).func, "request_queue", None)
    except Resolver404:
        return None
