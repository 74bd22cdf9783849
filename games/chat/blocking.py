"""Blocks and unblocks players. The blocked player is not told."""

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from accounts.models import Block, User
from accounts.user_events import UserHandler
from config.i18n.languages import say_number
from config.refusal import Refusal
from games.matches.models import Status
from games.matches.setup import challenges

MAX_BLOCKS = 1000


def blocked_by(blocker: User) -> QuerySet[User]:
    """Return the players whom this user blocks. A guest who has signed in is still listed as the guest."""
    return User.objects.filter(blocked_by__blocker=blocker, blocked_by__inherited=False).order_by("username")


def block(blocker: User, other: User) -> None:
    """Block a player, and withdraw any challenges between the two. Blocking twice is harmless."""
    if other.successor == blocker:
        raise Refusal("invalid", _("You cannot block yourself."))
    if blocker.blocks.filter(inherited=False).exclude(blocked=other).count() >= MAX_BLOCKS:
        detail = _("You have blocked {most} players, which is the limit. Unblock one first.").format(
            most=say_number(MAX_BLOCKS)
        )
        raise Refusal("too_many_blocks", detail, 429)
    Block.objects.update_or_create(blocker=blocker, blocked=other, defaults={"inherited": False})
    Block.objects.get_or_create(blocker=blocker, blocked=other.successor, defaults={"inherited": True})
    challenges.withdraw_between(blocker, other.successor)


def unblock(blocker: User, other: User) -> None:
    """Unblock a player. Their account stays blocked while any other name of theirs is."""
    blocker.blocks.filter(Q(blocked=other) | Q(blocked__merged_into=other)).delete()
    if not blocker.blocks.filter(blocked__merged_into=other.successor).exists():
        blocker.blocks.filter(blocked=other.successor, inherited=True).delete()


def _apply_blocks(guest: User, account: User) -> None:
    """Withdraw the invitations that a block of either the guest or the account now forbids."""
    sharing = User.objects.filter(seats__match__seats__user=account, seats__match__status=Status.OPEN)
    for blocker in sharing.filter(blocks__blocked=account).distinct():
        challenges.withdraw_between(blocker, account)
    for blocked in sharing.filter(blocked_by__blocker=account).distinct():
        challenges.withdraw_between(account, blocked)


USER_HANDLER = UserHandler(signed_in=_apply_blocks, erases=("chat.Line.author",))
