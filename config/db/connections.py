"""Database locks, time limits and reconnection, for processes that share one database."""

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

# These errors mean that the database is down, full or locked. They are never caused by bad input.
# InternalError can occur when PostgreSQL ends the transaction of a frozen process.
DATABASE_ERRORS = (OperationalError, InterfaceError, InternalError)

# The first limit is the shorter, so a frozen process loses its locks before those who wait give up.
_WAIT_LIMITS = "-c idle_in_transaction_session_timeout=4s -c lock_timeout=5s"


def migrate() -> None:
    """Apply the migrations. A lock makes commands that start together take turns."""
    with _turn_to_migrate():
        call_command("migrate", interactive=False, verbosity=0)


def hold_lock(name: str) -> None:
    """Take the lock with this name, and hold it until the current transaction ends.

    On SQLite this does nothing, because every transaction already holds the only write lock.
    """
    if connection.vendor == "postgresql":
        pglock.advisory(f"taproom.{name}", xact=True).acquire()


def lock_rows(rows: QuerySet[Any]) -> None:
    """Lock these rows until the transaction ends. They are locked in order of id, to avoid deadlocks."""
    if connection.vendor == "postgresql":
        list(rows.select_for_update(no_key=True, of=["self"]).order_by("pk").values_list("pk"))


def is_locked(name: str) -> bool:
    """Return whether another transaction holds the `hold_lock` of this name."""
    if connection.vendor != "postgresql":
        return False
    with transaction.atomic():
        return not pglock.advisory(f"taproom.{name}", xact=True, timeout=0).acquire()


def limit_waits() -> None:
    """Put time limits on locks and idle transactions, starting with this process's next connection.

    Web processes and workers call this. Migrations and backups do not, because they may take a long time.
    """
    if not settings.TAPROOM_EMBEDDED:
        options = settings.DATABASES["default"]["OPTIONS"]
        options["options"] = f"{_WAIT_LIMITS} {options['options']}"


def close_connections() -> None:
    """Close this thread's connection, and the pool if there is one."""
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
    """Call `work`, and call it again on a new connection if the open one turns out to be dead.

    A long-lived connection may have died while it was idle. `work` must be safe to repeat.
    """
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
