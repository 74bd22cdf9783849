"""Arriving at a night, sitting out and leaving. Each is harmless to do twice."""

from contextlib import suppress
from typing import Literal

from django.conf import settings
from django.db import transaction
from django.utils.translation import gettext as _

from accounts import sanctions
from accounts.models import User
from accounts.signals import announce_calls
from config import clock
from config.refusal import Refusal
from games import notices
from games.matches import play
from games.matches.models import ACTIVE, Status
from games.matches.setup import leaving
from games.nights.clubs import membership
from games.nights.models import Attendee
from games.nights.night import organisers
from games.nights.night.state import MISSED, lock_night, state_of
from games.nights.signals import announce_nights

State = Attendee.State

MAX_PLAYERS = 250


@transaction.atomic
def join(night_id: str, user: User) -> None:
    """Add the user to the night, or bring them back. They are seated from the next round on."""
    state = state_of(night := lock_night(night_id))
    attendee = state.attendees.get(user.pk)
    standing = attendee and state.state_of(attendee)
    if standing == State.IN:
        return
    if state.status == "finished":
        raise night_over()
    if standing == State.REMOVED:
        raise Refusal("removed", _("An organiser has removed you from this night."), 403)
    if night.ranked:
        _require_may_be_rated(user)
    present = sum(
        each.state == State.RESTING or (each.state == State.IN and each.user_id not in state.barred)
        for each in state.attendees.values()
    )
    if standing not in (State.RESTING, MISSED) and present >= MAX_PLAYERS and settings.TAPROOM_RATE_LIMITS:
        raise Refusal("night_full", _("A night takes {most} players.").format(most=MAX_PLAYERS), 409)
    if night.club:
        membership.admit(night.club, user)
    attendee = attendee or Attendee(night=night, user=user)
    attendee.expected = False
    set_state(attendee, State.IN)
    if standing:
        notices.mark_as_read(user.pk, night.get_absolute_url())
    if not night.is_tournament and not state.organisers:
        organisers.ensure_one(night)


@transaction.atomic
def rest(night_id: str, user: User) -> None:
    """Let the user sit out until they join again. A match that they are playing goes on."""
    attendee = lock_night(night_id).attendees.filter(user=user).first()
    if attendee is None:
        raise Refusal("not_attending", _("You have not joined this night."), 403)
    if attendee.state == State.IN:
        set_state(attendee, State.RESTING)
        free_seat(attendee, "stay")


@transaction.atomic
def leave(night_id: str, user: User) -> None:
    """Take the user out of the night. Their points stay, and they forfeit a match in play."""
    attendee = lock_night(night_id).attendees.filter(user=user, state__in=Attendee.STAYING).first()
    if attendee:
        set_state(attendee, State.LEFT)
        free_seat(attendee, "resign")


def set_state(attendee: Attendee, state: Attendee.State) -> None:
    attendee.state, attendee.changed_at = state, clock.now()
    attendee.save()
    announce_nights([attendee.night_id])
    announce_calls([attendee.user_id])


def free_seat(attendee: Attendee, once_dealt: Literal["stay", "resign", "eject"]) -> None:
    """Take the player from their table of the night. `once_dealt` says what happens if it is under way."""
    seats = attendee.user.seats.filter(
        match__fixture__round__night=attendee.night_id, match__status__in=ACTIVE, match__failures=0
    )
    for match_id in seats.values_list("match", flat=True):
        if once_dealt == "eject":
            leaving.eject(match_id, attendee.user, "removed")
        elif once_dealt == "resign" or play.lock(match_id).status == Status.OPEN:
            with suppress(Refusal):  # they are out of it already
                leaving.leave(match_id, attendee.user)


def night_over() -> Refusal:
    return Refusal("night_over", _("This night is over."), 409)


def _require_may_be_rated(user: User) -> None:
    if not user.has_profile:
        raise Refusal("account_required", _("A rated tournament is for accounts, not for guests."), 403)
    if user.is_bot:
        raise Refusal(
            "people_only", _("Bots have a ladder of their own, and enter no rated tournament."), 403
        )
    sanctions.require_may_play_rated(user)
