"""Tells which games a player is new to, in which case their tables give tips."""

from typing import Any

from django.db.models import QuerySet

from config.db.compiled import compiled_values
from games.matches.models import Seat
from games.rules import all_games


def games_known_to(user_id: int | None) -> list[str]:
    """Return the games of which the user has finished a match. None means a visitor."""
    return [game for game in all_games() if user_id and _any_finished_seat(user_id, game)]


@compiled_values
def _any_finished_seat(user_id: int, game: str) -> QuerySet[Seat, Any]:
    return Seat.objects.finished().filter(user=user_id, match__game=game).values_list("id")[:1]
