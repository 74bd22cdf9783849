"""Following people, and who may challenge whom."""

from django.db.models import Q
from django.utils.translation import gettext as _
from msgspec import Struct

from accounts import sanctions
from accounts.models import Follow, User
from accounts.models.user import Challengers
from accounts.social import presence
from config.refusal import Refusal

MAX_FOLLOWS = 200


class Followed(Struct, frozen=True):
    username: str
    name: str
    guest: bool
    bot: bool
    here: bool = False


def follow(follower: User, other: User) -> None:
    """Follow another player. Following twice is harmless."""
    if other == follower:
        raise Refusal("invalid", _("You cannot follow yourself."))
    if follower.follows.exclude(followed=other).count() >= MAX_FOLLOWS:
        detail = _("You follow {most} players, which is the limit. Unfollow one first.")
        raise Refusal("too_many_follows", detail.format(most=MAX_FOLLOWS), 429)
    Follow.objects.get_or_create(follower=follower, followed=other)


def unfollow(follower: User, other: User) -> None:
    follower.follows.filter(followed=other).delete()


def followed_by(follower: User) -> list[Followed]:
    """List the players whom this user follows, those online first.

    If either has blocked the other, the player never appears to be online.
    """
    followed = User.objects.filter(followed_by__follower=follower)
    visible = followed.filter(shows_presence=True).exclude(
        Q(blocks__blocked=follower) | Q(blocked_by__blocker=follower)
    )
    here = presence.here_among(list(visible.values_list("pk", flat=True)))
    people = [describe(user, here=user.pk in here) for user in followed]
    return sorted(people, key=lambda person: (not person.here, person.name.casefold()))


def describe(user: User, *, here: bool = False) -> Followed:
    return Followed(user.username, user.shown_name, user.is_guest, user.is_bot, here)


def may_challenge(challenger: User, other: User) -> bool:
    if not other.can_sign_in or other.managed_by_id or other.challengers == Challengers.NOBODY:
        return False
    # A bot is no way round a block or a ban of its owner.
    involved = [user_id for user_id in (challenger.pk, challenger.owner_id, other.pk) if user_id]
    if any(other.pk in pair for pair in sanctions.blocked_pairs(involved)) or sanctions.bans(involved):
        return False
    return (
        other.challengers == Challengers.ANYONE
        or (other.challengers == Challengers.MEMBERS and not challenger.is_guest)
        or other.follows.filter(followed=challenger).exists()
    )


def hand_over(guest: User, account: User) -> None:
    """Copy the guest's follows to the account.

    The guest's followers are not copied, because they would learn whose account it is.
    """
    theirs = guest.follows.exclude(followed=account).values_list("followed", flat=True)
    Follow.objects.bulk_create(
        (Follow(follower=account, followed_id=user_id) for user_id in theirs), ignore_conflicts=True
    )
