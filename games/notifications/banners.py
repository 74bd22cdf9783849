"""The banners at the top of every page, which the API calls "calls", and who is looking at that page."""

from datetime import datetime
from typing import Annotated, ClassVar

from msgspec import Meta, Struct, field
from msgspec.structs import replace

from accounts.models import Dismissal, User
from accounts.names.labels import shown_name
from accounts.signals import announce_calls
from config import clock
from config.site.build import build_id
from config.site.current import Announcement, current_announcement
from games.moderation import discipline
from games.notifications import sources
from games.notifications.alert import Alert, BannerKind
from games.notifications.inbox import InboxCounts, counts_of, mark_read


class Call(Struct, frozen=True, kw_only=True):
    """Something that needs the caller now. A call that has stopped applying is gone."""

    id: str
    kind: BannerKind
    text: str
    url: str
    action: Annotated[str, Meta(description="The label of the link to `url`.")]
    match: str | None = None
    urgent: Annotated[bool, Meta(description="A clock is running, or others are waiting.")] = False
    until: Annotated[datetime | None, Meta(description="When it will end by itself.")] = None
    acknowledges: Annotated[
        int | None, Meta(description="The sanction that putting it away acknowledges.")
    ] = None
    dismissed: bool = False


class Viewer(Struct, frozen=True):
    username: str
    nickname: str
    guest: bool


class Calls(Struct, frozen=True):
    schema_names: ClassVar = {"InboxCounts": "Tally"}

    now: Annotated[datetime, Meta(description="The server's time.")]
    me: Viewer | None = None
    queued: Annotated[bool, Meta(description="The caller has a ticket: see `GET queue/`.")] = False
    results: list[Call] = []
    announcement: Announcement | None = None
    inbox: InboxCounts = InboxCounts()
    build: Annotated[str, Meta(description="It changes when the site's pages do.")] = field(
        default_factory=build_id
    )


def bare_calls_for(user: User | None) -> Calls:
    """Return only who the user is, and the announcement."""
    viewer = Viewer(user.username, shown_name(user.nickname), user.is_guest) if user else None
    return Calls(clock.now(), viewer, announcement=current_announcement())


def calls_for(user: User | None) -> Calls:
    bare = bare_calls_for(user)  # its time comes first, so that the calls hold every change before it
    if user is None:
        return bare
    alerts = _alerts_of(user)
    calls = _as_calls(alerts)
    dismissed = set(user.dismissals.values_list("call", flat=True)) if calls else set()
    return replace(
        bare,
        queued=not user.is_guest and user.tickets.filter(match__started_at=None).exists(),
        results=[replace(call, dismissed=call.id in dismissed) for call in calls],
        inbox=counts_of(user, alerts),
    )


def dismiss(user: User, call_id: str) -> None:
    """Put a banner away on all the user's devices. It is harmless if the banner has already gone."""
    call = next((each for each in _as_calls(_alerts_of(user)) if each.id == call_id), None)
    if call and call.acknowledges:
        discipline.acknowledge(user, call.acknowledges)
    elif call:
        Dismissal.objects.get_or_create(user=user, call=call.id)
        mark_read(user, key=call.id)
        announce_calls([user.pk])


def forget_old_dismissals() -> None:
    """Delete old dismissals. Their news has expired, and a sanction that still applies is shown again."""
    Dismissal.objects.filter(at__lt=clock.now() - Dismissal.KEPT_FOR).delete()


def _alerts_of(user: User) -> list[Alert]:
    return [*sources.table_alerts(user), *sources.personal_alerts(user)]


def _as_calls(alerts: list[Alert]) -> list[Call]:
    """Return the banners of these alerts, the urgent ones first."""
    calls = [
        Call(
            id=banner.id or alert.key,
            kind=banner.kind,
            text=alert.text,
            url=alert.url,
            action=banner.action,
            match=alert.match_id,
            urgent=banner.urgent,
            until=banner.until,
            acknowledges=banner.acknowledges,
        )
        for alert in alerts
        if (banner := alert.banner) and alert.has_started
    ]
    return sorted(calls, key=lambda call: not call.urgent)
