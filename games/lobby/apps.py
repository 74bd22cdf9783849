from django.apps import AppConfig
from django.conf import settings
from django.contrib.auth.signals import user_logged_out


class LobbyConfig(AppConfig):
    name = "games.lobby"

    def ready(self) -> None:
        from accounts.social.presence import still_here
        from games.lobby import tickets
        from games.matches.setup.ranked_terms import ranked_terms

        user_logged_out.connect(tickets.withdraw)
        still_here.connect(tickets.keep_alive)
        # Read the ranked settings now, so that a mistake fails at startup and not at the first pairing.
        if settings.TAPROOM_RANKED_PRESETS or settings.TAPROOM_RANKED_CLOCKS:
            ranked_terms()
