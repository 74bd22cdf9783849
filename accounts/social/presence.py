"""Who has a page of the site open. It is only cached, so no record is kept of when anyone was here."""

from collections.abc import Collection

from django.core.cache import cache
from django.dispatch import Signal

NOTED_EVERY_SECONDS = 5
# This is long enough to cover the gap between one page and the next.
LASTS_SECONDS = 20

# Each web process sends this with the `user_ids` that have a socket open to it.
still_here = Signal()


def note_here(user_ids: Collection[int]) -> None:
    cache.set_many({_key(user_id): True for user_id in user_ids}, LASTS_SECONDS)
    still_here.send(None, user_ids=user_ids)


def here_among(user_ids: Collection[int]) -> set[int]:
    """Return those of these users who are online, even if they hide that from others."""
    found = cache.get_many(map(_key, user_ids))
    return {user_id for user_id in user_ids if _key(user_id) in found}


def _key(user_id: int) -> str:
    return f"here:{user_id}"
