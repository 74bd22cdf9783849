"""Telling people's open pages that what needs them has changed. `games.calls` works out what that is."""

from collections.abc import Iterable

from config import notices

# Payload: a list of user ids.
CALLS_CHANGED = "calls_changed"


def announce_calls(user_ids: Iterable[int | None]) -> None:
    if people := [user_id for user_id in user_ids if user_id is not None]:
        notices.publish(CALLS_CHANGED, people)
