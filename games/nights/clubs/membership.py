"""Finding, joining and leaving a club, and counting tables in its league."""

from collections.abc import Collection

from django.conf import settings
from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts import sanctions
from accounts.models import Sanction, User
from accounts.signals import announce_calls
from config import clock
from config.db.connections import lock_rows
from config.refusal import NotFound, Refusal
from games import notices
from games.matches.models import Match, Origin
from games.nights.models import Club, Fixture, Member
from games.nights.night.state import is_key
from games.nights.signals import announce_nights
from games.notices import Notice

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


def admit(club: Club, user: User) -> None:
    """Make the user a member. Joining twice is harmless."""
    for refusal in admit_all(club, [user.pk]).values():
        raise refusal


@transaction.atomic
def admit_all(club: Club, user_ids: Collection[int]) -> dict[int, Refusal]:
    """Make these users members, and return the refusals by user. The number of queries does not grow."""
    club = lock_open(club)
    states = dict(club.members.filter(user__in=user_ids).values_list("user", "state"))
    refusals = {user_id: _removed() for user_id, state in states.items() if state == State.REMOVED}
    coming = [user_id for user_id in user_ids if states.get(user_id, State.LEFT) == State.LEFT]
    if coming and settings.TAPROOM_RATE_LIMITS:
        room = max(0, MAX_MEMBERS - club.members.filter(state=State.IN).count())
        full = Refusal("club_full", _("A club takes {most} members.").format(most=MAX_MEMBERS), 409)
        coming, refusals = coming[:room], refusals | dict.fromkeys(coming[room:], full)
    if coming:
        Member.objects.bulk_create(
            (Member(club=club, user_id=user_id, state=State.IN, joined_at=clock.now()) for user_id in coming),
            update_conflicts=True,
            unique_fields=["club", "user"],
            update_fields=["state", "joined_at"],
        )
        ensure_owner(club)
        announce_calls(coming)
    return refusals


@transaction.atomic
def enrol(club_id: int, user_ids: Collection[int]) -> None:
    """Add players from one of the club's tables as members, unless they have been members before."""
    people = User.objects.filter(pk__in=user_ids, is_active=True)
    club = Club.objects.select_for_update(no_key=True).filter(pk=club_id).first()
    if club and club.members.filter(state=State.IN).count() < MAX_MEMBERS:
        Member.objects.bulk_create(
            (Member(club_id=club_id, user=user) for user in people), ignore_conflicts=True
        )
        ensure_owner(club)


@transaction.atomic
def leave(club: Club, user: User) -> None:
    """Take the user out of the club. Their points stay.

    If they own it, it passes to its longest-standing member, or is deleted if it has none.
    """
    club = lock(club)
    club.members.filter(user=user, state=State.IN).update(state=State.LEFT)
    announce_calls([user.pk])
    if club.owner_id == user.pk:
        if heir := _heir(club):
            pass_on(club, heir)
        else:
            delete_club(club)


def ensure_owner(club: Club) -> None:
    """Pass the club on if its owner cannot run it and a member can. The caller holds the club's lock."""
    if (
        sanctions.is_banned(club.owner_id)
        or not club.members.filter(user=club.owner_id, state=State.IN).exists()
    ):
        heir = _heir(club)
        if heir and not sanctions.is_banned(heir.pk):
            notices.tell_about(club, [club.owner_id], Notice.CLUB_PASSED_ON)
            pass_on(club, heir)


def _heir(club: Club) -> User | None:
    """Return the member who would inherit the club. A banned member does so only if there is no other."""
    members = User.objects.filter(memberships__club=club, memberships__state=State.IN, is_active=True)
    banned = Sanction.objects.bans_in_force().filter(user=OuterRef("pk"))
    members = members.filter(managed_by=None)
    return members.order_by(Exists(banned), "is_guest", "is_bot", "memberships__joined_at").first()


def require_not_removed(club: Club, user: User) -> None:
    if club.members.filter(user=user, state=State.REMOVED).exists():
        raise _removed()


def _removed() -> Refusal:
    return Refusal("removed", _("This club’s owner has removed you from it."), 403)


def require_none_removed(club: Club, invited: QuerySet[User]) -> None:
    """Refuse to let someone else bring in a player whom the club's owner has removed."""
    if member := club.members.filter(state=State.REMOVED, user__in=invited).first():
        detail = _("{name} was removed from this club, and cannot play at its tables.")
        raise Refusal("removed", detail.format(name=member.user.shown_name), 403)


def keep_out_the_removed(match: Match, user: User, **ignored: object) -> None:
    """Refuse a seat at a club's table to someone whom its owner has removed."""
    if match.private and match.origin != Origin.NIGHT:
        for club in Club.objects.filter(seasons__fixtures=match.pk):
            require_not_removed(club, user)


def require_member(club: Club, user: User) -> None:
    """Raise Refusal unless the user is a member. This locks the club until the transaction ends."""
    lock_open(club)
    if not club.members.filter(user=user, state=State.IN).exists():
        raise Refusal("not_a_member", _("Only a member of this club can do that."), 403)


def count_table(club: Club, match_id: str) -> None:
    """Count the table in the club's league. Raise Refusal if it holds a seat for a removed member."""
    require_none_removed(club, User.objects.filter(seats__match=match_id))
    Fixture.objects.get_or_create(match_id=match_id, defaults={"season": club.seasons.last()})


def count_rematch(match_id: str, rematch_id: str, **ignored: object) -> None:
    """Count the rematch of a club's table in its league, unless a removed member is in it."""
    # The old match is locked already. That is safe, as nobody locks an ordinary table while holding a club.
    counting = Club.objects.filter(seasons__fixtures=match_id, seasons__fixtures__round=None, closed=False)
    club = counting.select_for_update(no_key=True, of=["self"]).first()
    if club and not club.members.filter(state=State.REMOVED, user__seats__match=rematch_id).exists():
        count_table(club, rematch_id)


def delete_club(club: Club) -> None:
    lock_rows(club.nights.all())
    announce_nights(club.nights.filter(finished_at=None).values_list("pk", flat=True))
    members = club.members.filter(state=State.IN).exclude(user=club.owner_id).values_list("user", flat=True)
    notices.tell(members, Notice.CLUB_DELETED, url=reverse("nights"), name=club.name)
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
