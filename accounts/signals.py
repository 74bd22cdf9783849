"""How any app says that what needs a person has changed. `games.notifications`, above them all, listens."""

from collections.abc import Iterable
from datetime import timedelta

from django.dispatch import Signal

from accounts.models import User
from config import pubsub

# A pub/sub topic. Its payload is a list of user ids.
CALLS_CHANGED = "calls_changed"
# A pub/sub topic. Its payload is a list of pairs: a user's id, and the id of their new notification.
NOTIFIED = "notified"
NOTIFICATIONS_KEPT_FOR = timedelta(days=30)

# Sent with `user` by `notify_user`.
alerts_changed = Signal()


def notify_user(user: User) -> None:
    """Update the user's inbox and banners, after a change that belongs to no match.

    Call this in the transaction that makes the change. For a match, call `games.matches.play.notify`.
    """
    alerts_changed.send(None, user=user)
    announce_calls([user.pk])


def announce_calls(user_ids: Iterable[int | None]) -> None:
    """Have these people's open pages fetch their banners again, once the transaction has committed."""
    if people := [user_id for user_id in user_ids if user_id is not None]:
        pubsub.publish(CALLS_CHANGED, people)
