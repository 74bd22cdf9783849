"""This app's part of the export of a user's data."""

from typing import Any

from accounts.models import User
from games.ratings.models import Correction, PlayerRating, Result


def ratings_of(user: User) -> dict[str, list[Any]]:
    """Return the user's ratings, results and corrections. The JSON encoder must accept datetimes."""
    player_ratings = PlayerRating.objects.filter(user=user).order_by("game")
    results = Result.objects.filter(user=user).order_by("ended_at")
    corrections = Correction.objects.filter(user=user).order_by("at")
    change = ("rating_before", "rating_after")
    return {
        "standings": list(player_ratings.values("game", "rating", "rated_matches", *PlayerRating.TOTALS)),
        "results": list(results.values("match", "game", "ended_at", "place", "players", "void", *change)),
        "corrections": list(corrections.values("game", "at", *change)),
    }
