"""Heavy requests take turns, so that they never crowd out play.

They wait on the event loop, where waiting costs no thread, no database connection and little memory.
"""

import asyncio
import sys
from collections import Counter
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager
from typing import Any, TypeVar

from django.urls import Resolver404, resolve
from django.utils.translation import gettext as _

from config.refusal import Refusal

View = TypeVar("View", bound=Callable[..., Any])

MOST_WAITING = 1000
MOST_WAITING_FROM_AN_ADDRESS = 250

# A move gives up the interpreter many times, and by default waits 5 ms to get it back from a busy thread.
SWITCH_SECONDS = 0.0002
_USUAL_SWITCH_SECONDS = sys.getswitchinterval()


class Lane:
    """It decorates the views that share it. `width` of their requests run at once in each process."""

    _at_work = 0

    def __init__(self, width: int, methods: tuple[str, ...] = ("GET", "HEAD", "POST")) -> None:
        self.methods = methods
        self._width = width
        self._room = asyncio.Semaphore(width)
        self._waiting: Counter[str] = Counter()
        self._queues: dict[str, asyncio.Semaphore] = {}

    def __call__(self, view: View) -> View:
        vars(view)["lane"] = self
        return view

    @asynccontextmanager
    async def turn(self, address: str) -> AsyncIterator[None]:
        """Each address queues by itself first, so that one with many requests delays mostly its own."""
        if self._waiting.total() >= MOST_WAITING or self._waiting[address] >= MOST_WAITING_FROM_AN_ADDRESS:
            raise Refusal("busy", _("The server is busy. Try again in a moment."), 429, retry_after=5)
        self._waiting[address] += 1
        try:
            async with self._queues.setdefault(address, asyncio.Semaphore(self._width)), self._room:
                with _switching_often():
                    yield
        finally:
            self._waiting[address] -= 1
            if not self._waiting[address]:
                del self._waiting[address], self._queues[address]


def lane_of(method: str, path: str) -> Lane | None:
    try:
        lane: Lane | None = getattr(resolve(path).func, "lane", None)
    except Resolver404:
        return None
    return lane if lane and method in lane.methods else None


@contextmanager
def _switching_often() -> Iterator[None]:
    Lane._at_work += 1
    sys.setswitchinterval(SWITCH_SECONDS)
    try:
        yield
    finally:
        Lane._at_work -= 1
        if not Lane._at_work:
            sys.setswitchinterval(_USUAL_SWITCH_SECONDS)


# For whatever reads a whole log, or draws a picture.
LONG_READS = Lane(1)
