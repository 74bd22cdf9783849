"""`celery -A config worker` and `celery -A config beat`."""

import os

from celery import Celery
from celery.beat import Scheduler
from celery.signals import task_prerun
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.db import close_old_connections

from config.database import limit_waits

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")

app = Celery("taproom")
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


class RestfulScheduler(Scheduler):
    def adjust(self, n: float, drift: float = 0) -> float:
        """Celery wakes 10 ms early for each task and then spins, which here would take a tenth of a core."""
        return n


@task_prerun.connect
def _replace_a_broken_connection(**details: object) -> None:
    """While Celery is reusing a connection it never looks at it, not even after the database restarts."""
    close_old_connections()
