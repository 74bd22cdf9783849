"""Who a viewer is and all that needs them, which every page shows and keeps up to date."""

from datetime import datetime
from typing import Annotated, Any

from django.db.models import QuerySet
from msgspec import Meta, Struct, field
from msgspec.structs import replace

from accounts.models import Dismissal, User
from accounts.names.labels import shown_name
from accounts.signals import announce_calls
from config import clock
from config.site.build import build_id
from config.site.current import Announcement, current_announcement
from games.lobby.models import Ticket
from games.moderation import discipline
from games.notifications.alert import NEWS_FOR, Call
from games.notifications.inbox import InboxCounts, counts_of, mark_read
from games.notifications.sources.conduct import conduct_calls
from games.notifications.sources.nights import night_calls
from games.notifications.sources.waiting_room import table_calls

SOURCES = (table_calls, night_calls, conduct_calls)


class Viewer(Struct, frozen=True):
    username: str
    nickname: str
    guest: bool


class Calls(Struct, frozen=True):
    now: Annotated[datetime, Meta(description="The server's time.")]
    me: Viewer | None = None
    queued: Annotated[bool, Meta(description="The caller has a ticket: see `GET queue/`.")] = False
    results: list[Call] = []
    announcement: Announcement | None = None
    inbox: InboxCounts = InboxCounts()
    build: Annotated[str, Meta(description="It changes when the site's pages do.")] = field(
        default_factory=build_id
    )


def calls_for(user: User | None) -> Calls:
    if user is None:
        return Calls(clock.now(), announcement=current_announcement())
    calls = _current_calls(user)
    dismissed = set(user.dismissals.values_list("call", flat=True)) if calls else set()
    queued = not user.is_guest and bool(_tickets(user.pk))
    return Calls(
        clock.now(),
        Viewer(user.username, shown_name(user.nickname), user.is_guest),
        queued,
        [replace(call, dismissed=call.id in dismissed) for call in calls],
        current_announcement(),
        counts_of(user, calls),
    )


def dismiss(user: User, call_id: str) -> None:
    """Dismissing a call twice, or one that has gone, is harmless."""
    call = next((each for each in _current_calls(user) if each.id == call_id), None)
    if call and call.acknowledges:
        discipline.acknowledge(user, call.acknowledges)
    elif call:
        Dismissal.objects.get_or_create(user=user, call=call.id)
        mark_read(user, key=call.id)
        announce_calls([user.pk])


def forget_old_dismissals() -> None:
    """News has stopped being told by then, and a sanction that still stands is worth a reminder."""
    Dismissal.objects.filter(at__lt=clock.now() - NEWS_FOR).delete()


def _tickets(user_id: int) -> QuerySet[Ticket, Any]:
    return Ticket.objects.filter(user=user_id, match__started_at=None).values_list("pk")


def _current_calls(user: User) -> list[Call]:
    return sorted((call for source in SOURCES for call in source(user)), key=lambda call: not call.urgent)
