"""Process pools, which keep heavy computation out of the process that serves sockets."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from typing import TypeVar, TypeVarTuple

T = TypeVar("T")
Args = TypeVarTuple("Args")


class ProcessPool:
    """A pool of processes that starts on first use, and again if one of them dies or it stops answering."""

    def __init__(self, processes: int, prepare: Callable[[], None] | None = None) -> None:
        self._processes, self._prepare = processes, prepare
        self._pool: ProcessPoolExecutor | None = None
        self._lock = threading.Lock()

    def run(self, seconds: float | None, function: Callable[[*Args], T], *args: *Args) -> T:
        """Run the function in the pool and return its result. Raises TimeoutError after `seconds`."""
        with self._lock:
            pool = self._pool = self._pool or ProcessPoolExecutor(
                self._processes, multiprocessing.get_context("spawn"), _start, (self._prepare,)
            )
        try:
            future = pool.submit(function, *args)
            try:
                return future.result(seconds)
            finally:
                future.cancel()
        except (BrokenExecutor, OSError):  # OSError includes TimeoutError
            with self._lock:
                if self._pool is pool:
                    self._pool = None
                    pool.shutdown(wait=False)
            raise

    def stop(self) -> None:
        with self._lock:
            if self._pool:
                self._pool.shutdown(wait=False, cancel_futures=True)
            self._pool = None


shared_pool = ProcessPool(min(4, os.cpu_count() or 1))


def in_another_process(function: Callable[[*Args], T], *args: *Args) -> T:
    """Run a pure function in the shared pool. The function should take about a second at most."""
    return shared_pool.run(20, function, *args)


def _start(prepare: Callable[[], None] | None) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the server's to handle
    if sys.platform != "win32":
        os.nice(5)  # moves come first when processors are short
    threading.Thread(target=_end_with_parent, daemon=True).start()
    if prepare:
        prepare()


def _end_with_parent() -> None:
    """Exit when the parent process does. A pool's processes would otherwise outlive a killed server."""
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    os._exit(0)
