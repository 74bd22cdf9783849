"""Finds the clubs and nights that nobody can run, and puts someone in charge of them.

The handlers in `user_data` do that at once when someone goes. This is for when nobody could take the job
at that time, and someone has since come back from a ban.
"""

from contextlib import suppress

from django.db import transaction
from django.db.models import Exists, OuterRef

from accounts.models import Sanction
from config.refusal import NotFound
from games.nights.clubs import membership
from games.nights.models import Attendee, Club, Member, Night
from games.nights.night import organisers
from games.nights.night.state import lock_night


def fill_vacancies() -> None:
    banned = Sanction.objects.bans_in_force().values("user")

    members = Member.objects.filter(club=OuterRef("pk"), state=Member.State.IN).exclude(user__in=banned)
    for club in Club.objects.filter(Exists(members), ~Exists(members.filter(user=OuterRef("owner")))):
        with suppress(NotFound), transaction.atomic():  # it has just been deleted
            membership.ensure_owner(membership.lock(club))

    attendees = Attendee.objects.filter(night=OuterRef("pk")).exclude(user__in=banned)
    nights = Night.objects.filter(finished_at=None, starts_at=None)
    vacant = nights.filter(
        Exists(attendees.filter(state__in=Attendee.STAYING)), ~Exists(attendees.filter(role__gt=0))
    )
    for night_id in list(vacant.values_list("pk", flat=True)):
        with transaction.atomic():
            organisers.ensure_one(lock_night(night_id))
