"""Leaving a table, and what becomes of the table without that player."""

from contextlib import suppress
from typing import Literal

from django.db import transaction
from django.db.models import F, QuerySet

from accounts.models import User
from config import clock
from config.refusal import Refusal
from games.matches import moves, play
from games.matches.log import reader
from games.matches.log.snapshot import Snapshot
from games.matches.models import (
    VACATED,
    Decline,
    Match,
    Origin,
    Seat,
    Status,
)
from games.matches.setup import dealing


def leave(match_id: str, user: User) -> Snapshot:
    """Give up a chair before the deal, or resign after it. A host who leaves this way closes the table."""
    with transaction.atomic():
        match = play.lock(match_id)
        if match.status == Status.OPEN:
            return _give_up_chair(match, user)
    return play.play(match_id, moves.resignation(user.pk))


def eject(match_id: str, user: User, cause: Literal["banned", "removed"]) -> None:
    """Make the user leave, and have the log say why, so that nobody reads that they resigned."""
    with suppress(Refusal), transaction.atomic():  # they may be out of that match already
        if play.lock(match_id).seats.filter(user=user, number__isnull=False).update(**{cause: True}):
            Match.objects.filter(pk=match_id).update(revision=F("revision") + 1)
        leave(match_id, user)


def vacate(match: Match, user_id: int) -> Snapshot:
    """Free the user's chair at an open table. The caller holds the match's lock."""
    seat = match.seats.filter(user=user_id)
    if match.origin == Origin.NIGHT:
        return go_on_without(match, seat)
    if match.origin == Origin.CHALLENGE and (match.seats_reserved or seat.filter(present=False).exists()):
        return turn_down(match, user_id)
    # If seats are reserved, the chair stays the user's, and leaving counts as not turning up.
    seat.update(**VACATED, user=user_id if match.seats_reserved else None)
    play.notify(match.pk, [user_id])
    return dealing.seating_changed(match)


def go_on_without(match: Match, gone: QuerySet[Seat], deal_now: bool = False) -> Snapshot:
    """Remove these chairs from a night's open table. The caller holds the match's lock."""
    if gone.count() == match.seats.filter(bot="").count():
        gone.update(**VACATED)  # a match is read through its seats, so they must stay
        play.abort(match.pk, "called_off" if match.at_friends_table else "expired")
        return reader.load(match.pk)
    play.notify(match.pk, gone.values_list("user", flat=True))
    gone.delete()
    return dealing.seating_changed(match, deal_now=deal_now)


def turn_down(match: Match, user_id: int) -> Snapshot:
    """Decline the user's invitation and free their chair. The caller holds the match's lock.

    The table closes if that leaves nobody to wait for.
    """
    Decline.objects.update_or_create(match=match, user_id=user_id, defaults={"at": clock.now()})
    others = match.seats.filter(bot="").exclude(user=user_id).exclude(user=match.host_id)
    # Chairs that were open from the start are still worth waiting on.
    only_declined = others.filter(user=None).count() < match.declines.count()
    if match.seats_reserved or (only_declined and not others.exclude(user=None).exists()):
        play.abort(match.pk, "declined")
        return reader.load(match.pk)
    match.seats.filter(user=user_id).update(**VACATED, user=None)
    play.notify(match.pk, [user_id, match.host_id])
    return dealing.seating_changed(match)


def _give_up_chair(match: Match, user: User) -> Snapshot:
    if not match.seats.filter(user=user).exists():
        raise moves.not_seated()
    if match.host_id == user.pk:
        play.abort(match.pk, "cancelled")
        return reader.load(match.pk)
    return vacate(match, user.pk)
