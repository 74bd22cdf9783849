"""What processes that share the database agree on."""

from contextlib import AbstractContextManager

import pglock
from django.conf import settings
from django.core.management import call_command
from django.db import connection
from filelock import FileLock


def migrate() -> None:
    """Bring the tables up to date. Commands that start together take turns."""
    with _turn_to_migrate():
        call_command("migrate", interactive=False, verbosity=0)


def hold_lock(name: str) -> None:
    """Keep out everyone who asks for this name, until the current transaction ends.

    On SQLite every transaction already holds the only write lock.
    """
    if connection.vendor == "postgresql":
        pglock.advisory(f"taproom.{name}", xact=True).acquire()


def _turn_to_migrate() -> AbstractContextManager[object]:
    if settings.TAPROOM_EMBEDDED:
        return FileLock(settings.TAPROOM_DATA / "migrate.lock")
    return pglock.advisory("taproom.migrate")
