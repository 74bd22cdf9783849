"""What happens to a user's notifications and push subscriptions when they sign in or are erased."""

from django.db import transaction

from accounts.models import User
from accounts.user_events import UserHandler
from games.notifications.models import Notification, Preferences


@transaction.atomic
def hand_over(guest: User, account: User) -> None:
    """Move a guest's subscriptions and notices to the account that they have signed in to."""
    notices = guest.notifications.filter(kind=Notification.Kind.NOTICE)
    notices.exclude(key__in=account.notifications.values("key")).update(user=account)
    if guest.subscriptions.update(user=account) and not Preferences.objects.filter(user=account).exists():
        Preferences.objects.filter(user=guest).update(user=account)


HANDLER = UserHandler(
    signed_in=hand_over,
    erases=("calls.Notification.user", "calls.Preferences.user", "calls.Subscription.user"),
)
