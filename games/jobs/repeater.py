"""A thread that calls one function at an interval, and carries on if the function raises."""

import logging
import threading
from collections.abc import Callable
from typing import TypeVarTuple

from django.db import connection

from config.db.connections import DATABASE_ERRORS, drop_connection

logger = logging.getLogger(__name__)

Args = TypeVarTuple("Args")

RETRY_SECONDS = 0.5


def run_logging_errors(work: Callable[[*Args], object], *args: *Args) -> bool:
    """Call `work`, and log any exception instead of raising it. Return whether it succeeded.

    After a database error the thread's connection is dropped, so that the next call connects afresh.
    """
    try:
        work(*args)
    except DATABASE_ERRORS as error:
        logger.error("The database failed %s: %s", threading.current_thread().name, error)
        drop_connection()
    except Exception:
        logger.exception("Background work failed in %s", threading.current_thread().name)
    else:
        return True
    return False


class Repeater(threading.Thread):
    def __init__(self, name: str, seconds: float, work: Callable[[], object]) -> None:
        super().__init__(name=name, daemon=True)
        self._seconds, self._work = seconds, work
        self._woken = threading.Event()
        self._stopping = False

    def run_now(self) -> None:
        self._woken.set()

    def stop(self) -> None:
        self._stopping = True
        self.run_now()
        self.join(timeout=5)

    def run(self) -> None:
        while not self._stopping:
            self._woken.clear()
            worked = run_logging_errors(self._work)
            self._woken.wait(self._seconds if worked else max(self._seconds, RETRY_SECONDS))
        connection.close()
