"""uvicorn's WebSocket protocol, less its costs for each message. Other servers work without it."""

from typing import Any, ClassVar

from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.http11 import Request
from websockets.protocol import State

# An ASGI extension: a function that sends a text without waiting and returns True, or else does nothing.
SEND_NOW = "taproom.send_now"


class PromptProtocol(WebSocketsSansIOProtocol):
    _unwritten: ClassVar[list["PromptProtocol"]] = []

    def handle_connect(self, event: Request) -> None:
        super().handle_connect(event)
        if not self.close_sent:
            extensions: Any = self.scope["extensions"]
            extensions[SEND_NOW] = self._send_now

    def send_receive_event_to_app(self) -> None:
        """uvicorn stops reading at every message, which costs system calls. Here it stops at the second."""
        paused, idle = self.read_paused, self.queue.empty()
        self.read_paused = paused or idle
        super().send_receive_event_to_app()
        if idle:
            self.read_paused = paused

    def _send_now(self, text: str) -> bool:
        if not self.writable.is_set() or self.conn.state is not State.OPEN:
            return False
        self.conn.send_text(text.encode())
        # A commit's frames are written together, as system calls between them would slow the making of each.
        if not self._unwritten:
            self.loop.call_soon(self._write_all)
        self._unwritten.append(self)
        return True

    @classmethod
    def _write_all(cls) -> None:
        waiting, cls._unwritten = cls._unwritten, []
        for each in waiting:
            if not each.transport.is_closing():
                each.transport.write(b"".join(each.conn.data_to_send()))
