"""Messages other than frames, for the sockets of one match."""

from typing import Literal

from config import pubsub
from games.realtime.broadcasts import Broadcast

BROADCAST = "announcement"


def broadcast(match_id: str, content: Broadcast, to: Literal["everyone", "spectators"] = "everyone") -> None:
    """Send the message once the transaction has committed."""
    pubsub.publish(BROADCAST, {"match": match_id, "to": to, **content}, about=match_id)
