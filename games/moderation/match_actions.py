"""Aborting a match that is under way, and voiding matches that are over."""

from collections.abc import Collection
from datetime import timedelta

from django.db import transaction
from django.db.models import Q, QuerySet

from accounts.models import User
from config import clock
from config.refusal import Refusal
from games.matches import endings, play
from games.matches.models import ACTIVE, Match, Seat, Status
from games.moderation.models import AuditEntry
from games.ratings import voiding
from games.ratings.changes import ratings_lock

MAX_VOIDED_AT_ONCE = 200
OVERDUE = timedelta(minutes=1)


def stuck(matches: QuerySet[Match]) -> QuerySet[Match]:
    """Return the active matches whose rules raised an error, or whose clock or bot is long overdue."""
    return matches.filter(Q(failures__gt=0) | Q(wake_at__lt=clock.now() - OVERDUE), status__in=ACTIVE)


@transaction.atomic
def abort(actor: User, match: Match) -> None:
    people = set(match.seats.exclude(user=None).values_list("user", flat=True))
    # A player cannot even resign where the rules raise, and the site may have no other moderator.
    if actor.pk in people and len(people) > 1 and not match.failures:
        raise _own_match()
    play.abort(match.pk, "moderator")
    AuditEntry.objects.create(actor=actor, verb=AuditEntry.Verb.ABORT, match=match)


def voidable(actor: User, matches: QuerySet[Match]) -> list[str]:
    """Return the ids of the matches that are finished and not yet void, or raise Refusal."""
    candidates = matches.filter(status=Status.FINISHED, voiding=None)
    match_ids = list(candidates.values_list("pk", flat=True)[: MAX_VOIDED_AT_ONCE + 1])
    if not match_ids:
        raise Refusal("nothing_to_void", "Only a finished match can be voided, and only once.", 409)
    if len(match_ids) > MAX_VOIDED_AT_ONCE:
        raise Refusal("too_many", f"At most {MAX_VOIDED_AT_ONCE} matches can be voided at once.")
    if Seat.objects.filter(match__in=match_ids, user=actor).exists():
        raise _own_match()
    return match_ids


def void(actor: User, match_ids: Collection[str]) -> list[voiding.VoidingEffect]:
    endings.settle()
    with ratings_lock():
        match_ids = voidable(actor, Match.objects.filter(pk__in=match_ids))
        AuditEntry.objects.bulk_create(
            AuditEntry(actor=actor, verb=AuditEntry.Verb.VOID, match_id=each) for each in match_ids
        )
        at = voiding.mark_as_void(match_ids)
    return voiding.apply_voiding(at)


def _own_match() -> Refusal:
    return Refusal("not_yours_to_handle", "Nobody aborts or voids a match in which they have a seat.", 403)
