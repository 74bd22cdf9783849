"""Checks whether the database, the clock and the bots are working."""

import threading
from concurrent.futures import Future

from django.conf import settings
from django.db import Error, connection
from msgspec import Struct

from config import clock
from games.matches.clocks import heartbeats

ANSWER_WITHIN_SECONDS = 2.5


class WorkingParts(Struct, frozen=True):
    """The answer of /healthz: whether each part of the site works."""

    database: bool = False
    clock: bool = False
    thinking: bool = False


PARTS = WorkingParts.__struct_fields__

_asking: Future[WorkingParts] | None = None
_asking_lock = threading.Lock()


def check_parts() -> WorkingParts:
    """Return which parts work. Redis needs no check of its own: without it, the clock and the bots stop."""
    try:
        return _parts() if settings.TAPROOM_EMBEDDED else _ask_on_a_thread().result(ANSWER_WITHIN_SECONDS)
    except (Error, TimeoutError):
        return WorkingParts()


def _parts() -> WorkingParts:
    health = heartbeats.health()
    return WorkingParts(database=True, clock=health.clock_ok, thinking=health.thinking_ok)


def _ask_on_a_thread() -> Future[WorkingParts]:
    """Run the check on a thread, because a frozen PostgreSQL neither answers nor closes the connection.

    All callers share the check that is under way, so at most one thread waits.
    """
    global _asking
    with _asking_lock:
        if _asking is None or _asking.done():
            _asking = Future()
            # An executor's thread would keep `taproom health` from ending.
            threading.Thread(target=_answer, args=[_asking], name="health", daemon=True).start()
        return _asking


def _answer(answer: Future[WorkingParts]) -> None:
    try:
        clock.synchronise(unless_within=1)
        answer.set_result(_parts())
    except Exception as error:
        answer.set_exception(error)
    finally:
        connection.close()
