"""A player's own days. Their browser names its time zone, and a program's days are those of UTC."""

from datetime import UTC, date, datetime, time, timedelta

from config import clock
from config.i18n.times import readers_zone

DAY = timedelta(days=1)
_LAST_ZONE = timedelta(hours=12)  # behind UTC


def day_of(at: datetime) -> date:
    return at.astimezone(readers_zone()).date()


def today() -> date:
    return day_of(clock.now())


def end_of(day: date) -> datetime:
    return datetime.combine(day + DAY, time(), readers_zone()).astimezone(UTC)


def earliest_today() -> date:
    """Return the earliest date that it still is anywhere."""
    return (clock.now() - _LAST_ZONE).date()
