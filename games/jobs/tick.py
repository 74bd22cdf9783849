"""The tick: several times a second it claims the matches that are due, and hands them to workers.

`games.jobs.tasks` drives it with Celery, and `games.jobs.embedded` with threads.
"""

from collections import Counter
from datetime import datetime, timedelta
from typing import Any, Protocol

from django.db import transaction
from django.db.models import Q, QuerySet

from config import clock
from config.db.compiled import compiled_values
from games.jobs.wake_ups import Claim
from games.matches.models import Match, WakeFor

# A claim lasts this long. If its task is lost, the match is then claimed again.
LEASE = timedelta(seconds=8)
CLAIMS_PER_TICK = 500
HARD_TURNS_PER_HOST = 2


class Workers(Protocol):
    """The interface of a driver's workers, which run `wake_ups.wake` for each claim."""

    def capacity(self, purpose: WakeFor) -> int:
        """Return how many more claims of this kind can start soon."""

    def submit(self, claim: Claim) -> None: ...


def tick(workers: Workers, heard_until: datetime | None) -> None:
    """Claim what is due, and submit it.

    Every web process has read the moves that were sent before `heard_until`. So a clock may run out only up
    to that time, and not at all while it is None.
    """
    now = clock.now()
    waiting = {purpose for (purpose,) in _purposes_due(now)}
    for purpose in WakeFor:
        due_by = heard_until if purpose == WakeFor.CLOCK else now
        if purpose in waiting and due_by and (capacity := workers.capacity(purpose)):
            for claim in _claim(purpose, due_by, capacity):
                workers.submit(claim)


@compiled_values
def _purposes_due(now: datetime) -> QuerySet[Match, Any]:
    return Match.objects.due(now).values_list("wake_for").distinct()


def _claim(purpose: WakeFor, due_by: datetime, limit: int) -> list[Claim]:
    now = clock.now()
    due = Match.objects.due(due_by).filter(wake_for=purpose)
    unclaimed = due.exclude(_claimed_at(now))
    if not unclaimed.exists():  # checking first avoids taking SQLite's write lock for nothing
        return []
    if purpose == WakeFor.HARD_BOT:
        unclaimed = unclaimed.filter(pk__in=_fair_share(due, now)[:limit])
    with transaction.atomic():
        free = unclaimed.select_for_update(skip_locked=True, no_key=True)
        rows = dict(free.order_by("wake_at").values_list("pk", "seq")[:limit])
        Match.objects.filter(pk__in=rows).update(claimed_until=now + LEASE)
    return [Claim(match_id, seq, purpose, due_by) for match_id, seq in rows.items()]


def _claimed_at(now: datetime) -> Q:
    """Return a filter for the matches that have a valid claim.

    A claim that ends far in the future was made before the system's time was set back, and does not count.
    """
    return Q(claimed_until__range=(now, now + 2 * LEASE))


def _fair_share(due: QuerySet[Match], now: datetime) -> list[str]:
    """Choose the hard bots' turns to play next, so that a host with many tables slows only their own."""
    claimed = due.filter(_claimed_at(now)).values_list("pk", "host")
    thinking = Counter(host or pk for pk, host in claimed)
    chosen: list[tuple[int, int, str]] = []  # each host's first turn comes before anyone's second
    for pk, host in due.exclude(_claimed_at(now)).order_by("wake_at").values_list("pk", "host"):
        if thinking[host or pk] < HARD_TURNS_PER_HOST:
            chosen.append((thinking[host or pk], len(chosen), pk))
            thinking[host or pk] += 1
    return [pk for *_, pk in sorted(chosen)]
