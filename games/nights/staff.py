"""The actions that staff take on nights, clubs and tournaments. The admin checks permissions and logs."""

from collections.abc import Sequence
from datetime import timedelta
from typing import Any

from django.db import transaction

from accounts.signals import announce_calls
from config import clock
from games.matches import play
from games.matches.models import ACTIVE
from games.nights import tournaments
from games.nights.clubs import membership
from games.nights.models import Club, Night, Round
from games.nights.night import programme, rounds
from games.nights.night.state import lock_night, state_of
from games.nights.signals import announce_nights


@transaction.atomic
def rename(named: Club | Night, name: str) -> None:
    if isinstance(named, Club):
        membership.lock(named)
    type(named).objects.filter(pk=named.pk).update(name=name, name_locked=True)
    nights = named.nights.filter(finished_at=None) if isinstance(named, Club) else [named]
    announce_nights(night.pk for night in nights)


@transaction.atomic
def close_night(night_id: str) -> None:
    """Close the night and abort its tables. Earlier results stand, but a trophy is withdrawn."""
    night = lock_night(night_id)
    night.closed = True
    night.save(update_fields=["closed"])
    for match_id in sorted(table.match_id for table in state_of(night).current_tables if table.active):
        if play.lock(match_id).status in ACTIVE:
            play.abort(match_id, "moderator")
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
    Club.objects.filter(pk=club.pk).update(closed=closed)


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
    for field, value in terms.items():
        setattr(night, field, value)
    if "starts_at" in terms:
        night.reminded, night.shifted_by = False, timedelta()
    night.save()
    if rounds is not None:
        night.rounds.all().delete()
        programme.store(night, rounds)
    announce_nights([night_id])
    announce_calls(night.attendees.values_list("user", flat=True))
    return True
