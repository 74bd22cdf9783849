"""Production: beat sends the tick, and the tick hands out what is due.

Clocks and thinking have separate queues, so that a deep search never delays a timeout.
"""

from datetime import datetime
from typing import Any

from celery import shared_task

from config.celery import app
from games.analysis import jobs as analysis
from games.jobs import wake_ups
from games.jobs.registry import all_chores
from games.matches import uptime
from games.matches.models import WakeFor

TICK_SECONDS = 0.2
ANALYSES_PER_SECOND = 2


@shared_task(queue="clock")
def tick() -> None:
    vouched_until = uptime.vouched_until()
    lease = wake_ups.LEASE.total_seconds()
    for claim in wake_ups.claim_due(vouched_until):
        if claim.purpose == WakeFor.BOT:
            play_bot.apply_async((claim.match_id, claim.seq), expires=lease)
        elif vouched_until:
            run_clock.apply_async((claim.match_id, claim.seq, vouched_until.isoformat()), expires=lease)


@shared_task(queue="clock")
def run_clock(match_id: str, seq: int, vouched_until: str) -> None:
    wake_ups.run_clock(match_id, seq, datetime.fromisoformat(vouched_until))


@shared_task(queue="thinking", soft_time_limit=6, time_limit=30)
def play_bot(match_id: str, seq: int) -> None:
    wake_ups.run_bots(match_id, seq)


@shared_task(queue="thinking")
def report_for_duty() -> None:
    uptime.note_working(uptime.Role.THINKING)


@shared_task(queue="chores")
def hand_out_analyses() -> None:
    for match_id in analysis.claim_waiting(ANALYSES_PER_SECOND):
        analyse.delay(match_id)


@shared_task(queue="thinking")
def analyse(match_id: str) -> None:
    analysis.run(match_id)


@shared_task(queue="chores")
def do_chore(name: str) -> None:
    all_chores()[name].run()


def _every(seconds: float, task: Any, *args: str) -> dict[str, Any]:
    # Expiring, or they would pile up while the workers are away.
    return {"task": task.name, "args": args, "schedule": seconds, "options": {"expires": max(2.0, seconds)}}


app.conf.beat_schedule = {
    "tick": _every(TICK_SECONDS, tick),
    "report for duty": _every(5, report_for_duty),
    "analyses": _every(1, hand_out_analyses),
    **{name: _every(chore.seconds, do_chore, name) for name, chore in all_chores().items()},
}
