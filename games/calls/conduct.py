"""Calls about a player's conduct: sanctions, appeals and waits for the queue."""

from collections.abc import Iterator
from datetime import datetime

from django.db.models import Q
from django.urls import reverse

from accounts.models import Sanction, User
from accounts.models.sanction import Kind
from config import clock
from games.calls.call import NEWS_FOR, Call
from games.lobby import conduct
from games.lobby.models import Lapse
from games.moderation.models import Appeal


def conduct_calls(user: User) -> Iterator[Call]:
    lately = clock.now() - NEWS_FOR
    for sanction in user.sanctions.select_related("appeal"):
        if sanction.in_force:
            yield _in_force(sanction)
        if news := _news_of(sanction, lately):
            yield news
    waits_or_warnings = Q(banned_until__gt=clock.now()) | Q(kind=Lapse.Kind.ABANDONED, banned_until=None)
    if lapse := user.lapses.filter(waits_or_warnings).order_by("at").last():
        yield Call(
            id=f"lapse-{lapse.pk}",
            kind="queue_ban" if lapse.banned_until else "abandoned",
            text=conduct.in_words(lapse),
            url=reverse("standing"),
            action="Details",
            until=lapse.banned_until,
        )


def _in_force(sanction: Sanction) -> Call:
    renamed = f" You are now called {sanction.user.display_name}." if sanction.kind == Kind.RENAME else ""
    return Call(
        id=f"sanction-{sanction.pk}",
        kind="ban" if sanction.kind == Kind.BAN else "sanction",
        text=f"{sanction.headline} The reason: “{sanction.reason}”{renamed}",
        url=reverse("standing"),
        action="Details and appeal",
        until=sanction.expires_at,
        acknowledges=sanction.pk if sanction.is_notice else None,
    )


def _news_of(sanction: Sanction, since: datetime) -> Call | None:
    """The latest of its appeal's answer and its lifting. A granted appeal is both."""
    appeal: Appeal | None = getattr(sanction, "appeal", None)
    what, standing = str(sanction).lower(), reverse("standing")
    granted = appeal is not None and appeal.status == Appeal.Status.GRANTED
    if sanction.lifted_at and sanction.lifted_at > since and not granted:
        text = f"A moderator has lifted your {what}."
        return Call(id=f"lifted-{sanction.pk}", kind="lifted", text=text, url=standing, action="Details")
    if appeal and appeal.decided_at and appeal.decided_at > since:
        verdict = f"granted, and the {what} is lifted" if granted else "refused"
        answer = f" The moderators’ answer: “{appeal.answer}”" if appeal.answer else ""
        text = f"Your appeal was {verdict}.{answer}"
        return Call(id=f"appeal-{appeal.pk}", kind="appeal", text=text, url=standing, action="Details")
    return None
