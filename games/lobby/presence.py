"""Lets the queue's pages work without polling: sockets keep tickets alive, and hear how many people wait."""

from collections.abc import Collection

from django.core.cache import cache

from config import clock, pubsub
from games.lobby import matchmaking, tickets
from games.lobby.models import Ticket

# The pub/sub topic whose messages say how many people are waiting for each game.
QUEUE_SIZES = "queue_sizes"
# An unchanged message is repeated this often, in case it was lost.
REPEAT_SECONDS = 30


def keep_tickets_alive(user_ids: Collection[int], **ignored: object) -> None:
    waiting = Ticket.objects.filter(match=None, user__in=user_ids)
    if waiting.exists():  # without this check, every page would take SQLite's write lock
        waiting.update(seen_at=clock.now())


def announce_queue_sizes() -> None:
    """Publish the queue's sizes if the waiting tickets have changed.

    It publishes even if one ticket only replaced another, because a page may have read the sizes in between.
    """
    waiting = list(matchmaking.active_tickets().order_by("pk").values_list("pk", "games"))
    if waiting != cache.get(QUEUE_SIZES):
        cache.set(QUEUE_SIZES, waiting, REPEAT_SECONDS)
        pubsub.publish(QUEUE_SIZES, tickets.queue_sizes(bots=False))
