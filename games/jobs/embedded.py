"""Embedded mode: threads in the web process do what Celery does in production."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import asynccontextmanager
from functools import partial

import django

from config import pubsub
from config.process.pool import ProcessPool, in_another_process, shared_pool
from games.analysis import jobs as analysis
from games.jobs.periodic import Throttle
from games.jobs.repeater import Repeater, run_logging_errors
from games.jobs.schedule import PERIODIC_TASKS
from games.jobs.tick import CLAIMS_PER_TICK, tick
from games.jobs.wake_ups import Claim, Think, wake
from games.matches.clocks import heartbeats
from games.matches.models import WakeFor
from games.matches.play import BOT_DUE
from games.rules import bots

TICK_SECONDS = 0.1
BOT_THREADS = 4

_THINK: dict[WakeFor, Think] = {
    WakeFor.BOT: bots.choose,
    WakeFor.HARD_BOT: lambda *turn: in_another_process(bots.choose, *turn),
}


@asynccontextmanager
async def running(heartbeat: heartbeats.HeartbeatRecorder) -> AsyncIterator[None]:
    """Run the tick, the periodic tasks and the analyses until the block ends."""
    workers, analysis_pool = _ThreadWorkers(), ProcessPool(1, prepare=django.setup)
    ticks = Repeater("tick", TICK_SECONDS, _Ticker(workers, heartbeat).tick)
    analyses: Repeater = Repeater("analyses", 0.5, lambda: _analyse_waiting(analysis_pool, analyses.run_now))
    repeaters = [ticks, analyses, Repeater("tasks", TICK_SECONDS, partial(_run_periodic_tasks, Throttle()))]
    for repeater in repeaters:
        repeater.start()
    try:
        with pubsub.listening(BOT_DUE, lambda _: ticks.run_now()):
            yield
    finally:
        await asyncio.gather(*(asyncio.to_thread(repeater.stop) for repeater in repeaters))
        for pool in workers.pools.values():
            await asyncio.to_thread(pool.shutdown, cancel_futures=True)
        shared_pool.stop()
        analysis_pool.stop()


class _ThreadWorkers:
    """Runs bots' turns on thread pools. Timeouts are quick, so they run on the tick's own thread."""

    def __init__(self) -> None:
        self.pools = {
            WakeFor.BOT: ThreadPoolExecutor(BOT_THREADS, thread_name_prefix="bot"),
            WakeFor.HARD_BOT: ThreadPoolExecutor(BOT_THREADS, thread_name_prefix="hard bot"),
        }
        self._turns: dict[WakeFor, set[Future[bool]]] = {purpose: set() for purpose in self.pools}

    def capacity(self, purpose: WakeFor) -> int:
        """Return how many more claims can start soon. A claim that waited in a long queue would expire."""
        if purpose == WakeFor.CLOCK:
            return CLAIMS_PER_TICK
        self._turns[purpose] = {turn for turn in self._turns[purpose] if not turn.done()}
        return 8 * BOT_THREADS - len(self._turns[purpose])

    def submit(self, claim: Claim) -> None:
        if claim.purpose == WakeFor.CLOCK:
            wake(claim)
            return
        turn = self.pools[claim.purpose].submit(run_logging_errors, wake, claim, _THINK[claim.purpose])
        self._turns[claim.purpose].add(turn)


class _Ticker:
    def __init__(self, workers: _ThreadWorkers, heartbeat: heartbeats.HeartbeatRecorder) -> None:
        self._workers, self._heartbeat = workers, heartbeat
        self._noted_at = 0.0

    def tick(self) -> None:
        try:
            tick(self._workers, self._heartbeat.heard_until())
            if time.monotonic() - self._noted_at > heartbeats.STORE_INTERVAL.total_seconds():
                heartbeats.record_heartbeat(heartbeats.Role.CLOCK, heartbeats.Role.THINKING)
                self._noted_at = time.monotonic()
        except Exception:
            self._heartbeat.miss()  # if the tick cannot write, as on a full disk, players cannot move either
            raise


def _run_periodic_tasks(throttle: Throttle) -> None:
    for task in filter(throttle.is_ready, PERIODIC_TASKS.values()):
        with throttle.running(task, task.seconds):
            run_logging_errors(task.run)


def _analyse_waiting(analysis_pool: ProcessPool, again: Callable[[], None]) -> None:
    for match_id in analysis.claim_waiting(1):
        analysis_pool.run(None, analysis.run, match_id)
        again()
