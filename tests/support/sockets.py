"""Sockets to the real consumer and hub, within the test's own process."""

import pytest
from asgiref.sync import sync_to_async
from channels.testing import WebsocketCommunicator
from django.db import connections

from accounts.auth.tokens import issue_token
from config.asgi import application
from games.matches.live.open_rooms import rooms
from games.realtime.hub import hub
from games.routing import serving_sockets


class Socket(WebsocketCommunicator):
    async def hear(self):
        return await self.receive_json_from(timeout=20)

    async def act(self, frame, action=None):
        await self.send_json_to(
            {"type": "act", "prompt": frame["prompt"], "action": action or frame["legal"][0]}
        )


@pytest.fixture
async def connect(transactional_db):
    sockets = []

    async def connect(match_id, user=None, accepted=True, path=None, **headers):
        if user:
            headers["authorization"] = f"Bearer {await sync_to_async(issue_token)(user)}"
        encoded = [(name.encode(), value.encode()) for name, value in headers.items()]
        socket = Socket(application, path or f"/ws/matches/{match_id}/", encoded)
        sockets.append(socket)
        assert (await socket.connect(timeout=20))[0] == accepted
        return socket

    async with serving_sockets():
        yield connect
        for socket in sockets:
            if not socket.future.done():
                await socket.disconnect(timeout=20)
    await sync_to_async(connections.close_all)()
    assert (rooms, hub.sockets, hub.players) == ({}, 0, 0)
