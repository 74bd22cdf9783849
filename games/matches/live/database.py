"""Short reads from the event loop, on threads of their own.

Channels' `database_sync_to_async` puts every call on one thread, where a slow one stalls all sockets.
"""

import asyncio
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar, TypeVarTuple

from django.db import close_old_connections

T = TypeVar("T")
Args = TypeVarTuple("Args")

_threads = ThreadPoolExecutor(3, thread_name_prefix="reader")


async def off_loop(function: Callable[[*Args], T], *args: *Args) -> T:
    def call() -> T:
        try:
            return function(*args)
        finally:
            close_old_connections()

    return await asyncio.get_running_loop().run_in_executor(_threads, call)


def chunks(items: Sequence[T], size: int = 500) -> Iterator[Sequence[T]]:
    return (items[start : start + size] for start in range(0, len(items), size))
