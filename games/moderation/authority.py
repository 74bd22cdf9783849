"""Who may deal with whom. Nobody handles their own case, and only a superuser handles staff."""

from django.db.models import Exists, OuterRef, Q, QuerySet

from accounts.models import Sanction, User
from config.refusal import Refusal
from games.moderation.models import Appeal, Case, Deed, Report


def objection(actor: User, subject: User) -> str | None:
    """Why the actor may not act on this player, if they may not."""
    if subject == actor:
        return "Nobody handles their own case."
    if subject.deleted_at:
        return "This account has been deleted."
    if (subject.is_staff or subject.is_superuser) and not actor.is_superuser:
        return "Only a superuser may deal with staff."
    return None


def require_over(actor: User, subject: User) -> None:
    if detail := objection(actor, subject):
        raise Refusal("not_yours_to_handle", detail, 403)


def cases_for(actor: User) -> QuerySet[Case]:
    """The cases that the actor may read and decide. The rest are unseen, as they name their reporters."""
    cases = Case.objects.exclude(subject=actor)
    party = Q(partner=actor)
    # A site's only administrator has nobody else to hand their own complaint to.
    if not actor.is_superuser:
        cases = cases.filter(subject__is_staff=False, subject__is_superuser=False)
        party |= Q(reporter=actor) | Q(partner__is_staff=True)
    return cases.exclude(Exists(Report.objects.filter(party, case=OuterRef("pk"))))


def sanctions_for(actor: User) -> QuerySet[Sanction]:
    sanctions = Sanction.objects.exclude(user=actor)
    return (
        sanctions if actor.is_superuser else sanctions.filter(user__is_staff=False, user__is_superuser=False)
    )


def appeals_for(actor: User) -> QuerySet[Appeal]:
    return Appeal.objects.filter(sanction__in=sanctions_for(actor))


def log_for(actor: User) -> QuerySet[Deed]:
    """Nobody is told that they have been reported, a moderator included."""
    return Deed.objects.exclude(subject=actor, case__isnull=False)
