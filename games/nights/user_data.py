"""Moves a guest's nights and clubs to their account, and exports or erases a user's."""

from typing import Any

from django.db import transaction
from django.db.models import F, Q

from accounts.models import User
from config.db.connections import lock_rows
from games.nights import tournaments
from games.nights.clubs import membership
from games.nights.models import Attendee, Club, GuestMerge, Member, Night
from games.nights.signals import announce_nights

# When a guest's row and an account's row are merged, the state that is later in this list wins.
_STATES = ["watching", "left", "resting", "in", "removed"]


@transaction.atomic
def hand_over(guest: User, account: User) -> None:
    _lock_clubs_and_nights(guest, account)
    night_ids = list(guest.attendances.values_list("night", flat=True))
    if guest.seats.filter(match__fixture__isnull=False).exists():
        GuestMerge.objects.update_or_create(guest=guest, defaults={"account": account})
    for attendee in guest.attendances.all():
        if own := account.attendances.filter(night=attendee.night_id).first():
            attendee.role = max(attendee.role, own.role)
            attendee.seated_in = max(attendee.seated_in, own.seated_in)
            attendee.expected = False
            _take_place_of(own, attendee)
        attendee.user = account
        attendee.save()
    for member in guest.memberships.all():
        if membership := account.memberships.filter(club=member.club_id).first():
            member.joined_at = min(member.joined_at, membership.joined_at)
            _take_place_of(membership, member)
        member.user = account
        member.save()
    guest.clubs_owned.update(owner=account)
    account.memberships.filter(club__owner=account).update(state=Member.State.IN)
    announce_nights(night_ids)
    tournaments.review_trophies(Night.objects.filter(pk__in=night_ids))


def give_up_clubs(user: User) -> None:
    """Pass on or delete the user's clubs.

    Call it in the transaction that erases the user. Its locks stop anyone passing them a club meanwhile.
    """
    _lock_clubs_and_nights(user)
    for club in list(user.clubs_owned.all()):
        membership.leave(club, user)


def data_of(user: User) -> dict[str, list[Any]]:
    """Return the user's nights and clubs for the export. Points follow from the exported matches."""
    attendances = user.attendances.order_by("pk")
    return {
        "nights": list(attendances.values("night", "state", "role", "changed_at", name=F("night__name"))),
        "clubs": list(user.memberships.order_by("pk").values("state", "joined_at", name=F("club__name"))),
        "clubs_owned": list(user.clubs_owned.order_by("pk").values("name", "listed", "key")),
        "trophies": list(user.trophies.order_by("pk").values("night", name=F("night__name"))),
        "former_guests": list(user.former_guests.order_by("pk").values_list("guest__nickname", flat=True)),
    }


def _lock_clubs_and_nights(*users: User) -> None:
    nights = Night.objects.filter(pk__in=Attendee.objects.filter(user__in=users).values("night"))
    joined = Member.objects.filter(user__in=users).values("club")
    lock_rows(Club.objects.filter(Q(pk__in=joined) | Q(pk__in=nights.values("club"))))
    lock_rows(nights)


def _take_place_of(own: Attendee | Member, guests: Attendee | Member) -> None:
    guests.state = max(guests.state, own.state, key=_STATES.index)
    own.delete()
