"""Who runs a night. The job passes on if its holder has gone, and a player may take it if they are away."""

from datetime import timedelta

from django.db import transaction
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.social import presence
from config import clock
from config.refusal import Refusal
from games import notices
from games.matches.models import new_match_id
from games.nights.clubs import membership
from games.nights.models import Attendee, Night
from games.nights.night.rounds import FEWEST_PLAYERS
from games.nights.night.state import MISSED, NightState, lock_night, state_of
from games.nights.signals import announce_nights
from games.notices import Notice

Role, State = Attendee.Role, Attendee.State

AWAY_FOR = timedelta(minutes=3)
PLAYING = (State.IN, State.RESTING, MISSED)


def require_organiser(night: Night, user: User) -> None:
    if not night.has_organiser(user.pk):
        detail = (
            _("Only the host can do that.")
            if night.one_table
            else _("Only an organiser of this night can do that.")
        )
        raise Refusal("not_organiser", detail, 403)
    if night.closed:
        raise Refusal("night_over", _("A moderator has closed this night."), 409)


@transaction.atomic
def accept_link(night_id: str, user: User, key: str) -> None:
    night = lock_night(night_id)
    attendee = night.attendees.filter(user=user).first() or Attendee(
        night=night, user=user, state=State.WATCHING
    )
    if attendee.role:
        return
    if night.club:
        membership.require_not_removed(night.club, user)
    if (
        night.is_tournament
        or attendee.state == State.REMOVED
        or not constant_time_compare(key, night.organiser_key)
    ):
        raise Refusal("wrong_key", _("That organisers’ link no longer works. Ask for a new one."), 403)
    appoint(attendee)


@transaction.atomic
def take_over(night_id: str, user: User) -> None:
    """Make a player an organiser, because the night is waiting for organisers who are away."""
    state = state_of(night := lock_night(night_id))
    if night.has_organiser(user.pk):
        return
    if state.states.get(user.pk) not in PLAYING or not is_unattended(state):
        detail = _("A player can take over only while the night is waiting for an organiser who is away.")
        raise Refusal("organiser_here", detail, 409)
    notices.tell_about(night, state.organisers, Notice.TAKEN_OVER)
    appoint(state.attendees[user.pk])


def is_unattended(state: NightState) -> bool:
    """Return whether the night has waited a while for its organisers, and none of them has the site open."""
    night = state.night
    if night.is_tournament or night.one_table or state.in_play or state.status == "finished":
        return False
    if clock.now() < max(night.touched_at, state.round_ended_at or night.touched_at) + AWAY_FOR:
        return False
    # A night may be opened days ahead, so it is waiting to start only once its players have gathered.
    gathered = night.round or len(presence.here_among(state.ready)) >= FEWEST_PLAYERS
    return bool(gathered) and not presence.here_among(state.organisers)


def ensure_one(night: Night) -> None:
    """Appoint a player if no organiser is able to run the night. The caller holds the night's lock."""
    state = state_of(night)
    if night.is_tournament or night.finished_at or state.organisers:
        return
    able = Attendee.STAYING if night.one_table else PLAYING
    players = night.attendees.filter(user__in=[each for each, now in state.states.items() if now in able])
    players = players.filter(user__managed_by=None)
    if heir := players.order_by("user__is_bot", "state", "user__is_guest", "pk").first():  # "in" sorts first
        appoint(heir)
        notices.tell_about(night, [heir.user_id], Notice.APPOINTED)


def appoint(attendee: Attendee) -> None:
    attendee.role = max(attendee.role, Role.ORGANISER)
    attendee.save()
    announce_nights([attendee.night_id])


def dismiss(night: Night, attendee: Attendee) -> None:
    """Take the job away, and replace the organisers' link, which they may have kept."""
    attendee.role, night.organiser_key = Role.PLAYER, new_match_id()
    attendee.save(update_fields=["role"])
    night.save(update_fields=["organiser_key"])
    announce_nights([night.pk])
