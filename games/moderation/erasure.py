"""Deletes an account's data. An empty user row stays, so that opponents' replays and ratings still work."""

import re
from typing import Any

from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import Model, Q, QuerySet
from django.utils import timezone

from accounts.auth.credentials import announce_change
from accounts.auth.sessions import signed_in_users
from accounts.models import Block, Sanction, User
from accounts.names import validation
from accounts.names.labels import FORMER_PLAYER
from games.chat.models import Line
from games.chat.posting import refresh_chat
from games.lobby import tickets
from games.moderation import authority
from games.moderation.ejection import leave_every_table, tables_of
from games.moderation.models import Appeal, AuditEntry, Quote, Report
from games.moderation.reports import lock_cases
from games.nights import user_data
from games.nights.models import Club, Night
from games.nights.night import attendance

# This replaces a name. It is one character, so that no text outgrows its column.
BLOT = "…"

# These relations are deleted. They are given by name, since this app may not import some of their models.
_THEIRS_ALONE = (
    "cases", "sanctions", "chat_lines", "tokens", "dismissals", "removals", "saved_rules", "declines",
    "follows", "followed_by", "guest_link", "notifications", "subscriptions", "reach", "attendances",
    "memberships", "trophies", "attempts", "socialaccount", "emailaddress", "authenticator",
)  # fmt: skip


def erase_for(actor: User, user: User) -> None:
    """Erase an account on behalf of its owner, who cannot sign in to do it."""
    authority.require_over(actor, user)
    erase(user)
    AuditEntry.objects.create(actor=actor, verb=AuditEntry.Verb.ERASE, subject=user)


def erase(user: User) -> None:
    user.refresh_from_db()  # drops whatever the caller has prefetched, which may be only some of the rows
    for bot in user.bots.all():
        erase(bot)
    for former in user.former_guests.filter(guest__is_guest=True, guest__deleted_at=None):
        erase(former.guest)  # their seats in nights and clubs still bear that nickname
    tables = tables_of(user)
    tickets.forget(user)
    leave_every_table(user)
    attendance.leave_every_night(user)
    with transaction.atomic():
        lock_cases(user)
        user_data.give_up_clubs(user)
        _blot_out_mentions(user)
        _delete_what_is_theirs(user)
        _empty_the_row(user)
        announce_change(user.pk)
        refresh_chat(tables)
    _delete_sessions(user)


def _blot_out_mentions(user: User) -> None:
    """Remove the player's names from texts that may be about them.

    Other texts are left alone, because a name may also be a common word.
    """
    tables = Q(match__in=user.seats.values("match")) | Q(match__in=user.chat_lines.values("match"))
    reports = Report.objects.filter(tables | Q(reporter=user) | Q(partner=user))
    sanctions = AuditEntry.objects.filter(case__in=reports.values("case"), sanction__isnull=False).values(
        "sanction"
    )
    places: list[tuple[QuerySet[Model], str]] = [
        (Line.objects.filter(tables), "text"),
        (Quote.objects.filter(report__in=reports), "text"),
        (reports, "text"),
        (reports, "note"),
        (Club.objects.filter(members__user=user), "name"),
        (Night.objects.filter(Q(attendees__user=user) | Q(club__members__user=user)).distinct(), "name"),
        (Sanction.objects.filter(pk__in=sanctions), "reason"),
        (Appeal.objects.filter(sanction__in=sanctions), "text"),
        (Appeal.objects.filter(sanction__in=sanctions), "answer"),
    ]
    known_as = {
        user.email,
        user.username,
        user.nickname,
        *user.sanctions.values_list("former_name", flat=True),
    }
    longest_first = sorted(known_as - {""}, key=len, reverse=True)
    mention = re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, longest_first))})(?!\w)", re.IGNORECASE)
    for rows, field in places:
        for key, text in rows.values_list("pk", field):
            if mention.search(text):
                rows.model._base_manager.filter(pk=key).update(**{field: mention.sub(BLOT, text)})


def _delete_what_is_theirs(user: User) -> None:
    user.reports_made.update(text="")
    for relation in _THEIRS_ALONE:
        link: Any = User._meta.get_field(relation).remote_field
        link.model._base_manager.filter(**{link.name: user}).delete()
    Quote.objects.filter(author=user).delete()
    Block.objects.filter(Q(blocker=user) | Q(blocked=user)).delete()
    user.groups.clear()
    user.user_permissions.clear()
    # Our own log holds no names. Django's does, if a host has added stock pages to the admin.
    about_them = LogEntry.objects.filter(
        content_type=ContentType.objects.get_for_model(User), object_id=user.pk
    )
    about_them.update(object_repr=FORMER_PLAYER, change_message="")


def _empty_the_row(user: User) -> None:
    user.username = validation.placeholder_name("deleted")
    user.nickname = user.email = user.first_name = user.last_name = user.language = ""
    user.is_active = user.is_staff = user.is_superuser = False
    user.last_login, user.owner, user.deleted_at = None, None, timezone.now()
    user.set_unusable_password()
    user.save()


def _delete_sessions(user: User) -> None:
    """Delete the user's sessions. This reads every session, so call it outside a transaction."""
    Session.objects.filter(pk__in=[key for key, user_id in signed_in_users() if user_id == user.pk]).delete()
