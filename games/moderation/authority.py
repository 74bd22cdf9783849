"""Who may deal with whom. Only a superuser handles staff, and nobody their own case while another can."""

from django.db.models import Exists, OuterRef, Q, QuerySet

from accounts.models import Sanction, User
from accounts.models.sanction import Kind
from config.refusal import Refusal
from games.moderation.models import Appeal, AuditEntry, Case, Report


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
    if actor.is_superuser:
        # Their own complaints too, since a site's only administrator has nobody to hand them to.
        others = Case.objects.exclude(_about(Q(pk=actor.pk)))
        return others | Case.objects.filter(pk__in=_left_to(actor))
    staff = Q(is_staff=True) | Q(is_superuser=True)
    # With no other superuser to turn to, a case about the only one goes to the moderators.
    if len(superusers := _able_staff().filter(is_superuser=True)[:2]) == 1:
        staff &= ~Q(pk=superusers[0].pk)
    return Case.objects.exclude(_about(staff | Q(pk=actor.pk))).exclude(_reported_by(actor))


def cases_awaiting_others(actor: User) -> QuerySet[Case]:
    """Those that the actor knows of, having made one of the reports, and must leave to someone else."""
    return Case.objects.filter(_reported_by(actor)).exclude(pk__in=cases_for(actor).values("pk"))


def open_cases_awaiting_others(actor: User) -> QuerySet[Case]:
    return cases_awaiting_others(actor).filter(closed_at=None).select_related("subject").order_by("pk")


def is_party_to(actor: User, case: Case) -> bool:
    return Case.objects.filter(_about(Q(pk=actor.pk)), pk=case.pk).exists()


def _about(who: Q) -> Q:
    """One of these people is the case's subject, or the other half of one of its flags."""
    people = User.objects.filter(who)
    return Q(subject__in=people) | Q(Exists(Report.objects.filter(case=OuterRef("pk"), partner__in=people)))


def _reported_by(user: User) -> Exists:
    return Exists(Report.objects.filter(case=OuterRef("pk"), reporter=user))


def _able_staff() -> QuerySet[User]:
    banned = Sanction.objects.in_force().filter(kind=Kind.BAN).values("user")
    return User.objects.filter(is_staff=True, is_active=True).exclude(pk__in=banned)


def _left_to(superuser: User) -> list[int]:
    """Cases about them that nobody else on the staff may take. They are not shown who made the reports."""
    unhandled = set(Case.objects.filter(_about(Q(pk=superuser.pk))).values_list("pk", flat=True))
    for colleague in _able_staff().exclude(pk=superuser.pk) if unhandled else ():
        theirs = (
            Case.objects.exclude(_about(Q(pk=colleague.pk)))
            if colleague.is_superuser
            else cases_for(colleague)
        )
        unhandled -= set(theirs.filter(pk__in=unhandled).values_list("pk", flat=True))
    return list(unhandled)


def sanctions_for(actor: User) -> QuerySet[Sanction]:
    sanctions = Sanction.objects.exclude(user=actor)
    return (
        sanctions if actor.is_superuser else sanctions.filter(user__is_staff=False, user__is_superuser=False)
    )


def appeals_for(actor: User) -> QuerySet[Appeal]:
    return Appeal.objects.filter(sanction__in=sanctions_for(actor))


def log_for(actor: User) -> QuerySet[AuditEntry]:
    """Nobody is told that they have been reported, a moderator included."""
    return AuditEntry.objects.exclude(subject=actor, case__isnull=False)
