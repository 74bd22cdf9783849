"""Tells whether a player is new to a game, in which case its table gives them tips."""

from typing import Any

from django.db.models import QuerySet

from config.db.compiled import compiled_values
from games.matches.models import Seat


def has_finished(user_id: int | None, game: str) -> bool:
    """Return whether the user has finished a match of this game. None means a visitor."""
    return bool(user_id and _any_finished_seat(user_id, game))


@compiled_values
def _any_finished_seat(user_id: int, game: str) -> QuerySet[Seat, Any]:
    return Seat.objects.filter(user=user_id, match__game=game, place__isnull=False).values_list("id")[:1]
