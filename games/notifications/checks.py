"""Keeping notifications true: what has come to apply is stored and sent, and what no longer does is deleted.

A match's changes store a `NotificationCheck` in their own transaction.
"""

import logging
import time
from collections.abc import Collection, Sequence
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Max, Min, Prefetch, QuerySet

from accounts.models import User
from accounts.signals import NOTIFICATIONS_KEPT_FOR, NOTIFIED, announce_calls
from config import clock, pubsub
from config.db.connections import DATABASE_ERRORS, hold_lock
from games.matches import endings
from games.matches.models import ACTIVE, Match, NotificationCheck, Seat
from games.nights.models import Night
from games.notifications.delivery import outbox
from games.notifications.models import Notification
from games.notifications.sources import nights
from games.notifications.sources.conduct import conduct_calls
from games.notifications.sources.slow_matches import Bulletin, Kind, News, bulletin_of, has_result_to_tell

logger = logging.getLogger(__name__)

BATCH = 50
# Each check replays the log, so a match that is changing quickly waits for a lull, though not for long.
LULL = timedelta(seconds=0.2)
LONGEST_WAIT = timedelta(seconds=2)
# Other chores share the thread, so a backlog is worked off in stints.
STINT_SECONDS = 1
AFTER_FAILURE = timedelta(hours=1)
LOOK_AGAIN = timedelta(minutes=1)
# An older ending is being replayed, or voided.
RESULT_IS_NEWS_FOR = timedelta(days=1)

_CONDUCT = {"ban": Kind.SANCTION, "sanction": Kind.SANCTION, "lifted": Kind.LIFTED, "appeal": Kind.APPEAL}


def run_due_checks(lull: timedelta = LULL) -> None:
    stop_at = time.monotonic() + STINT_SECONDS
    while time.monotonic() < stop_at:
        now = clock.now()
        # By their ids, or SQLite would read every slow match's check, to have them in order for grouping.
        checks = NotificationCheck.objects.filter(pk__in=NotificationCheck.objects.due().values("pk"))
        due = checks.values("match").annotate(first=Min("asked_at"), last=Max("asked_at"))
        ready = due.exclude(last__gt=now - lull, last__lt=now + lull, first__gt=now - LONGEST_WAIT)
        match_ids = [row["match"] for row in ready.order_by("first")[:BATCH]]
        if not match_ids or not _check(match_ids) or len(match_ids) < BATCH:
            return


def wait_for_checks(user: User) -> None:
    """So that an inbox never lags behind what has just been acknowledged. It writes nothing."""
    endings.wait_for_matches_of(user.pk)
    due = NotificationCheck.objects.due()
    theirs = [*due.filter(match__seats__user=user), *due.filter(match__notifications__user=user)]
    overdue_before = clock.now() - endings.OVERDUE
    if fresh := [check.pk for check in theirs if (check.due_at or check.asked_at) > overdue_before]:
        endings.wait_until_done(NotificationCheck.objects.filter(pk__in=fresh))


def check_results(matches: Sequence[Match]) -> None:
    lately = clock.now() - RESULT_IS_NEWS_FOR
    fresh = [match for match in matches if match.started_at and match.ended_at and match.ended_at > lately]
    told_of = set(Notification.objects.filter(match__in=fresh).values_list("match", flat=True))
    due = [match for match in fresh if has_result_to_tell(match) or match.pk in told_of]
    NotificationCheck.objects.bulk_create(NotificationCheck(match=match) for match in due)


TELL_RESULTS = endings.EndHandler("results", check_results)


@transaction.atomic
def check_conduct(user: User) -> None:
    hold_lock(f"conduct of {user.pk}")
    calls = [call for call in conduct_calls(user) if call.kind in _CONDUCT]
    news = [News(user.pk, _CONDUCT[call.kind], call.id, until=call.until) for call in calls]
    _bring_up_to_date(user.notifications.filter(kind__in=_CONDUCT.values()), news)


def tell_of_night(kind: nights.Notified, night: Night, user_ids: Collection[int]) -> None:
    """Each is shown, and sent, only for as long as its call stands."""
    key, until = nights.key_of(kind, night), night.starts_at if kind == "tournament" else None
    told = set(Notification.objects.filter(user__in=user_ids, key=key).values_list("user", flat=True))
    _add([News(user_id, Kind(kind), key, until=until) for user_id in user_ids if user_id not in told])
    announce_calls(user_ids)


