"""What this app holds about one user, for a copy of their data."""

from typing import Any

from accounts.models import User


def queue_data_of(user: User) -> dict[str, list[Any]]:
    """For Django's JSON encoder: it holds datetimes."""
    return {
        "tickets": list(user.tickets.values("games", "max_players", "queued_at", "match")),
        "lapses": list(user.no_shows.order_by("at").values("match", "kind", "at", "banned_until")),
    }
