"""Arriving at a night, sitting out and leaving. Each is harmless to do twice."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from typing import Literal

from django.conf import settings
from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext as _

from accounts import sanctions
from accounts.models import User
from accounts.permissions import require_may_sit
from accounts.signals import announce_calls
from config import clock
from config.refusal import Refusal
from games import notices
from games.matches import play
from games.matches.models import Status
from games.matches.setup import leaving, night_tables
from games.nights.clubs import membership
from games.nights.friends import lineup
from games.nights.models import Attendee, Night
from games.nights.night import organisers
from games.nights.night.state import MISSED, NightState, lock_night, state_of
from games.nights.signals import announce_nights

State = Attendee.State

MAX_PLAYERS = 250
MAX_AT_ONE_TABLE = 16


@transaction.atomic
def join(night_id: str, user: User) -> None:
    """Add the user to the night, or bring them back. They are seated from the next round on."""
    for refusal in _join_all(lock_night(night_id), [user]).values():
        raise refusal


@transaction.atomic
def join_together(night_id: str, user_ids: Iterable[int]) -> dict[int, Refusal]:
    """Do what `join` does for each of these users who may sit, in one commit. Return their refusals."""
    night, found = lock_night(night_id), User.objects.in_bulk(user_ids := list(user_ids))
    users = [found[user_id] for user_id in user_ids if user_id in found]
    refusals = _refusals(users, require_may_sit)
    return refusals | _join_all(night, [user for user in users if user.pk not in refusals])


def _join_all(night: Night, users: list[User]) -> dict[int, Refusal]:
    # A whole room may arrive at once, so the other players are read only if they might leave no room.
    roomy = not night.one_table and night.attendees.count() + len(users) <= MAX_PLAYERS
    if not roomy and len(users) > 1:
        return {key: refusal for user in users for key, refusal in _join_all(night, [user]).items()}
    concerned = Q(user__in=users) | Q(user__managed_by__in=users) | Q(role__gt=0)
    state = state_of(night, concerned if roomy else None)
    coming = [user for user in users if state.states.get(user.pk) != State.IN]
    refusals = _refusals(coming, partial(_require_may_join, state))
    if night.club and (welcome := [user.pk for user in coming if user.pk not in refusals]):
        refusals |= membership.admit_all(night.club, welcome)
    _come_in(state, [user for user in coming if user.pk not in refusals])
    here = {user.pk for user in users} - refusals.keys()
    for player_id, manager_id in state.managers.items():
        if manager_id in here and state.states[player_id] == MISSED:  # their manager missed it too
            _join_all(night, [state.attendees[player_id].user])
    return refusals


def _refusals(users: Iterable[User], require: Callable[[User], None]) -> dict[int, Refusal]:
    refusals = {}
    for user in users:
        try:
            require(user)
        except Refusal as refusal:
            refusals[user.pk] = refusal
    return refusals


def _require_may_join(state: NightState, user: User) -> None:
    night, standing = state.night, state.states.get(user.pk)
    if state.status == "finished":
        raise night_over(night)
    if standing == State.REMOVED:
        raise removed_from(night)
    if night.ranked:
        _require_may_be_rated(user)
    if standing not in (State.RESTING, MISSED):
        _require_room(state, newcomer=standing is None)


def _come_in(state: NightState, users: list[User]) -> None:
    if not users:
        return
    night = state.night
    for user in users:
        attendee = state.attendees.get(user.pk) or Attendee(night=night, user=user)
        attendee.state, attendee.changed_at, attendee.expected = State.IN, clock.now(), False
        if night.one_table:
            _take_a_chair(state, attendee)
        attendee.save()
        if user.pk in state.attendees:
            notices.mark_as_read(user.pk, night.get_absolute_url())
    announce_nights([night.pk])
    announce_calls(user.pk for user in users)
    if not night.is_tournament and not state.organisers:
        organisers.ensure_one(night)


@transaction.atomic
def rest(night_id: str, user: User) -> None:
    """Let the user sit out until they join again. A match that they are playing goes on."""
    attendee = (night := lock_night(night_id)).attendees.filter(user=user).first()
    if attendee is None:
        raise not_attending(night)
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
        if attendee.role and attendee.night.one_table:
            organisers.ensure_one(attendee.night)


def set_state(attendee: Attendee, state: Attendee.State) -> None:
    attendee.state, attendee.changed_at = state, clock.now()
    attendee.save()
    announce_nights([attendee.night_id])
    announce_calls([attendee.user_id])


def free_seat(attendee: Attendee, once_dealt: Literal["stay", "resign", "eject"]) -> None:
    """Take the player from their table of the night. `once_dealt` says what happens if it is under way."""
    seats = attendee.user.seats.unfinished().filter(
        match__fixture__round__night=attendee.night_id, match__failures=0
    )
    if attendee.state in (State.LEFT, State.REMOVED):  # their phone goes with them
        for other in attendee.night.attendees.filter(
            user__managed_by=attendee.user_id, state__in=Attendee.STAYING
        ):
            free_seat(other, once_dealt)
    for match_id in seats.values_list("match", flat=True):
        if once_dealt == "eject":
            leaving.eject(match_id, attendee.user, "removed")
        elif once_dealt == "resign" or play.lock(match_id).status == Status.OPEN:
            with suppress(Refusal):  # they are out of it already
                leaving.leave(match_id, attendee.user)


def night_over(night: Night) -> Refusal:
    return Refusal(
        "night_over", _("This evening is over.") if night.one_table else _("This night is over."), 409
    )


def not_attending(night: Night) -> Refusal:
    if night.one_table:
        return Refusal("not_attending", _("Only someone who has joined this table can do that."), 403)
    return Refusal("not_attending", _("You have not joined this night."), 403)


def removed_from(night: Night) -> Refusal:
    if night.one_table:
        return Refusal("removed", _("The host has removed you from this table."), 403)
    return Refusal("removed", _("An organiser has removed you from this night."), 403)


def _require_room(state: NightState, *, newcomer: bool) -> None:
    present = sum(
        each.state == State.RESTING or (each.state == State.IN and each.user_id not in state.barred)
        for each in state.attendees.values()
    )
    if not state.night.one_table:
        if present >= MAX_PLAYERS and settings.TAPROOM_RATE_LIMITS:
            raise Refusal("night_full", _("A night takes {most} players.").format(most=MAX_PLAYERS), 409)
    elif present >= MAX_AT_ONE_TABLE or (newcomer and len(state.attendees) >= MAX_PLAYERS):
        detail = _("This table is full. It takes {most} people at once, and {ever} in an evening.")
        raise Refusal("night_full", detail.format(most=MAX_AT_ONE_TABLE, ever=MAX_PLAYERS), 409)


def _take_a_chair(state: NightState, attendee: Attendee) -> None:
    """Give a newcomer their place for the evening, and a seat in a game that is about to be dealt."""
    if attendee.chair is None:
        attendee.chair = lineup.free_chair(state.attendees.values())
    for table in state.current_tables:
        room = len(table.seats) < state.night.table_size
        if (
            table.status == Status.OPEN
            and room
            and night_tables.reserve_another(table.match_id, attendee.chair, attendee.user_id)
        ):
            attendee.seated_in = state.night.round  # not `expected`, as the countdown may be ending
            if not state.night.always_timed:
                night_tables.stop_clocks_of_shared_phones([table.match_id])


def _require_may_be_rated(user: User) -> None:
    if not user.has_profile:
        raise Refusal("account_required", _("A rated tournament is for accounts, not for guests."), 403)
    if user.is_bot:
        raise Refusal(
            "people_only", _("Bots have a ladder of their own, and enter no rated tournament."), 403
        )
    sanctions.require_may_play_rated(user)
