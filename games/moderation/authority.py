"""Decides which players, cases and sanctions each moderator may see and act on.

Only a superuser deals with staff. Nobody handles a case about themselves while someone else can.
"""

from django.db.models import Exists, OuterRef, Q, QuerySet

from accounts.models import Sanction, User
from config.refusal import Refusal
from games.matches.models import ACTIVE
from games.moderation.models import Appeal, AuditEntry, Case, Report
from games.nights.models import Club, Night, Scorecard


def objection(actor: User, subject: User) -> str | None:
    """Return the reason why the actor may not act on this player, or None if they may."""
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


def objection_to_changing(actor: User, named: Club | Night) -> str | None:
    """Return the reason why the actor may not rename, close or pass on this club or night, or None."""
    if isinstance(named, Club):
        nights, in_charge = named.nights.all(), Q(pk=named.owner_id)
        belongs = named.members.filter(user=actor).exists()
    else:
        nights, in_charge = (
            Night.objects.filter(pk=named.pk),
            Q(attendances__night=named, attendances__role__gt=0),
        )
        belongs = named.attendees.filter(Q(role__gt=0) | Q(seated_in__gt=0), user=actor).exists()
        belongs |= named.club is not None and named.club.owner_id == actor.pk
    if actor.seats.filter(match__fixture__round__night__in=nights, match__status__in=ACTIVE).exists():
        return "You are playing in it, and nobody stops their own match."
    if actor.is_superuser:  # the site may have no other staff
        return None
    if belongs:
        return "You have a part in it, so it is for other staff to change."
    return (
        "Only a superuser may deal with staff."
        if User.objects.filter(in_charge, is_staff=True).exists()
        else None
    )


def objection_to_voiding(actor: User, card: Scorecard) -> str | None:
    """Return the reason why the actor may not void this scorecard, or None if they may."""
    if card.voided_at:
        return "It is void."
    if card.seats.filter(Q(user=actor) | Q(user__merged_into=actor)).exists():
        return "Nobody voids a game in which they played."
    return None


def cases_for(actor: User) -> QuerySet[Case]:
    """Return the cases that the actor may read and decide. Others are hidden, as they name reporters."""
    if actor.is_superuser:
        # A superuser also decides reports that they made, since the site may have no other staff.
        others = Case.objects.exclude(_about(Q(pk=actor.pk)))
        return others | Case.objects.filter(pk__in=_left_to(actor))
    staff = Q(is_staff=True) | Q(is_superuser=True)
    # With no other superuser to turn to, a case about the only one goes to the moderators.
    if len(superusers := _able_staff().filter(is_superuser=True)[:2]) == 1:
        staff &= ~Q(pk=superusers[0].pk)
    return Case.objects.exclude(_about(staff | Q(pk=actor.pk))).exclude(_reported_by(actor))


def cases_awaiting_others(actor: User) -> QuerySet[Case]:
    """Return the cases in which the actor made a report, and which someone else must decide."""
    return Case.objects.filter(_reported_by(actor)).exclude(pk__in=cases_for(actor).values("pk"))


def open_cases_awaiting_others(actor: User) -> QuerySet[Case]:
    return cases_awaiting_others(actor).filter(closed_at=None).select_related("subject").order_by("pk")


def is_party_to(actor: User, case: Case) -> bool:
    return Case.objects.filter(_about(Q(pk=actor.pk)), pk=case.pk).exists()


def _about(who: Q) -> Q:
    """Match the cases whose subject, or whose partner in a farming flag, is one of these users."""
    people = User.objects.filter(who)
    return Q(subject__in=people) | Q(Exists(Report.objects.filter(case=OuterRef("pk"), partner__in=people)))


def _reported_by(user: User) -> Exists:
    return Exists(Report.objects.filter(case=OuterRef("pk"), reporter=user))


def _able_staff() -> QuerySet[User]:
    banned = Sanction.objects.bans_in_force().values("user")
    return User.objects.filter(is_staff=True, is_active=True).exclude(pk__in=banned)


def _left_to(superuser: User) -> list[int]:
    """Return the ids of the cases about this superuser that no other staff may take.

    The superuser is not shown who made those reports.
    """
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
    """Return the audit log without the cases about the actor. Nobody learns that they were reported."""
    return AuditEntry.objects.exclude(Q(subject=actor) | Q(subject__merged_into=actor), case__isnull=False)
