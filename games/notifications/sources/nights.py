"""Calls about nights, clubs and tournaments. Those to a night's table are in `tables`."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import Literal

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.models import Block, User
from config import clock
from games.matches.models import ACTIVE, Seat
from games.nights.clubs import membership
from games.nights.models import Attendee, Night, Round
from games.nights.night import timers
from games.notifications.alert import NEWS_FOR, Call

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
    playing = False
    for attendee in _attendances(user.pk, now - CALLED_OFF_TOLD_FOR):
        night = attendee.night
        if attendee.state == State.REMOVED and attendee.changed_at > now - TOLD_FOR:
            text = _("An organiser has removed you from “{name}”.").format(name=night.name)
            key = f"removed-{night.pk}-{attendee.changed_at.timestamp():.0f}"
            yield Call(id=key, kind="removed", text=text, url=reverse("home"), action=_("Home"))
        elif night.round and not night.finished_at:
            playing = True
        elif night.is_tournament and not night.round and attendee.state == State.IN:
            yield from _before_a_tournament(night)
    if playing:
        yield from _last_orders(user)
    yield from _of_clubs(user)


def _before_a_tournament(night: Night) -> Iterator[Call]:
    if night.finished_at:
        yield _about(night, "tournament_off", _("The tournament “{name}” is called off."), _("Details"))
    elif night.reminded:
        text = _("The tournament “{name}” starts within {minutes} minutes.")
        yield _about(night, "tournament", text, _("Go there"))


def _last_orders(user: User) -> Iterator[Call]:
    for ending in _rounds_ending(user.pk):
        yield Call(
            id=f"last-orders-{ending.pk}",
            kind="last_orders",
            text=_("Last orders! Within a minute, your match ends on its standings."),
            url=reverse("night", args=[ending.night_id]),
            action=_("See the night"),
            urgent=True,
        )


def _of_clubs(user: User) -> Iterator[Call]:
    now, theirs = clock.now(), membership.clubs_of(user.pk)
    for club in theirs:
        if club.owner_id == user.pk and club.passed_on_at and club.passed_on_at > now - NEWS_FOR:
            yield Call(
                id=f"club-{club.pk}-{club.passed_on_at.timestamp():.0f}",
                kind="club",
                text=_("You now own the club “{name}”.").format(name=club.name),
                url=club.get_absolute_url(),
                action=_("See the club"),
            )
    for night in _invitations(user.pk, now - INVITED_FOR) if theirs else ():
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


def _attendances(user_id: int, since: datetime) -> QuerySet[Attendee]:
    recent = Q(night__finished_at=None) | Q(night__finished_at__gt=since)
    return Attendee.objects.filter(recent, user=user_id).select_related("night")


def _rounds_ending(user_id: int) -> QuerySet[Round]:
    seats = Seat.objects.filter(user=user_id, match__status__in=ACTIVE)
    return Round.objects.filter(pk__in=seats.values("match__fixture__round"), last_orders_at__isnull=False)


def _invitations(user_id: int, since: datetime) -> QuerySet[Night]:
    blocked = Block.objects.filter(blocker=user_id).values("blocked")
    known = Attendee.objects.filter(
        Q(user=user_id) | Q(role=Attendee.Role.FOUNDER, user__in=blocked), night=OuterRef("pk")
    )
    fresh = Night.objects.filter(
        club__in=membership.clubs_of(user_id), finished_at=None, touched_at__gt=since
    )
    return fresh.exclude(Exists(known)).order_by("-created_at")[:MOST_INVITATIONS]
