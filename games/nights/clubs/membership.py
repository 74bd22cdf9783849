"""Finding, joining and leaving a club, and counting tables in its league."""

from collections.abc import Collection

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.signals import announce_calls
from config import clock
from config.db.connections import lock_rows
from config.refusal import NotFound, Refusal
from games.nights.models import Club, Fixture, GuestMerge, Member
from games.nights.night.state import is_key
from games.nights.signals import announce_nights

State = Member.State

MAX_MEMBERS = 1000


def find_club(key: str, viewer_id: int | None) -> Club:
    """Return the club with this key, or raise Refusal. A member can also use a former key."""
    if is_key(key):
        clubs = Club.objects.select_related("owner")
        former = clubs.filter(former_keys=key, members__user=viewer_id or 0, members__state=State.IN)
        if club := clubs.filter(key=key).first() or former.first():
            return club
    raise no_such_club()


def clubs_of(user_id: int) -> QuerySet[Club]:
    return Club.objects.filter(members__user=user_id, members__state=State.IN, closed=False)


@transaction.atomic
def admit(club: Club, user: User) -> None:
    """Make the user a member. Joining twice is harmless."""
    club = lock_open(club)
    member = club.members.filter(user=user).first()
    if member and member.state == State.IN:
        return
    if member and member.state == State.REMOVED:
        raise Refusal("removed", _("This club’s owner has removed you from it."), 403)
    if settings.TAPROOM_RATE_LIMITS and club.members.filter(state=State.IN).count() >= MAX_MEMBERS:
        raise Refusal("club_full", _("A club takes {most} members.").format(most=MAX_MEMBERS), 409)
    club.members.update_or_create(user=user, defaults={"state": State.IN, "joined_at": clock.now()})
    announce_calls([user.pk])


@transaction.atomic
def enrol(club_id: int, user_ids: Collection[int]) -> None:
    """Add players from one of the club's tables as members, unless they have been members before."""
    people = User.objects.filter(pk__in=user_ids, deleted_at=None).exclude(
        pk__in=GuestMerge.objects.values("guest")
    )
    club = Club.objects.select_for_update(no_key=True).filter(pk=club_id).first()
    if club and club.members.filter(state=State.IN).count() < MAX_MEMBERS:
        Member.objects.bulk_create(
            (Member(club_id=club_id, user=user) for user in people), ignore_conflicts=True
        )


@transaction.atomic
def leave(club: Club, user: User) -> None:
    """Take the user out of the club. Their points stay.

    If they own it, it passes to its longest-standing member, or is deleted if it has none.
    """
    club = lock(club)
    club.members.filter(user=user, state=State.IN).update(state=State.LEFT)
    announce_calls([user.pk])
    if club.owner_id == user.pk:
        staying = club.members.filter(state=State.IN, user__deleted_at=None).select_related("user")
        if heir := staying.order_by("user__is_guest", "user__is_bot", "joined_at").first():
            pass_on(club, heir.user)
        else:
            delete_club(club)


def require_member(club: Club, user: User) -> None:
    """Raise Refusal unless the user is a member. This locks the club until the transaction ends."""
    lock_open(club)
    if not club.members.filter(user=user, state=State.IN).exists():
        raise Refusal("not_a_member", _("Only a member of this club can do that."), 403)


def count_table(club: Club, match_id: str) -> None:
    Fixture.objects.create(match_id=match_id, season=club.seasons.last())


def count_rematch(match_id: str, rematch_id: str, host: User, **ignored: object) -> None:
    """Count the rematch of a club's table in its league, unless a removed member offers it."""
    # The old match is locked already. That is safe, as nobody locks an ordinary table while holding a club.
    counting = Club.objects.filter(seasons__fixtures=match_id, seasons__fixtures__round=None, closed=False)
    club = counting.select_for_update(no_key=True, of=["self"]).first()
    if club and not club.members.filter(user=host, state=State.REMOVED).exists():
        count_table(club, rematch_id)


def delete_club(club: Club) -> None:
    lock_rows(club.nights.all())
    announce_nights(club.nights.filter(finished_at=None).values_list("pk", flat=True))
    club.delete()


def pass_on(club: Club, heir: User) -> None:
    club.owner, club.passed_on_at = heir, clock.now()
    club.save()
    announce_calls([heir.pk])


def lock(club: Club) -> Club:
    """Lock the club until the transaction ends, so that it is not deleted while a row is added to it."""
    if locked := Club.objects.select_for_update(no_key=True).filter(pk=club.pk).first():
        return locked
    raise no_such_club()


def no_such_club() -> Refusal:
    return NotFound("no_such_club", _("There is no club with that id. Its link may have been replaced."))


def lock_open(club: Club) -> Club:
    require_open(club := lock(club))
    return club


def require_open(club: Club) -> None:
    if club.closed:
        raise Refusal("club_closed", _("A moderator has closed this club."), 409)
