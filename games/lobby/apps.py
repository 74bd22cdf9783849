from django.apps import AppConfig
from django.conf import settings


class LobbyConfig(AppConfig):
    name = "games.lobby"

    def ready(self) -> None:
        """A mistake in the ranked terms stops the start, and not the first pairing."""
        if settings.TAPROOM_RANKED_PRESETS or settings.TAPROOM_RANKED_CLOCKS:
            from games.lobby.terms import ranked_terms

            ranked_terms()
