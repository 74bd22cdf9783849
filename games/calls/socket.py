"""The socket at /ws/me/. It says only that the calls have changed, and the client then fetches them."""

from contextlib import ExitStack
from typing import Any

from django.urls import path

from accounts.credentials import signed_out
from games.matches.live.client import Client
from games.matches.live.consumer import SiteConsumer
from games.matches.live.hub import hub


class AccountConsumer(SiteConsumer):
    admits_the_banned = True

    async def admit(self, client: Client, on_close: ExitStack) -> None:
        if client.user_id is None:
            raise signed_out()
        on_close.enter_context(hub.on_call(client.user_id, client, self.address))


_consumer: Any = AccountConsumer.as_asgi()
account_socket: Any = path("ws/me/", _consumer)
