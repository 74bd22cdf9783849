"""Calls about a player's conduct: sanctions, appeals and waits for the queue."""

from collections.abc import Iterator
from datetime import datetime

from django.db.models import Q, QuerySet
from django.urls import reverse
from django.utils.translation import gettext as _, gettext_noop as N_

from accounts.models import Sanction, User
from accounts.models.sanction import Kind
from config import clock
from games.lobby import no_shows
from games.lobby.models import NoShow
from games.moderation.models import Appeal
from games.notifications.alert import NEWS_FOR, Call

_LIFTINGS = {
    Kind.WARNING: (
        N_("A moderator has lifted your warning."),
        N_("Your appeal was granted, and the warning is lifted."),
    ),
    Kind.MUTE: (
        N_("A moderator has lifted your mute."),
        N_("Your appeal was granted, and the mute is lifted."),
    ),
    Kind.RANKED_BAR: (
        N_("A moderator has lifted your bar from ranked play."),
        N_("Your appeal was granted, and the bar from ranked play is lifted."),
    ),
    Kind.BAN: (N_("A moderator has lifted your ban."), N_("Your appeal was granted, and the ban is lifted.")),
    Kind.RENAME: (
        N_("A moderator has lifted your rename."),
        N_("Your appeal was granted, and the rename is lifted."),
    ),
    Kind.REPORT_BAR: (
        N_("A moderator has lifted your bar from reporting."),
        N_("Your appeal was granted, and the bar from reporting is lifted."),
    ),
}


def conduct_calls(user: User) -> Iterator[Call]:
    lately = clock.now() - NEWS_FOR
    for sanction in _sanctions(user.pk):
        if sanction.in_force:
            yield _in_force(sanction)
        if news := _news_of(sanction, lately):
            yield news
    for no_show in _last_no_show(user.pk, clock.now()):
        yield Call(
            id=f"lapse-{no_show.pk}",
            kind="queue_ban" if no_show.banned_until else "abandoned",
            text=no_shows.in_words(no_show),
            url=reverse("standing"),
            action=_("Details"),
            until=no_show.banned_until,
        )


def _sanctions(user_id: int) -> QuerySet[Sanction]:
    return Sanction.objects.filter(user=user_id).select_related("appeal")


def _last_no_show(user_id: int, now: datetime) -> QuerySet[NoShow]:
    waits_or_warnings = Q(banned_until__gt=now) | Q(kind=NoShow.Kind.ABANDONED, banned_until=None)
    return NoShow.objects.filter(waits_or_warnings, user=user_id).order_by("-at")[:1]


def _in_force(sanction: Sanction) -> Call:
    text = sanction.notice
    if sanction.kind == Kind.RENAME:
        text += " " + _("You are now called {name}.").format(name=sanction.user.shown_name)
    return Call(
        id=f"sanction-{sanction.pk}",
        kind="ban" if sanction.kind == Kind.BAN else "sanction",
        text=text,
        url=reverse("standing"),
        action=_("Details and appeal"),
        until=sanction.expires_at,
        acknowledges=sanction.pk if sanction.is_notice else None,
    )


def _news_of(sanction: Sanction, since: datetime) -> Call | None:
    """The latest of its appeal's answer and its lifting. A granted appeal is both."""
    appeal: Appeal | None = getattr(sanction, "appeal", None)
    (lifted, lifted_on_appeal), standing = _LIFTINGS[Kind(sanction.kind)], reverse("standing")
    granted = appeal is not None and appeal.status == Appeal.Status.GRANTED
    if sanction.lifted_at and sanction.lifted_at > since and not granted:
        text = _(lifted)
        return Call(id=f"lifted-{sanction.pk}", kind="lifted", text=text, url=standing, action=_("Details"))
    if appeal and appeal.decided_at and appeal.decided_at > since:
        text = _(lifted_on_appeal) if granted else _("Your appeal was refused.")
        if appeal.answer:
            text += " " + _("The moderators’ answer: “{answer}”").format(answer=appeal.answer)
        return Call(id=f"appeal-{appeal.pk}", kind="appeal", text=text, url=standing, action=_("Details"))
    return None
