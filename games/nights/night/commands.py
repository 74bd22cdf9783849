"""The commands of a night's organisers. Each locks the night, so two organisers cannot collide."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from django.conf import settings
from django.db import transaction
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _, gettext_noop as N_

from accounts import sanctions
from accounts.models import User
from config import clock
from config.http.rate_limits import RateLimit
from config.refusal import NotFound, Refusal
from games.matches.models import new_match_id
from games.nights import names
from games.nights.clubs import membership
from games.nights.models import Attendee, Club, Member, Night, Round
from games.nights.night import attendance, programme, rounds
from games.nights.night.state import NightState, lock_night, state_of
from games.nights.night.timers import IDLE_FOR
from games.nights.signals import announce_nights, night_news

Role, State = Attendee.Role, Attendee.State

NEW_NIGHTS = RateLimit("new nights", 30, 3600, N_("Too many new nights."))
MAX_UNFINISHED = 20


@transaction.atomic
def open_night(
    founder: User, name: str, rounds: Sequence[Round], club: Club | None = None, **terms: Any
) -> Night:
    night = Night(name=names.clean_name(name), club=club, wake_at=clock.now(), **terms)
    programme.require_playable(night, rounds)
    if club:
        membership.require_member(club, founder)
    _require_room_for(founder)
    NEW_NIGHTS.spend(founder.pk)
    night.save(force_insert=True)
    programme.store(night, rounds)
    night.attendees.create(user=founder, state=State.WATCHING, role=Role.FOUNDER)
    if club:
        members = set(club.members.filter(state=Member.State.IN).values_list("user", flat=True))
        at_odds = {each for pair in sanctions.blocked_pairs(members) if founder.pk in pair for each in pair}
        night_news.send(None, kind="club_night", user_ids=members - at_odds - {founder.pk}, night=night)
    return night


def seat_round(night_id: str, organiser: User, number: int) -> None:
    """Seat the round with this number. Asking for one that has been seated is harmless."""
    with _organising(night_id, organiser) as state:
        seated = state.night.round
        if number <= seated:
            return
        _require_unfinished(state)
        if state.in_play:
            detail = _("Round {number} is still being played. Wait for it, or call time.")
            raise Refusal("round_in_play", detail.format(number=seated), 409)
        if number > seated + 1:
            raise Refusal(
                "not_next_round", _("The next round is round {number}.").format(number=seated + 1), 409
            )
        rounds.seat_next_round(state)


def call_time(night_id: str, organiser: User, number: int, *, now: bool = False) -> None:
    """End the round in a minute, or `now`. The number stops a stale page from ending a later round."""
    with _organising(night_id, organiser) as state:
        if number == state.night.round and state.in_play:
            (rounds.end_tables if now else rounds.call_last_orders)(state)


def finish(night_id: str, organiser: User) -> None:
    with _organising(night_id, organiser) as state:
        if not state.night.finished_at:
            rounds.finish(state)


def change_terms(night_id: str, organiser: User, name: str | None = None, **terms: Any) -> None:
    """Change the night's settings. A time limit applies at once, and the rest from the next round."""
    with _organising(night_id, organiser) as state:
        night = state.night
        if name is not None:
            names.rename(night, name)
        for field, value in terms.items():
            setattr(night, field, value)
        programme.require_playable(night, state.rounds[night.round :], night.round + 1)
        _note_change(night)


def add_round(night_id: str, organiser: User, added: Round) -> None:
    """Add a round at the end. This reopens a night that has only just finished."""
    with _organising(night_id, organiser) as state:
        night = state.night
        if not may_add_round(state):
            raise attendance.night_over()
        programme.require_playable(night, [added], len(state.rounds) + 1)
        added.night, night.finished_at = night, None
        added.save()
        _note_change(night)


def may_add_round(state: NightState) -> bool:
    night = state.night
    lately = night.round and night.finished_at and clock.now() - night.finished_at < IDLE_FOR
    closed = night.closed or (night.club is not None and night.club.closed)
    return not closed and (night.finished_at is None or bool(lately))


