"""`celery -A config worker` and `celery -A config beat`."""

import os

from celery import Celery
from django.conf import settings

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")

app = Celery("taproom")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks(["games.jobs"])

if settings.TAPROOM_EMBEDDED:
    raise SystemExit("Celery needs DATABASE_URL and REDIS_URL. Without them, `taproom serve` does its work.")

# A worker does one thing at a time on one lasting connection, and a pool would not survive its fork.
settings.DATABASES["default"]["OPTIONS"].pop("pool", None)
settings.DATABASES["default"]["CONN_MAX_AGE"] = None
