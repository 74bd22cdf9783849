"""The night or the club that a table belongs to, for the table's page."""

from typing import Any

from django.db.models import F, QuerySet

from config.db.compiled import compiled_models
from games.matches.models import ACTIVE
from games.nights.models import Attendee, Fixture, Member, Night


def context_of(match_id: str, user_id: int | None) -> dict[str, Any] | None:
    """Return the night or club that the match belongs to, or None.

    A table's link gets passed around, so only those who belong to the night or club are given its link.
    """
    fixture = next(iter(_fixtures(match_id)), None)
    if fixture is None:
        return None
    over = fixture.status not in ACTIVE
    if fixture.round_id and (night := night_of(match_id)):
        attends = night.attendees.filter(user=user_id or 0).exclude(state=Attendee.State.REMOVED)
        url = night.get_absolute_url() if night.is_tournament or attends.exists() else None
        return {"name": night.name, "url": url, "table": fixture.number, "over": over}
    if fixture.season is None or (club := fixture.season.club).closed:
        return None
    state = club.members.filter(user=user_id or 0).values_list("state", flat=True).first()
    # Whoever plays there becomes a member at its end.
    joining = not over and fixture.match.seats.filter(user=user_id or 0).exists()
    belongs = state == Member.State.IN or (state is None and joining)
    return {
        "name": club.name,
        "url": club.get_absolute_url() if belongs else None,
        "table": None,
        "over": over,
    }


def night_of(match_id: str) -> Night | None:
    return next(iter(_nights_with(match_id)), None)


@compiled_models
def _nights_with(match_id: str) -> QuerySet[Night]:
    return Night.objects.filter(rounds__fixtures=match_id)


@compiled_models
def _fixtures(match_id: str) -> QuerySet[Any]:
    return Fixture.objects.filter(match=match_id).annotate(status=F("match__status"))
