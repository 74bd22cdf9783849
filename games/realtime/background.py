"""Work on the event loop that nobody waits for. A failure is logged, and the next sweep mends it."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

logger = logging.getLogger(__name__)


class Background:
    def __init__(self) -> None:
        self._tasks: set[asyncio.Future[None]] = set()

    def begin(self, work: Awaitable[None]) -> None:
        task = asyncio.ensure_future(work)
        self._tasks.add(task)
        task.add_done_callback(self._finished)

    def repeat(self, work: Callable[[], Awaitable[None]], seconds: float) -> None:
        async def for_ever() -> None:
            while True:
                await asyncio.sleep(seconds)
                try:
                    await work()
                except Exception as error:
                    _log(error)

        self.begin(for_ever())

    def cancel(self) -> None:
        for task in self._tasks:
            task.cancel()

    def _finished(self, task: "asyncio.Future[None]") -> None:
        self._tasks.discard(task)
        if not task.cancelled() and (error := task.exception()):
            _log(error)


def _log(error: BaseException) -> None:
    logger.warning("A check on open sockets failed: %r", error)


background = Background()
