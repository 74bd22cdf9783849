"""The addresses of the site's WebSockets, and the background work that keeps those sockets up to date."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

from django.urls import path, re_path

from games.chat.consumer import NightWithChat
from games.matches.live.consumer import MatchConsumer
from games.matches.live.open_rooms import rooms
from games.notifications.consumer import AccountConsumer, UpdatesMixin
from games.notifications.feed import account_feed
from games.notifications.subjects import QUEUE, SUBJECTS
from games.realtime.announcements import announcer
from games.realtime.background import background
from games.realtime.hub import hub


class MatchWithUpdates(UpdatesMixin, MatchConsumer):
    pass


class NightWithUpdates(UpdatesMixin, NightWithChat):
    pass


_account: Any = AccountConsumer.as_asgi()
_match: Any = MatchWithUpdates.as_asgi()
_night: Any = NightWithUpdates.as_asgi()

websocket_urlpatterns: list[Any] = [
    path("ws/me/", _account),
    path("ws/nights/<str:night_id>/", _night),
    path("ws/matches/<str:match_id>/", _match),
    re_path("", _match),  # answers "no such match", where the router would raise
]


@asynccontextmanager
async def serving_sockets() -> AsyncIterator[None]:
    """Run the sockets' background work. Each web process is inside this for its whole life."""
    async with hub.running(), rooms.running():
        announcer.start()
        for subject in (QUEUE, *SUBJECTS.values()):
            background.begin(subject.keep_sweeping())
        with account_feed.running():
            yield
