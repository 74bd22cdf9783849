"""Keeping the notifications about matches up to date.

A change to a match stores a `NotificationCheck` in its own transaction, and a periodic task works through the
checks. So no change is missed, and no move waits for a notification.
"""

import logging
import time
from collections.abc import Collection, Sequence
from datetime import datetime, timedelta
from itertools import chain
from typing import Any

from django.db import transaction
from django.db.models import Max, Min, Prefetch, QuerySet

from accounts.models import User
from config import clock
from config.db.compiled import compiled_values
from config.db.connections import DATABASE_ERRORS
from games.matches import endings
from games.matches.models import Match, NotificationCheck, Seat
from games.notifications import store
from games.notifications.alert import Alert
from games.notifications.models import Notification
from games.notifications.sources import match_alerts
from games.notifications.sources.endings import has_result_to_tell

logger = logging.getLogger(__name__)

BATCH = 50
# Each check replays the log, so a match that is changing quickly waits for a lull, though not for long.
LULL = timedelta(seconds=0.2)
LONGEST_WAIT = timedelta(seconds=2)
# Other periodic tasks share the thread, so one run works on a backlog for only this long.
LONGEST_RUN_SECONDS = 1
AFTER_FAILURE = timedelta(hours=1)
LOOK_AGAIN = timedelta(minutes=1)
# A match that ended before this reaches the end handler only in a rebuild or a voiding.
RESULT_IS_NEWS_FOR = timedelta(days=1)


def run_due_checks(lull: timedelta = LULL) -> None:
    stop_at = time.monotonic() + LONGEST_RUN_SECONDS
    while time.monotonic() < stop_at and _any_due(now := clock.now()):
        # Without the subquery, SQLite would read every slow match's check to have them in order for grouping.
        checks = NotificationCheck.objects.filter(pk__in=NotificationCheck.objects.due().values("pk"))
        due = checks.values("match").annotate(first=Min("asked_at"), last=Max("asked_at"))
        ready = due.exclude(last__gt=now - lull, last__lt=now + lull, first__gt=now - LONGEST_WAIT)
        match_ids = [row["match"] for row in ready.order_by("first")[:BATCH]]
        if not match_ids or not _check(match_ids) or len(match_ids) < BATCH:
            return


@compiled_values
def _any_due(now: datetime) -> QuerySet[NotificationCheck, Any]:
    return NotificationCheck.objects.due(now).values_list("id")[:1]


def wait_for_checks(user: User) -> None:
    """Wait briefly for the checks on the user's matches, so that their inbox does not lag behind a move."""
    endings.wait_for_matches_of(user.pk)
    due = NotificationCheck.objects.due()
    theirs = [*due.filter(match__seats__user=user), *due.filter(match__notifications__user=user)]
    overdue_before = clock.now() - endings.OVERDUE
    if fresh := [check.pk for check in theirs if (check.due_at or check.asked_at) > overdue_before]:
        endings.wait_until_done(NotificationCheck.objects.filter(pk__in=fresh))


def check_results(matches: Sequence[Match]) -> None:
    """Store a check for each of these ended matches that has a result to tell, or old news to withdraw."""
    lately = clock.now() - RESULT_IS_NEWS_FOR
    fresh = [match for match in matches if match.started_at and match.ended_at and match.ended_at > lately]
    told_of = set(Notification.objects.filter(match__in=fresh).values_list("match", flat=True))
    due = [match for match in fresh if has_result_to_tell(match) or match.pk in told_of]
    NotificationCheck.objects.bulk_create(NotificationCheck(match=match) for match in due)


TELL_RESULTS = endings.EndHandler("results", check_results)


def _check(match_ids: Collection[str]) -> bool:
    """Check these matches. Return False if another process got there first."""
    checks = list(NotificationCheck.objects.filter(match__in=match_ids).values_list("pk", flat=True))
    # The logs are replayed before the write lock is taken.
    by_match = _alerts_by_match(match_ids) if checks else {}
    with transaction.atomic():
        if not checks or NotificationCheck.objects.filter(pk__in=checks).delete()[0] < len(checks):
            transaction.set_rollback(True)
            return False
        # This comes first, so that an alert which starts in between is not missed by both.
        NotificationCheck.objects.bulk_create(
            NotificationCheck(match_id=match_id, due_at=due_at)
            for match_id, alerts in by_match.items()
            if (due_at := _next_check(alerts))
        )
        readable = {match_id: alerts for match_id, alerts in by_match.items() if alerts is not None}
        store.update(Notification.objects.filter(match__in=readable), chain.from_iterable(readable.values()))
    return True


def _next_check(alerts: list[Alert] | None) -> datetime | None:
    """Return when the first of these alerts will start or end by itself."""
    now = clock.now()
    if alerts is None:
        return now + AFTER_FAILURE
    changes = (alert.until if alert.has_started else alert.starts_at for alert in alerts if alert.kind)
    # The tick is about to act on whatever is overdue, and that stores a check of its own.
    return min((at if at > now else now + LOOK_AGAIN for at in changes if at), default=None)


def _alerts_by_match(match_ids: Collection[str]) -> dict[str, list[Alert] | None]:
    """A match that cannot be read gets None, and holds up no other."""
    seats = Prefetch("seats", Seat.objects.select_related("user"))
    matches = Match.objects.filter(pk__in=match_ids).select_related("host")
    by_match: dict[str, list[Alert] | None] = {}
    for match in matches.prefetch_related(seats, "declines", "notifications"):
        try:
            by_match[match.pk] = list(match_alerts(match))
        except DATABASE_ERRORS:
            raise
        except Exception:
            logger.exception("Cannot work out the alerts of match %s", match.pk)
            by_match[match.pk] = None
    return by_match
