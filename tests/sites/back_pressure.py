"""A client that asks for more answers than the system's buffers hold, and reads none of them."""

import json
import socket
from pathlib import Path

from websockets.client import ClientProtocol
from websockets.frames import Frame, Opcode
from websockets.uri import parse_uri

from tests.support.players import choose, play_to_the_end
from tests.support.processes import PATIENCE

ANSWER_BYTES = 80
_LINUX_BUFFERS = Path("/proc/sys/net/ipv4/tcp_wmem")
BUFFER_BYTES = int(_LINUX_BUFFERS.read_text().split()[-1]) if _LINUX_BUFFERS.exists() else 4 * 2**20


def check_back_pressure(site):
    player = site.guest()
    hearing = player.socket(player.open_table(clock=600)["id"])
    frame, asked = hearing.my_turn(), (BUFFER_BYTES + 2**20) // ANSWER_BYTES
    deaf = ClientProtocol(parse_uri(f"ws://127.0.0.1/ws/matches/{frame['id']}/"))
    with socket.socket() as wire:
        wire.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2**16)
        wire.settimeout(PATIENCE)
        wire.connect(("127.0.0.1", site.webs[0].port))

        def read():
            deaf.receive_data(wire.recv(2**16))
            events = deaf.events_received()
            return [
                json.loads(each.data)
                for each in events
                if isinstance(each, Frame) and each.opcode is Opcode.TEXT
            ]

        request = deaf.connect()
        request.headers.update(player.headers)
        deaf.send_request(request)
        wire.sendall(b"".join(deaf.data_to_send()))
        while not read():
            pass
        for _ in range(asked):
            deaf.send_text(b'{"type": "nonsense"}')
        deaf.send_text(
            json.dumps({"type": "act", "prompt": frame["prompt"], "action": choose(frame)}).encode()
        )
        wire.sendall(b"".join(deaf.data_to_send()))

        hearing.until(lambda later: later["seq"] > frame["seq"])
        last, heard = play_to_the_end(hearing), []
        while not heard or heard[-1].get("seq") != last["seq"]:
            heard += read()
    assert len(heard) < asked, "the server kept every answer for it"
