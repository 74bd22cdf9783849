"""One open socket's outbox. A slow reader holds up nobody, and costs a bounded amount of memory."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any, Literal, Protocol

from accounts.auth.credentials import Credential
from config.i18n.languages import current_language
from config.refusal import Refusal
from games.realtime.patches import Message, State, text_message

MAX_BACKLOG = 64


class Room(Protocol):
    def expects(self, client: "Client") -> bool: ...


class Client:
    __slots__ = (
        "_backlog",
        "_latest",
        "_send",
        "_sender",
        "_sent",
        "compact",
        "credential",
        "dismissed",
        "language",
        "look",
        "room",
        "user_id",
    )

    def __init__(
        self, send: Callable[[Any], Awaitable[None]], credential: Credential | None, compact: bool = False
    ) -> None:
        self.credential = credential
        self.compact = compact  # it has asked for `?with=compact`
        # Frames are made for this user. It is None for a banned one, who may only watch a match.
        self.user_id = credential.user_id if credential else None
        self.room: Room | None = None
        self.look: int | Literal["turn"] | None = None  # on a shared phone, the seat that it has asked to see
        self.language = current_language()
        self._send = send
        self._backlog: list[Message | State] = []
        # These two are by kind. They hold the latest that was queued, and the latest state that was sent.
        self._latest: dict[str, Message | State] = {}
        self._sent: dict[str, object] = {}
        self._sender: asyncio.Task[None] | None = None
        self.dismissed = False

    @property
    def account_id(self) -> int | None:
        """Return the id of whoever opened the socket, even if they are banned."""
        return self.credential.user_id if self.credential else None

    @property
    def may_play(self) -> bool:
        return self.room is not None and self.user_id is not None

    @property
    def is_browser(self) -> bool:
        return self.credential is not None and self.credential.session_key is not None

    def show(self, state: State) -> None:
        """Queue a state, unless it is the same as the last of its kind."""
        latest = self._latest.get(state.kind)
        if not isinstance(latest, State) or latest.value != state.value:
            self.push(state, state.kind)

    def forget_frame(self) -> None:
        self._latest.pop("frame", None)
        self.look = None

    def push(self, message: Message | State, kind: str | None = None) -> None:
        """Queue a message. A slow reader may miss messages, but never the latest of a `kind`."""
        if self.dismissed:
            return
        if kind:
            self._latest[kind] = message
        if len(self._backlog) >= MAX_BACKLOG:
            self._backlog = [each for each in self._latest.values() if each in self._backlog]
        self._backlog.append(message)
        if self._sender is None:
            self._sender = asyncio.create_task(self._drain())

    def refuse(self, refusal: Refusal) -> None:
        self.push(text_message({"type": "error", **refusal.as_json()}))

    def dismiss(self, refusal: Refusal) -> None:
        """Say why, and close with 4000 plus the HTTP status."""
        if self.dismissed:  # clearing the backlog again would drop the first reason and the close
            return
        self._backlog.clear()
        self.refuse(refusal)
        self.push({"type": "websocket.close", "code": 4000 + refusal.status})
        self.dismissed = True

    def forget(self) -> None:
        self.dismissed = True
        if self._sender:
            self._sender.cancel()

    async def _drain(self) -> None:
        try:
            while self._backlog:
                item = self._backlog.pop(0)
                await self._send(self._encode(item) if isinstance(item, State) else item)
        except (OSError, RuntimeError):  # the socket has closed, and its consumer is about to hear
            self.dismissed = True
        finally:
            self._sender = None

    def _encode(self, state: State) -> Message:
        """Return a state's message. A patch is made only now, since queued states may yet be dropped."""
        if not self.compact:
            return state.whole()
        earlier, self._sent[state.kind] = self._sent.get(state.kind), state.value
        return state.whole() if earlier is None else state.patch_from(earlier)
