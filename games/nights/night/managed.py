"""Adding players with no phone to a night, and acting for them."""

import unicodedata

from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext as _

from accounts.guests import managed
from accounts.models import User
from accounts.names.validation import find_user
from config.db.connections import hold_lock, lock_rows
from config.refusal import Refusal
from games.nights.models import Attendee, Member
from games.nights.night import attendance, organisers
from games.nights.night.state import NightState, find_night, lock_night, state_of
from games.nights.signals import announce_nights


@transaction.atomic
def add(night_id: str, manager: User, name: str) -> User:
    """Add a player by name, and return them. The manager looks after them from now on.

    A name that the night, its club or the manager already has is the same player again. So is
    that player's username.
    """
    state = state_of(night := lock_night(night_id))
    if night.is_tournament:
        raise Refusal("needs_phone", _("Everyone enters a tournament for themselves."), 403)
    standing = state.states.get(manager.pk)
    if standing == Attendee.State.REMOVED:
        raise attendance.removed_from(night)
    if standing not in organisers.PLAYING and not night.has_organiser(manager.pk):
        raise attendance.not_attending(night)
    hold_lock(f"players of {manager.pk}")
    player = _known_as(state, manager, name)
    if player is None:
        player = managed.create(manager, name)
    elif state.states.get(player.pk) == Attendee.State.IN and state.has_phone(player.pk):
        detail = _("There is a {name} here already. Add an initial, to tell them apart.")
        raise Refusal("name_taken", detail.format(name=player.nickname), 409)
    elif state.states.get(player.pk) == Attendee.State.REMOVED or player.pk in state.barred:
        raise Refusal("removed", _("{name} may not play here.").format(name=player.nickname), 403)
    elif player.managed_by_id != manager.pk:
        _pass_on(player, manager)
        announce_nights([night_id])
    attendance.join(night_id, player)
    return player


def acting_for(night_id: str, caller: User, username: str | None) -> User:
    """Return the player with no phone who is named, or else the caller. An organiser may act for any."""
    if username is None:
        return caller
    player, night = find_user(username), find_night(night_id)
    attends = player.managed_by_id and night.attendees.filter(user=player).exists()
    if not attends or not (player.managed_by_id == caller.pk or night.has_organiser(caller.pk)):
        raise Refusal("not_yours", _("You do not look after a player with that name."), 403)
    return player


def _known_as(state: NightState, manager: User, name: str) -> User | None:
    club, wanted = state.night.club, " ".join(unicodedata.normalize("NFC", name).split()).casefold()
    members = club.members.exclude(state=Member.State.LEFT).values("user") if club else []
    for among in (Q(pk__in=state.managers), Q(pk__in=members), Q(managed_by=manager)):
        for player in User.objects.filter(among, managed_by__isnull=False).order_by("pk"):
            if wanted in (player.nickname.casefold(), player.username):
                return player
    return None


def _pass_on(player: User, manager: User) -> None:
    # Whoever looks after a player can see their hand. The lock keeps them from being seated meanwhile.
    lock_rows(User.objects.filter(pk=player.pk))
    if player.seats.unfinished().exists():
        detail = _("{name} is in a game on somebody else’s phone. Wait for it to end.")
        raise Refusal("player_busy", detail.format(name=player.nickname), 409)
    # They may have just taken their name over.
    User.objects.filter(pk=player.pk, managed_by__isnull=False).update(managed_by=manager)