def forget_old_notifications() -> None:
    """Not those of a match that goes on, whose next check would tell of them again."""
    old = Notification.objects.filter(created_at__lt=clock.now() - NOTIFICATIONS_KEPT_FOR)
    old.exclude(match__status__in=ACTIVE).delete()


def _check(match_ids: Collection[str]) -> bool:
    """False if another process got there first. Logs are replayed before the write lock is taken."""
    checks = list(NotificationCheck.objects.filter(match__in=match_ids).values_list("pk", flat=True))
    bulletins, now = _bulletins(match_ids) if checks else {}, clock.now()
    with transaction.atomic():
        if not checks or NotificationCheck.objects.filter(pk__in=checks).delete()[0] < len(checks):
            transaction.set_rollback(True)
            return False
        known = {match_id: bulletin for match_id, bulletin in bulletins.items() if bulletin}
        news = [each for bulletin in known.values() for each in bulletin.news]
        _bring_up_to_date(Notification.objects.filter(match__in=known), news)
        NotificationCheck.objects.bulk_create(
            NotificationCheck(match_id=match_id, due_at=min(coming))
            for match_id, bulletin in bulletins.items()
            if (coming := _next_checks(bulletin, now))
        )
    return True


def _next_checks(bulletin: Bulletin | None, now: datetime) -> list[datetime]:
    if bulletin is None:
        return [now + AFTER_FAILURE]
    # What is overdue is about to be acted on, which stores a check of its own.
    return [at if at > now else now + LOOK_AGAIN for at in bulletin.changes_at]


def _bulletins(match_ids: Collection[str]) -> dict[str, Bulletin | None]:
    """None for a match that cannot be read, which holds up no other."""
    seats = Prefetch("seats", Seat.objects.select_related("user"))
    matches = Match.objects.filter(pk__in=match_ids).select_related("host")
    bulletins: dict[str, Bulletin | None] = {}
    for match in matches.prefetch_related(seats, "declines", "notifications"):
        try:
            bulletins[match.pk] = bulletin_of(match, match.notifications.all())
        except DATABASE_ERRORS:
            raise
        except Exception:
            logger.exception("Cannot work out the news of match %s", match.pk)
            bulletins[match.pk] = None
    return bulletins


def _bring_up_to_date(told: QuerySet[Notification], news: Collection[News]) -> None:
    rows = {(row.user_id, row.key): row for row in told}
    people = User.objects.filter(pk__in={each.user_id for each in news})
    erased = set(people.exclude(deleted_at=None).values_list("pk", flat=True))
    wanted = {(each.user_id, each.key): each for each in news if each.user_id not in erased}
    gone = [row for key, row in rows.items() if key not in wanted]
    changed = [row for key, row in rows.items() if key in wanted and _terms(row) != _terms(wanted[key])]
    Notification.objects.filter(pk__in=[row.pk for row in gone]).delete()
    for row in changed:
        row.about, row.until = _terms(wanted[row.user_id, row.key])
    Notification.objects.bulk_update(changed, ["about", "until"])
    added = _add([each for key, each in wanted.items() if key not in rows])
    announce_calls({row.user_id for row in (*gone, *changed, *added)})


def _terms(of: Notification | News) -> tuple[int | None, datetime | None]:
    return of.about, of.until


def _add(news: Sequence[News]) -> list[Notification]:
    if not news:
        return []
    now = clock.now()
    rows = Notification.objects.bulk_create(
        Notification(
            user_id=each.user_id,
            key=each.key,
            kind=each.kind,
            match_id=each.match_id,
            about=each.about,
            until=each.until,
            created_at=now,
        )
        for each in news
    )
    if rows[0].pk is None:  # SQLite before 3.35 does not return the ids
        stored = Notification.objects.filter(user__in={row.user_id for row in rows}, created_at=now)
        ids = {(user_id, key): pk for user_id, key, pk in stored.values_list("user", "key", "pk")}
        for row in rows:
            row.pk = ids[row.user_id, row.key]
    for warning in (row for row in rows if row.kind == Kind.CLOCK):  # it takes the turn's place in the count
        turn = Notification.objects.filter(user=warning.user_id, match=warning.match_id, kind=Kind.YOUR_TURN)
        turn.filter(read_at=None).update(read_at=now)
    outbox.post([row for row, each in zip(rows, news, strict=True) if each.follows_them])
    pubsub.publish(NOTIFIED, [(row.user_id, row.pk) for row in rows])
    return rows
