"""Gathers the evidence that a moderator sees for each report."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime

from django.db.models import Count, Prefetch, Q, QuerySet

from accounts.models import User
from games.chat.models import Line
from games.matches.models import Match, Seat
from games.moderation import authority
from games.moderation.models import Case, Outcome, Quote, Report
from games.moderation.reports import LINES_AROUND, conversation_of, quote

# A case shows this many reports. Further ones appear once these have been decided.
REPORTS_SHOWN = 25
MEETINGS_SHOWN = 100


@dataclass(frozen=True)
class ReportEvidence:
    report: Report
    chat: Sequence[Quote]
    meetings: Sequence[Match]
    reporters_record: dict[str, int] | None
    # The original chat lines, by author and time. Deleted ones are missing.
    sources: Mapping[tuple[int, datetime], Line]
    anonymous: bool  # hide the reporter, because the reader is the one reported

    @property
    def quoted_lines(self) -> list[tuple[Quote, Line | None]]:
        return [(each, self.sources.get((each.author_id, each.said_at))) for each in self.chat]


def count_reports(reports: QuerySet[Report]) -> dict[str, int]:
    by_outcome = {name: Count("pk", filter=Q(outcome=name)) for name in ("upheld", "dismissed")}
    return reports.aggregate(total=Count("pk"), **by_outcome)


def with_players(matches: QuerySet[Match]) -> QuerySet[Match]:
    seats = Seat.objects.select_related("user").order_by("place", "number", "chair")
    return matches.prefetch_related(Prefetch("seats", seats), "voiding")


def for_case(actor: User, case: Case) -> list[ReportEvidence]:
    """Return the evidence for each of the case's reports, the open ones first."""
    reports = case.reports.select_related(
        "reporter", "partner", "match", "line__match", "line__night", "decided_by", "club", "night"
    )
    in_order = reports.alias(decided=~Q(outcome=Outcome.OPEN)).order_by("decided", "pk")
    playing_at = set(actor.seats.unfinished().values_list("match", flat=True))
    anonymous = authority.is_party_to(actor, case)
    found = []
    for report in in_order.prefetch_related("quotes__author")[:REPORTS_SHOWN]:
        # Spectators' chat reaches a player only after the match, even one who is a moderator.
        said = conversation.lines() if (conversation := conversation_of(report)) else Line.objects.none()
        chat = [
            each for each in _chat(report, said) if not (each.spectator and report.match_id in playing_at)
        ]
        lines = said.filter(said_at__in=[each.said_at for each in chat])
        meetings = (
            with_players(report.meetings.order_by("-ended_at"))[:MEETINGS_SHOWN] if report.partner else []
        )
        record = count_reports(report.reporter.reports_made.all()) if report.reporter else None
        sources = {(line.author_id, line.said_at): line for line in lines}
        found.append(ReportEvidence(report, chat, list(meetings), record, sources, anonymous))
    return found


def keep_lines(
    shown: Sequence[ReportEvidence], line_ids: Collection[int], upheld: Sequence[Report]
) -> set[int]:
    """Copy the ticked chat lines to an upheld report, and return their ids.

    A line that was not shown to the moderator is ignored.
    """
    lines = {line.pk: line for each in shown for line in each.sources.values() if line.pk in line_ids}
    copied = set(Quote.objects.filter(report__in=upheld).values_list("author", "said_at"))
    for line in lines.values():
        if (line.author_id, line.said_at) not in copied:
            quote(line, next((each for each in upheld if each.match_id == line.match_id), upheld[0])).save()
    return set(lines)


def _chat(report: Report, said: QuerySet[Line]) -> list[Quote]:
    """Return the report's copy of the chat, and the lines that followed.

    Most lines are reported at once, so the copy seldom holds what was said next.
    """
    quotes = list(report.quotes.all())
    since = report.line.said_at if report.line else report.created_at
    later = said.filter(said_at__gt=since).order_by("pk")
    copied = {(each.author_id, each.said_at) for each in quotes}
    quotes += [
        quote(line, report) for line in later[:LINES_AROUND] if (line.author_id, line.said_at) not in copied
    ]
    return sorted(quotes, key=lambda each: each.said_at)
