"""The Moderators group, and what only a superuser does: appointing, and helping people to sign in."""

from django.contrib.auth.models import Group, Permission
from django.db import DEFAULT_DB_ALIAS, transaction
from django.http import HttpRequest

from accounts.auth import recovery
from accounts.models import User
from config.refusal import Refusal
from games.moderation import authority, cases
from games.moderation.models import AuditEntry

MODERATORS = "Moderators"

# The group's permissions. A "change" permission allows the commands on that model's page.
PERMISSIONS = (
    "accounts.view_user",
    "accounts.view_sanction",
    "accounts.add_sanction",
    "accounts.change_sanction",
    "matches.view_match",
    "matches.change_match",
    "moderation.view_case",
    "moderation.change_case",
    "moderation.view_appeal",
    "moderation.change_appeal",
    "moderation.view_auditentry",
    "nights.view_club",
    "nights.change_club",
    "nights.view_night",
    "nights.change_night",
    "nights.view_scorecard",
    "nights.change_scorecard",
    "nights.view_tournament",
    "nights.add_tournament",
    "nights.change_tournament",
)


def sync_moderators_group(using: str = DEFAULT_DB_ALIAS, **ignored: object) -> None:
    """Create the group and reset its permissions. This runs after every `migrate`."""
    known = Permission.objects.using(using).select_related("content_type")
    wanted = [each for each in known if f"{each.content_type.app_label}.{each.codename}" in PERMISSIONS]
    Group.objects.using(using).get_or_create(name=MODERATORS)[0].permissions.set(wanted)


@transaction.atomic
def set_moderator(actor: User, user: User, moderator: bool) -> None:
    authority.require_over(actor, user)
    if user.is_guest or user.is_bot or user.is_demo:
        raise Refusal("invalid", "Only a person with an account can moderate.")
    group = Group.objects.get(name=MODERATORS)
    if moderator:
        user.groups.add(group)
    else:
        user.groups.remove(group)
        cases.release_claims_of(user)
    user.is_staff = moderator or user.is_superuser
    user.save(update_fields=["is_staff"])
    AuditEntry.objects.create(
        actor=actor, verb=AuditEntry.Verb.APPOINT if moderator else AuditEntry.Verb.STAND_DOWN, subject=user
    )


def issue_reset_link(actor: User, user: User, request: HttpRequest) -> str:
    authority.require_over(actor, user)
    link = recovery.reset_link(request, user)
    AuditEntry.objects.create(
        actor=actor, verb=AuditEntry.Verb.RECOVER, subject=user, detail="Made a reset link"
    )
    return link


@transaction.atomic
def remove_second_factor(actor: User, user: User) -> None:
    authority.require_over(actor, user)
    recovery.remove_second_factor(user)
    AuditEntry.objects.create(
        actor=actor, verb=AuditEntry.Verb.RECOVER, subject=user, detail="Removed the second factor"
    )
