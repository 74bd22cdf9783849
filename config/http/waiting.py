"""A view that waits for something else gives up its turn in the queue, and its database connection.

Otherwise a stopped worker or a silent mail server would fill the queues, and stall every page.
"""

import asyncio
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from django.db import close_old_connections, connection

from config.http.queues import current_turn, server_busy

FIRST_PAUSE_SECONDS, LONGEST_PAUSE_SECONDS = 0.05, 0.3


class Waiters:
    """Limits the requests that wait for one kind of thing, because each of them keeps a thread."""

    def __init__(self, most: int) -> None:
        self._places = threading.Semaphore(most)

    @contextmanager
    def waiting(self) -> Iterator[None]:
        """Run the block outside the request's queue. Raises Refusal if too many are waiting already.

        It does nothing outside a request. Do not use it in a transaction, which would keep its locks.
        """
        turn = current_turn.get()
        if turn is None:
            yield
            return
        if not self._places.acquire(blocking=False):
            raise server_busy()
        outside = current_turn.set(None)
        try:
            asyncio.run_coroutine_threadsafe(turn.give_up(), turn.loop).result()
            _return_connection()
            yield
        finally:
            current_turn.reset(outside)
            _return_connection()
            asyncio.run_coroutine_threadsafe(turn.take(), turn.loop).result()
            self._places.release()

    def wait_until(self, condition: Callable[[], object], seconds: float) -> None:
        """Poll until the condition holds or the time is up. Raises Refusal as `waiting` does."""
        if condition():
            return
        pause, stop_at = FIRST_PAUSE_SECONDS, time.monotonic() + seconds
        with self.waiting():
            while time.monotonic() < stop_at:
                time.sleep(pause)
                if condition():
                    return
                _return_connection()
                pause = min(1.3 * pause, LONGEST_PAUSE_SECONDS)


def _return_connection() -> None:
    """Give the connection back to PostgreSQL's pool. On SQLite, the thread keeps it."""
    if not connection.in_atomic_block:
        close_old_connections()
