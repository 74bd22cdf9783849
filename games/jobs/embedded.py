"""Embedded mode: threads in the web process do what Celery does in production."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import asynccontextmanager

import django

from config import pubsub
from config.periodic import Throttle
from config.process.pool import ProcessPool, in_another_process, shared_pool
from games.analysis import jobs as analysis
from games.engine.contract import Level
from games.engine.messages import Action
from games.jobs import wake_ups
from games.jobs.registry import periodic_tasks
from games.jobs.repeater import Repeater, attempt
from games.matches.clocks import heartbeats
from games.matches.models import WakeFor
from games.matches.play import BOT_DUE
from games.rules import bots

TICK_SECONDS = 0.1
BOT_THREADS = 4


@asynccontextmanager
async def running(pulse: heartbeats.HeartbeatRecorder) -> AsyncIterator[None]:
    analysts = ProcessPool(1, prepare=django.setup)
    ticker = _Ticker(pulse)
    analyses: Repeater = Repeater("analyses", 0.5, lambda: _analyse_waiting(analysts, analyses.hurry))
    repeaters = [
        ticker.repeater,
        Repeater("chores", TICK_SECONDS, _Chores().run_due),
        analyses,
    ]
    for repeater in repeaters:
        repeater.start()
    try:
        with pubsub.listening(BOT_DUE, lambda _: ticker.repeater.hurry()):
            yield
    finally:
        await asyncio.gather(*(asyncio.to_thread(repeater.stop) for repeater in repeaters))
        for each in (ticker.cheap_bots, ticker.hard_bots):
            await asyncio.to_thread(each.threads.shutdown, cancel_futures=True)
        shared_pool.stop()
        analysts.stop()


class _Bots:
    """Threads that play bots' turns."""

    def __init__(self, name: str, think: wake_ups.Think) -> None:
        self.threads = ThreadPoolExecutor(BOT_THREADS, thread_name_prefix=name)
        self._think = think
        self._turns: set[Future[bool]] = set()

    @property
    def room(self) -> int:
        """No more are claimed than can start soon, or their claims would run out in the queue."""
        self._turns = {turn for turn in self._turns if not turn.done()}
        return 8 * BOT_THREADS - len(self._turns)

    def play(self, claim: wake_ups.Claim) -> None:
        turn = self.threads.submit(attempt, wake_ups.run_bots, claim.match_id, claim.seq, self._think)
        self._turns.add(turn)


class _Ticker:
    def __init__(self, pulse: heartbeats.HeartbeatRecorder) -> None:
        self.repeater = Repeater("tick", TICK_SECONDS, self._tick)
        self.cheap_bots = _Bots("bot", bots.choose)
        self.hard_bots = _Bots("hard bot", _think_hard)
        self._pulse = pulse
        self._noted_at = 0.0

    def _tick(self) -> None:
        try:
            self._hand_out()
        except Exception:
            self._pulse.miss()  # if a timeout cannot be stored, as on a full disk, nor could a move
            raise

    def _hand_out(self) -> None:
        heard_until = self._pulse.heard_until()
        for claim in wake_ups.claim_due(heard_until, self.cheap_bots.room, hard_bots=False):
            if claim.purpose == WakeFor.BOT:
                self.cheap_bots.play(claim)
            elif heard_until:
                wake_ups.run_clock(claim.match_id, claim.seq, heard_until)
        for claim in wake_ups.claim_hard_turns(self.hard_bots.room):
            self.hard_bots.play(claim)
        if time.monotonic() - self._noted_at > heartbeats.UNHURRIED_BEAT.total_seconds():
            heartbeats.note_working(heartbeats.Role.CLOCK, heartbeats.Role.THINKING)
            self._noted_at = time.monotonic()


def _think_hard(game: str, view: object, level: Level, seed: int) -> Action:
    return in_another_process(bots.choose, game, view, level, seed)


class _Chores:
    def __init__(self) -> None:
        self._rests = Throttle()

    def run_due(self) -> None:
        for chore in filter(self._rests.is_rested, periodic_tasks().values()):
            with self._rests.working(chore, chore.seconds):
                attempt(chore.run)


def _analyse_waiting(analysts: ProcessPool, again: Callable[[], None]) -> None:
    for match_id in analysis.claim_waiting(1):
        analysts.run(None, analysis.run, match_id)
        again()
