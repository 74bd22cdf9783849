"""The admin's front page."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any, NamedTuple

from django.db.models import Count

from accounts.auth import recovery
from accounts.models import User
from config import __version__
from games.lobby import tickets
from games.matches.clocks import heartbeats, outages
from games.matches.models import ACTIVE, Match
from games.matches.presenters.wording import title_of
from games.moderation import authority, match_actions
from games.moderation.models import Outcome, Report
from games.rules import all_games
from games.staff import activity

NEXT_CASES = 5


class Bar(NamedTuple):
    day: date
    value: int
    height: float  # as a percentage of the chart's height


@dataclass(frozen=True)
class Chart:
    title: str
    unit: str
    summary: str
    values: Sequence[tuple[date, int]]

    @property
    def top(self) -> int:
        """Return the top of the chart's height scale, a round number that no bar exceeds."""
        highest = max(10, *(value for _, value in self.values))
        step: int = 10 ** (len(str(highest)) - 1)
        return -(-highest // step) * step

    @property
    def bars(self) -> list[Bar]:
        return [Bar(day, value, round(100 * value / self.top, 1)) for day, value in self.values]


def overview(actor: User) -> dict[str, Any]:
    cases = authority.cases_for(actor).filter(closed_at=None)
    waiting = tickets.queue_sizes()
    return {
        "open_reports": Report.objects.filter(case__in=cases, outcome=Outcome.OPEN).count(),
        "next_cases": cases.select_related("subject", "claimed_by")
        .prefetch_related("reports")
        .order_by("pk")[:NEXT_CASES],
        "awaiting_others": authority.open_cases_awaiting_others(actor),
        "tables": dict(Match.objects.filter(status__in=ACTIVE).values_list("status").annotate(Count("pk"))),
        "stuck": match_actions.stuck(Match.objects.all()).count(),
        "queues": [(title_of(key), waiting.get(key, 0)) for key in all_games()],
        "health": heartbeats.health(),
        "last_outage": outages.last_outage(),
        "charts": _charts(activity.recent_days()),
        "version": __version__,
        "second_factor": recovery.has_second_factor(actor),
    }


def _charts(days: list[activity.Day]) -> list[Chart]:
    finished, abandoned = sum(day.finished for day in days), sum(day.abandoned for day in days)
    return [
        Chart(
            "Matches a day",
            "",
            f"{finished:,} finished in {len(days)} days, {days[-1].finished:,} of them today.",
            [(day.date, day.finished) for day in days],
        ),
        Chart(
            "Abandon rate",
            "%",
            f"Someone resigned or ran out of time in {_percentage(abandoned, finished)}% of them.",
            [(day.date, _percentage(day.abandoned, day.finished)) for day in days],
        ),
    ]


def _percentage(part: int, whole: int) -> int:
    return round(100 * part / whole) if whole else 0
