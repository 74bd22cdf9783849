"""The base class of every socket's consumer."""

import asyncio
import logging
import time
from contextlib import ExitStack
from typing import Any

from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.utils import translation
from django.utils.translation import gettext as _, gettext_noop as N_

from config.db.connections import DATABASE_ERRORS
from config.http.gate import headers_of
from config.http.rate_limits import RateLimit, network_of
from config.i18n import languages
from config.refusal import Refusal, unavailable
from config.rest.strict_json import read_object
from games.realtime import handshake
from games.realtime.client import Client
from games.realtime.hub import hub
from games.realtime.patches import text_message

logger = logging.getLogger(__name__)

MAX_MESSAGE_BYTES = 8 * 1024
MESSAGES = RateLimit("messages on this socket", 1000, 10, N_("Too many messages on this socket."))


class SiteConsumer(AsyncWebsocketConsumer):
    """Identifies and counts a socket, answers its pings, and refuses floods and bad messages."""

    client: Client | None = None
    admits_the_banned = False
    wants_updates = False
    _window_ends = 0.0
    _messages = 0

    def message_types(self) -> str:
        """Return the types of message that this socket accepts, in words for a refusal."""
        return "'ping'"

    async def admit(self, client: Client, on_close: ExitStack) -> None:
        """Subscribe the client to this socket's messages until `on_close` exits. Raises Refusal."""

    async def handle(self, message: dict[str, Any], client: Client) -> None:
        if message.get("type") != "ping":
            raise Refusal(
                "invalid", _("A message's 'type' must be {types}.").format(types=self.message_types())
            )
        client.push(text_message({"type": "pong"}))
        await asyncio.sleep(0)

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        """Serve the socket. Channels' own loop costs a task and a thread switch for every message."""
        self.scope, self.base_send = scope, send
        with ExitStack() as self._on_close:
            while (message := await receive())["type"] != "websocket.disconnect":
                if message["type"] == "websocket.receive":
                    await self.receive(message.get("text"), message.get("bytes"))
                else:
                    await self.connect()

    async def connect(self) -> None:
        credential, banned, refusal = None, None, None
        self.wants_updates = handshake.has_option(self.scope, b"with=updates")
        # Each socket has a task, and so a current language, of its own.
        translation.activate(languages.asked_for(headers_of(self.scope)))
        try:
            credential = await handshake.identify(self.scope, self.admits_the_banned)
            if not credential and self.wants_updates and not self.admits_the_banned:
                # A banned player's browser watches as a spectator, but still hears of their appeal.
                credential = banned = await handshake.identify(self.scope, even_if_banned=True)
        except handshake.ForeignOrigin:
            await self.close()
            return
        except Exception as error:
            refusal = self._as_refusal(error)
        languages.prefer(credential.language if credential else "")
        # Even a socket that will be refused is accepted, since a browser cannot read why a handshake failed.
        await self.accept()
        self.client = Client(self.base_send, credential, handshake.has_option(self.scope, b"with=compact"))
        if banned:
            self.client.user_id = None
        self._on_close.callback(self.client.forget)
        try:
            if refusal:
                raise refusal
            with ExitStack() as admitted:  # a socket that is refused is not counted
                admitted.enter_context(hub.registered(self.client, self.address))
                await self.admit(self.client, admitted)
                self._on_close.push(admitted.pop_all())
        except Exception as error:
            self.client.dismiss(self._as_refusal(error))

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        client = self.client
        if client is None or client.dismissed:
            return
        try:
            self._count_message()
            raw = bytes_data or (text_data or "").encode(errors="surrogatepass")
            await self.handle(read_object(raw, MAX_MESSAGE_BYTES), client)
        except Exception as error:
            client.refuse(self._as_refusal(error))
            await asyncio.sleep(0)  # a flood of bad messages must let other sockets in

    @property
    def address(self) -> str:
        client = self.scope.get("client")
        return network_of(client[0] if client else "")

    def _count_message(self) -> None:
        now = time.monotonic()
        if now >= self._window_ends:
            self._window_ends, self._messages = now + MESSAGES.seconds, 0
        self._messages += 1
        if self._messages > MESSAGES.count and settings.TAPROOM_RATE_LIMITS:
            raise MESSAGES.refusal(int(self._window_ends - now) + 1)

    def _as_refusal(self, error: Exception) -> Refusal:
        if isinstance(error, Refusal):
            return error
        if isinstance(error, DATABASE_ERRORS):
            logger.error("The database failed a socket: %s", error)
            return unavailable()
        logger.error("The socket at %r raised", self.scope["path"], exc_info=error)
        return Refusal("server_error", _("Something went wrong on our side. It has been logged."), 500)
