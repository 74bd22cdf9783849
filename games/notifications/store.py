"""Storing alerts as notifications, and deleting the notifications whose alerts have gone."""

import hashlib
import secrets
from collections.abc import Collection, Iterable, Sequence
from datetime import datetime
from typing import get_args

from django.db import transaction
from django.db.models import QuerySet
from django.dispatch import receiver

from accounts.models import User
from accounts.signals import NOTIFICATIONS_KEPT_FOR, NOTIFIED, alerts_changed, announce_calls
from config import clock, pubsub
from config.db.connections import hold_lock
from games.matches.models import ACTIVE
from games.nights.models import Night
from games.nights.signals import night_news
from games.notices import TOLD_ONCE, Notice, notice_given, notices_read
from games.notifications.alert import Alert, Kind
from games.notifications.delivery import outbox
from games.notifications.models import Notification
from games.notifications.sources import personal_alerts
from games.notifications.sources.nights import NightKind, night_alert


@receiver(alerts_changed)
@transaction.atomic
def update_user(user: User, **ignored: object) -> None:
    """Bring up to date the user's notifications that belong to no match, apart from those stored below."""
    hold_lock(f"notifications of {user.pk}")
    stored_elsewhere = (Kind.NOTICE, *get_args(NightKind))
    rows = user.notifications.filter(match=None).exclude(kind__in=stored_elsewhere)
    update(rows, [alert for alert in personal_alerts(user) if alert.kind not in stored_elsewhere])


@receiver(night_news)
def announce_night(kind: NightKind, night: Night, user_ids: Collection[int], **ignored: object) -> None:
    """Notify many people in a few queries. The inbox shows each notification only while its alert applies."""
    _add_for_those_untold([night_alert(user_id, kind, night) for user_id in user_ids])


@receiver(notice_given)
def store_notice(
    user_ids: Collection[int],
    notice: Notice,
    url: str,
    name: str,
    game: str,
    number: int | None,
    delivered: bool,
    **ignored: object,
) -> None:
    mark = f"{notice} {url} {number}" if notice in TOLD_ONCE else secrets.token_hex()
    key = f"notice-{hashlib.sha256(mark.encode()).hexdigest()[:16]}"
    people = User.objects.filter(pk__in=user_ids, is_active=True).values_list("pk", flat=True)
    alerts = [
        Alert(user_id=user_id, key=key, kind=Kind.NOTICE, about=number, delivered=delivered)
        for user_id in people
    ]
    _add_for_those_untold(alerts, notice=notice, url=url, name=name, game=game)


@receiver(notices_read)
def read_notices(user_id: int, url: str, **ignored: object) -> None:
    if Notification.objects.filter(user=user_id, url=url, read_at=None).update(read_at=clock.now()):
        announce_calls([user_id])


def update(stored: QuerySet[Notification], alerts: Iterable[Alert]) -> None:
    """Make the stored notifications agree with the alerts: add, change and delete as needed."""
    rows = {(row.user_id, row.key): row for row in stored}
    due = [alert for alert in alerts if alert.kind and alert.has_started]
    people = User.objects.filter(pk__in={alert.user_id for alert in due})
    erased = set(people.exclude(deleted_at=None).values_list("pk", flat=True))
    wanted = {(alert.user_id, alert.key): alert for alert in due if alert.user_id not in erased}
    gone = [row for key, row in rows.items() if key not in wanted]
    changed = [row for key, row in rows.items() if key in wanted and _details(row) != _details(wanted[key])]
    Notification.objects.filter(pk__in=[row.pk for row in gone]).delete()
    for row in changed:
        row.about, row.until = _details(wanted[row.user_id, row.key])
    Notification.objects.bulk_update(changed, ["about", "until"])
    added = _add([alert for key, alert in wanted.items() if key not in rows])
    announce_calls({row.user_id for row in (*gone, *changed, *added)})


def forget_old_notifications() -> None:
    """Delete old notifications. Those of an unfinished match stay, or its next check would add them again."""
    old = Notification.objects.filter(created_at__lt=clock.now() - NOTIFICATIONS_KEPT_FOR)
    old.exclude(match__status__in=ACTIVE).delete()


def _details(of: Notification | Alert) -> tuple[int | None, datetime | None]:
    return of.about, of.until


def _add_for_those_untold(alerts: Sequence[Alert], **columns: str) -> None:
    """Store one piece of news for many people, apart from those who have it already."""
    people, keys = {alert.user_id for alert in alerts}, {alert.key for alert in alerts}
    people -= set(Notification.objects.filter(user__in=people, key__in=keys).values_list("user", flat=True))
    _add([alert for alert in alerts if alert.user_id in people], **columns)
    announce_calls(people)


def _add(alerts: Sequence[Alert], **columns: str) -> list[Notification]:
    """Store new notifications, queue their pushes and mails, and send them to open sockets."""
    if not alerts:
        return []
    now = clock.now()
    rows = Notification.objects.bulk_create(
        Notification(
            user_id=alert.user_id,
            key=alert.key,
            kind=str(alert.kind),
            match_id=alert.match_id,
            about=alert.about,
            until=alert.until,
            created_at=now,
            **columns,
        )
        for alert in alerts
    )
    if rows[0].pk is None:  # SQLite before 3.35 does not return the ids
        stored = Notification.objects.filter(user__in={row.user_id for row in rows}, created_at=now)
        ids = {(user_id, key): pk for user_id, key, pk in stored.values_list("user", "key", "pk")}
        for row in rows:
            row.pk = ids[row.user_id, row.key]
    # A clock's warning takes the place of its turn in the unread count.
    for warning in (row for row in rows if row.kind == Kind.CLOCK):
        turn = Notification.objects.filter(user=warning.user_id, match=warning.match_id, kind=Kind.YOUR_TURN)
        turn.filter(read_at=None).update(read_at=now)
    outbox.enqueue([row for row, alert in zip(rows, alerts, strict=True) if alert.delivered])
    pubsub.publish(NOTIFIED, [(row.user_id, row.pk) for row in rows])
    return rows
