"""The Celery app, which `celery -A config worker` and `celery -A config beat` load."""

import math
import os
import time
from typing import Any

from celery import Celery, Task
from celery.beat import Scheduler
from celery.signals import task_prerun
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.db import close_old_connections

from config.db.connections import limit_waits

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")

# A queue of this many tasks takes about a megabyte in Redis, and several seconds of work.
LONGEST_QUEUE = 1000

_room_seen_at: dict[str, float] = {}


class DroppableTask(Task):  # type: ignore[type-arg]
    """A task that is dropped if its queue is full, so that Redis does not fill up while workers are down.

    No work is lost. Beat sends its tasks again, and any other task is sent again when its claim expires.
    """

    def apply_async(self, *args: Any, **options: Any) -> Any:
        queue = options.get("queue") or getattr(self, "queue", self.app.conf.task_default_queue)
        if time.monotonic() - _room_seen_at.get(queue, -math.inf) > 1:
            with self.app.connection_or_acquire() as broker:
                if broker.default_channel.queue_declare(queue).message_count >= LONGEST_QUEUE:
                    return None
            _room_seen_at[queue] = time.monotonic()
        return super().apply_async(*args, **options)


app = Celery("taproom", task_cls=DroppableTask)
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks(["games.jobs"])

try:
    if settings.TAPROOM_EMBEDDED:
        raise SystemExit(
            "Celery needs DATABASE_URL and REDIS_URL. Without them, `taproom serve` does its work."
        )
except ImproperlyConfigured as error:
    raise SystemExit(f"Taproom cannot start: {error}") from None

# A worker does one thing at a time on one lasting connection, and a pool would not survive its fork.
settings.DATABASES["default"]["OPTIONS"].pop("pool", None)
settings.DATABASES["default"]["CONN_MAX_AGE"] = None
limit_waits()


class PunctualScheduler(Scheduler):
    def adjust(self, n: float, drift: float = 0) -> float:
        """Keep the wait as it is. Celery would wake 10 ms early and spin, which takes a tenth of a core."""
        return n


@task_prerun.connect
def _replace_a_broken_connection(**details: object) -> None:
    """Close a broken database connection. Celery reuses one unchecked, even after the database restarts."""
    close_old_connections()
