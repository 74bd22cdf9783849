"""An inbox as its owner reads it."""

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
from config.i18n.languages import speaking
from games.matches.models import Decline, Seat
from games.notifications.alert import Call
from games.notifications.models import Notification
from games.notifications.sources.conduct import conduct_calls
from games.notifications.sources.nights import night_calls
from games.notifications.wording import text_of

Kind = Notification.Kind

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
    """The newest first."""
    calls = _calls_behind(user)
    rows = with_related(_applying(user, calls)).order_by("-pk")[:MOST_SHOWN]
    return [entry for row in rows if (entry := item_of(row, calls))]


def counts_of(user: User, calls: Collection[Call]) -> InboxCounts:
    """`calls` are all that the user has."""
    keys = {call.id for call in calls}
    rows = [row for row in _waiting(user.pk, clock.now()) if row.match or row.key in keys]
    unread = [row.match for row in rows if row.read_at is None]
    turns = [row.match for row in rows if row.kind == Kind.YOUR_TURN and row.match]
    return InboxCounts(len(unread), dict(Counter(filter(None, unread))), turns)


def _waiting(user_id: int, now: datetime) -> QuerySet[Notification, Any]:
    waiting = _unexpired(user_id, now).filter(Q(read_at=None) | Q(kind=Kind.YOUR_TURN))
    return waiting.order_by("until").values_list("key", "kind", "match", "read_at", named=True)


def mark_read(user: User, **which: object) -> None:
    unread = user.notifications.filter(read_at=None, **which)
    if unread.exists() and unread.update(read_at=clock.now()):
        announce_calls([user.pk])


def with_related(rows: QuerySet[Notification]) -> QuerySet[Notification]:
    """With all that their words need."""
    return rows.select_related("match__host", "user").prefetch_related(
        Prefetch("match__seats", Seat.objects.select_related("user").order_by("chair")),
        Prefetch("match__declines", Decline.objects.select_related("user")),
    )


def item_of(row: Notification, calls: Collection[Call] | None = None) -> InboxItem | None:
    """One that is about no match has the words of its call, and is None once that has gone."""
    if row.match:
        text, url = text_of(row, row.match), reverse("match", args=[row.match_id])
    elif call := {each.id: each for each in calls or _calls_behind(row.user)}.get(row.key):
        text, url = call.text, call.url
    else:
        return None
    return InboxItem(row.pk, row.kind, row.match_id, url, text, bool(row.read_at), row.created_at, row.until)


def as_messages(ids: Collection[int], language: str) -> list[dict[str, Any]]:
    """For a socket. Any that has been withdrawn already is left out."""
    with speaking(language):
        found = map(item_of, with_related(Notification.objects.filter(pk__in=ids)).order_by("pk"))
        return [{"type": "notification", **msgspec.to_builtins(entry)} for entry in found if entry]


def _calls_behind(user: User) -> list[Call]:
    return [*conduct_calls(user), *night_calls(user)]


def _applying(user: User, calls: Collection[Call]) -> QuerySet[Notification]:
    standing = Q(match__isnull=False) | Q(key__in=[call.id for call in calls])
    return _unexpired(user.pk, clock.now()).filter(standing)


def _unexpired(user_id: int, now: datetime) -> QuerySet[Notification]:
    return Notification.objects.filter(Q(until=None) | Q(until__gt=now), user=user_id)
