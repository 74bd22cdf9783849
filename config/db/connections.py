"""What processes that share the database agree on."""

from collections.abc import Callable
from contextlib import AbstractContextManager, suppress
from typing import Any, TypeVar, TypeVarTuple

import pglock
from django.conf import settings
from django.core.management import call_command
from django.db import InterfaceError, InternalError, OperationalError, connection, transaction
from django.db.models import QuerySet
from filelock import FileLock

T = TypeVar("T")
Args = TypeVarTuple("Args")

# The database is away, full or locked, which is nobody's bad input.
# PostgreSQL's ending of a frozen process's transaction may come as an InternalError.
DATABASE_ERRORS = (OperationalError, InterfaceError, InternalError)

# A frozen process loses its locks sooner than those who wait for them give up.
_WAIT_LIMITS = "-c idle_in_transaction_session_timeout=4s -c lock_timeout=5s"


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


def lock_rows(rows: QuerySet[Any]) -> None:
    """Hold these rows against other writers until the transaction ends. They are locked in order of id."""
    if connection.vendor == "postgresql":
        list(rows.select_for_update(no_key=True, of=["self"]).order_by("pk").values_list("pk"))


def is_locked(name: str) -> bool:
    """Whether `hold_lock` would have had to wait just now."""
    if connection.vendor != "postgresql":
        return False
    with transaction.atomic():
        return not pglock.advisory(f"taproom.{name}", xact=True, timeout=0).acquire()


def limit_waits() -> None:
    """For a process that serves play, from its next connection on. Migrations and backups take their time."""
    if not settings.TAPROOM_EMBEDDED:
        options = settings.DATABASES["default"]["OPTIONS"]
        options["options"] = f"{_WAIT_LIMITS} {options['options']}"


def close_connections() -> None:
    """This thread's, and the pool's."""
    connection.close()
    if hasattr(connection, "close_pool"):
        connection.close_pool()


def drop_connection() -> None:
    """Drop this thread's connection, and the pool's dead ones, so that the next query connects afresh."""
    with suppress(Exception):
        connection.close()
        if pool := getattr(connection, "pool", None):
            pool.check()


def reconnecting(work: Callable[[*Args], T], *args: *Args) -> T:
    """For work that is safe to repeat, on a lasting connection, which may have died while it was idle."""
    if connection.connection is not None and connection.vendor == "postgresql":
        try:
            return work(*args)
        except DATABASE_ERRORS:
            drop_connection()
    try:
        return work(*args)
    except DATABASE_ERRORS:
        drop_connection()
        raise


def _turn_to_migrate() -> AbstractContextManager[object]:
    if settings.TAPROOM_EMBEDDED:
        return FileLock(settings.TAPROOM_DATA / "migrate.lock")
    return pglock.advisory("taproom.migrate")
