"""What happens to cases and reports when a user's standing changes."""

from django.db import transaction

from accounts.models import User
from accounts.user_events import UserHandler
from games.moderation import cases, discipline
from games.moderation.models import Report
from games.moderation.reports import lock_cases


def _hand_over(guest: User, account: User) -> None:
    """Make the reports about the guest, and by them, the account's."""
    with transaction.atomic():
        for user in sorted((guest, account), key=lambda each: each.pk):
            lock_cases(user)
        theirs = guest.cases.filter(closed_at=None)
        if own := account.cases.filter(closed_at=None).first():  # a player has only one open case
            Report.objects.filter(case__in=theirs).update(case=own)
            theirs.delete()
        guest.cases.update(subject=account)
        guest.reports_made.exclude(case__subject=account).update(reporter=account)
    discipline.withdraw_from_ranked(account)


HANDLER = UserHandler(
    banned=cases.release_claims_of,
    deleted=cases.release_claims_of,
    signed_in=_hand_over,
    erases=("moderation.Case.subject", "moderation.Quote.author"),
    keeps=(
        # These are the evidence against someone else.
        "moderation.Report.partner",
        "moderation.Report.reporter",
        # Moderators stay accountable.
        "moderation.AuditEntry.actor",
        "moderation.AuditEntry.subject",
        "moderation.Case.claimed_by",
        "moderation.Report.decided_by",
    ),
)
