"""The Celery tasks of production mode. Beat sends the tick and the periodic tasks, and workers run them.

Hard bots and analyses have a queue of their own, so that they never delay a timeout or a cheaper bot.
No task has a Celery expiry, which would compare two machines' clocks.
"""

import time
from datetime import UTC, datetime, timedelta
from typing import Any

from celery import shared_task
from celery.schedules import schedule
from celery.signals import beat_init, celeryd_after_setup
from django.core.management import CommandError
from django.db import connection

from config import clock
from config.celery import app
from config.db.connections import is_locked
from games.analysis import jobs as analysis
from games.jobs.periodic import Throttle
from games.jobs.schedule import PERIODIC_TASKS
from games.jobs.startup import require_not_moved
from games.jobs.tick import CLAIMS_PER_TICK, LEASE, tick
from games.jobs.wake_ups import Claim, wake
from games.matches.clocks import heartbeats
from games.matches.models import WakeFor
from games.rules import bots

TICK_SECONDS = 0.2
WORKER_BEAT_SECONDS = 5
ANALYSES_PER_SECOND = 2

_BOT_TIME_LIMITS = {"soft_time_limit": 6, "time_limit": 30}
_OPTIONS: dict[WakeFor, dict[str, Any]] = {
    WakeFor.CLOCK: {"queue": "clock"},
    WakeFor.BOT: {"queue": "clock", **_BOT_TIME_LIMITS},
    WakeFor.HARD_BOT: {"queue": "thinking", **_BOT_TIME_LIMITS},
}

_last_runs: dict[str, float] = {}
_throttle = Throttle()
_began = (datetime.now(UTC), time.monotonic())


class _CeleryWorkers:
    def capacity(self, purpose: WakeFor) -> int:
        return CLAIMS_PER_TICK

    def submit(self, claim: Claim) -> None:
        arguments = (claim.match_id, claim.seq, claim.purpose.value, claim.due_by.isoformat())
        wake_match.apply_async(arguments, **_OPTIONS[claim.purpose])


@shared_task(queue="clock")
def run_tick() -> None:
    if _is_due("tick", TICK_SECONDS):
        tick(_CeleryWorkers(), heartbeats.heard_until())


@shared_task
def wake_match(match_id: str, seq: int, purpose: str, due_by: str) -> None:
    _synchronise_clock()
    claim = Claim(match_id, seq, WakeFor(purpose), datetime.fromisoformat(due_by))
    # A hard bot's turn is expensive. If its claim has expired, the turn is already queued again, so skip it.
    if claim.purpose != WakeFor.HARD_BOT or clock.now() < claim.due_by + LEASE:
        wake(claim)


@shared_task(queue="thinking")
def note_thinking_worker() -> None:
    if _is_due("thinking worker", WORKER_BEAT_SECONDS):
        heartbeats.record_heartbeat(heartbeats.Role.THINKING)


@shared_task(queue="chores")
def hand_out_analyses() -> None:
    if _is_due("analyses", 1):
        for match_id in analysis.claim_waiting(ANALYSES_PER_SECOND):
            analyse.delay(match_id)


@shared_task(queue="thinking")
def analyse(match_id: str) -> None:
    _synchronise_clock()
    analysis.run(match_id)
    for waiting in analysis.claim_waiting(1):  # the next one queues behind any bot's turn that is waiting
        analyse.delay(waiting)


@celeryd_after_setup.connect
def _warm_up(instance: Any, **details: object) -> None:
    """Compile the bots before the worker forks, so that its processes share the code and no turn waits."""
    if "thinking" in instance.app.amqp.queues.consume_from:
        bots.warm_up()


@beat_init.connect
def _stop_if_moved(**details: object) -> None:
    """Stop beat if the site has moved. The old copy's workers then play no bot and send no mail."""
    try:
        require_not_moved()
    except CommandError as error:
        raise SystemExit(f"Taproom cannot start: {error}") from None
    finally:
        connection.close()


@shared_task(queue="chores")
def run_periodic_task(name: str) -> None:
    task = PERIODIC_TASKS[name]
    if _throttle.is_ready(task) and _is_due(name, task.seconds):
        with _throttle.running(task):
            # Waiting for the lock of a frozen process would tie up a worker.
            if not (task.lock and is_locked(task.lock)):
                task.run()


def _synchronise_clock() -> None:
    clock.synchronise(unless_within=0.5)


def _is_due(name: str, seconds: float) -> bool:
    """Return False if this task ran less than half its interval ago, and otherwise synchronise the clock.

    Periodic tasks pile up in the queue while the workers are down. This drops nearly all of that backlog.
    """
    if name in _last_runs and time.monotonic() - _last_runs[name] < seconds / 2:
        return False
    _last_runs[name] = time.monotonic()
    _synchronise_clock()
    return True


def _steady_time() -> datetime:
    """Return a time that never goes back, for beat's schedule.

    With the system's time, beat would send nothing for an hour after that time was set back by an hour.
    """
    return _began[0] + timedelta(seconds=time.monotonic() - _began[1])


def _every(seconds: float, task: Any, *args: str) -> dict[str, Any]:
    return {"task": task.name, "args": args, "schedule": schedule(seconds, nowfun=_steady_time)}


app.conf.beat_schedule = {
    "tick": _every(TICK_SECONDS, run_tick),
    "thinking worker": _every(WORKER_BEAT_SECONDS, note_thinking_worker),
    "analyses": _every(1, hand_out_analyses),
    **{name: _every(task.seconds, run_periodic_task, name) for name, task in PERIODIC_TASKS.items()},
}
