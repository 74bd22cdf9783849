"""Automatic bans from the queue, for players who dodge or abandon matches. No moderator is involved."""

import math
from collections.abc import Collection
from datetime import timedelta

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.signals import announce_calls
from config import clock
from config.i18n import times
from config.i18n.times import span_in_words
from config.refusal import Refusal
from games.lobby.models import NoShow

BANS = (
    timedelta(minutes=10),
    timedelta(minutes=30),
    timedelta(hours=2),
    timedelta(hours=8),
    timedelta(days=1),
    timedelta(days=3),
)
REMEMBERED_FOR = timedelta(days=14)
# The first no-show of these kinds earns no ban, because anyone's battery can run out.
FORGIVEN_ONCE = (NoShow.Kind.ABANDONED,)


def note_no_show(user_id: int, match_id: str, kind: NoShow.Kind) -> None:
    """Record a no-show. Each ban is longer than the player's previous one, up to the last of `BANS`."""
    now = clock.now()
    earlier = list(NoShow.objects.filter(user=user_id, at__gt=now - REMEMBERED_FOR))
    forgiven = kind in FORGIVEN_ONCE and all(no_show.kind != kind for no_show in earlier)
    bans_so_far = sum(no_show.banned_until is not None for no_show in earlier)
    until = None if forgiven else now + BANS[min(bans_so_far, len(BANS) - 1)]
    NoShow.objects.create(user_id=user_id, match_id=match_id, kind=kind, at=now, banned_until=until)
    announce_calls([user_id])


def bans() -> QuerySet[NoShow]:
    return NoShow.objects.filter(banned_until__gt=clock.now())


def ban_on(user_id: int) -> NoShow | None:
    return bans().filter(user=user_id).order_by("banned_until").last()


def banned(user_ids: Collection[int]) -> set[int]:
    return set(bans().filter(user__in=user_ids).values_list("user", flat=True))


def require_no_ban(user_id: int) -> None:
    ban = ban_on(user_id)
    if ban and ban.banned_until:
        seconds = math.ceil((ban.banned_until - clock.now()).total_seconds())
        until = times.in_words(ban.banned_until)
        advice = _("You can queue again in {span}, from {time}.").format(
            span=span_in_words(seconds), time=until
        )
        raise Refusal("queue_ban", f"{ban.reason} {advice}", 403, retry_after=seconds)


def in_words(no_show: NoShow) -> str:
    """Tell the player what happened, and what ban it earned."""
    if no_show.banned_until is None:
        penalty = _("Another within {days} days earns a ban from the queue.").format(days=REMEMBERED_FOR.days)
    else:
        until = times.in_words(no_show.banned_until)
        penalty = _("You are banned from the ranked queue until {time}.").format(time=until)
    return f"{no_show.reason} {penalty}"


def pardon(user: User) -> None:
    """Delete the user's no-shows, which ends any ban."""
    user.no_shows.all().delete()
    announce_calls([user.pk])


def forget_old_no_shows() -> None:
    NoShow.objects.filter(at__lt=clock.now() - REMEMBERED_FOR).delete()
