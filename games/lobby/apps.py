from typing import Any

from django.apps import AppConfig
from django.conf import settings
from django.contrib.auth.signals import user_logged_out


class LobbyConfig(AppConfig):
    name = "games.lobby"

    def ready(self) -> None:
        from accounts.social.presence import still_here

        user_logged_out.connect(_leave_the_queue)
        still_here.connect(_keep_tickets_alive)
        # Read the ranked settings now, so that a mistake fails at startup and not at the first pairing.
        if settings.TAPROOM_RANKED_PRESETS or settings.TAPROOM_RANKED_CLOCKS:
            from games.matches.setup.ranked_terms import ranked_terms

            ranked_terms()


def _leave_the_queue(user: Any, **ignored: object) -> None:
    from games.lobby import tickets

    if user and user.tickets.exists():
        tickets.leave(user)


def _keep_tickets_alive(user_ids: Any, **ignored: object) -> None:
    from games.lobby.presence import keep_tickets_alive

    keep_tickets_alive(user_ids)
