"""What happens to a user's seats when their standing changes. Nobody is left waiting for them."""

from contextlib import suppress

from django.db import transaction
from django.db.models import F

from accounts.models import User
from accounts.user_events import UserHandler
from config.refusal import Refusal
from games import notices
from games.matches import play
from games.matches.models import ACTIVE, Match, Status
from games.matches.setup import leaving, waiting_room
from games.notices import Notice


def tables_of(user: User) -> list[str]:
    """Return the ids of the user's active matches, except stuck ones, which a moderator must abort."""
    seats = user.seats.unfinished().filter(match__failures=0)
    return list(seats.values_list("match_id", flat=True))


def _eject(user: User) -> None:
    waiting_room.leave_every_waiting_room(user)
    for match_id in tables_of(user):
        leaving.eject(match_id, user, "banned")
    _take_phone_away(user)


def _take_phone_away(manager: User) -> None:
    """Give up the seats that this user played for others."""
    for player in manager.managed_players.filter(seats__match__status__in=ACTIVE).distinct():
        _leave_every_table(player)


def _leave_every_table(user: User) -> None:
    waiting_room.leave_every_waiting_room(user)
    for match_id in tables_of(user):
        with suppress(Refusal):  # they may be out of that match already
            leaving.leave(match_id, user)


def _leave_for_good(user: User) -> None:
    """Leave every table, and send a notice to each host who invited the user. Erasure deletes declines."""
    invitations = list(Match.objects.filter(status=Status.OPEN, seats__user=user, seats__present=False))
    _leave_every_table(user)
    _take_phone_away(user)
    for match in invitations:
        notices.tell_about_match(match.pk, match.game, [match.host_id], Notice.INVITEE_GONE)
        play.notify(match.pk, [match.host_id])


def _hand_over(guest: User, account: User) -> None:
    """Move the guest's unfinished matches to the account. They leave those at which it already sits."""
    guest.removals.exclude(match__in=account.removals.values("match")).update(user=account)
    for match_id in list(guest.seats.unfinished().values_list("match", flat=True)):
        _hand_over_seat(match_id, guest, account)
    _leave_every_table(guest)


@transaction.atomic
def _hand_over_seat(match_id: str, guest: User, account: User) -> None:
    match = play.lock(match_id)
    if match.status in ACTIVE and not match.seats.filter(user=account).exists():
        match.seats.filter(user=guest).update(user=account)
        host_id = account.pk if match.host_id == guest.pk else match.host_id
        Match.objects.filter(pk=match_id).update(host=host_id, revision=F("revision") + 1)
        play.announce_change(match_id)
        play.notify(match_id, [account.pk])


HANDLER = UserHandler(
    banned=_eject,
    deleted=_leave_for_good,
    signed_in=_hand_over,
    erases=("matches.Decline.user", "matches.Removal.user"),
    keeps=("matches.Match.host", "matches.Seat.user"),  # opponents keep their replays
)
