"""One open socket's outbox. A slow reader holds up nobody, and costs a bounded amount of memory."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any

import msgspec

from accounts.auth.credentials import Credential
from config.i18n.languages import current_language
from config.refusal import Refusal

MAX_BACKLOG = 64

Message = dict[str, Any]


def text_message(content: object) -> Message:
    return {"type": "websocket.send", "text": msgspec.json.encode(content).decode()}


class Client:
    __slots__ = (
        "_backlog",
        "_closing",
        "_last_frame",
        "_send",
        "_send_now",
        "_sender",
        "credential",
        "language",
        "user_id",
    )

    def __init__(
        self,
        send: Callable[[Any], Awaitable[None]],
        credential: Credential | None,
        send_now: Callable[[str], bool] | None = None,
    ) -> None:
        self.credential = credential
        self.user_id = credential.user_id if credential else None
        self.language = current_language()
        self._send, self._send_now = send, send_now
        self._backlog: list[Message] = []
        self._last_frame: Message | None = None
        self._sender: asyncio.Task[None] | None = None
        self._closing = False

    @property
    def is_browser(self) -> bool:
        return self.credential is not None and self.credential.session_key is not None

    def show(self, frame: Message) -> None:
        """Queue a frame, unless it is the one that this client last had."""
        if frame != self._last_frame:
            self.push(frame)
            self._last_frame = frame

    def push(self, message: Message) -> None:
        if self._closing:
            return
        if self._send_now and self._sender is None and "text" in message and self._send_now(message["text"]):
            return
        if len(self._backlog) >= MAX_BACKLOG:
            # A frame is the whole picture, so the latest is enough.
            self._backlog = [self._last_frame] if self._last_frame else []
        self._backlog.append(message)
        if self._sender is None:
            self._sender = asyncio.create_task(self._drain())

    def refuse(self, refusal: Refusal) -> None:
        self.push(text_message({"type": "error", **refusal.as_json()}))

    def dismiss(self, refusal: Refusal) -> None:
        """Say why, and close with 4000 plus the HTTP status."""
        self._backlog.clear()
        self.refuse(refusal)
        self.push({"type": "websocket.close", "code": 4000 + refusal.status})
        self._closing = True

    @property
    def dismissed(self) -> bool:
        return self._closing

    def forget(self) -> None:
        self._closing = True
        if self._sender:
            self._sender.cancel()

    async def _drain(self) -> None:
        try:
            while self._backlog:
                await self._send(self._backlog.pop(0))
        except (OSError, RuntimeError):  # the socket has closed, and its consumer is about to hear
            self._closing = True
        finally:
            self._sender = None
