"""This app's part of the export of a user's data."""

from typing import Any

from accounts.models import User


def queue_data_of(user: User) -> dict[str, list[Any]]:
    """Return the user's tickets and no-shows. The JSON encoder must accept datetimes."""
    return {
        "tickets": list(user.tickets.values("games", "max_players", "queued_at", "match")),
        "lapses": list(user.no_shows.order_by("at").values("match", "kind", "at", "banned_until")),
    }
