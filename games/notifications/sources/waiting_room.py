"""Alerts about a table before its deal: invitations, pairings, and tables that wait for someone."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime, timedelta

from django.db.models import Exists, OuterRef, QuerySet
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.social import following
from config import clock
from config.db.compiled import compiled_models
from games.matches.clocks.deadlines import deadline
from games.matches.log.snapshot import Header
from games.matches.models import Match, Origin, Removal, Seat
from games.matches.presenters.wording import title_of
from games.notifications.alert import Alert, Banner, Kind, match_alert
from games.notifications.wording import invitation_text, table_ready_text

REMOVAL_SHOWN_FOR = timedelta(hours=1)


def waiting_room_alerts(header: Header, index: int, user_id: int) -> Iterator[Alert]:
    """Yield the alerts of the user who is at that index of the open table's players."""
    if header.players[index].present:
        alert = _come_back(header, index, user_id)
    elif header.origin == Origin.QUEUE:
        alert = match_alert(user_id, Kind.PAIRING, header.id)  # the queue's page shows its own banner
    elif header.origin == Origin.NIGHT:
        banner = Banner("seated", _("Take a seat"), id=f"seated-{header.id}", urgent=True)
        text = table_ready_text(header.game.key)
        alert = match_alert(user_id, Kind.TABLE_READY, header.id, banner=banner, text=text)
    else:
        alert = _invitation(header, user_id)
    yield replace(alert, url=reverse("match", args=[header.id]), until=deadline(header).at)


def removal_alerts(user: User) -> Iterator[Alert]:
    for removal in _removals(user.pk, clock.now() - REMOVAL_SHOWN_FOR):
        text = _("The host has removed you from their table of {game}.")
        yield Alert(
            user_id=user.pk,
            key=f"removed-{removal.pk}-{removal.at.timestamp():.0f}",
            banner=Banner("removed", _("Find another")),
            text=text.format(game=title_of(removal.match.game)),
            url=reverse("home"),
        )


@compiled_models
def _removals(user_id: int, since: datetime) -> QuerySet[Removal]:
    back = Seat.objects.filter(match=OuterRef("match"), user=user_id)
    return Removal.objects.filter(~Exists(back), user=user_id, at__gt=since)


def _invitation(header: Header, user_id: int) -> Alert:
    match = Match.objects.select_related("host").get(pk=header.id)
    offered_again = match.origin != Origin.CHALLENGE or Match.objects.filter(rematch=match).exists()
    kind = Kind.REMATCH if offered_again else Kind.CHALLENGE
    alert = match_alert(user_id, kind, match.pk, text=invitation_text(kind, match))
    if not header.slow:  # an invitation to a slow match can wait in the inbox
        banner = Banner("invited", _("See the table"), id=f"invited-{match.pk}", urgent=not offered_again)
        alert = replace(alert, banner=banner)
    if match.host is None:
        return replace(alert, kind=None)
    if offered_again:
        # Anyone may offer a rematch, but only those who may challenge someone can make their phone ring.
        return replace(alert, delivered=following.may_challenge(match.host, User.objects.get(pk=user_id)))
    return alert


def _come_back(header: Header, index: int, user_id: int) -> Alert:
    """Return the alert for a seated player. It is shown only if the others are waiting for them."""
    away, full = index in header.away and not header.slow, all(player.present for player in header.players)
    seats = zip(header.user_ids, header.players, strict=True)
    company = sum(holder not in (None, user_id) and player.present for holder, player in seats)
    alert = match_alert(user_id, Kind.TABLE_READY, header.id)
    if not (full and company and (away or index in header.held)):
        alert = replace(alert, kind=None)
    if company and away and header.origin != Origin.QUEUE:
        banner_id = f"called-back-{header.id}-{company}-{full:d}"
        filling = _("There is company at your table of {game}.").format(game=title_of(header.game.key))
        alert = replace(
            alert,
            banner=Banner("called_back", _("Back to the table"), id=banner_id, urgent=True),
            text=table_ready_text(header.game.key) if full else filling,
        )
    return alert
