import os

import django
from channels.routing import ProtocolTypeRouter, URLRouter

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
django.setup(set_prefix=False)

from config.db.connections import limit_waits  # noqa: E402
from config.http.gate import RequestGate  # noqa: E402
from config.http.handler import PooledHandler  # noqa: E402
from games.jobs.lifespan import lifespan  # noqa: E402
from games.matches.live.routing import websocket_urlpatterns  # noqa: E402
from games.nights.consumer import night_socket  # noqa: E402
from games.notifications.consumer import account_socket  # noqa: E402

limit_waits()
pages = PooledHandler()

application = ProtocolTypeRouter(
    {
        "http": RequestGate(pages),
        "websocket": URLRouter([account_socket, night_socket, *websocket_urlpatterns]),
        "lifespan": lifespan,
    }
)
