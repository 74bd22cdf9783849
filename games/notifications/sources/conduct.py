"""Alerts about a player's conduct: sanctions, appeals and bans from the queue."""

from collections.abc import Iterator
from datetime import datetime

from django.db.models import Q, QuerySet, prefetch_related_objects
from django.urls import reverse
from django.utils.translation import gettext as _, gettext_noop as N_

from accounts.models import Dismissal, Sanction, User
from accounts.models.sanction import Kind as SanctionKind
from accounts.sanctions import sanctions_of
from config import clock
from config.db.compiled import compiled_models
from games.lobby import no_shows
from games.lobby.models import NoShow
from games.moderation.models import Appeal
from games.notifications.alert import Alert, Banner, Kind

# For each kind of sanction: the text when a moderator lifts it, and the text when an appeal does.
_LIFTINGS = {
    SanctionKind.WARNING: (
        N_("A moderator has lifted your warning."),
        N_("Your appeal was granted, and the warning is lifted."),
    ),
    SanctionKind.MUTE: (
        N_("A moderator has lifted your mute."),
        N_("Your appeal was granted, and the mute is lifted."),
    ),
    SanctionKind.RANKED_BAR: (
        N_("A moderator has lifted your bar from ranked play."),
        N_("Your appeal was granted, and the bar from ranked play is lifted."),
    ),
    SanctionKind.BAN: (
        N_("A moderator has lifted your ban."),
        N_("Your appeal was granted, and the ban is lifted."),
    ),
    SanctionKind.RENAME: (
        N_("A moderator has lifted your rename."),
        N_("Your appeal was granted, and the rename is lifted."),
    ),
    SanctionKind.REPORT_BAR: (
        N_("A moderator has lifted your bar from reporting."),
        N_("Your appeal was granted, and the bar from reporting is lifted."),
    ),
}
_ONE_OF_SEVERAL_LIFTED = (
    N_("A moderator has lifted one of your sanctions, but another of the same kind still applies."),
    N_("Your appeal against one sanction was granted, but another of the same kind still applies."),
)


def conduct_alerts(user: User) -> Iterator[Alert]:
    sanctions = sorted(sanctions_of(user.pk), key=lambda sanction: -sanction.pk)
    prefetch_related_objects(sanctions, "appeal")
    for sanction in sanctions:
        if sanction.in_force:
            yield _in_force(sanction)
        yield from _lifting_or_appeal(sanction, sanctions)
    for no_show in _last_no_show(user.pk, clock.now()):
        until = no_show.banned_until
        yield Alert(
            user_id=user.pk,
            key=f"lapse-{no_show.pk}",
            banner=Banner("queue_ban" if until else "abandoned", _("Details"), until=until),
            text=no_shows.in_words(no_show),
            url=reverse("standing"),
        )


@compiled_models
def _last_no_show(user_id: int, now: datetime) -> QuerySet[NoShow]:
    banned_or_warned = Q(banned_until__gt=now) | Q(kind=NoShow.Kind.ABANDONED, banned_until=None)
    return NoShow.objects.filter(banned_or_warned, user=user_id).order_by("-at")[:1]


def _in_force(sanction: Sanction) -> Alert:
    text = sanction.notice
    if sanction.kind == SanctionKind.RENAME:
        text += " " + _("You are now called {name}.").format(name=sanction.user.shown_name)
    return Alert(
        user_id=sanction.user_id,
        key=f"sanction-{sanction.pk}",
        kind=Kind.SANCTION,
        banner=Banner(
            "ban" if sanction.kind == SanctionKind.BAN else "sanction",
            _("Details and appeal"),
            until=sanction.expires_at,
            acknowledges=sanction.pk if sanction.is_notice else None,
        ),
        text=text,
        url=reverse("standing"),
        until=sanction.expires_at,
    )


def _lifting_or_appeal(sanction: Sanction, others: list[Sanction]) -> Iterator[Alert]:
    """Yield the news that the sanction was lifted, or else the answer to its appeal, while that is recent."""
    appeal: Appeal | None = getattr(sanction, "appeal", None)
    lately = clock.now() - Dismissal.KEPT_FOR
    lifted, lifted_on_appeal = _LIFTINGS[SanctionKind(sanction.kind)]
    if any(other.kind == sanction.kind and other.in_force for other in others):
        lifted, lifted_on_appeal = _ONE_OF_SEVERAL_LIFTED
    granted = appeal is not None and appeal.status == Appeal.Status.GRANTED
    if sanction.lifted_at and sanction.lifted_at > lately and not granted:
        kind, key, banner = Kind.LIFTED, f"lifted-{sanction.pk}", Banner("lifted", _("Details"))
        text = _(lifted)
    elif appeal and appeal.decided_at and appeal.decided_at > lately:
        kind, key, banner = Kind.APPEAL, f"appeal-{appeal.pk}", Banner("appeal", _("Details"))
        text = _(lifted_on_appeal) if granted else _("Your appeal was refused.")
        if appeal.answer:
            text += " " + _("The moderators’ answer: “{answer}”").format(answer=appeal.answer)
    else:
        return
    yield Alert(
        user_id=sanction.user_id, key=key, kind=kind, banner=banner, text=text, url=reverse("standing")
    )
