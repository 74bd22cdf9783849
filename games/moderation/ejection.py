"""Removes a player from every table, so that nobody is left waiting for them."""

from contextlib import suppress

from django.db import transaction

from accounts.models import User
from config.refusal import Refusal
from games.matches import play
from games.matches.models import ACTIVE
from games.matches.setup import leaving, waiting_room


def tables_of(user: User) -> list[str]:
    """Return the ids of the user's active matches, except stuck ones, which a moderator must abort."""
    seats = user.seats.filter(match__status__in=ACTIVE, match__failures=0)
    return list(seats.values_list("match_id", flat=True))


def leave_every_table(user: User, *, banned: bool = False) -> None:
    waiting_room.leave_every_waiting_room(user)
    for match_id in tables_of(user):
        with suppress(Refusal), transaction.atomic():  # they may be out of that match already
            play.lock(match_id).seats.filter(user=user, number__isnull=False).update(banned=banned)
            leaving.leave(match_id, user)
