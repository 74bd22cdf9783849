"""Turning a night or a friends' table into a club, with its people and its results."""

from django.db import transaction
from django.utils.translation import gettext as _

from accounts import sanctions
from accounts.models import User
from config.refusal import Refusal
from games import notices
from games.nights.clubs import membership, ownership
from games.nights.friends.commands import require_player
from games.nights.models import Attendee, Club, Fixture, Scorecard
from games.nights.night import attendance, organisers
from games.nights.night.state import lock_night, state_of
from games.nights.signals import announce_nights
from games.notices import Notice


@transaction.atomic
def found_from(night_id: str, founder: User, name: str) -> Club:
    """Create the club. Any player at a friends' table may do so, and at another night an organiser."""
    state = state_of(night := lock_night(night_id))
    if night.one_table:
        require_player(state, founder)
    else:
        organisers.require_organiser(night, founder)
    if night.closed:
        raise attendance.night_over(night)
    if night.club:
        detail = _("These games already count for the club “{name}”.").format(name=night.club.name)
        raise Refusal("has_club", detail, 409)
    night.club = club = ownership.create(founder, name)
    night.save(update_fields=["club"])
    for tables in (Fixture.objects, Scorecard.objects):
        tables.filter(round__night=night).update(season=club.seasons.get())
    for user_id, standing in state.states.items():
        if standing == Attendee.State.REMOVED:  # this also keeps them out of the league
            club.members.create(user_id=user_id, state=membership.State.REMOVED)
    people = {row.player for row in state.standings} - state.barred
    at_odds = {each for pair in sanctions.blocked_pairs(people) if founder.pk in pair for each in pair}
    invited = people - at_odds - {founder.pk}
    membership.enrol(club.pk, invited)
    notices.tell_about(
        club, club.members.filter(user__in=invited).values_list("user", flat=True), Notice.CLUB_FOUNDED
    )
    announce_nights([night.pk])
    return club
