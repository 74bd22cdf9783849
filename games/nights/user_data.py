"""What happens to a user's nights and clubs when their standing changes, and their export."""

from contextlib import suppress
from typing import Any

from django.db import transaction
from django.db.models import F

from accounts.auth.sessions import signed_in_users
from accounts.models import User
from accounts.user_events import UserHandler
from config.refusal import Refusal
from games.matches import play
from games.matches.models import ACTIVE, Match, Status
from games.matches.setup import leaving, waiting_room
from games.nights import tournaments
from games.nights.clubs import membership
from games.nights.models import Attendee, Member, Night, ScorecardEntry, ScorecardSeat
from games.nights.night import attendance, organisers
from games.nights.night.state import lock_with_clubs
from games.nights.signals import announce_nights

# When a guest's row and an account's row are merged, the state that is later in this list wins.
_STATES = ["watching", "left", "resting", "in", "removed"]


def _hand_over(guest: User, account: User) -> None:
    _merge(guest, account)
    # A removal of either the guest or the account now applies to everything that the other had.
    for club_id in account.memberships.filter(state=Member.State.REMOVED).values_list("club", flat=True):
        _remove_from_club(account, club_id)


@transaction.atomic
def _merge(guest: User, account: User) -> None:
    _lock_clubs_and_nights(guest, account)
    night_ids = list(guest.attendances.values_list("night", flat=True))
    for attendee in guest.attendances.all():
        if own := account.attendances.filter(night=attendee.night_id).first():
            attendee.role = max(attendee.role, own.role)
            attendee.seated_in = max(attendee.seated_in, own.seated_in)
            attendee.chair = own.chair if attendee.chair is None else attendee.chair
            attendee.expected = False
            _take_place_of(own, attendee)
        attendee.user = account
        attendee.save()
        if attendee.state == Attendee.State.REMOVED and attendee.role < Attendee.Role.FOUNDER:
            _put_out(attendee)
        elif attendee.state == Attendee.State.REMOVED:  # nobody can remove a night's founder
            attendance.set_state(attendee, Attendee.State.LEFT)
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


def _remove_from_club(user: User, club_id: int) -> None:
    """Take a removed member out of the club's unfinished nights and tables, and out of any job there."""
    with transaction.atomic():
        _lock_clubs_and_nights(user)
        if not user.memberships.filter(club=club_id, state=Member.State.REMOVED).exists():
            return  # they have been let back already
        for attendee in user.attendances.filter(night__club=club_id):
            _put_out(attendee)
    tables = Match.objects.filter(fixture__season__club=club_id, fixture__round=None, status__in=ACTIVE)
    for match_id in list(tables.values_list("pk", flat=True)):
        with suppress(Refusal), transaction.atomic():  # they have no seat there
            if play.lock(match_id).status == Status.OPEN:
                waiting_room.give_up_seat(match_id, user)
            else:
                leaving.eject(match_id, user, "removed")


def _put_out(attendee: Attendee) -> None:
    night = attendee.night
    if attendee.role:
        organisers.dismiss(night, attendee)
    if not night.finished_at:
        attendance.set_state(attendee, Attendee.State.REMOVED)
        attendance.free_seat(attendee, "eject")
        organisers.ensure_one(night)


@transaction.atomic
def _pass_jobs_on(user: User) -> None:
    """Put someone else in charge of whatever only this user could run."""
    _lock_clubs_and_nights(user)
    for club in list(user.clubs_owned.all()):
        membership.ensure_owner(club)
    for attendee in user.attendances.filter(night__finished_at=None):
        organisers.ensure_one(attendee.night)
        announce_nights([attendee.night_id])


@transaction.atomic
def _leave_for_good(user: User) -> None:
    """Leave every night, and pass on or delete the user's clubs.

    Within the transaction that erases the user, its locks stop anyone passing them a club meanwhile.
    """
    _leave_nights(user, resign_as_organiser=True)
    for club in list(user.clubs_owned.all()):
        membership.leave(club, user)


@transaction.atomic
def let_a_guest_go(user: User | None, **ignored: object) -> None:
    """Take a guest who signs out off their nights and out of their jobs, since they cannot come back."""
    if user is None or not user.is_guest:
        return
    in_charge = user.clubs_owned.exists() or user.attendances.filter(role__gt=0).exists()
    # They may have moved to another browser. Reading every session is slow, so it is done only if it matters.
    gone = in_charge and sum(user_id == user.pk for _key, user_id in signed_in_users()) <= 1
    _leave_nights(user, resign_as_organiser=gone)
    if gone:
        user.memberships.filter(club__owner=user).update(state=Member.State.LEFT)
        _pass_jobs_on(user)


def _leave_nights(user: User, *, resign_as_organiser: bool) -> None:
    _lock_clubs_and_nights(user)
    for attendee in user.attendances.filter(night__finished_at=None):
        attendance.leave(attendee.night_id, user)
        if attendee.role and resign_as_organiser:
            organisers.dismiss(attendee.night, attendee)
            organisers.ensure_one(attendee.night)


def data_of(user: User) -> dict[str, list[Any]]:
    """Return the user's nights and clubs for the export. Points follow from the exported matches."""
    attendances = user.attendances.order_by("pk").annotate(name=F("night__name"))
    # A scorecard keeps the name under which it was played, and that name may have been taken over since.
    names = [user, *user.former_guests.all()]
    seats = ScorecardSeat.objects.filter(user__in=names).order_by("pk")
    entries = ScorecardEntry.objects.filter(author__in=names).order_by("at")
    return {
        "nights": list(attendances.values("night", "state", "role", "chair", "changed_at", "name")),
        "clubs": list(user.memberships.order_by("pk").values("state", "joined_at", name=F("club__name"))),
        "clubs_owned": list(user.clubs_owned.order_by("pk").values("name", "listed", "key")),
        "trophies": list(user.trophies.order_by("pk").values("night", name=F("night__name"))),
        "real_games": list(
            seats.values(
                "scorecard",
                "place",
                seat=F("number"),
                game=F("scorecard__round__game"),
                at=F("scorecard__created_at"),
            )
        ),
        "scorecard_entries": list(entries.values("scorecard", "seq", "entry", "at")),
        "former_guests": list(user.former_guests.order_by("pk").values_list("nickname", flat=True)),
    }


def _lock_clubs_and_nights(*users: User) -> None:
    nights = Night.objects.filter(pk__in=Attendee.objects.filter(user__in=users).values("night"))
    lock_with_clubs(nights, Member.objects.filter(user__in=users).values("club"))


def _take_place_of(own: Attendee | Member, guests: Attendee | Member) -> None:
    guests.state = max(guests.state, own.state, key=_STATES.index)
    own.delete()


HANDLER = UserHandler(
    banned=_pass_jobs_on,
    removed=_remove_from_club,
    deleted=_leave_for_good,
    signed_in=_hand_over,
    erases=("nights.Attendee.user", "nights.Member.user", "nights.Trophy.user"),
    # They own no club by then. A scorecard stays for the others who are on it.
    keeps=("nights.Club.owner", "nights.ScorecardSeat.user", "nights.ScorecardEntry.author"),
)
