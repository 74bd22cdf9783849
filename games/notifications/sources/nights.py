"""Alerts about nights, clubs and tournaments. The alert for a night's table is in `waiting_room`."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import Any, Literal

from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.urls import reverse
from django.utils.translation import gettext as _, gettext_noop as N_

from accounts.models import Block, Dismissal, User
from config import clock
from config.db.compiled import compiled_models
from games.matches import busy
from games.matches.models import Seat, Status
from games.nights.clubs import membership
from games.nights.models import Attendee, Night, Round, Scorecard
from games.nights.night import timers
from games.nights.night.state import tables_of
from games.notifications.alert import Alert, Banner, Kind

State = Attendee.State
# These are announced to many people at once, by the signal `night_news`.
NightKind = Literal["club_night", "tournament", "tournament_off"]
_TEXT_AND_ACTION: dict[NightKind, tuple[str, str]] = {
    "club_night": (N_("Your club has a games night: “{name}”."), N_("Join in")),
    "tournament": (N_("The tournament “{name}” starts within {minutes} minutes."), N_("Go there")),
    "tournament_off": (N_("The tournament “{name}” is called off."), N_("Details")),
}

CALLED_OFF_SHOWN_FOR = timedelta(days=1)
# Members are invited to a club's night for this long after an organiser last changed it.
INVITED_FOR = timedelta(hours=12)
MOST_INVITATIONS = 3


def night_alerts(user: User) -> Iterator[Alert]:
    now, playing = clock.now(), False
    for night in _nights_attended(user.pk, now - CALLED_OFF_SHOWN_FOR):
        if night.attendance == State.IN and (night.round or night.reminded) and not night.finished_at:
            yield from _clash(user, night)
        if night.round and not night.finished_at:
            playing = True
        elif night.is_tournament and not night.round and night.attendance == State.IN:
            if night.finished_at:
                yield night_alert(user.pk, "tournament_off", night)
            elif night.reminded:
                yield night_alert(user.pk, "tournament", night)
    if playing:
        yield from _last_orders(user)
        yield from _real_table(user)
    yield from _club_alerts(user)


def night_alert(user_id: int, kind: NightKind, night: Night) -> Alert:
    text, action = _TEXT_AND_ACTION[kind]
    if night.one_table:
        text = N_("Someone in your club has opened a table: “{name}”.")
    return Alert(
        user_id=user_id,
        # The time is in the key, so that a tournament that is moved is announced again.
        key=f"{kind}-{night.pk}-{(night.starts_at or night.created_at).timestamp():.0f}",
        kind=Kind(kind),
        banner=Banner(kind, _(action), urgent=kind == "tournament"),
        text=_(text).format(name=night.name, minutes=timers.REMINDER.seconds // 60),
        url=night.get_absolute_url(),
        until=night.starts_at if kind == "tournament" else None,
    )


@compiled_models
def _nights_attended(user_id: int, since: datetime) -> QuerySet[Any]:
    nights = Night.objects.filter(Q(finished_at=None) | Q(finished_at__gt=since), attendees__user=user_id)
    return nights.annotate(attendance=F("attendees__state"))


def _clash(user: User, night: Night) -> Iterator[Alert]:
    """Warn someone who is in another match that the night's next round will not wait for them."""
    if (
        not night.one_table
        and busy.among([user.pk], besides=tables_of(night))
        and night.round < night.rounds.count()
    ):
        text = _("If round {number} of “{name}” starts while you are in another match, you miss that round.")
        yield Alert(
            user_id=user.pk,
            key=f"busy-{night.pk}-{night.round}",
            banner=Banner("busy", _("See the night")),
            text=text.format(number=night.round + 1, name=night.name),
            url=night.get_absolute_url(),
        )


@compiled_models
def _rounds_ending(user_id: int) -> QuerySet[Round]:
    seats = Seat.objects.unfinished().filter(user=user_id)
    return Round.objects.filter(pk__in=seats.values("match__fixture__round"), last_orders_at__isnull=False)


def _last_orders(user: User) -> Iterator[Alert]:
    for ending in _rounds_ending(user.pk):
        yield Alert(
            user_id=user.pk,
            key=f"last-orders-{ending.pk}",
            banner=Banner("last_orders", _("See the night"), urgent=True),
            text=_("Last orders! Within a minute, your match ends on its standings."),
            url=reverse("night", args=[ending.night_id]),
        )


@compiled_models
def _open_scorecards(user_id: int) -> QuerySet[Any]:
    later = Round.objects.filter(
        night=OuterRef("round__night"), pk__gt=OuterRef("round"), seated_at__isnull=False
    )
    cards = Scorecard.objects.filter(~Exists(later), seats__user=user_id, status=Status.PLAYING)
    current = cards.filter(round__night__finished_at=None, round__night__one_table=False)
    return current.annotate(night=F("round__night"), name=F("round__night__name"))


def _real_table(user: User) -> Iterator[Alert]:
    for card in _open_scorecards(user.pk):
        yield Alert(
            user_id=user.pk,
            key=f"real-table-{card.pk}",
            banner=Banner("seated", _("Keep the score")),
            text=_("You play at table {number} of “{name}”.").format(number=card.number, name=card.name),
            url=reverse("scorecard", args=[card.night, card.pk]),
        )


_clubs_of = compiled_models(membership.clubs_of)


def _club_alerts(user: User) -> Iterator[Alert]:
    clubs, lately = _clubs_of(user.pk), clock.now() - Dismissal.KEPT_FOR
    for club in clubs:
        if club.owner_id == user.pk and club.passed_on_at and club.passed_on_at > lately:
            yield Alert(
                user_id=user.pk,
                key=f"club-{club.pk}-{club.passed_on_at.timestamp():.0f}",
                banner=Banner("club", _("See the club")),
                text=_("You now own the club “{name}”.").format(name=club.name),
                url=club.get_absolute_url(),
            )
    for night in _invitations(user.pk, clock.now() - INVITED_FOR) if clubs else ():
        yield night_alert(user.pk, "club_night", night)


@compiled_models
def _invitations(user_id: int, since: datetime) -> QuerySet[Night]:
    """Return their clubs' nights that the user has not been to, unless they have blocked the founder."""
    blocked = Block.objects.filter(blocker=user_id).values("blocked")
    known = Attendee.objects.filter(
        Q(user=user_id) | Q(role=Attendee.Role.FOUNDER, user__in=blocked), night=OuterRef("pk")
    )
    nights = Night.objects.filter(club__in=membership.clubs_of(user_id), finished_at=None)
    fresh = nights.filter(touched_at__gt=since)
    return fresh.exclude(Exists(known)).order_by("-created_at")[:MOST_INVITATIONS]
