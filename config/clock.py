"""The site's time. Processes that share a PostgreSQL database all use its clock, so that they agree."""

import time
from datetime import datetime, timedelta

from django.db import connection
from django.utils import timezone

# This pairs the database's time with the value of `time.monotonic` at the same moment.
_anchor: tuple[datetime, float] | None = None


def now() -> datetime:
    """Return the database's time without a query, or this machine's until `synchronise` is called."""
    if _anchor is None:
        return timezone.now()
    then, reading = _anchor
    return then + timedelta(seconds=time.monotonic() - reading)


def synchronise(unless_within: float = 0) -> None:
    """Set the clock from PostgreSQL, unless that was done in the last `unless_within` seconds."""
    global _anchor
    began = time.monotonic()
    if _anchor and began - _anchor[1] < unless_within:
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT clock_timestamp()")
        [earliest] = cursor.fetchone()
    guess, ended = now(), time.monotonic()
    # The true time lies between `earliest` and `latest`. The clock is corrected only if it is outside that
    # range, so that a slow query cannot move it.
    latest = earliest + timedelta(seconds=ended - began)
    _anchor = (min(max(guess, earliest), latest), ended)
