"""The loop that makes a web process's heartbeat. `games.matches.clocks.heartbeats` explains heartbeats.

Each beat starts on the event loop, so the heartbeat stops when the loop is stuck and cannot read moves.
"""

import asyncio
import logging
import os
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, suppress

from django.conf import settings
from django.db import connection

from config import clock
from config.process import open_files
from games.jobs.repeater import run_logging_errors
from games.matches.clocks import heartbeats
from games.realtime.hub import hub

logger = logging.getLogger(__name__)

LAST_BEAT_SECONDS = 3


class HeartbeatLoop:
    def __init__(self) -> None:
        self.recorder = heartbeats.HeartbeatRecorder()
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="heartbeat")
        self._task: asyncio.Task[None] | None = None
        self._out_of_files = False

    @asynccontextmanager
    async def beating(self) -> AsyncIterator[heartbeats.HeartbeatRecorder]:
        """Keep the heartbeat going until the block ends."""
        # The first beat records the outage, before any timeout can fire or any player arrive.
        await self._on_thread(self._beat)
        self._task = asyncio.create_task(self._keep_beating())
        try:
            yield self.recorder
        finally:
            await self.stop()

    async def stop(self) -> None:
        """Store the last beat. Call this as soon as the process stops taking moves, and not when it exits."""
        if self._task:
            self._task.cancel()
            self._task = None
            with suppress(TimeoutError):
                await asyncio.wait_for(self._on_thread(self._stop), LAST_BEAT_SECONDS)

    async def _keep_beating(self) -> None:
        while True:
            await asyncio.sleep(heartbeats.BEAT.total_seconds())
            if self._can_let_players_in():
                await self._on_thread(lambda: run_logging_errors(self._beat))

    def _can_let_players_in(self) -> bool:
        """Return whether the process can accept a connection. While it cannot, that counts as an outage."""
        was_out, self._out_of_files = self._out_of_files, open_files.exhausted()
        if self._out_of_files:
            self.recorder.miss("a server ran out of open files")
            hub.make_room_for_players()
            if not was_out:
                logger.error(
                    "All %d open files of process %d are in use, so clocks wait. Raise `ulimit -n`.",
                    open_files.limit(),
                    os.getpid(),
                )
        return not self._out_of_files

    def _beat(self) -> None:
        if not settings.TAPROOM_EMBEDDED:
            try:
                clock.synchronise()
            except Exception:
                self.recorder.miss()
                raise
        self.recorder.beat(hub.sockets, hub.players)

    def _stop(self) -> None:
        self.recorder.miss("a server stopped")
        run_logging_errors(self.recorder.stop)
        connection.close()

    async def _on_thread(self, work: Callable[[], object]) -> None:
        await asyncio.get_running_loop().run_in_executor(self._thread, work)


heartbeat_loop = HeartbeatLoop()