def change_round(night_id: str, organiser: User, round_id: int, changed: Round) -> None:
    with _organising(night_id, organiser) as state:
        number = _number_of_unseated(state, round_id)
        programme.require_playable(state.night, [changed], number)
        changed.pk, changed.night = round_id, state.night
        changed.save()
        _note_change(state.night)


def drop_round(night_id: str, organiser: User, round_id: int) -> None:
    """Remove a round that has not been seated. Dropping it twice is harmless."""
    with _organising(night_id, organiser) as state:
        if any(each.pk == round_id for each in state.rounds):
            number = _number_of_unseated(state, round_id)
            if len(state.rounds) == 1:
                raise Refusal("last_round", _("A night needs at least one round."), 409)
            state.rounds[number - 1].delete()
            _note_change(state.night)


def change_player(
    night_id: str, organiser: User, player: User, state: str | None = None, organises: bool | None = None
) -> None:
    """Change a player's state, or whether they are an organiser.

    `resting` frees their seat, `removed` also keeps them out, and `left` lets them join again.
    """
    with _organising(night_id, organiser) as current:
        attendee, night = current.attendees.get(player.pk), current.night
        if attendee is None:
            raise NotFound("not_attending", _("That player has not joined this night."))
        dismissed = state == State.REMOVED or organises is False
        if dismissed and attendee.role == Role.FOUNDER:
            raise Refusal("founder", _("Whoever opened the night stays its organiser."), 403)
        if dismissed and attendee.role:
            # They may have kept the organisers' link.
            attendee.role, night.organiser_key = Role.PLAYER, new_match_id()
            night.save(update_fields=["organiser_key"])
        elif organises and not dismissed and attendee.state != State.REMOVED:
            attendee.role = max(attendee.role, Role.ORGANISER)
        allowed = {State.RESTING: [State.IN], State.LEFT: [State.REMOVED], State.REMOVED: list(State)}
        moved = state is not None and attendee.state in allowed[State(state)]
        attendance.set_state(attendee, State(state if moved and state else attendee.state))
        if moved:
            attendance.free_seat(attendee, resign=True)


def require_organiser(night: Night, user: User) -> None:
    if not night.has_organiser(user.pk):
        raise Refusal("not_organiser", _("Only an organiser of this night can do that."), 403)
    if night.closed:
        raise Refusal("night_over", _("A moderator has closed this night."), 409)


@transaction.atomic
def become_organiser(night_id: str, user: User, key: str) -> None:
    night = lock_night(night_id)
    attendee = night.attendees.filter(user=user).first() or Attendee(
        night=night, user=user, state=State.WATCHING
    )
    if attendee.role:
        return
    if (
        night.is_tournament
        or attendee.state == State.REMOVED
        or not constant_time_compare(key, night.organiser_key)
    ):
        raise Refusal("wrong_key", _("That organisers’ link no longer works. Ask for a new one."), 403)
    attendee.role = Role.ORGANISER
    attendance.set_state(attendee, State(attendee.state))


@contextmanager
def _organising(night_id: str, user: User) -> Iterator[NightState]:
    with transaction.atomic():
        require_organiser(night := lock_night(night_id), user)
        yield state_of(night)


def _note_change(night: Night) -> None:
    night.touched_at = clock.now()
    night.save()
    announce_nights([night.pk])


def _require_unfinished(state: NightState) -> None:
    if state.status == "finished":
        raise attendance.night_over()


def _number_of_unseated(state: NightState, round_id: int) -> int:
    ids = [each.pk for each in state.rounds]
    if round_id not in ids:
        raise NotFound("no_such_round", _("That round has been taken off the programme."))
    if (number := ids.index(round_id) + 1) <= state.night.round:
        raise Refusal("round_seated", _("Round {number} has been seated already.").format(number=number), 409)
    _require_unfinished(state)
    return number


def _require_room_for(founder: User) -> None:
    unfinished = founder.attendances.filter(role=Role.FOUNDER, night__finished_at=None)
    if settings.TAPROOM_RATE_LIMITS and unfinished.count() >= MAX_UNFINISHED:
        detail = _("You have {most} unfinished nights, which is the limit. End one first.")
        raise Refusal("too_many_nights", detail.format(most=MAX_UNFINISHED), 429)
