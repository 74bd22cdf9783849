"""Blocks and unblocks players. The blocked player is not told."""

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts.models import Block, User
from config.i18n.languages import say_number
from config.refusal import Refusal
from games.matches.setup import challenges

MAX_BLOCKS = 1000


def blocked_by(blocker: User) -> QuerySet[User]:
    return User.objects.filter(blocked_by__blocker=blocker).order_by("username")


def block(blocker: User, other: User) -> None:
    """Block a player, and withdraw any challenges between the two. Blocking twice is harmless."""
    if other == blocker:
        raise Refusal("invalid", _("You cannot block yourself."))
    if blocker.blocks.exclude(blocked=other).count() >= MAX_BLOCKS:
        detail = _("You have blocked {most} players, which is the limit. Unblock one first.").format(
            most=say_number(MAX_BLOCKS)
        )
        raise Refusal("too_many_blocks", detail, 429)
    Block.objects.get_or_create(blocker=blocker, blocked=other)
    challenges.withdraw_between(blocker, other)


def unblock(blocker: User, other: User) -> None:
    blocker.blocks.filter(blocked=other).delete()
