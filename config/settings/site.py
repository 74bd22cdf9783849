"""Taproom's own settings."""

from config.settings import environment

TAPROOM_DATA = environment.data_folder()
TAPROOM_BOT_DELAY = environment.number("TAPROOM_BOT_DELAY", 1.2)
TAPROOM_RATE_LIMITS = environment.switch("TAPROOM_RATE_LIMITS", True)
TAPROOM_FAMILY_FRIENDLY = environment.switch("TAPROOM_FAMILY_FRIENDLY", False)
TAPROOM_CHAT_DAYS = int(environment.number("TAPROOM_CHAT_DAYS", 30, 1))
# These are the addresses or networks of the proxies whose X-Forwarded-For and X-Forwarded-Proto are trusted.
TAPROOM_PROXIES = environment.networks("TAPROOM_PROXIES")
TAPROOM_METRICS_TOKEN = environment.text("TAPROOM_METRICS_TOKEN")
# These are allowed besides the push services that games/notifications/delivery/services.py lists.
TAPROOM_PUSH_SERVICES = environment.hosts("TAPROOM_PUSH_SERVICES")
# These hold entries such as `mia=20`. games.matches.setup.ranked_terms reads and checks them.
TAPROOM_RANKED_PRESETS = environment.items("TAPROOM_RANKED_PRESETS")
TAPROOM_RANKED_CLOCKS = environment.items("TAPROOM_RANKED_CLOCKS")
# `serve` sets these two: the URL that it listens on, and its port if it listens on every interface.
TAPROOM_LOCAL_URL = ""
TAPROOM_NETWORK_PORT: int | None = None
