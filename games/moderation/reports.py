"""Filing a report, with its own copy of the evidence."""

from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _, gettext_noop as N_

from accounts.models import User
from accounts.sanctions import require_may_report
from config.db.connections import hold_lock
from config.http.rate_limits import RateLimit
from config.refusal import NotFound, Refusal
from games.chat import conversations
from games.chat.conversations import Conversation
from games.chat.models import Line
from games.matches.log import reader
from games.matches.models import Match
from games.moderation.models import Case, Outcome, Quote, Report
from games.nights.clubs import membership
from games.nights.models import Club, Night

REPORTS = RateLimit("reports", 30, 3600, N_("Too many reports."))
LINES_AROUND = 10


@transaction.atomic
def file_report(
    reporter: User,
    subject: User,
    reason: str,
    *,
    match_id: str | None = None,
    line_id: int | None = None,
    text: str = "",
    about: Club | Night | None = None,
) -> Report:
    """Add a report to the subject's case, or raise Refusal. Repeating an open report is harmless."""
    require_may_report(reporter)
    if subject.successor == reporter:
        raise Refusal("invalid", _("You cannot report yourself."))
    match = reader.find_row(match_id) if match_id else None
    line = None if line_id is None else _find_line(line_id, reporter, subject, match)
    if line:
        match = line.match
    elif match and not conversations.is_seated(match, subject.pk) and not _spoke(subject, match, reporter):
        raise Refusal("invalid", _("match: That player was not at that table."))

    case = open_case(subject.successor)
    if isinstance(about, Club):
        membership.lock(about)
    if case.claimed_by_id == reporter.pk and not reporter.is_superuser:  # it is no longer theirs to decide
        Case.objects.filter(pk=case.pk).update(claimed_by=None, claimed_at=None)
    particulars = {"reporter": reporter, "reason": reason, "match": match, "line": line, "text": text}
    particulars |= {"club": None, "night": None} | ({type(about).__name__.lower(): about} if about else {})
    if repeated := case.reports.filter(outcome=Outcome.OPEN, **particulars).first():
        return repeated
    REPORTS.spend(reporter.pk)
    seq = line.seq if line else match.seq if match else 0
    report = case.reports.create(
        subject_name=subject.display_name, seq=seq, title=str(about or ""), **particulars
    )
    if conversation := conversation_of(report):
        _copy_chat(report, conversation, line)
    return report


def conversation_of(report: Report) -> Conversation | None:
    """Return the chat in which the reported line was said, or else that of the report's match."""
    if report.line:
        return conversations.of_line(report.line)
    return conversations.at_match(report.match) if report.match else None


def responsible_for(named: Club | Night) -> User:
    """Return whose case a report about a club or night goes into: its owner's or its founder's."""
    if isinstance(named, Club):
        return named.owner
    if organiser := named.attendees.filter(role__gt=0).order_by("-role", "pk").first():
        return organiser.user
    raise Refusal("invalid", _("Nobody runs this night. Report a player from their table or their profile."))


def open_case(subject: User) -> Case:
    """Get or create the player's open case, and lock it until the caller's transaction ends."""
    lock_cases(subject)
    return Case.objects.get_or_create(subject=subject, closed_at=None)[0]


def lock_cases(subject: User) -> None:
    hold_lock(f"cases.{subject.pk}")


def quote(line: Line, report: Report) -> Quote:
    return Quote(
        report=report,
        author=line.author,
        text=line.text,
        said_at=line.said_at,
        spectator=line.spectator,
        reported=line.pk == report.line_id,
    )


def delete_needless_evidence() -> None:
    """Delete the chat copied to dismissed reports, once it is as old as other deleted chat."""
    cutoff = timezone.now() - timedelta(days=settings.TAPROOM_CHAT_DAYS)
    Quote.objects.filter(report__outcome=Outcome.DISMISSED, said_at__lt=cutoff).delete()


def _spoke(subject: User, match: Match, listener: User) -> bool:
    return conversations.at_match(match).visible_to(listener.pk).filter(author=subject).exists()


def _find_line(line_id: int, reporter: User, subject: User, match: Match | None) -> Line:
    """Return the reported chat line. A line that the reporter could not see is treated as missing."""
    line = Line.objects.filter(pk=line_id).select_related("match", "night").first()
    if line is None or not conversations.of_line(line).visible_to(reporter.pk).filter(pk=line_id).exists():
        raise NotFound("no_such_message", _("There is no chat line with that id, or it has been removed."))
    if line.author_id != subject.pk:
        raise Refusal("invalid", _("message: That line was said by someone else."))
    if match and conversations.at_match(match) != conversations.of_line(line):
        raise Refusal("invalid", _("message: That line was said at another table."))
    return line


def _copy_chat(report: Report, conversation: Conversation, line: Line | None) -> None:
    chat = conversation.lines()
    if line:
        before = list(chat.filter(pk__lt=line.pk).order_by("-pk")[:LINES_AROUND])[::-1]
        lines = [*before, line, *chat.filter(pk__gt=line.pk).order_by("pk")[:LINES_AROUND]]
    else:
        # What they said may lie further back than the table's last lines.
        theirs = chat.filter(Q(author=report.case.subject_id) | Q(author__merged_into=report.case.subject_id))
        latest = {each for source in (chat, theirs) for each in source.order_by("-pk")[: 2 * LINES_AROUND]}
        lines = sorted(latest, key=lambda each: each.pk)
    Quote.objects.bulk_create(quote(each, report) for each in lines)
