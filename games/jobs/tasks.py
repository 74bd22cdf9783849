"""Production: beat sends the tick, and the tick hands out what is due.

Hard bots and analyses have a queue of their own, so that they never delay a timeout or a cheaper bot.
No task has a Celery expiry, which would compare two machines' clocks.
"""

import time
from datetime import UTC, datetime, timedelta
from typing import Any

from celery import shared_task
from celery.schedules import schedule
from celery.signals import beat_init, celeryd_after_setup
from django.db import connection

from config import clock
from config.celery import app
from config.periodic import Throttle
from games.analysis import jobs as analysis
from games.jobs import wake_ups
from games.jobs.registry import periodic_tasks
from games.jobs.startup import AlreadyServed, require_not_moved
from games.matches.clocks import heartbeats
from games.matches.models import WakeFor
from games.rules import bots

TICK_SECONDS = 0.2
DUTY_SECONDS = 5
ANALYSES_PER_SECOND = 2

_last_runs: dict[str, float] = {}
_rests = Throttle()
_began = (datetime.now(UTC), time.monotonic())


@shared_task(queue="clock")
def tick() -> None:
    if not _is_due("tick", TICK_SECONDS):
        return
    heard_until = heartbeats.heard_until()
    for claim in wake_ups.claim_due(heard_until, hard_bots=False):
        if claim.purpose == WakeFor.BOT:
            play_bot.apply_async((claim.match_id, claim.seq), queue="clock")
        elif heard_until:
            run_clock.delay(claim.match_id, claim.seq, heard_until.isoformat())
    for claim in wake_ups.claim_hard_turns():
        play_bot.delay(claim.match_id, claim.seq, (clock.now() + wake_ups.LEASE).isoformat())


@shared_task(queue="clock")
def run_clock(match_id: str, seq: int, vouched_until: str) -> None:
    _read_the_time()
    wake_ups.run_clock(match_id, seq, datetime.fromisoformat(vouched_until))


@shared_task(queue="thinking", soft_time_limit=6, time_limit=30)
def play_bot(match_id: str, seq: int, claimed_until: str | None = None) -> None:
    _read_the_time()
    if claimed_until is None or clock.now() < datetime.fromisoformat(claimed_until):
        wake_ups.run_bots(match_id, seq)


@shared_task(queue="thinking")
def report_for_duty() -> None:
    if _is_due("duty", DUTY_SECONDS):
        heartbeats.note_working(heartbeats.Role.THINKING)


@shared_task(queue="chores")
def hand_out_analyses() -> None:
    if _is_due("analyses", 1):
        for match_id in analysis.claim_waiting(ANALYSES_PER_SECOND):
            analyse.delay(match_id)


@shared_task(queue="thinking")
def analyse(match_id: str) -> None:
    _read_the_time()
    analysis.run(match_id)
    for waiting in analysis.claim_waiting(1):  # behind any bot that is in the queue by now
        analyse.delay(waiting)


@celeryd_after_setup.connect
def _warm_up(instance: Any, **details: object) -> None:
    """Before the worker forks, so that no turn waits for the compiler and its processes share the code."""
    if "thinking" in instance.app.amqp.queues.consume_from:
        bots.warm_up()


@beat_init.connect
def _stop_if_moved(**details: object) -> None:
    """Without beat the workers have nothing to do, so the old copy plays no bot and sends no mail."""
    try:
        require_not_moved()
    except AlreadyServed as error:
        raise SystemExit(f"Taproom cannot start: {error}") from None
    finally:
        connection.close()


@shared_task(queue="chores")
def run_periodic_task(name: str) -> None:
    chore = periodic_tasks()[name]
    if _rests.is_rested(chore) and _is_due(name, chore.seconds):
        with _rests.working(chore):
            chore.run_unless_locked_out()


def _read_the_time() -> None:
    clock.synchronise(unless_within=0.5)


def _is_due(name: str, seconds: float) -> bool:
    """Periodic tasks pile up while the workers are away. All but a few of those are dropped here."""
    if name in _last_runs and time.monotonic() - _last_runs[name] < seconds / 2:
        return False
    _last_runs[name] = time.monotonic()
    _read_the_time()
    return True


def _steady_time() -> datetime:
    """By its machine's time, beat would send nothing for an hour after that was set back by one."""
    return _began[0] + timedelta(seconds=time.monotonic() - _began[1])


def _every(seconds: float, task: Any, *args: str) -> dict[str, Any]:
    return {"task": task.name, "args": args, "schedule": schedule(seconds, nowfun=_steady_time)}


app.conf.beat_schedule = {
    "tick": _every(TICK_SECONDS, tick),
    "report for duty": _every(DUTY_SECONDS, report_for_duty),
    "analyses": _every(1, hand_out_analyses),
    **{name: _every(chore.seconds, run_periodic_task, name) for name, chore in periodic_tasks().items()},
}
