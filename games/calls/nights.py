"""Calls about nights, clubs and tournaments. Those to a night's table are in `tables`."""

from collections.abc import Collection, Iterator
from datetime import timedelta
from typing import Literal

from django.db.models import Exists, OuterRef, Q
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.models import User
from config import clock
from games.calls.call import NEWS_FOR, Call
from games.matches.models import ACTIVE
from games.nights import clubs, timers
from games.nights.models import Attendee, Night, Round

State = Attendee.State
# Those that are notifications too, of the same kind.
Notified = Literal["club_night", "tournament", "tournament_off"]

TOLD_FOR = timedelta(hours=1)
CALLED_OFF_TOLD_FOR = timedelta(days=1)
# Since an organiser last touched the night.
INVITED_FOR = timedelta(hours=12)
MOST_INVITATIONS = 3


def key_of(kind: Notified, night: Night) -> str:
    """A tournament that is moved is news again."""
    return f"{kind}-{night.pk}-{(night.starts_at or night.created_at).timestamp():.0f}"


def night_calls(user: User) -> Iterator[Call]:
    now = clock.now()
    recent = Q(night__finished_at=None) | Q(night__finished_at__gt=now - CALLED_OFF_TOLD_FOR)
    playing = []
    for attendee in user.attendances.filter(recent).select_related("night"):
        night = attendee.night
        if attendee.state == State.REMOVED and attendee.changed_at > now - TOLD_FOR:
            text = _("An organiser has removed you from “{name}”.").format(name=night.name)
            key = f"removed-{night.pk}-{attendee.changed_at.timestamp():.0f}"
            yield Call(id=key, kind="removed", text=text, url=reverse("home"), action=_("Home"))
        elif night.round and not night.finished_at:
            playing.append(night.pk)
        elif night.is_tournament and not night.round and attendee.state == State.IN:
            yield from _before_a_tournament(night)
    if playing:
        yield from _last_orders(user, playing)
    yield from _of_clubs(user)


def _before_a_tournament(night: Night) -> Iterator[Call]:
    if night.finished_at:
        yield _about(night, "tournament_off", _("The tournament “{name}” is called off."), _("Details"))
    elif night.reminded:
        text = _("The tournament “{name}” starts within {minutes} minutes.")
        yield _about(night, "tournament", text, _("Go there"))


def _last_orders(user: User, night_ids: Collection[str]) -> Iterator[Call]:
    seats = user.seats.filter(match__fixture__round=OuterRef("pk"), match__status__in=ACTIVE)
    for ending in Round.objects.filter(Exists(seats), night__in=night_ids, last_orders_at__isnull=False):
        yield Call(
            id=f"last-orders-{ending.pk}",
            kind="last_orders",
            text=_("Last orders! Within a minute, your match ends on its standings."),
            url=reverse("night", args=[ending.night_id]),
            action=_("See the night"),
            urgent=True,
        )


def _of_clubs(user: User) -> Iterator[Call]:
    now, theirs = clock.now(), list(clubs.clubs_of(user.pk))
    for club in theirs:
        if club.owner_id == user.pk and club.passed_on_at and club.passed_on_at > now - NEWS_FOR:
            yield Call(
                id=f"club-{club.pk}-{club.passed_on_at.timestamp():.0f}",
                kind="club",
                text=_("You now own the club “{name}”.").format(name=club.name),
                url=club.get_absolute_url(),
                action=_("See the club"),
            )
    if theirs:
        fresh = Night.objects.filter(club__in=theirs, finished_at=None, touched_at__gt=now - INVITED_FOR)
        by_the_blocked = Attendee.objects.filter(
            role=Attendee.Role.FOUNDER, user__in=user.blocks.values("blocked")
        )
        fresh = fresh.exclude(pk__in=by_the_blocked.values("night"))
        for night in fresh.exclude(attendees__user=user).order_by("-created_at")[:MOST_INVITATIONS]:
            yield _about(night, "club_night", _("Your club has a games night: “{name}”."), _("Join in"))


def _about(night: Night, kind: Notified, text: str, action: str) -> Call:
    return Call(
        id=key_of(kind, night),
        kind=kind,
        text=text.format(name=night.name, minutes=timers.REMINDER.seconds // 60),
        url=night.get_absolute_url(),
        action=action,
        urgent=kind == "tournament",
    )
