"""Managed players, who have no phone. Each is a guest with no credentials, whom another user looks after."""

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _, gettext_noop as N_

from accounts import sanctions
from accounts.auth.credentials import announce_change
from accounts.guests import browsers, guest_links
from accounts.guests.users import change_nickname, create_guest
from accounts.models import User
from accounts.models.sanction import Kind
from config.http.rate_limits import RateLimit
from config.refusal import NotFound, Refusal

MAX_MANAGED = 500
NEW_PLAYERS = RateLimit("players with no phone", 300, 3600, N_("Too many new players."))


def create(manager: User, name: str) -> User:
    _require_may_name(manager)
    if settings.TAPROOM_RATE_LIMITS and manager.managed_players.count() >= MAX_MANAGED:
        detail = _("You look after {most} players, which is the limit. Delete some in your settings.")
        raise Refusal("too_many_players", detail.format(most=MAX_MANAGED), 429)
    NEW_PLAYERS.spend(manager.pk)
    try:
        return create_guest(name, managed_by=manager)
    except Refusal as refusal:  # several names may have been sent at once
        raise Refusal(refusal.code, f"{name.strip()}: {refusal.detail}") from None


def rename(manager: User, username: str, name: str) -> None:
    _require_may_name(manager)
    change_nickname(find(manager, username), name)


def players_of(manager: User) -> QuerySet[User]:
    return manager.managed_players.order_by("nickname", "pk")


def find(manager: User, username: str) -> User:
    if player := User.objects.named(username).filter(managed_by=manager).first():
        return player
    raise NotFound("no_such_player", _("You do not look after a player with that name."))


def issue_link(manager: User, username: str) -> tuple[User, str]:
    """Return the player, and the secret of the one-time link with which they can take their name over."""
    player = find(manager, username)
    _require_unsanctioned(player)
    return player, guest_links.issue(player)


@transaction.atomic
def take_over(secret: str, taker: User | None) -> User | None:
    """Use the link up, and return its player, whom nobody looks after any more.

    If the taker is already a guest or an account, the player is merged into them.
    """
    if player := guest_links.spend(secret):
        _require_unsanctioned(player)
        User.objects.filter(pk=player.pk).update(managed_by=None)
        announce_change(player.pk)
        if taker:
            browsers.hand_over(player, taker)
    return player


def _require_may_name(manager: User) -> None:
    sanctions.require_may_write(manager)
    sanctions.require_may_choose_name(manager)


def _require_unsanctioned(player: User) -> None:
    """Whoever took the name over would inherit a sanction for what somebody else typed or did."""
    if player.sanctions.in_force().exclude(kind=Kind.RENAME).exists():
        raise Refusal(
            "sanctioned", _("A moderator has sanctioned this name, so nobody can take it over."), 403
        )
