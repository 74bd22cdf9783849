"""Sends the host's announcement to open sockets when it appears, changes or goes."""

from collections.abc import Iterator
from contextlib import contextmanager

from config import clock
from config.site.current import Announcement, current_announcement
from games.realtime.background import background
from games.realtime.client import Client
from games.realtime.patches import text_message
from games.realtime.threads import read_in_thread

SWEEP_SECONDS = 2


class Announcer:
    def __init__(self) -> None:
        self._clients: set[Client] = set()
        self._current: Announcement | None = None
        self.changed_at = clock.now()  # when this process last noticed a change, or started

    def start(self) -> None:
        self._current, self.changed_at = None, clock.now()
        background.repeat(self.sweep, SWEEP_SECONDS)

    @contextmanager
    def subscribed(self, client: Client) -> Iterator[None]:
        """Send the client each change of the announcement. Subscribing twice is harmless."""
        self._clients.add(client)
        try:
            yield
        finally:
            self._clients.discard(client)

    def send_current(self, client: Client) -> None:
        if self._current:
            self._send(client)

    async def sweep(self) -> None:
        latest = await read_in_thread(current_announcement)
        if latest != self._current:
            self._current, self.changed_at = latest, clock.now()
            for client in self._clients:
                self._send(client)

    def _send(self, client: Client) -> None:
        client.push(text_message({"type": "announcement", "announcement": self._current}), "announcement")


announcer = Announcer()
