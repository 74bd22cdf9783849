"""The commands of a night's organisers. Each locks the night, so two organisers cannot collide."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

from django.conf import settings
from django.db import transaction
from django.utils.translation import gettext as _, gettext_noop as N_

from accounts import sanctions
from accounts.models import User
from config import clock
from config.db.connections import hold_lock
from config.http.rate_limits import RateLimit
from config.i18n.languages import in_every_language
from config.refusal import NotFound, Refusal
from games import notices
from games.nights import names
from games.nights.clubs import membership
from games.nights.models import Attendee, Club, Member, Night, Round
from games.nights.night import attendance, organisers, programme, rounds
from games.nights.night.state import NightState, lock_night, state_of
from games.nights.night.timers import IDLE_FOR
from games.nights.signals import announce_nights, night_news
from games.notices import Notice

Role, State = Attendee.Role, Attendee.State

NEW_NIGHTS = RateLimit("new nights", 30, 3600, N_("Too many new nights."))
MAX_UNFINISHED = 20
_TERMS = (
    "name",
    "club",
    "table_size",
    "clock",
    "always_timed",
    "seating",
    "automatic",
    "round_minutes",
    "one_table",
    "bots",
)
# These are the names that the site suggests, and the only ones that someone who is muted may use.
USUAL_NAME = N_("Games night")
USUAL_TABLE_NAME = N_("Table with friends")


class _Move(NamedTuple):
    allowed_from: Collection[str]
    notice: Notice


# The states into which an organiser can put a player.
_MOVES: dict[str, _Move] = {
    State.RESTING: _Move([State.IN], Notice.SAT_OUT),
    State.LEFT: _Move([State.REMOVED], Notice.LET_BACK),
    State.REMOVED: _Move(set(State) - {State.REMOVED}, Notice.REMOVED_FROM_NIGHT),
}


@transaction.atomic
def open_night(
    founder: User,
    name: str,
    rounds: Sequence[Round],
    club: Club | None = None,
    *,
    once: bool = False,
    **terms: Any,
) -> Night:
    """Open a night. With `once`, return the founder's night that is just like it, if one has yet to start."""
    night = Night(name=names.clean_name(name), club=club, wake_at=clock.now(), **terms)
    programme.require_playable(night, rounds)
    if club:
        membership.require_member(club, founder)
    if not has_usual_name(night):
        sanctions.require_may_write(founder)
    if once and (waiting := _already_waiting(night, founder, rounds)):
        return waiting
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


def has_usual_name(night: Night) -> bool:
    usual = USUAL_TABLE_NAME if night.one_table else USUAL_NAME
    return night.name in in_every_language(lambda: _(usual)).values()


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
        require_next_round(state, number)
        rounds.seat_next_round(state)


def require_next_round(state: NightState, number: int) -> None:
    if number > (upcoming := state.night.round + 1):
        raise Refusal("not_next_round", _("The next round is round {number}.").format(number=upcoming), 409)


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
            names.rename(night, name, organiser)
        for field, value in terms.items():
            setattr(night, field, value)
        programme.require_playable(night, state.rounds[night.round :], night.round + 1)
        note_change(night)


def add_round(night_id: str, organiser: User, added: Round) -> None:
    """Add a round at the end. This reopens a night that has only just finished."""
    with _organising(night_id, organiser) as state:
        night = state.night
        if not may_add_round(state):
            raise attendance.night_over(state.night)
        programme.require_playable(night, [added], len(state.rounds) + 1)
        added.night, night.finished_at = night, None
        added.save()
        note_change(night)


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
        note_change(state.night)


def drop_round(night_id: str, organiser: User, round_id: int) -> None:
    """Remove a round that has not been seated. Dropping it twice is harmless."""
    with _organising(night_id, organiser) as state:
        if any(each.pk == round_id for each in state.rounds):
            number = _number_of_unseated(state, round_id)
            if len(state.rounds) == 1:
                raise Refusal("last_round", _("A night needs at least one round."), 409)
            state.rounds[number - 1].delete()
            note_change(state.night)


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
        if night.club and (organises or state == State.LEFT):
            membership.require_none_removed(night.club, User.objects.filter(pk=player.pk))
        if organises and player.managed_by_id:
            raise Refusal("invalid", _("An organiser needs a phone of their own."))
        dismissed = state == State.REMOVED or organises is False
        if dismissed and attendee.role == Role.FOUNDER:
            raise Refusal("founder", _("Whoever opened the night stays its organiser."), 403)

        def tell(notice: Notice) -> None:
            notices.tell_about(night, {player.pk} - {organiser.pk}, notice)

        if dismissed and attendee.role:
            organisers.dismiss(night, attendee)
            if state != State.REMOVED:
                tell(Notice.DISMISSED)
        elif organises and not dismissed and not attendee.role and attendee.state != State.REMOVED:
            organisers.appoint(attendee)
            tell(Notice.APPOINTED)
        if state and attendee.state in _MOVES[state].allowed_from:
            attendance.set_state(attendee, State(state))
            attendance.free_seat(attendee, "resign" if player == organiser else "eject")
            tell(_MOVES[state].notice)
        organisers.ensure_one(night)


@contextmanager
def _organising(night_id: str, user: User) -> Iterator[NightState]:
    with transaction.atomic():
        organisers.require_organiser(night := lock_night(night_id), user)
        yield state_of(night)


def note_change(night: Night) -> None:
    night.touched_at = clock.now()
    night.save()
    announce_nights([night.pk])


def _require_unfinished(state: NightState) -> None:
    if state.status == "finished":
        raise attendance.night_over(state.night)


def _number_of_unseated(state: NightState, round_id: int) -> int:
    ids = [each.pk for each in state.rounds]
    if round_id not in ids:
        raise NotFound("no_such_round", _("That round has been taken off the programme."))
    if (number := ids.index(round_id) + 1) <= state.night.round:
        raise Refusal("round_seated", _("Round {number} has been seated already.").format(number=number), 409)
    _require_unfinished(state)
    return number


def _already_waiting(night: Night, founder: User, rounds: Sequence[Round]) -> Night | None:
    hold_lock(f"nights of {founder.pk}")
    same = {name: getattr(night, name) for name in _TERMS}
    theirs = Night.objects.filter(
        attendees__user=founder, attendees__role=Role.FOUNDER, round=0, finished_at=None
    )
    wanted = [(each.game, each.preset, each.rules, each.name, each.real) for each in rounds]
    for other in theirs.filter(**same):
        if list(other.rounds.values_list("game", "preset", "rules", "name", "real")) == wanted:
            return other
    return None


def _require_room_for(founder: User) -> None:
    unfinished = founder.attendances.filter(role=Role.FOUNDER, night__finished_at=None)
    if settings.TAPROOM_RATE_LIMITS and unfinished.count() >= MAX_UNFINISHED:
        detail = _("You have {most} unfinished nights and tables, which is the limit. End one first.")
        raise Refusal("too_many_nights", detail.format(most=MAX_UNFINISHED), 429)
