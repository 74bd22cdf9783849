from typing import Any

from django.urls import path, re_path

from games.matches.live.consumer import MatchConsumer

consumer: Any = MatchConsumer.as_asgi()

websocket_urlpatterns: list[Any] = [
    path("ws/matches/<str:match_id>/", consumer),
    re_path("", consumer),  # told that there is no such match, where the router would raise
]
