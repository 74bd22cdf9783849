"""What spares the queue's pages from polling: sockets keep tickets alive, and hear how many wait."""

from collections.abc import Collection

from django.core.cache import cache

from config import clock, pubsub
from games.lobby import matchmaking, tickets
from games.lobby.models import Ticket

# Payload: by game, how many people wait.
QUEUE_SIZES = "queue_sizes"
# The word is repeated this often, in case it was lost.
REPEAT_SECONDS = 30


def keep_tickets_alive(user_ids: Collection[int]) -> None:
    waiting = Ticket.objects.filter(match=None, user__in=user_ids)
    if waiting.exists():  # or every page would take SQLite's write lock
        waiting.update(seen_at=clock.now())


def announce_queue_sizes() -> None:
    """Even if one has only taken another's place, since a page may have looked in between."""
    waiting = list(matchmaking.active_tickets().order_by("pk").values_list("pk", "games"))
    if waiting != cache.get(QUEUE_SIZES):
        cache.set(QUEUE_SIZES, waiting, REPEAT_SECONDS)
        pubsub.publish(QUEUE_SIZES, tickets.queue_sizes(bots=False))
