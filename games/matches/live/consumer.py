"""The socket at /ws/matches/ID/."""

import asyncio
import logging
import time
from typing import Any

from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings

from config.database import AWAY
from config.limits import Limit, network_of
from config.refusal import Refusal, unavailable
from config.strict_json import read_object
from games.matches import moves
from games.matches.live import handshake
from games.matches.live.client import Client, text_message
from games.matches.live.hub import hub
from games.matches.live.protocol import SEND_NOW
from games.matches.live.room import Room

logger = logging.getLogger(__name__)

MAX_MESSAGE_BYTES = 8 * 1024
MESSAGES = Limit("messages on this socket", 1000, 10)


class MatchConsumer(AsyncWebsocketConsumer):
    client: Client | None = None
    room: Room | None = None
    _window_ends = 0.0
    _messages = 0

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        """The stock loop costs a task and a thread hop a message, and a layer channel a socket."""
        self.scope, self.base_send = scope, send
        try:
            while (message := await receive())["type"] != "websocket.disconnect":
                if message["type"] == "websocket.receive":
                    await self.receive(message.get("text"), message.get("bytes"))
                else:
                    await self.connect()
        finally:
            if self.client:
                self.client.forget()
                if self.room:
                    hub.leave(self.room, self.client, self._address)

    async def connect(self) -> None:
        credential, refusal = None, None
        try:
            credential = await handshake.identify(self.scope)
        except handshake.ForeignOrigin:
            await self.close()
            return
        except Exception as error:
            refusal = self._as_refusal(error)
        # Accepted even to be refused, as a browser cannot read why a handshake failed.
        await self.accept()
        extensions: dict[str, Any] = self.scope.get("extensions") or {}
        self.client = Client(self.base_send, credential, extensions.get(SEND_NOW))
        try:
            if refusal:
                raise refusal
            self.room = await hub.enter(self._match_id, self.client, self._address)
        except Exception as error:
            self.client.dismiss(self._as_refusal(error))

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        client, room = self.client, self.room
        if client is None or room is None or client.dismissed:
            return
        try:
            self._count_message()
            raw = bytes_data or (text_data or "").encode(errors="surrogatepass")
            await self._handle(read_object(raw, MAX_MESSAGE_BYTES), client, room)
        except Exception as error:
            client.refuse(self._as_refusal(error))
            await asyncio.sleep(0)  # a flood of bad messages must let other sockets in

    async def _handle(self, message: dict[str, Any], client: Client, room: Room) -> None:
        match message:
            case {"type": "act", "prompt": int() | None as prompt, "action": dict(action)} if (
                type(prompt) is not bool
            ):
                await room.play(moves.by_player(client.user_id, prompt, action))
            case {"type": "act"}:
                raise Refusal(
                    "invalid", "An act message needs a whole number 'prompt' and an object 'action'."
                )
            case {"type": "ping"}:
                client.push(text_message({"type": "pong"}))
                await asyncio.sleep(0)
            case _:
                raise Refusal("invalid", "A message's 'type' must be 'act' or 'ping'.")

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
        if isinstance(error, AWAY):
            logger.error("The database failed a socket: %s", error)
            return unavailable()
        logger.error("Match %s raised", self._match_id, exc_info=error)
        return Refusal("server_error", "Something went wrong on our side. It has been logged.", 500)

    @property
    def _match_id(self) -> str:
        return str(self.scope["url_route"]["kwargs"].get("match_id", ""))

    @property
    def _address(self) -> str:
        client = self.scope.get("client")
        return network_of(client[0] if client else "")
