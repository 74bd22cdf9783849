"""Giving, acknowledging and lifting sanctions, and appeals against them."""

from dataclasses import dataclass
from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import sanctions, user_events
from accounts.auth.credentials import announce_change
from accounts.models import Sanction, User
from accounts.models.sanction import NOTICES, Kind
from accounts.signals import notify_user
from config.refusal import NotFound, Refusal
from games.chat import conversations
from games.lobby import no_shows, tickets
from games.matches.setup import challenges
from games.moderation import authority, renames
from games.moderation.models import Appeal, AuditEntry, Case

Verb = AuditEntry.Verb


@dataclass(frozen=True)
class Penalty:
    kind: Kind
    reason: str
    lasts: timedelta | None = None  # None means until it is lifted. Warnings and renames never end.
    new_name: str = ""  # for a rename; without one, a neutral name is made up


@transaction.atomic
def impose(actor: User, user: User, penalty: Penalty, case: Case | None = None) -> Sanction:
    authority.require_over(actor, user)
    if user.successor != user and penalty.kind != Kind.RENAME:  # the guest has signed in to an account
        return impose(actor, user.successor, penalty, case)
    kind, now = penalty.kind, timezone.now()
    expires_at = now + penalty.lasts if penalty.lasts and kind not in NOTICES else None
    sanction = user.sanctions.create(
        kind=kind,
        reason=penalty.reason,
        former_name=user.display_name if kind == Kind.RENAME else "",
        of_nickname=kind == Kind.RENAME and user.is_guest,
        issued_by=actor,
        created_at=now,
        expires_at=expires_at,
    )
    detail = f"{sanction}, until {expires_at:%Y-%m-%d %H:%M}" if expires_at else str(sanction)
    AuditEntry.objects.create(
        actor=actor, verb=Verb.SANCTION, subject=user, sanction=sanction, case=case, detail=detail
    )
    if kind == Kind.RENAME:
        renames.give_new_name(user, penalty.new_name)
    if kind == Kind.BAN:
        user_events.record(user, user_events.Kind.BANNED)
    else:
        withdraw_from_ranked(user)
    _announce(user)
    return sanction


def withdraw_from_ranked(user: User) -> None:
    """Withdraw the user's ticket and their rated challenges, if a sanction now forbids them."""
    if sanctions.kept_from_queue(user.pk):
        tickets.withdraw(user)
    if sanctions.barred_from_ranked([user.pk]):
        challenges.withdraw_rated(user)


@transaction.atomic
def lift(actor: User, sanction: Sanction, answer: str = "") -> None:
    """End the sanction, which also grants an appeal that is waiting. A rename is undone."""
    authority.require_over(actor, sanction.user)
    if not Sanction.objects.filter(pk=sanction.pk, lifted_at=None).update(lifted_at=timezone.now()):
        raise Refusal("already_lifted", "This sanction has already been lifted.", 409)
    _answer_appeal(actor, sanction, Appeal.Status.GRANTED, answer)
    _log(actor, Verb.LIFT, sanction)
    if sanction.kind == Kind.RENAME:
        renames.undo(sanction)
    _announce(sanction.user)


@transaction.atomic
def lift_queue_ban(actor: User, user: User) -> None:
    """Lift the ban and forget the player's no-shows, so that their next ban is the shortest."""
    authority.require_over(actor, user)
    if no_shows.ban_on(user.pk) is None:
        raise Refusal("already_lifted", "They are not banned from the queue.", 409)
    no_shows.pardon(user)
    AuditEntry.objects.create(actor=actor, verb=Verb.LIFT, subject=user, detail="Ban from the queue")


@transaction.atomic
def refuse_appeal(actor: User, sanction: Sanction, answer: str) -> None:
    authority.require_over(actor, sanction.user)
    if not _answer_appeal(actor, sanction, Appeal.Status.REFUSED, answer):
        raise Refusal("no_open_appeal", "There is no appeal waiting on this sanction.", 409)
    notify_user(sanction.user)


def acknowledge(user: User, sanction_id: int) -> Sanction:
    """Mark a warning or a rename as read. Doing so twice is harmless."""
    sanction = _own(user, sanction_id)
    if not sanction.is_notice:
        raise Refusal("invalid", _("Only a warning or a change of name is acknowledged."))
    if sanction.acknowledged_at is None:
        sanction.acknowledged_at = timezone.now()
        sanction.save(update_fields=["acknowledged_at"])
        _announce(user)
    return sanction


def appeal(user: User, sanction_id: int, text: str) -> Sanction:
    """Record the player's appeal. Each sanction may be appealed once."""
    sanction = _own(user, sanction_id)
    if not sanction.stands:
        raise Refusal("sanction_over", _("This sanction has ended, so there is nothing to appeal."), 409)
    if not Appeal.objects.get_or_create(sanction=sanction, defaults={"text": text})[1]:
        raise Refusal("already_appealed", _("You have already appealed against this sanction."), 409)
    return sanction


def _own(user: User, sanction_id: int) -> Sanction:
    sanction = user.sanctions.filter(pk=sanction_id).first()
    if sanction is None:
        raise NotFound("no_such_sanction", _("You have no sanction with that id."))
    return sanction


def _answer_appeal(actor: User, sanction: Sanction, status: Appeal.Status, answer: str) -> bool:
    waiting = Appeal.objects.filter(sanction=sanction, status=Appeal.Status.OPEN)
    if not waiting.update(status=status, answer=answer, decided_at=timezone.now()):
        return False
    _log(actor, Verb.GRANT if status == Appeal.Status.GRANTED else Verb.REFUSE, sanction)
    return True


def _log(actor: User, verb: AuditEntry.Verb, sanction: Sanction) -> None:
    AuditEntry.objects.create(
        actor=actor, verb=verb, subject=sanction.user, sanction=sanction, detail=str(sanction)
    )


def _announce(user: User) -> None:
    """Make the player's sockets check the account again, and refresh the chat at their tables."""
    notify_user(user)
    announce_change(user.pk)
    for conversation in conversations.of_user(user):
        conversation.refresh()
