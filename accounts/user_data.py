"""What happens to a user's credentials, follows, blocks and sanctions when their standing changes."""

from django.db import transaction

from accounts.auth.credentials import announce_change
from accounts.models import Block, GuestLink, User
from accounts.models.sanction import Kind
from accounts.signals import notify_user
from accounts.social import following
from accounts.user_events import UserHandler


@transaction.atomic
def _hand_over(guest: User, account: User) -> None:
    guest.tokens.all().delete()
    GuestLink.objects.filter(user=guest).delete()
    for player_id in guest.managed_players.values_list("pk", flat=True):
        announce_change(player_id)
    guest.managed_players.update(managed_by=account)
    guest.former_guests.update(merged_into=account)  # the names that they took over
    following.hand_over(guest, account)
    # Blocks are copied, and not moved, because the guest's old lines of chat must stay hidden.
    copies = [
        *(Block(blocker=account, blocked_id=b.blocked_id, inherited=b.inherited) for b in guest.blocks.all()),
        *(Block(blocker_id=b.blocker_id, blocked=account, inherited=True) for b in guest.blocked_by.all()),
    ]
    Block.objects.bulk_create((b for b in copies if b.blocker_id != b.blocked_id), ignore_conflicts=True)
    # A rename was of a nickname, which is left behind. No moderator may sanction a superuser, even this way.
    if not account.is_superuser and guest.sanctions.exclude(kind=Kind.RENAME).update(user=account):
        notify_user(account)


HANDLER = UserHandler(
    signed_in=_hand_over,
    erases=(
        "accounts.Block.blocked",
        "accounts.Block.blocker",
        "accounts.Dismissal.user",
        "accounts.Follow.followed",
        "accounts.Follow.follower",
        "accounts.GuestLink.user",
        "accounts.Sanction.user",
        "accounts.Token.user",
        "accounts.User_groups.user",
        "accounts.User_user_permissions.user",
        "accounts.UserEvent.user",
        "account.EmailAddress.user",
        "mfa.Authenticator.user",
        "socialaccount.SocialAccount.user",
    ),
    # A user's bots and former guests are deleted as accounts in their own right. So are the players whom they
    # look after, unless a club still has them. The last two keys stay so that moderators remain accountable.
    keeps=(
        "accounts.User.owner",
        "accounts.User.managed_by",
        "accounts.User.merged_into",
        "accounts.Sanction.issued_by",
        "admin.LogEntry.user",
    ),
)
