"""Bans from the queue, for those who dodge or abandon matches. No moderator is involved."""

import math
from collections.abc import Collection
from datetime import timedelta

from django.utils import timezone

from accounts.models import User
from config.limits import span_in_words
from config.refusal import Refusal
from games.lobby.models import Lapse

BANS = (
    timedelta(minutes=10),
    timedelta(minutes=30),
    timedelta(hours=2),
    timedelta(hours=8),
    timedelta(days=1),
    timedelta(days=3),
)
REMEMBERED_FOR = timedelta(days=14)
# A flat battery or an unlucky click can happen to anyone.
FORGIVEN_ONCE = (Lapse.Kind.ABANDONED, Lapse.Kind.CROSSED)


def note_lapse(user_id: int, match_id: str, kind: Lapse.Kind) -> None:
    now = timezone.now()
    earlier = list(Lapse.objects.filter(user=user_id, at__gt=now - REMEMBERED_FOR))
    forgiven = kind in FORGIVEN_ONCE and all(lapse.kind != kind for lapse in earlier)
    bans_so_far = sum(lapse.banned_until is not None for lapse in earlier)
    until = None if forgiven else now + BANS[min(bans_so_far, len(BANS) - 1)]
    Lapse.objects.create(user_id=user_id, match_id=match_id, kind=kind, at=now, banned_until=until)


def ban_on(user_id: int) -> Lapse | None:
    return Lapse.objects.filter(user=user_id, banned_until__gt=timezone.now()).order_by("banned_until").last()


def banned(user_ids: Collection[int]) -> set[int]:
    bans = Lapse.objects.filter(user__in=user_ids, banned_until__gt=timezone.now())
    return set(bans.values_list("user", flat=True))


def require_no_ban(user_id: int) -> None:
    ban = ban_on(user_id)
    if ban and ban.banned_until:
        seconds = math.ceil((ban.banned_until - timezone.now()).total_seconds())
        until = f"{ban.banned_until.day} {ban.banned_until:%B, %H:%M} UTC"
        detail = f"{ban.reason} You can queue again in {span_in_words(seconds)}, from {until}."
        raise Refusal("queue_ban", detail, 403, retry_after=seconds)


def pardon(user: User) -> None:
    """End any ban, and wipe the slate."""
    user.lapses.all().delete()


def forget_old_lapses() -> None:
    Lapse.objects.filter(at__lt=timezone.now() - REMEMBERED_FOR).delete()
