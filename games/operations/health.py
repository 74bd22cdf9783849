"""Whether the service can play."""

from django.db import Error

from games.matches import uptime

PARTS = ("database", "clock", "thinking")


def check_parts() -> dict[str, bool]:
    """Redis is not asked directly: while it is away, the clock and the bots stop too."""
    try:
        health = uptime.health()
    except Error:
        return dict.fromkeys(PARTS, False)
    return {"database": True, "clock": health.clock_ok, "thinking": health.thinking_ok}
