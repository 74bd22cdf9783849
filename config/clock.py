"""The site's time. Processes that share PostgreSQL go by its clock, whatever their own machines say."""

import time
from datetime import datetime, timedelta

from django.db import connection
from django.utils import timezone

# The database's time at some reading of `time.monotonic`.
_anchor: tuple[datetime, float] | None = None


def now() -> datetime:
    """This machine's time, in a process that has never synchronised."""
    if _anchor is None:
        return timezone.now()
    then, reading = _anchor
    return then + timedelta(seconds=time.monotonic() - reading)


def synchronise(unless_within: float = 0) -> None:
    """Ask PostgreSQL the time, unless it was asked within that many seconds."""
    global _anchor
    began = time.monotonic()
    if _anchor and began - _anchor[1] < unless_within:
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT clock_timestamp()")
        [earliest] = cursor.fetchone()
    guess, ended = now(), time.monotonic()
    # A slow answer says little, so the time moves only as far as the answer proves it wrong.
    latest = earliest + timedelta(seconds=ended - began)
    _anchor = (min(max(guess, earliest), latest), ended)
