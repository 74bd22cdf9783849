"""What spares the queue's pages from polling: sockets keep tickets alive, and hear how many wait."""

from collections.abc import Collection

from django.core.cache import cache

from config import clock, notices
from games.lobby import tickets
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
    sizes = tickets.queue_sizes(bots=False)
    if sizes != cache.get(QUEUE_SIZES):
        cache.set(QUEUE_SIZES, sizes, REPEAT_SECONDS)
        notices.publish(QUEUE_SIZES, sizes)
