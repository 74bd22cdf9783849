"""boardgame.io under the same load as Taproom. It is installed from npm into a temporary folder."""

import os
import shutil
import subprocess
import tempfile
from contextlib import ExitStack, contextmanager
from pathlib import Path
from types import SimpleNamespace

import msgspec

from tests.benchmarks.load import Dealt
from tests.benchmarks.wire import TEXT, Frame, Wire
from tests.support.processes import Process, free_port, listening
from tests.support.services import Postgres

PACKAGES = ("boardgame.io@0.50.2", "bgio-postgres@1.0.16")


@contextmanager
def installed():
    with tempfile.TemporaryDirectory() as folder:
        npm = ["npm", "install", "--silent", "--ignore-scripts", "--prefix", folder, *PACKAGES]
        subprocess.run(npm, check=True)
        yield Path(shutil.copy(Path(__file__).with_name("server.cjs"), folder))


@contextmanager
def serving(script, store, count):
    """Its server, as `Load` wants a site, and that many matches."""
    with ExitStack() as stack:
        database = [stack.enter_context(Postgres()).create_database()] if store == "postgresql" else []
        port, environment = free_port(), os.environ | {"NODE_ENV": "production"}
        command = ["node", script, port, count, *database]
        server = Process(command, script.with_suffix(".log"), lambda: listening(port), env=environment)
        stack.callback(server.kill)
        server.start()
        site = SimpleNamespace(webs=[SimpleNamespace(port=port, pid=server.pid)])
        yield site, [Dealt(str(number), ("0", "1")) for number in range(count)]


class _Turn(msgspec.Struct):
    player: str = msgspec.field(name="currentPlayer")
    gameover: bool = False


class _Update(msgspec.Struct):
    ctx: _Turn
    seq: int = msgspec.field(name="_stateID")


class _Sync(msgspec.Struct):
    state: _Update


class _Event(msgspec.Struct, array_like=True):
    name: str
    match_id: str
    content: msgspec.Raw


_read_event = msgspec.json.Decoder(_Event).decode
_read_update, _read_sync = msgspec.json.Decoder(_Update).decode, msgspec.json.Decoder(_Sync).decode

# Engine.IO's packet types, and Socket.IO's within its messages.
OPENED, PING, PONG, JOIN, EVENT = b"0", b"2", b"3", b"40/dice,", b"42/dice,"


class PeerWire(Wire):
    def __init__(self, request, on_frame, match_id, seat):
        super().__init__(request, on_frame)
        self._match_id, self._seat = match_id, seat

    @classmethod
    async def open(cls, port, match_id, seat, on_frame):
        return await cls._connect(port, "/socket.io/?EIO=4&transport=websocket", [], on_frame, match_id, seat)

    def act(self, action):
        move = {"type": "MAKE_MOVE", "payload": {"type": action, "args": [], "playerID": self._seat}}
        self._emit("update", move, self.frame.seq, self._match_id, self._seat)

    def _emit(self, *event):
        self._send(TEXT, EVENT + msgspec.json.encode(event))

    def _read(self, text):
        if text.startswith(EVENT):
            event = _read_event(text.removeprefix(EVENT))
            if event.name == "update":
                self._show_state(_read_update(event.content))
            elif event.name == "sync":
                self._show_state(_read_sync(event.content).state)
        elif text.startswith(OPENED):
            self._send(TEXT, JOIN)
        elif text.startswith(JOIN):
            self._emit("sync", self._match_id, self._seat, None, 2)
        elif text == PING:
            self._send(TEXT, PONG)

    def _show_state(self, state):
        status = "finished" if state.ctx.gameover else "playing"
        prompt = state.seq if state.ctx.player == self._seat else None
        self._show(Frame("frame", state.seq, status, prompt, ["roll"]))
