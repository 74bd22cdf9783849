"""What a moderator is shown of a report, and of the player whom it is about."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import Count, Prefetch, Q, QuerySet

from accounts.models import User
from games.chat.models import Line
from games.matches.models import ACTIVE, Match, Seat
from games.moderation.models import Case, Outcome, Quote, Report
from games.moderation.reports import LINES_AROUND, quote

# The rest wait until these have been decided.
REPORTS_SHOWN = 25
MEETINGS_SHOWN = 100


@dataclass(frozen=True)
class Tally:
    total: int
    upheld: int
    dismissed: int


@dataclass(frozen=True)
class Exhibit:
    report: Report
    chat: Sequence[Quote]
    meetings: Sequence[Match]
    reporters_record: Tally | None

    @property
    def line(self) -> Quote | None:
        return next((each for each in self.chat if each.reported), None)


def tally(reports: QuerySet[Report]) -> Tally:
    by_outcome = {name: Count("pk", filter=Q(outcome=name)) for name in ("upheld", "dismissed")}
    return Tally(**reports.aggregate(total=Count("pk"), **by_outcome))


def with_players(matches: QuerySet[Match]) -> QuerySet[Match]:
    seats = Seat.objects.select_related("user").order_by("place", "number", "chair")
    return matches.prefetch_related(Prefetch("seats", seats), "voiding")


def exhibits(actor: User, case: Case) -> list[Exhibit]:
    """Open reports first."""
    reports = case.reports.select_related("reporter", "partner", "match", "decided_by")
    in_order = reports.alias(decided=~Q(outcome=Outcome.OPEN)).order_by("decided", "pk")
    playing_at = set(actor.seats.filter(match__status__in=ACTIVE).values_list("match", flat=True))
    return [
        Exhibit(
            report,
            # Spectators' chat reaches a player only after the match, even one who is a moderator.
            [each for each in _chat(report) if not (each.spectator and report.match_id in playing_at)],
            list(with_players(report.meetings.order_by("-ended_at"))[:MEETINGS_SHOWN])
            if report.partner
            else [],
            tally(report.reporter.reports_made.all()) if report.reporter else None,
        )
        for report in in_order.prefetch_related("quotes__author")[:REPORTS_SHOWN]
    ]


def _chat(report: Report) -> list[Quote]:
    """The report's own copy, and what was said next at the table, as most lines are reported at once."""
    quotes = list(report.quotes.all())
    if not quotes or report.line_id is None:
        return quotes
    later = Line.objects.filter(match=report.match_id, pk__gt=report.line_id).order_by("pk")
    next_lines = later.select_related("author")[:LINES_AROUND]
    return quotes + [quote(line, report) for line in next_lines if line.said_at > quotes[-1].said_at]
