"""Offering and accepting a rematch, which is a new table for the same players."""

from dataclasses import replace
from typing import cast

from django.db import transaction
from django.db.models import F
from django.dispatch import Signal
from django.utils.translation import gettext as _

from accounts import sanctions
from accounts.models import User
from config.refusal import Refusal
from games.engine.contract import Level
from games.matches import moves, play
from games.matches.log.snapshot import Snapshot
from games.matches.models import (
    ACTIVE,
    Match,
    Origin,
    Seat,
    Status,
)
from games.matches.setup import rated_pairs, seating
from games.matches.setup.terms import Terms, terms_of

REMATCH_WITHIN = 5 * 60

# This signal is sent with `match_id` and `rematch_id`, in the transaction that opens the rematch.
rematch_offered = Signal()


@transaction.atomic
def rematch(
    match_id: str, user: User, *, away: bool = False, hold: bool = False, rated_terms: Terms | None = None
) -> Snapshot:
    """Open a table with the same players and rules, or join it if another player has already opened it.

    With `rated_terms`, the rematch is on those terms instead. A player joins a rated rematch only by asking
    for a rated one.
    """
    match = play.lock(match_id)
    seats = list(match.seats.select_related("user").order_by("chair"))
    if all(seat.user_id != user.pk for seat in seats):
        raise moves.not_seated()
    if match.status in ACTIVE:
        raise Refusal("match_not_over", _("A rematch has to wait until this match is over."), 409)
    seating.require_no_block(user, match)
    if match.rematch and match.rematch.status != Status.ABORTED:
        if match.rematch.status == Status.OPEN and match.rematch.ranked != bool(rated_terms):
            rated = _("The rematch on offer is rated.")
            raise Refusal(
                "other_rematch",
                rated if match.rematch.ranked else _("The rematch on offer is not rated."),
                409,
            )
        return seating.join(match.rematch.pk, user, away=away, hold=hold)
    chairs = _chairs_again(seats)
    if rated_terms:
        rated_pairs.require_may_meet(user, chairs)
    terms = rated_terms or terms_of(match)
    if match.origin == Origin.POSITION:
        # The position fixes the seats, so there is no waiting room in which to change them.
        terms, hold = replace(terms, origin=Origin.POSITION, position=match.position), False
    offered = seating.open_table(terms, chairs, host=user, join_within=REMATCH_WITHIN, away=away, hold=hold)
    Match.objects.filter(pk=match_id).update(rematch=offered.header.id, revision=F("revision") + 1)
    play.announce_change(match_id)
    rematch_offered.send(None, match_id=match_id, rematch_id=offered.header.id)
    return offered


def _chairs_again(seats: list[Seat]) -> list[seating.Chair]:
    """Return the chairs of a rematch. Someone who can no longer play gets none."""
    banned = sanctions.bans([seat.user_id for seat in seats if seat.user_id])
    staying = [
        seat for seat in seats if not seat.user or (seat.user.can_sign_in and seat.user_id not in banned)
    ]
    if len(staying) < 2:
        raise Refusal("nobody_to_play", _("The others can no longer play, so there can be no rematch."), 409)
    return [cast(Level, seat.bot) or seat.user for seat in staying]
