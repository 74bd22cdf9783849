"""Checks what sanctions and blocks forbid. Nothing is cached, so each takes effect at once."""

from collections.abc import Collection

from django.db.models import F, QuerySet
from django.utils.translation import gettext as _

from accounts.models import Block, Sanction, User
from accounts.models.sanction import Kind
from config.db.compiled import compiled_models
from config.refusal import Refusal

_CODES = {
    Kind.BAN: "banned",
    Kind.MUTE: "muted",
    Kind.RANKED_BAR: "barred_from_ranked",
    Kind.REPORT_BAR: "barred_from_reporting",
    Kind.WARNING: "unread_warning",
}

AGAINST_QUEUEING = (Kind.BAN, Kind.RANKED_BAR, Kind.WARNING)


@compiled_models
def sanctions_of(user_id: int) -> QuerySet[Sanction]:
    """Return all the user's sanctions. The one that ends last comes first."""
    return Sanction.objects.filter(user=user_id).order_by(F("expires_at").desc(nulls_first=True))


def require_may_play(user: User) -> None:
    _require_none(user, Kind.BAN)


def require_may_sit(user: User) -> None:
    """Refuse a new seat after a ban or an unread warning. A warning never ends a match in play."""
    _require_none(user, Kind.BAN, Kind.WARNING)


def require_may_queue(user: User) -> None:
    _require_none(user, *AGAINST_QUEUEING)


def require_may_play_rated(user: User) -> None:
    _require_none(user, Kind.BAN, Kind.RANKED_BAR)


def require_may_chat(user: User) -> None:
    _require_none(user, Kind.BAN, Kind.MUTE, Kind.WARNING)
    if user.owner:
        require_may_write(user.owner)


def require_may_write(user: User) -> None:
    """Refuse free text that other players would read, such as a name. A bot is no way round a sanction."""
    for author in filter(None, (user, user.owner)):
        _require_none(author, Kind.BAN, Kind.MUTE)


def may_write(user: User) -> bool:
    try:
        require_may_write(user)
    except Refusal:
        return False
    return True


def require_may_report(user: User) -> None:
    _require_none(user, Kind.BAN, Kind.REPORT_BAR)


def require_may_choose_name(user: User) -> None:
    if user.sanctions.filter(kind=Kind.RENAME, lifted_at=None).exists():
        plain = _("A moderator has changed your name, so you cannot choose another.")
        raise Refusal("renamed", plain + " " + _("See /standing/."), 403, plain=plain)


def current_name(typed: str) -> str:
    """Return the current name of a player whom a moderator renamed from `typed`, or else `typed`.

    They may know only their old name, so it still signs them in.
    """
    if not typed.isascii() or not typed.isprintable():
        return typed
    renames = Sanction.objects.filter(kind=Kind.RENAME, of_nickname=False, user__is_guest=False)
    # Of several renames, the one that took their own name may be the one that has been lifted.
    still_renamed = renames.filter(user__in=renames.filter(lifted_at=None).values("user"))
    found = still_renamed.filter(former_name__iexact=typed.strip()).values_list("user__username", flat=True)
    return found.first() or typed


def bans(user_ids: Collection[int]) -> dict[int, Refusal]:
    """Return the refusal for each of these users who is banned."""
    found = Sanction.objects.bans_in_force().filter(user__in=user_ids)
    return {ban.user_id: _refusal(ban) for ban in found.order_by(F("expires_at").asc(nulls_last=True))}


def barred_from_ranked(user_ids: Collection[int]) -> set[int]:
    found = Sanction.objects.in_force().filter(user__in=user_ids, kind__in=(Kind.BAN, Kind.RANKED_BAR))
    return set(found.values_list("user_id", flat=True))


def is_banned(user_id: int) -> bool:
    return any(sanction.kind == Kind.BAN for sanction in _in_force(user_id))


def kept_from_queue(user_id: int) -> bool:
    return any(sanction.kind in AGAINST_QUEUEING for sanction in _in_force(user_id))


def blocked_pairs(user_ids: Collection[int]) -> set[frozenset[int]]:
    """Return the pairs among these users in which either blocks the other."""
    blocks = Block.objects.filter(blocker__in=user_ids, blocked__in=user_ids)
    return {frozenset(pair) for pair in blocks.values_list("blocker_id", "blocked_id")}


def _require_none(user: User, *kinds: Kind) -> None:
    """Raise Refusal if a sanction of these kinds is in force.

    The refusal names the earliest kind in the list, and the sanction of that kind that ends last.
    """
    found = [sanction for sanction in _in_force(user.pk) if sanction.kind in kinds]
    if gravest := min(found, key=lambda sanction: kinds.index(Kind(sanction.kind)), default=None):
        raise _refusal(gravest)


def _in_force(user_id: int) -> list[Sanction]:
    return [sanction for sanction in sanctions_of(user_id) if sanction.in_force]


def _refusal(sanction: Sanction) -> Refusal:
    remedy = _("Acknowledge it at /standing/.") if sanction.is_notice else _("You can appeal at /standing/.")
    return Refusal(_CODES[Kind(sanction.kind)], f"{sanction.notice} {remedy}", 403, plain=sanction.notice)
