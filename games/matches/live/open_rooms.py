"""This process's rooms, kept in step with the log. It hears only of the matches that it has a room for."""

from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager
from typing import Any

from accounts.auth.credentials import ACCOUNT_CHANGED
from config import pubsub
from config.batches import batched
from games.matches.clocks.outages import OUTAGE_RECORDED
from games.matches.live.broadcasts import BROADCAST
from games.matches.live.room import ROOM_OPENED, ROOM_SHARED, Room
from games.matches.live.writer import Writer
from games.matches.log import reader
from games.matches.play import MATCHES_CHANGED
from games.matches.setup import seating, waiting_room
from games.realtime import capacity
from games.realtime.background import background
from games.realtime.broadcasts import deliver
from games.realtime.client import Client
from games.realtime.grouping import GroupedWrite
from games.realtime.threads import read_in_thread, write_in_thread

# A message between processes can be lost, so each room is also checked against the database this often.
SWEEP_SECONDS = 2


class OpenRooms(dict[str, Room]):
    """The rooms that have a socket in this process, by the id of their match."""

    _writer: Writer
    joins: GroupedWrite

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        self._writer, self.joins = Writer(), GroupedWrite(seating.join_together, at_once=2)
        background.repeat(self.sweep, SWEEP_SECONDS)
        try:
            with (
                pubsub.listening(MATCHES_CHANGED, self._on_matches_changed),
                pubsub.listening(pubsub.SUBSCRIBED, self._on_subscribed),
                pubsub.listening(ROOM_OPENED, self._on_room_opened),
                pubsub.listening(ROOM_SHARED, self._on_room_shared),
                pubsub.listening(BROADCAST, self._on_broadcast),
                pubsub.listening(ACCOUNT_CHANGED, self._on_account_changed),
                pubsub.listening(OUTAGE_RECORDED, lambda unused: background.begin(self._show_outages())),
            ):
                yield
        finally:
            await self._writer.stop()

    async def enter(self, match_id: str, client: Client) -> Room:
        """Send the client the current frame, and from then on every later one. Raises Refusal."""
        room = await self._open(match_id)
        try:
            if not room.expects(client):
                capacity.require_room_to_spare()
            room.enter(client)
        finally:
            self._close_if_empty(room)
        client.room = room
        return room

    def leave(self, room: Room, client: Client) -> None:
        room.leave(client)
        client.room = None
        self._close_if_empty(room)
        if client.user_id is not None and room.walked_out(client):
            match_id = room.snapshot.header.id
            background.begin(write_in_thread(waiting_room.note_away, match_id, client.user_id, True))

    async def _open(self, match_id: str) -> Room:
        """Return the match's room, which shows at least what was stored when this was called."""
        heard: list[dict[str, Any]] = []
        # A message may come after the read, while there is still no room to hear it.
        with pubsub.listening(MATCHES_CHANGED, heard.append):
            if room := self.get(match_id):
                version = await read_in_thread(reader.version, match_id)
            else:
                room = Room(await read_in_thread(reader.load, match_id), self._writer)
                version = room.snapshot.version
            # Other sockets may open and close the room during each wait.
            while (room := self.get(match_id, room)).is_behind(version):
                await room.refresh()
        if match_id not in self:
            self[match_id] = room
            pubsub.subscribe(match_id)
            if any(match_id in versions for versions in heard):
                room.changed(None)
        return room

    def _close_if_empty(self, room: Room) -> None:
        if not room.players and not room.spectators:
            del self[room.snapshot.header.id]
            pubsub.unsubscribe(room.snapshot.header.id)

    async def sweep(self) -> None:
        for match_ids in batched(list(self)):
            for match_id, version in (await read_in_thread(reader.versions, match_ids)).items():
                # A room in the middle of a move is about to find out for itself.
                if (room := self.get(match_id)) and not room.is_busy:
                    if room.is_behind(version):
                        room.look_for_others()  # whoever moved may never have heard of this room
                    room.changed(version)
        await self._show_outages()

    async def _show_outages(self) -> None:
        """Refresh the rooms after an outage, which moves deadlines without changing any match's version."""
        latest = await read_in_thread(reader.last_outage_id) if self else None
        for room in self.values():
            if not room.snapshot.over and room.snapshot.header.last_outage_id != latest:
                room.changed(None)

    def _on_matches_changed(self, versions: dict[str, Any]) -> None:
        for match_id, version in versions.items():
            if room := self.get(match_id):
                room.changed(version)

    def _on_subscribed(self, match_ids: Collection[str]) -> None:
        for room in filter(None, map(self.get, match_ids)):
            room.look_for_others()
        background.begin(self._make_up_for_missed_messages(match_ids))

    async def _make_up_for_missed_messages(self, match_ids: Collection[str]) -> None:
        for some in batched(list(match_ids)):  # after Redis comes back, this is every room
            self._on_matches_changed(await read_in_thread(reader.versions, some))

    def _on_room_opened(self, match_id: str) -> None:
        if room := self.get(match_id):
            room.shared = True
            room.tell_others()

    def _on_room_shared(self, message: tuple[str, tuple[int, int]]) -> None:
        if room := self.get(message[0]):
            room.shared = True
            room.changed(message[1])

    def _on_account_changed(self, user_id: int) -> None:
        for room in self.values():
            if user_id in room.snapshot.header.user_ids:
                room.changed(None)

    def _on_broadcast(self, broadcast: dict[str, Any]) -> None:
        if room := self.get(broadcast["match"]):
            deliver(broadcast, room.spectators if broadcast["to"] == "spectators" else room.clients)


rooms = OpenRooms()
