import os

import django
from channels.routing import ProtocolTypeRouter, URLRouter

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
django.setup(set_prefix=False)

from config.db.connections import limit_waits  # noqa: E402
from config.http.gate import RequestGate  # noqa: E402
from config.http.handler import PooledHandler  # noqa: E402
from games.jobs.lifespan import lifespan  # noqa: E402
from games.routing import websocket_urlpatterns  # noqa: E402

limit_waits()

application = ProtocolTypeRouter(
    {
        "http": RequestGate(PooledHandler()),
        "websocket": URLRouter(websocket_urlpatterns),
        "lifespan": lifespan,
    }
)
