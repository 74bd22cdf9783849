"""Messages other than frames, for the sockets of one match."""

from collections.abc import Collection, Mapping
from typing import Literal

from config import pubsub

BROADCAST = "announcement"

Audience = Literal["everyone", "spectators"]


def broadcast(
    match_id: str,
    message: Mapping[str, object],
    *,
    to: Audience = "everyone",
    except_users: Collection[int] = (),
    translated: Mapping[str, Mapping[str, object]] | None = None,
) -> None:
    """Send plain JSON data, with a `type`, after the commit. Delivery is at most once, so store it too.

    `translated` has, by language, what its readers get instead.
    """
    pubsub.publish(
        BROADCAST,
        {
            "match": match_id,
            "message": message,
            "to": to,
            "except": list(except_users),
            "translated": translated or {},
        },
        about=match_id,
    )
