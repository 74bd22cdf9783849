"""Counts of the matches that ended on each recent day, for the dashboard."""

from dataclasses import dataclass
from datetime import date, datetime, time, timedelta

from django.db.models import Case, Count, QuerySet, Value, When
from django.utils import timezone

from config.i18n.times import readers_zone
from games.matches.models import Match, Status

DAYS = 30


@dataclass(frozen=True)
class Day:
    date: date
    finished: int
    abandoned: int  # the finished matches in which someone resigned or ran out of time


def recent_days() -> list[Day]:
    """Return the counts for the last `DAYS` days in the reader's time zone, the oldest first."""
    today = timezone.now().astimezone(readers_zone()).date()
    dates = [today - timedelta(days=back) for back in reversed(range(DAYS))]
    starts = [datetime.combine(day, time.min, readers_zone()) for day in dates]
    matches = Match.objects.filter(ended_at__gte=starts[0]).exclude(status=Status.ABORTED)
    finished, abandoned = _by_day(matches, starts), _by_day(matches.filter(seats__forfeit__gt=""), starts)
    return [Day(day, finished.get(index, 0), abandoned.get(index, 0)) for index, day in enumerate(dates)]


def _by_day(matches: QuerySet[Match], starts: list[datetime]) -> dict[int, int]:
    # This uses comparisons, because with TruncDate SQLite would call back into Python for each row.
    days = [When(ended_at__gte=start, then=Value(index)) for index, start in enumerate(starts)]
    return dict(matches.values_list(Case(*reversed(days))).annotate(Count("pk", distinct=True)))
