"""Announces a night's changes to its open pages, its timers and the notifications app."""

from collections.abc import Iterable

from django.dispatch import Signal

from config import clock, pubsub
from games.nights.models import Night
from games.nights.models.nights import code_deadline
from games.realtime.broadcasts import Broadcast

# Payload: a list of nights' ids.
NIGHTS_CHANGED = "nights_changed"
# Payload: a `Broadcast`, with the id of its `night`.
NIGHT_BROADCAST = "night_broadcast"

# Sent with a notification's `kind`, the `night` and `user_ids`, inside the transaction of the change.
night_news = Signal()


def announce_nights(night_ids: Iterable[str]) -> None:
    changed = sorted(set(night_ids))
    for night_id in changed:  # one statement for all would lock them in no set order
        Night.objects.filter(pk=night_id, finished_at=None).update(
            wake_at=clock.now(), code_until=code_deadline()
        )
    pubsub.publish(NIGHTS_CHANGED, changed)


def broadcast(night_id: str, content: Broadcast) -> None:
    """Send a message to the night's sockets, once the transaction has committed."""
    pubsub.publish(NIGHT_BROADCAST, {"night": night_id, **content})
