"""A bare WebSocket client, light enough that the load generator is not the limit."""

import asyncio
import base64
import os
import time
from collections.abc import Sequence
from typing import NamedTuple

import msgspec

from tests.support.patches import PAGE_OPTIONS, Expander

TEXT, CLOSE, PING, PONG = 0x1, 0x8, 0x9, 0xA


class Frame(NamedTuple):
    """The little of a frame that the load needs."""

    type: str
    seq: int = 0
    status: str = ""
    prompt: int | None = None
    legal: Sequence = ()


class Wire(asyncio.Protocol):
    def __init__(self, request, on_frame):
        self._request, self._on_frame = request, on_frame
        self._buffer, self._upgraded = b"", False
        self.frame, self.received = None, 0
        self._expander = Expander()
        self.opened = asyncio.get_running_loop().create_future()

    @classmethod
    async def open(cls, port, match_id, credential=None, on_frame=lambda wire, frame: None):
        """Returns once the first frame is in `frame`; `on_frame` hears the later ones.

        With a token it connects as a program does, and with a session's key as a table's page does.
        """
        path = f"/ws/matches/{match_id}/"
        if not credential or credential.startswith("tap_"):
            headers = [f"Authorization: Bearer {credential}"] if credential else []
            return await cls._connect(port, path, headers, on_frame)
        headers = [f"Cookie: sessionid={credential}", f"Origin: http://127.0.0.1:{port}"]
        query = f"?{PAGE_OPTIONS}&calls_at={int(1000 * time.time())}"
        wire = await cls._connect(port, path + query, headers, on_frame)
        wire._send(TEXT, b'{"type":"watch","subjects":["calls"]}')
        return wire

    @classmethod
    async def _connect(cls, port, path, headers, *arguments):
        lines = [
            f"GET {path} HTTP/1.1",
            f"Host: 127.0.0.1:{port}",
            "Upgrade: websocket",
            "Connection: Upgrade",
            "Sec-WebSocket-Version: 13",
            f"Sec-WebSocket-Key: {base64.b64encode(os.urandom(16)).decode()}",
            *headers,
        ]
        request = "\r\n".join([*lines, "", ""]).encode()
        loop = asyncio.get_running_loop()
        _, wire = await loop.create_connection(lambda: cls(request, *arguments), "127.0.0.1", port)
        await asyncio.wait_for(wire.opened, 120)
        assert wire.frame.type == "frame", wire.frame
        return wire

    @property
    def is_open(self):
        return not self._transport.is_closing()

    def act(self, action):
        self._send(TEXT, msgspec.json.encode({"type": "act", "prompt": self.frame.prompt, "action": action}))

    def close(self):
        if self.is_open:
            self._send(CLOSE, b"")
            self._transport.close()

    def connection_made(self, transport):
        self._transport = transport
        transport.write(self._request)

    def data_received(self, data):
        self.received += len(data)
        data = self._buffer + data
        if not self._upgraded:
            head, found, rest = data.partition(b"\r\n\r\n")
            if not found:
                self._buffer = data
                return
            assert head.startswith(b"HTTP/1.1 101"), head
            self._upgraded, data = True, rest
        while len(data) >= 2:
            start = {126: 4, 127: 10}.get(data[1], 2)
            end = start + (data[1] if start == 2 else int.from_bytes(data[2:start]))
            if len(data) < end:
                break
            self._receive(data[0] & 0xF, data[start:end])
            data = data[end:]
        self._buffer = data

    def _receive(self, opcode, payload):
        if opcode == PING:
            self._send(PONG, payload)
        elif opcode == TEXT:
            self._read(payload)

    def _read(self, text):
        message = self._expander.expand(msgspec.json.decode(text))
        if message["type"] == "frame":
            self._show(Frame("frame", message["seq"], message["status"], message["prompt"], message["legal"]))
        elif message["type"] == "error":
            self._show(Frame(message["code"]))

    def _show(self, frame):
        self.frame = frame
        if self.opened.done():
            self._on_frame(self, frame)
        else:
            self.opened.set_result(None)

    def _send(self, opcode, payload):
        size = len(payload)
        length = bytes([0x80 | size]) if size < 126 else b"\xfe" + size.to_bytes(2)
        # A mask of zeros is valid, and leaves the payload as it is.
        self._transport.write(bytes([0x80 | opcode]) + length + b"\0\0\0\0" + payload)
