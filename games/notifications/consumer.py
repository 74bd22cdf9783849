"""The socket at /ws/me/. It sends notifications as they come, and says when to fetch the calls again."""

from contextlib import ExitStack
from typing import Any

from django.urls import path
from django.utils.translation import gettext_noop as N_

from accounts.auth.credentials import signed_out
from config import pubsub
from games.lobby.presence import QUEUE_SIZES
from games.lobby.tickets import queue_sizes
from games.notifications.inbox import as_messages
from games.realtime.client import Client, text_message
from games.realtime.consumer import SiteConsumer
from games.realtime.hub import hub
from games.realtime.threads import read_in_thread


class AccountConsumer(SiteConsumer):
    admits_the_banned = True
    message_types = N_("'watch_queue' or 'ping'")
    _watching_queue = False

    async def admit(self, client: Client, on_close: ExitStack) -> None:
        if client.user_id is None:
            raise signed_out()
        on_close.enter_context(hub.on_call(client.user_id, client, self.address, as_messages))

    async def handle(self, message: dict[str, Any], client: Client) -> None:
        def tell(sizes: dict[str, int]) -> None:
            client.push(text_message({"type": "queue_sizes", "waiting": sizes}))

        if message.get("type") != "watch_queue":
            await super().handle(message, client)
        elif not self._watching_queue:
            self._watching_queue = True
            self._on_close.enter_context(pubsub.listening(QUEUE_SIZES, tell))
            tell(await read_in_thread(queue_sizes, False))


_consumer: Any = AccountConsumer.as_asgi()
account_socket: Any = path("ws/me/", _consumer)
