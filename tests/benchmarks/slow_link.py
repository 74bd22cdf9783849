"""A slow link, as a proxy on loopback. Unlike Chromium's own throttle, it delays WebSockets in full."""

import asyncio
import threading
from contextlib import contextmanager, suppress

PACKET = 1400


class _Direction:
    """One way along the link. Every connection shares its bandwidth, a packet at a time."""

    def __init__(self, kilobits, seconds):
        self._per_byte, self._delay = 8 / (1000 * kilobits), seconds
        self._free_at = 0.0

    async def carry(self, reader, writer):
        loop, on_the_way = asyncio.get_running_loop(), asyncio.Queue()

        async def deliver():
            while True:
                due, packet = await on_the_way.get()
                await asyncio.sleep(due - loop.time())
                if not packet:
                    return writer.close()
                writer.write(packet)

        delivering = asyncio.create_task(deliver())
        with suppress(ConnectionError):
            while packet := await reader.read(PACKET):
                self._free_at = sent_at = max(self._free_at, loop.time()) + len(packet) * self._per_byte
                on_the_way.put_nowait((sent_at + self._delay, packet))
                await asyncio.sleep(sent_at - loop.time() - 0.002)  # a timer is late by about that much
        on_the_way.put_nowait((loop.time() + self._delay, b""))
        await delivering


@contextmanager
def slow_link(port, kilobits, round_trip_ms):
    """Yield the address of the site on that port, as seen over the link. Connecting costs no round trip."""
    up, down = (_Direction(kilobits, round_trip_ms / 2000) for _ in range(2))

    async def serve(from_phone, to_phone):
        from_site, to_site = await asyncio.open_connection("127.0.0.1", port)
        await asyncio.gather(up.carry(from_phone, to_site), down.carry(from_site, to_phone))

    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, daemon=True).start()
    server = asyncio.run_coroutine_threadsafe(asyncio.start_server(serve, "127.0.0.1", 0), loop).result()
    try:
        yield f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}"
    finally:
        loop.call_soon_threadsafe(server.close)
