"""Deletes an account's data. An empty user row stays, so that opponents' replays and ratings still work."""

import re

from django.apps import apps
from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import Model, Q, QuerySet
from django.utils import timezone

from accounts import user_events
from accounts.auth.credentials import announce_change
from accounts.auth.sessions import signed_in_users
from accounts.models import Sanction, User
from accounts.names import validation
from accounts.names.labels import FORMER_PLAYER
from games.chat import conversations
from games.chat.models import Line
from games.matches.models import Match
from games.moderation import authority
from games.moderation.models import Appeal, AuditEntry, Quote, Report
from games.moderation.reports import lock_cases
from games.nights.models import Club, ClubRules, Fixture, Member, Night, Round

# This replaces a name. It is one character, so that no text outgrows its column.
BLOT = "…"


def erase_for(actor: User, user: User) -> None:
    """Erase an account on behalf of its owner, who cannot sign in to do it."""
    authority.require_over(actor, user)
    erase(user)
    AuditEntry.objects.create(actor=actor, verb=AuditEntry.Verb.ERASE, subject=user)


def erase(user: User) -> None:
    user.refresh_from_db()  # drops whatever the caller has prefetched, which may be only some of the rows
    for bot in user.bots.all():
        erase(bot)
    for guest in user.former_guests.filter(is_guest=True, deleted_at=None):
        erase(guest)  # their finished matches still bear that nickname
    talking = conversations.of_user(user)
    _run_handlers(user)
    # This comes after the handlers, which delete a club that has nobody left to run it.
    for player in user.managed_players.exclude(memberships__in=Member.objects.filter(state=Member.State.IN)):
        erase(player)
    with transaction.atomic():
        lock_cases(user)
        _run_handlers(user)  # again, because someone may have just passed them a club or a night
        _blot_out_mentions(user)
        _delete_what_is_theirs(user)
        _empty_the_row(user)
        announce_change(user.pk)
        for conversation in talking:
            conversation.refresh()
    _delete_sessions(user)


def _run_handlers(user: User) -> None:
    for handler in user_events.handlers():
        handler.deleted(user)


def _blot_out_mentions(user: User) -> None:
    """Remove the player's names from texts that may be about them.

    Other texts are left alone, because a name may also be a common word.
    """
    tables = Q(match__in=user.seats.values("match")) | Q(match__in=user.chat_lines.values("match"))
    evenings = user.attendances.values("night")
    at_evenings = Q(line__night__in=evenings) | Q(
        match__fixture__round__night__in=evenings, match__first_chair__isnull=False
    )
    reports = Report.objects.filter(tables | at_evenings | Q(reporter=user) | Q(partner=user))
    sanctions = AuditEntry.objects.filter(case__in=reports.values("case"), sanction__isnull=False).values(
        "sanction"
    )
    clubs = Club.objects.filter(members__user=user)
    nights = Night.objects.filter(Q(pk__in=evenings) | Q(club__in=clubs))
    fixtures = Fixture.objects.filter(Q(round__night__in=nights) | Q(season__club__in=clubs))
    matches = Match.objects.filter(Q(pk__in=user.seats.values("match")) | Q(pk__in=fixtures.values("match")))
    places: list[tuple[QuerySet[Model], str]] = [
        (Line.objects.filter(tables | Q(night__in=evenings)), "text"),
        (Quote.objects.filter(report__in=reports), "text"),
        (reports, "text"),
        (reports, "note"),
        *((rows, field) for rows in (clubs, nights) for field in ("name", "former_names")),
        (ClubRules.objects.filter(club__in=clubs), "name"),
        (Round.objects.filter(night__in=nights), "name"),
        (Report.objects.filter(Q(club__in=clubs) | Q(night__in=nights)), "title"),
        (matches.exclude(rules_name=""), "rules_name"),
        # A notice may name a club that has gone, so there is no telling whom it concerns.
        (apps.get_model("calls.Notification").objects.exclude(name=""), "name"),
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
    erased = {label for handler in user_events.handlers() for label in handler.erases}
    for label, field in user_events.foreign_keys_to_users().items():
        if label in erased:
            field.model._base_manager.filter(**{field.name: user}).delete()
    # Our own log holds no names. Django's does, if a host has added stock pages to the admin.
    about_them = LogEntry.objects.filter(
        content_type=ContentType.objects.get_for_model(User), object_id=user.pk
    )
    about_them.update(object_repr=FORMER_PLAYER, change_message="")


def _empty_the_row(user: User) -> None:
    user.username = validation.placeholder_name("deleted")
    user.nickname = user.email = user.first_name = user.last_name = user.language = ""
    user.is_active = user.is_staff = user.is_superuser = False
    user.last_login = user.owner = user.managed_by = None
    user.deleted_at = timezone.now()
    user.set_unusable_password()
    user.save()


def _delete_sessions(user: User) -> None:
    """Delete the user's sessions. This reads every session, so call it outside a transaction."""
    Session.objects.filter(pk__in=[key for key, user_id in signed_in_users() if user_id == user.pk]).delete()
