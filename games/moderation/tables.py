"""Taking a player away from every table and queue, so that nobody is left waiting for them."""

from contextlib import suppress

from accounts.models import User
from config.refusal import Refusal
from games.matches import seating
from games.matches.models import ACTIVE


def tables_of(user: User) -> list[str]:
    """A match whose rules have raised is left out: it is for a moderator to abort."""
    seats = user.seats.filter(match__status__in=ACTIVE, match__failures=0)
    return list(seats.values_list("match_id", flat=True))


def leave_every_table(user: User) -> None:
    for match_id in tables_of(user):
        with suppress(Refusal):  # they are already out of that match
            seating.leave(match_id, user)
