"""Reading someone's inbox. A notification's text is made now, in the reader's language."""

from collections import Counter
from collections.abc import Collection
from datetime import datetime
from typing import Annotated, Any

import msgspec
from django.db.models import Prefetch, Q, QuerySet
from django.urls import reverse
from msgspec import Meta, Struct

from accounts.models import User
from accounts.signals import announce_calls
from config import clock
from config.db.compiled import compiled_models
from config.i18n.languages import speaking
from games.matches.models import Decline, Seat
from games.notifications.alert import Alert, Kind
from games.notifications.models import Notification
from games.notifications.sources import personal_alerts
from games.notifications.wording import text_of

MOST_SHOWN = 200


class InboxItem(Struct, frozen=True):
    id: int
    kind: Annotated[str, Meta(description=f"Today one of {', '.join(Kind.values)}.")]
    match: str | None
    url: str
    text: str
    read: bool
    created_at: datetime
    until: Annotated[datetime | None, Meta(description="When the clock or the invitation runs out.")]


class InboxCounts(Struct, frozen=True):
    unread: int = 0
    unread_by_match: dict[str, int] = {}
    turns: Annotated[list[str], Meta(description="Slow matches that wait for a move, by deadline.")] = []


def inbox_of(user: User) -> list[InboxItem]:
    """Return the user's notifications, the newest first."""
    alerts = personal_alerts(user)
    has_cause = Q(match__isnull=False) | Q(key__in=[alert.key for alert in alerts])
    rows = with_related(_unexpired(user.pk, clock.now()).filter(has_cause)).order_by("-pk")[:MOST_SHOWN]
    return [item for row in rows if (item := item_of(row, alerts))]


def counts_of(user: User, alerts: Collection[Alert]) -> InboxCounts:
    """Count the unread notifications. `alerts` must include all the user's personal alerts."""
    keys = {alert.key for alert in alerts}
    rows = [row for row in _unread_and_turns(user.pk, clock.now()) if row.match_id or row.key in keys]
    unread = [row.match_id for row in rows if row.read_at is None]
    turns = [row.match_id for row in rows if row.kind == Kind.YOUR_TURN and row.match_id]
    return InboxCounts(len(unread), dict(Counter(filter(None, unread))), turns)


def mark_read(user: User, **lookups: object) -> None:
    unread = user.notifications.filter(read_at=None, **lookups)
    if unread.exists() and unread.update(read_at=clock.now()):
        announce_calls([user.pk])


def with_related(rows: QuerySet[Notification]) -> QuerySet[Notification]:
    """Fetch, with the notifications, everything that `item_of` needs."""
    return rows.select_related("match__host", "user").prefetch_related(
        Prefetch("match__seats", Seat.objects.select_related("user").order_by("chair")),
        Prefetch("match__declines", Decline.objects.select_related("user")),
    )


def item_of(row: Notification, alerts: Collection[Alert] | None = None) -> InboxItem | None:
    """Put a notification into words.

    A notification that belongs to no match takes the text of its alert. If that alert has gone, return None.
    """
    if row.match:
        text, url = text_of(row, row.match), reverse("match", args=[row.match_id])
    elif alert := {each.key: each for each in alerts or personal_alerts(row.user)}.get(row.key):
        text, url = alert.text, alert.url
    else:
        return None
    return InboxItem(row.pk, row.kind, row.match_id, url, text, bool(row.read_at), row.created_at, row.until)


def as_messages(ids: Collection[int], language: str) -> list[dict[str, Any]]:
    """Return these notifications as socket messages, leaving out any that has been withdrawn."""
    with speaking(language):
        items = map(item_of, with_related(Notification.objects.filter(pk__in=ids)).order_by("pk"))
        return [{"type": "notification", **msgspec.to_builtins(item)} for item in items if item]


def _unexpired(user_id: int, now: datetime) -> QuerySet[Notification]:
    return Notification.objects.filter(Q(until=None) | Q(until__gt=now), user=user_id)


@compiled_models
def _unread_and_turns(user_id: int, now: datetime) -> QuerySet[Notification]:
    return _unexpired(user_id, now).filter(Q(read_at=None) | Q(kind=Kind.YOUR_TURN)).order_by("until")
