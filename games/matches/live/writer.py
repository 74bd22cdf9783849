"""Group commit: one thread appends whatever queued during its last commit. There is no timer."""

import asyncio
import queue
import threading
from contextlib import suppress

from django.db import DataError, IntegrityError, connection

from config.db.connections import reconnecting
from games.matches.log.append import PendingStep, append

MAX_BATCH = 500

Waiting = tuple[PendingStep, "asyncio.Future[bool]"]
AppendResult = bool | Exception


class Writer:
    """Commits moves on its own thread. A caller may have only one append under way for each match."""

    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._queue: queue.SimpleQueue[Waiting | None] = queue.SimpleQueue()
        self._thread = threading.Thread(target=self._run, name="writer", daemon=True)
        self._thread.start()

    def append(self, entry: PendingStep) -> "asyncio.Future[bool]":
        """Return True after the commit, or False if another writer came first or has locked the match."""
        future: asyncio.Future[bool] = self._loop.create_future()
        self._queue.put((entry, future))
        return future

    async def stop(self) -> None:
        self._queue.put(None)
        await asyncio.to_thread(self._thread.join)

    def _run(self) -> None:
        stopping = False
        while not stopping:
            taken = [self._queue.get()]
            with suppress(queue.Empty):
                while len(taken) < MAX_BATCH:
                    taken.append(self._queue.get_nowait())
            stopping = None in taken
            if batch := [waiting for waiting in taken if waiting]:
                self._loop.call_soon_threadsafe(self._settle, batch, _commit([entry for entry, _ in batch]))
        connection.close()

    def _settle(self, batch: list[Waiting], outcomes: list[AppendResult]) -> None:
        for (_, future), outcome in zip(batch, outcomes, strict=True):
            if future.cancelled():
                continue
            if isinstance(outcome, Exception):
                future.set_exception(outcome)
            else:
                future.set_result(outcome)


def _commit(entries: list[PendingStep]) -> list[AppendResult]:
    try:
        stored = reconnecting(lambda: append(entries, wait=False))
    except (DataError, IntegrityError, ValueError, TypeError) as error:
        # One bad row must not fail the rest.
        return [_commit([entry])[0] for entry in entries] if len(entries) > 1 else [error]
    except Exception as error:
        return [error] * len(entries)
    return [entry.match_id in stored for entry in entries]
