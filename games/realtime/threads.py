"""Short reads from the event loop, on threads of their own.

Channels' `database_sync_to_async` puts every call on one thread, where a slow one stalls all sockets.
"""

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar, TypeVarTuple

from django.db import close_old_connections, connection
from django.utils import translation

from config.db.connections import reconnecting
from config.i18n.languages import current_language

T = TypeVar("T")
Args = TypeVarTuple("Args")

THREADS = 3

_threads = ThreadPoolExecutor(THREADS, thread_name_prefix="reader")


async def read_in_thread(function: Callable[[*Args], T], *args: *Args) -> T:
    """Run a short read. Each thread keeps its connection, since opening one costs more than the read."""
    language = current_language()

    def run() -> T:
        translation.activate(language)  # for a refusal
        return reconnecting(function, *args)

    return await asyncio.get_running_loop().run_in_executor(_threads, run)


async def write_in_thread(function: Callable[[*Args], T], *args: *Args) -> T:
    """Run a write. It may wait for a lock, so it must not occupy one of the readers' threads."""

    def run() -> T:
        try:
            return function(*args)
        finally:
            close_old_connections()

    return await asyncio.to_thread(run)


async def close_connections() -> None:
    each_thread = threading.Barrier(THREADS)

    def close() -> None:
        each_thread.wait()
        connection.close()

    await asyncio.gather(*(read_in_thread(close) for _ in range(THREADS)))
