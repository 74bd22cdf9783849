"""Claiming and deciding a case."""

from collections.abc import Collection

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from config.refusal import Refusal
from games.chat import posting
from games.chat.models import Line
from games.moderation import authority, discipline, evidence
from games.moderation.models import AuditEntry, Case, Outcome, Report
from games.moderation.reports import lock_cases

Verb = AuditEntry.Verb


@transaction.atomic
def claim(actor: User, case: Case) -> None:
    case = _lock_open_case(actor, case)
    Case.objects.filter(pk=case.pk).update(claimed_by=actor, claimed_at=timezone.now())
    if case.holder is None:
        _log(actor, Verb.CLAIM, case)


@transaction.atomic
def release(actor: User, case: Case) -> None:
    """Give up the claim on a case. A superuser may release anyone's claim."""
    case = _lock_open_case(actor, case, despite_claim=actor.is_superuser)
    Case.objects.filter(pk=case.pk).update(claimed_by=None, claimed_at=None)
    if case.holder:
        _log(actor, Verb.RELEASE, case)


def release_claims_of(moderator: User) -> None:
    """Release the open cases of someone who can no longer decide them."""
    Case.objects.filter(claimed_by=moderator, closed_at=None).update(claimed_by=None, claimed_at=None)


@transaction.atomic
def uphold(
    actor: User,
    case: Case,
    report_ids: Collection[int],
    penalty: discipline.Penalty | None,
    note: str = "",
    line_ids: Collection[int] = (),
) -> None:
    """Uphold the reports, hide their chat lines and those in `line_ids`, and give the penalty, if any."""
    shown = evidence.for_case(actor, case) if line_ids else []
    reports = _decide(actor, case, report_ids, Outcome.UPHELD, note)
    ticked = evidence.keep_lines(shown, line_ids, reports)
    posting.hide(
        Line.objects.filter(pk__in=ticked | {report.line_id for report in reports if report.line_id})
    )
    if penalty:
        discipline.impose(actor, case.subject, penalty, case)


@transaction.atomic
def dismiss(actor: User, case: Case, report_ids: Collection[int], note: str = "") -> None:
    _decide(actor, case, report_ids, Outcome.DISMISSED, note)


def _decide(
    actor: User, case: Case, report_ids: Collection[int], outcome: Outcome, note: str
) -> list[Report]:
    """Decide only the named reports, so that one which arrived after the page was loaded stays open."""
    case, now = _lock_open_case(actor, case), timezone.now()
    undecided = case.reports.filter(outcome=Outcome.OPEN)
    reports = [report for report in undecided if report.pk in report_ids]
    if not reports:
        raise Refusal("invalid", "Tick at least one open report.")
    undecided.filter(pk__in=[report.pk for report in reports]).update(
        outcome=outcome, decided_by=actor, decided_at=now, note=note
    )
    for report in reports:
        _log(actor, Verb.UPHOLD if outcome == Outcome.UPHELD else Verb.DISMISS, case, str(report))
    if len(reports) == len(undecided):
        Case.objects.filter(pk=case.pk).update(closed_at=now)
    return reports


def _lock_open_case(actor: User, stale: Case, despite_claim: bool = False) -> Case:
    """Lock the case and read it again. Raise Refusal unless it is open and the actor may work on it."""
    lock_cases(stale.subject)
    case = authority.cases_for(actor).filter(pk=stale.pk).first()
    if case is None:
        raise Refusal("not_yours_to_handle", "This case is for someone else to handle.", 403)
    if case.closed_at:
        raise Refusal("case_closed", "This case has already been decided.", 409)
    if case.holder and case.holder != actor and not despite_claim:
        raise Refusal("case_claimed", f"{case.holder.display_name} has claimed this case.", 409)
    return case


def _log(actor: User, verb: AuditEntry.Verb, case: Case, detail: str = "") -> None:
    AuditEntry.objects.create(actor=actor, verb=verb, subject_id=case.subject_id, case=case, detail=detail)
