"""The actions that staff take on nights, clubs and tournaments. The admin checks permissions and logs."""

from collections.abc import Sequence
from datetime import timedelta
from operator import attrgetter
from typing import Any

from django.db import transaction
from django.db.models import Q

from accounts.models import User
from accounts.signals import announce_calls
from config import clock
from games import notices
from games.matches import play
from games.matches.models import ACTIVE
from games.nights import tournaments
from games.nights.clubs import membership
from games.nights.models import Attendee, Club, Member, Night, Round
from games.nights.night import programme, rounds
from games.nights.night.state import lock_night, state_of
from games.nights.scorecards.log import call_off, find_card, read_log
from games.nights.signals import announce_nights
from games.notices import Notice


@transaction.atomic
def rename(named: Club | Night, name: str) -> None:
    named = membership.lock(named) if isinstance(named, Club) else lock_night(named.pk)
    named.set_name(name)
    named.name_locked = True
    named.save()
    notices.tell_about(named, _in_charge_of(named), Notice.RENAMED)
    nights = named.nights.filter(finished_at=None) if isinstance(named, Club) else [named]
    announce_nights(night.pk for night in nights)


@transaction.atomic
def close_night(night_id: str) -> None:
    """Close the night and abort its tables. Earlier results stand, but a trophy is withdrawn."""
    night = lock_night(night_id)
    night.closed = True
    night.save(update_fields=["closed"])
    # The entrants of a tournament that has not started hear that it is called off.
    if night.finished_at is None and (night.round or not night.is_tournament):
        people = night.attendees.filter(Q(state__in=Attendee.STAYING) | Q(role__gt=0))
        notices.tell_about(night, people.values_list("user", flat=True), Notice.CLOSED)
    for table in sorted(state_of(night).current_tables, key=attrgetter("match_id")):
        if table.active and table.real:
            call_off(read_log(find_card(table.match_id)))
        elif table.active and play.lock(table.match_id).status in ACTIVE:
            play.abort(table.match_id, "moderator")
    if night.finished_at is None:
        rounds.finish(state_of(night))
    tournaments.review_trophies(Night.objects.filter(pk=night_id))
    announce_nights([night_id])


@transaction.atomic
def set_club_closed(club: Club, closed: bool) -> None:
    """Close or reopen a club. Its unfinished nights close with it, and do not reopen."""
    membership.lock(club)
    unfinished = club.nights.filter(finished_at=None).order_by("pk")
    for night_id in unfinished.values_list("pk", flat=True) if closed else ():
        close_night(night_id)
    if Club.objects.filter(pk=club.pk).exclude(closed=closed).update(closed=closed):
        members = club.members.filter(state=Member.State.IN).values_list("user", flat=True)
        notices.tell_about(club, members, Notice.CLOSED if closed else Notice.REOPENED)


@transaction.atomic
def pass_club_on(club: Club, heir: User) -> None:
    """Give the club to one of its members, as when its owner has vanished."""
    club = membership.lock(club)
    if club.owner_id != heir.pk and club.members.filter(user=heir, state=Member.State.IN).exists():
        notices.tell_about(club, [club.owner_id], Notice.CLUB_PASSED_ON)
        membership.pass_on(club, heir)


@transaction.atomic
def schedule(rounds: Sequence[Round], **terms: Any) -> Night:
    night = Night.objects.create(automatic=True, wake_at=clock.now(), **terms)
    programme.store(night, rounds)
    return night


@transaction.atomic
def reschedule(night_id: str, rounds: Sequence[Round] | None, **terms: Any) -> bool:
    """Change a tournament's terms. Return False, and change nothing, if it has already started."""
    night = lock_night(night_id)
    if night.round or night.finished_at:
        return False
    changed = {field for field, value in terms.items() if getattr(night, field) != value}
    for field, value in terms.items():
        setattr(night, field, value)
    entrants = list(night.attendees.filter(state__in=Attendee.STAYING).values_list("user", flat=True))
    if rounds is not None or changed - {"starts_at", "zone", "weekly"}:
        notices.tell_about(night, entrants, Notice.TERMS_CHANGED)
    if "starts_at" in changed and night.starts_at:
        notices.tell_about(night, entrants, Notice.MOVED, int(night.starts_at.timestamp()))
        night.reminded, night.shifted_by = False, timedelta()
    night.save()
    if rounds is not None:
        night.rounds.all().delete()
        programme.store(night, rounds)
    announce_nights([night_id])
    announce_calls(night.attendees.values_list("user", flat=True))
    return True


def _in_charge_of(named: Club | Night) -> list[int]:
    if isinstance(named, Club):
        return [named.owner_id]
    return list(named.attendees.filter(role__gt=0).values_list("user", flat=True))
