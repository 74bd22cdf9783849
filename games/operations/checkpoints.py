"""Runs checkpoints, which copy SQLite's write-ahead log into the database file.

Up to SQLite 3.51.2, a checkpoint can corrupt the database if another connection commits while it starts:
https://www.sqlite.org/wal.html#walresetbug. So automatic checkpoints are off, and each process runs its
own while it holds the write lock.
"""

import threading
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from django.conf import settings
from django.db import DEFAULT_DB_ALIAS, OperationalError, connection, connections, transaction

from games.jobs.repeater import Repeater

LOOK_EVERY_SECONDS = 0.1

_started = threading.Lock()


def start_checkpointing(**signal: Any) -> None:
    """Start this process's thread for checkpoints, unless it has one."""
    if _started.acquire(blocking=False):
        Repeater("checkpoints", LOOK_EVERY_SECONDS, _checkpoint_if_due).start()


def checkpoint() -> None:
    """Run a checkpoint while holding the write lock.

    This needs two connections, because SQLite runs no checkpoint inside a transaction. The FULL mode would
    take the write lock by itself, but it goes on without the lock when the lock is busy.
    """
    other = connections.create_connection(DEFAULT_DB_ALIAS)
    with closing(other), other.cursor() as cursor, transaction.atomic():
        cursor.execute("PRAGMA wal_checkpoint(PASSIVE)")


def _checkpoint_if_due() -> None:
    log = Path(f"{connection.settings_dict['NAME']}-wal")
    with suppress(FileNotFoundError):
        if log.stat().st_size > settings.TAPROOM_WAL_BYTES:
            # SQLite removes the log when a command closes the last connection, so none stays open here.
            with closing(connection):
                try:
                    checkpoint()
                except OperationalError as error:
                    # A restore holds the write lock for as long as it takes, which is no failure.
                    if getattr(error.__cause__, "sqlite_errorname", "") != "SQLITE_BUSY":
                        raise
