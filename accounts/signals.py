"""Telling people's open pages that what needs them has changed."""

from collections.abc import Iterable
from datetime import timedelta

from django.dispatch import Signal

from config import pubsub

# Payload: a list of user ids.
CALLS_CHANGED = "calls_changed"
# Payload: a list of pairs, each a user's id and that of a new notification of theirs.
NOTIFIED = "notified"

NOTIFICATIONS_KEPT_FOR = timedelta(days=30)

# With `user`, in the transaction that changes their sanctions or answers their appeal.
conduct_changed = Signal()


def announce_calls(user_ids: Iterable[int | None]) -> None:
    if people := [user_id for user_id in user_ids if user_id is not None]:
        pubsub.publish(CALLS_CHANGED, people)
