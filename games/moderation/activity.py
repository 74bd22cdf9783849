"""How much has been played lately, for the dashboard."""

from dataclasses import dataclass
from datetime import date, timedelta

from django.db.models import Count, DateField, QuerySet
from django.db.models.functions import Cast
from django.utils import timezone

from games.matches.models import Match, Status

DAYS = 30


@dataclass(frozen=True)
class Day:
    date: date
    finished: int
    abandoned: int  # of those, the ones in which someone resigned or ran out of time


def recent_days() -> list[Day]:
    """The oldest first, up to today."""
    start = timezone.now().replace(hour=0, minute=0, second=0, microsecond=0) - timedelta(days=DAYS - 1)
    matches = Match.objects.filter(ended_at__gte=start).exclude(status=Status.ABORTED)
    finished = _by_day(matches)
    abandoned = _by_day(matches.filter(seats__forfeit__gt=""))
    dates = [start.date() + timedelta(days=offset) for offset in range(DAYS)]
    return [Day(day, finished.get(day, 0), abandoned.get(day, 0)) for day in dates]


def _by_day(matches: QuerySet[Match]) -> dict[date, int]:
    # A cast, since SQLite would call back into Python for each row of a TruncDate.
    return dict(matches.values_list(Cast("ended_at", DateField())).annotate(Count("pk", distinct=True)))
